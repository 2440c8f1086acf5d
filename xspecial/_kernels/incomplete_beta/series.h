// I_x(a, b) for a < 1, x <= 1/2 and b x <= 1, from the binomial series of (1 - t)^(b-1):
//
//   I = b / (a + b) exp(L),   L = a log x + G + log(1 + a S),
//   G = log Gamma(1 + a + b) - log Gamma(1 + a) - log Gamma(1 + b),
//   S = the sum over n >= 1 of (1 - b)_n x^n / (n! (a + n)).
//
// Every part of L is computed as a multiple of a. So 1 - I, the derivatives and the inverse keep
// their digits however small a is.
#pragma once
#include "incomplete_beta/point.h"

namespace XS_NAMESPACE {
namespace ibeta {

// log Gamma(z + a) - log Gamma(z) - a log z, for z >= 8 and a <= 1.
template <class R>
XS_OUTLINE R log_gamma_step(const R& z, const R& a) {
  const R from = one_over(z), to = one_over(z + a), u = a * from, curve = u * log_curve(u);
  // Horner's rule for Stirling's series at z + a, and for its divided difference.
  const R from_squared = from * from, to_squared = to * to;
  R sum = number<R>(0), difference = sum;
  XS_ROLLED
  for (int k = length(STIRLING_SERIES) - 1; k >= 0; --k) {
    difference = difference * from_squared + sum;
    sum = sum * to_squared + STIRLING_SERIES[k];
  }
  return a * curve + (a - 0.5) * u * (curve + 1) - u * to * (sum + from * (from + to) * difference);
}

template <class S>
struct BinomialSeries {
  S sum, power;  // the S above, and y^(b-1)
};

template <class R>
XS_OUTLINE BinomialSeries<Coarse<R>> binomial_series(const Point<R>& p, Mask<R> active) {
  using S = Coarse<R>;
  const S a = coarse(p.a), b = coarse(p.b), x = coarse(p.x), zero = number<S>(0);
  S binomial = number<S>(1), power = binomial, sum = zero;
  // Two terms share a division.
  for (int count = 1; count < MOST_TERMS && any(active); count += 2) {
    const double n = count, inverse = -1 / (n * (n + 1));
    const S odd = select(active, binomial * ((b - n) * x * (inverse * (n + 1))), zero);
    binomial = odd * ((b - (n + 1)) * x * (inverse * n));
    const S lower = a + n, higher = a + (n + 1);
    const S terms = (odd * higher + binomial * lower) / (lower * higher);
    power = select(active, power + (odd + binomial), power);
    sum = select(active, sum + terms, sum);
    active = active && !negligible<SUM_BITS<R>>(terms, sum + 1);
  }
  return {sum, power};
}

// L, but for the two steps of log Gamma. Raising the Gammas' arguments by 7 leaves the product of
// 1 + a b / (k (k + a + b)).
template <class R>
XS_OUTLINE R series_exponent(const Point<R>& p, const R& a_sum) {
  const R c = p.a + p.b, ab = p.a * p.b;
  R above = ab, below = c + 1;
  XS_ROLLED
  for (int k = 2; k < STIRLING_LEAST; ++k) {
    const R next = (c + double(k)) * double(k);
    above = above * (next + ab) + below * ab;
    below = below * next;
  }
  const R product = above / below, excess = product + a_sum * (product + 1);
  return p.a * logarithm(p.x * (p.b * (1 / STIRLING_LEAST) + 1)) +
         log_of_ratio(excess + 1, excess, false);
}

// b / (a + b). The plain quotient's slope in the larger parameter would cancel.
template <class R>
XS_INLINE R share_of_b(const Point<R>& p) {
  const auto a_is_less = approx(p.a) < approx(p.b);
  const R share = select(a_is_less, p.a, p.b) / (p.a + p.b);
  return select(a_is_less, -share + 1, share);
}

template <class R>
XS_OUTLINE Tail<R> series_tail(const Point<R>& p, Mask<R> active) {
  using S = Coarse<R>;
  const auto [sum, power] = binomial_series(p, active);
  const S a = coarse(p.a);
  const R a_sum = p.a * sum;
  const S steps = log_gamma_step(coarse(p.b) + STIRLING_LEAST, a) -
                  log_gamma_step(number<S>(STIRLING_LEAST), a);
  return {{share_of_b(p), series_exponent(p, a_sum) + steps},
          a * coarse(p.y) * power / (coarse(a_sum) + 1)};
}

}  // namespace ibeta
}  // namespace XS_NAMESPACE
