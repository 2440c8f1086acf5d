// Of P(a, x) and Q(a, x) = 1 - P, we compute one that is below 3/4, the tail T, as rho / K. The
// rate K = |d log T / d log x| neither underflows nor overflows. With d = x - a, it comes from
//
// - the power series in x, for a < 1 and x <= 1;
// - Temme's uniform expansion, for a >= 128 and |d| < 4 sqrt(a);
// - otherwise a continued fraction, whose length is then bounded whatever the size of a:
//
//     for P, K = -d + x / (1 - d + 2 x / (2 - d + 3 x / (3 - d + ...
//     for Q, K = 1 + d + (a - 1) / (3 + d + 2 (a - 2) / (5 + d + ...
//
// R is the lane type, or Taylor for the derivatives in a.
#pragma once
#include "error/core.h"
#include "incomplete_gamma/density.h"

namespace XS_NAMESPACE {
namespace igamma {

constexpr int UNIFORM_FROM = 128, UNIFORM_DEVIATIONS = 4;
// The share of a fraction's terms that a result in the lanes V needs.
template <class V>
constexpr double EFFORT = is_single<V> ? 0.6 : 1;

template <class R, class V>
struct Rate {
  Mask<V> lower;  // whether the tail is P
  // Where the series gives P, K is nearly a, and `reduced` is K / a. Elsewhere it is K.
  Mask<V> divided;
  R reduced;
  // K less the first term of its fraction. It gives the second derivatives in x.
  V excess;

