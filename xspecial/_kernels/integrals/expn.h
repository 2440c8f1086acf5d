// The generalised exponential integral E_p(x) of any real order p, in double lanes (DLMF 8.19).
//
// For x >= 1 or p >= 20 it is a continued fraction (DLMF 8.19.17, contracted). For the rest, the
// power series (DLMF 8.19.10) gives an order 1 - a near 1. Its two poles at a = 0 cancel in
//
//   E_(1-a)(x) = ((x^-a - 1) / a - h) / (1 + a h) - the sum over k >= 1 of (-x)^k / (k! (k + a)),
//
// where 1 / Gamma(1 + a) = 1 + a h. The recurrence p E_(p+1) + x E_p = exp(-x) leads to the wanted
// order. It is stable upward for x < 1, and has only positive terms downward from an order up to 1.
#pragma once
#include "integrals/tables.h"
#include "math/fast_exp.h"
#include "method/fraction.h"
#include "polygamma/euler_maclaurin.h"

namespace XS_NAMESPACE::integrals {

// Below this order, a result that is not 0 is Gamma(1 - p) x^(p-1) to every digit.
constexpr int LOWEST_RECURRED_ORDER = -1200;

// exp(x) E_p(x), for p > 0.
template <bool Single, class J, class V>
XS_INLINE J expn_fraction(const J& p, V x, Mask<V> wanted) {
  const V scale = two_to(-min(split_binade(x + approx(p), 1).exponent, V(1022)));
  const J shift = p * scale;
  const V start = (x - 2) * scale, step = scale + scale;
  const auto numerator_at = [&](V n) {
    return (shift + fma(n, scale, -step)) * fma(n, -scale, scale);
  };
  const auto denominator_at = [&](V n) { return shift + fma(n, step, start); };
  if constexpr (jet_depth<J> > 0) {
    // The slopes of a numerator and a denominator that are found apart would cancel.
    const auto terms_at = [&](int n) {
      return Ratio<J>{n == 1 ? J(V(1)) : numerator_at(V(n)), denominator_at(V(n))};
    };
    return converged_fraction<58>(J(V(0)), wanted, 200, terms_at) * scale;
  } else {
    const V count = floor((Single ? 24 : 96) / max(x, V(1))) + (Single ? 8 : 12);
    const V length = select(wanted, count, V(2));
    return fraction_of_length<J>(length, 108, numerator_at, denominator_at) * scale;
  }
}

// E_(1-a)(x) 2^doublings, for -1/2 <= a <= 1 and 0 < x < 1.
template <class J, class V>
XS_INLINE J expn_series(const J& a, V x, V doublings) {
  using R = Base<J>;
  const V scale = two_to(doublings);
  const R depth = -shared_log(R(x));
  const J y = a * depth, h = polynomial(a, RECIPROCAL_GAMMA_SLOPE);
  const ReducedExp<J> e = reduce_exp(y);
  // (x^-a - 1) / a. Beside a = 0 it is a polynomial, since its slope would cancel.
  const V power = two_to(e.exponent + doublings);
  J growth = (e.excess * power + sum_as<R>(power, -scale)) / a;
  patch(growth, abs(approx(y)) < (jet_depth<J> ? 0.34 : 0x1p-100),
        [&] { return (jet_depth<J> ? polynomial(y, EXP_WIDE) : J(V(1))) * (depth * scale); });
  const Plain<J> small = plain(a);
  Plain<J> tail = Plain<J>(V(0));
  XS_ROLLED
  for (int k = is_wide<R> ? 19 : 11; k > 2; --k) {
    tail = (tail + reciprocal(small + V(k))) * (x * (-1.0 / k));
  }
  const J sum = ((reciprocal(a + 2) + tail) * (x * -0.5) + reciprocal(a + 1)) * x;
  return (growth - h * scale) / (a * h + 1) + sum * scale;
}

// E_p(x), or if J is a Jet its slope in p. For finite p >= LOWEST_RECURRED_ORDER and x > 0.
template <class J, class R, class V>
XS_SHARED V expn_on(R order, V x) {
  x = min(x, V(1600));
  const V p = approx(order);
  const auto low = p < 0.5, by_series = x < 1 && p < 20;
  const V steps = select(low, -floor(-p) - 1, select(by_series, max(round(p) - 1, V(0)), V(0)));
  const J start = variable<J>(order - steps);
  // The result is y 2^-doublings, and for the fraction also times the exponential's power of two.
  const V doublings = select(low, V(-600), V(0));
  const ReducedExp<R> e = reduce_exp(R(-x));
  const R decay = (e.excess + 1) * two_to(select(by_series, e.exponent, V(0)) + doublings);
  J y = start;
  patch(y, !by_series,
        [&] { return J(expn_fraction<!is_wide<R>>(plain(start), x, !by_series)) * decay; });
  patch(y, by_series, [&] { return expn_series(1 - start, min(x, V(1)), doublings); });
  for (int k = 0; any(steps > k); ++k) y = select(steps > k, (decay - y * x) / (start + k), y);
  // The reciprocal of a subnormal x would overflow.
  for (int k = 1; any(steps <= -k); ++k) {
    y = select(steps <= -k, ((k - start) * y + decay) / R(x * 0x1p100) * V(0x1p100), y);
  }
  const V factor = rounded(entry_of(y, jet_depth<J>));
  const V result = ldexp(factor, select(by_series, V(0), e.exponent) - doublings);
  return select(is_finite(factor), result, infinity<V>() * (jet_depth<J> ? -1 : 1));
}

// The same below LOWEST_RECURRED_ORDER, where p = n - in_x.
XS_ONCE(double, expn_far_below, int in_n, int in_x, double n, double x) {
  const Big s = Big(1 + in_x) - n;
  const double size = approx(s), u = 1 / size;
  // The result is near exp(s growth), and so mostly far out of range.
  const double growth = log(size) - log(x) - 1;
  if (abs(growth) > max(1000 * u, 0x1p-30)) {
    return (growth > 0 ? infinity<double>() : 0.0) * (in_n ? -1 : 1);
  }
  const Big log_x = log(Big(x));
  const double slope = rounded(log_x - log(s)) + u * (0.5 + u * (1.0 / 12 - u * u / 120));
  return times_exp(Big(in_n ? slope : 1), reduce_exp(polygamma::log_gamma(s) - s * log_x));
}

// The derivative of order in_x in x is (-1)^in_x E_(n - in_x). J is a Jet for a slope in n.
template <class J, class V>
XS_INLINE V expn_anywhere(int in_x, V n, V x) {
  using R = Base<J>;
  constexpr int IN_N = jet_depth<J>;
  const V inf = infinity<V>(), sign = IN_N ? -1 : 1, p = n - in_x, pole = 1 / (n - (in_x + 1));
  const auto regular = x > 0 && x < inf && is_finite(n);
  const V at_zero = select(pole >= 0 && n > -inf, IN_N ? pole * pole : pole, inf);
  V result = select(x == 0, at_zero, select(n > -inf, V(0), select(x < inf, inf, nan<V>()))) * sign;
  result = select(x >= 0 && !is_nan(n), result, nan<V>());
  const auto closed = regular && n == in_x && V(IN_N) == 0;
  patch(result, closed, [&] { return fast_exp(-x) / x; });
  const auto ordinary = regular && !closed && p >= LOWEST_RECURRED_ORDER;
  patch(result, ordinary, [&] {
    return expn_on<J>(sum_as<R>(select(ordinary, n, V(in_x + 2)), V(-in_x)),
                      select(ordinary, x, V(100)));
  });
  const auto far_below = [=](double a, double b) { return expn_far_below(IN_N, in_x, a, b); };
  patch_each(result, regular && p < LOWEST_RECURRED_ORDER, far_below, n, x);
  return in_x % 2 ? -result : result;
}

template <class V>
XS_INLINE V expn(V n, V x) {
  return in_double([](auto a, auto b) { return expn_anywhere<Working<V>>(0, a, b); }, n, x);
}

// Wide lanes serve the slopes in n of both precisions, which halves their code.
template <class V>
XS_INLINE V expn_partial(Partial order, V n, V x) {
  const auto derivative = [=](auto a, auto b) {
    return order.in(0) ? expn_anywhere<Jet<Wide<Doubles<V>>, 1>>(order.in(1), a, b)
                       : expn_anywhere<Working<V>>(order.in(1), a, b);
  };
  return in_double(derivative, n, x);
}

}  // namespace XS_NAMESPACE::integrals