  XS_INLINE V value(V a) const { return value_of(reduced) * select(divided, a, V(1)); }
  XS_INLINE V sign() const { return select(lower, V(1), V(-1)); }
};

template <class V>
XS_INLINE Mask<V> has_power_series(const Point<V>& p) {
  return p.a < 1 && p.x.hi <= 1;
}

// P = x^a (1 + a rest), where 1 + a rest = (1 + a sum) / gamma(1 + a).
template <class R>
struct PowerSeries {
  R sum, rest;
};

// The sum is that of (-x)^n / (n! (a + n)) from n = 1, nested as one fraction.
template <class R, class V>
XS_SHARED PowerSeries<R> power_series(R a, V x) {
  R above = R(V(0)), below = R(V(1));
  XS_ROLLED
  for (int n = 19; n > 0; --n) {
    const R shifted = a + V(n);
    above = fma(above, shifted, below) * -x;
    below = below * (shifted * V(n));
  }
  const R sum = above / below, excess = reciprocal_gamma_excess(a);
  return {sum, fma(a * excess, sum, excess + sum)};
}

// Q / (a x^a) = -log(x) exprel(-a log x) - rest keeps its digits as a falls to zero.
template <class R, class V>
XS_INLINE R rate_by_series(const Point<V>& p, Mask<V> lower) {
  const R a = varying<R>(p.a, V(1)), one = R(V(1));
  const V depth = -p.log_x.hi;
  const auto [sum, rest] = power_series(a, p.x.hi);
  const R upper = polynomial(a * depth, EXPREL) * depth - rest;
  const R above = select(lower, one, fma(a, reciprocal_gamma_excess(a), one));
  return above * fast_exp(-min(p.x.hi, V(1))) / select(lower, fma(a, sum, one), upper);
}

// Mills's ratio of the normal distribution, for w >= 0.
template <class V>
XS_INLINE V mills_ratio(V w) {
  return erfcx_nonnegative(w * SQRT_HALF) * MILLS_AT_ZERO;
}
template <class V>
XS_INLINE Taylor<V> mills_ratio(Taylor<V> w) {
  const V ratio = mills_ratio(w.value), slope = fma(w.value, ratio, V(-1));
  return compose(Taylor<V>(ratio, slope, fma(w.value, slope, ratio)), w);
}

// With a eta^2 / 2 the deviance, and b(n) = TEMME[n] + (n + 2) b(n + 2) / a,
// sqrt(a) / K = (1 + b(1) / a) mills_ratio(|eta| sqrt(a)) -+ sum(b(n) eta^n) / sqrt(a).
template <class R, class V>
XS_OUTLINE R rate_by_expansion(V shape, V offset, V sign) {
  const R a = varying<R>(shape, V(1)), one = R(V(1)), root = sqrt(a), inverse = one / a;
  const R z = varying<R>(offset, V(-1)) / root, mu = z / root, shrink = one / (mu + V(2));
  const R s = mu * shrink, square = s * s;
  const R atanh_rest = square * polynomial(square, ATANH_REST) + V(THIRD[0]);
  const R stretch = shrink * sqrt((mu + V(2)) * V(2) - s * atanh_rest * V(4)), eta = mu * stretch;
  R sum = R(V(0)), next = sum, after = sum;
  XS_ROLLED
  for (int n = length(TEMME) - 1; n >= 0; --n) {
    const R b = after * inverse * V(n + 2) + V(TEMME[n]);
    sum = fma(sum, eta, b), after = next, next = b;
  }
  return root / (fma(after, inverse, one) * mills_ratio(z * stretch * -sign) - sum * sign / root);
}

template <class V>
XS_INLINE V plus_product(V x, V a, V b) {
  return fma(a, b, x);
}
template <class V>
XS_INLINE Taylor<V> plus_product(Taylor<V> x, V a, V b) {
  return {fma(a, b, x.value), x.first, x.second};
}

// All but the first term of the fraction. It is evaluated from its far end, which damps rounding
// errors, and without divisions. Each lane joins at its own length, which is 112 at most.
template <class R, class V>
XS_INLINE R fraction_excess(const Point<V>& p, V distance, Mask<V> lower, V effort) {
  const V x = p.x.hi, root = sqrt(x), scale = 1 / min(distance + 16, V(0x1p1000));
  const V beside_a = select(lower, fma(root, V(5.5), V(19)), fma(root, V(3.2), 14 + 95 / x));
  const V terms = max(floor(min(7 + 135 * root / distance, beside_a) * effort), V(2));
  const V step = select(lower, scale, scale + scale), fall = select(lower, V(0), scale * scale);
  const R base =
      varying<R>(select(lower, distance, distance + 1), select(lower, V(1), V(-1))) * scale;
  const R top = varying<R>(select(lower, x, p.a), select(lower, V(0), V(1))) * scale * scale;
  int longest = 8;
  while (longest < 128 && any(terms > longest)) longest += 4;
  R below = R(V(0)), above = below;
  V n = V(longest + 1);
  XS_ROLLED
  for (int left = longest; left > 0; --left) {
    const R numerator = plus_product(top, -fall, n) * n;
    n = n - 1;
    const R next =
        select(n == terms, R(V(1)), fma(plus_product(base, step, n), below, numerator * above));
    above = below, below = next;
  }
  return varying<R>(select(lower, x, p.a - 1), select(lower, V(0), V(1))) * scale * (above / below);
}

template <class R, class V>
XS_SHARED Rate<R, V> rate_at(const Point<V>& p, double effort = 1) {
  const V d = p.offset().hi, distance = abs(d);
  const auto series = has_power_series(p);
  const auto uniform = p.a >= UNIFORM_FROM && distance < sqrt(p.a) * UNIFORM_DEVIATIONS;
  const auto divided = series && p.a * p.log_x.hi < -0.7, lower = divided || (!series && d <= 0);
  const auto fraction = !(series || uniform);
  const V sign = select(lower, V(1), V(-1)), first_term = select(lower, -d, d + 1);
  R excess = R(V(0));
  if (any(fraction)) {
    excess = fraction_excess<R>(p, distance, lower, select(fraction, V(effort), V(0)));
  }
  Rate<R, V> rate = {lower, divided, varying<R>(first_term, sign) + excess, V(0)};
  patch(rate.reduced, series, [&] { return rate_by_series<R>(p, lower); });
  patch(rate.reduced, uniform, [&] { return rate_by_expansion<R>(p.a, d, sign); });
  rate.excess = select(fraction, value_of(excess), rate.value(p.a) - first_term);
  return rate;
}

// log T, which may overflow to NaN.
template <class V>
XS_INLINE Wide<V> log_tail(const Density<V>& rho, V rate) {
  return rho.exponent - wide_log(Wide<V>(min(rate / rho.factor, V(LARGEST))));
}

}  // namespace igamma
}  // namespace XS_NAMESPACE
