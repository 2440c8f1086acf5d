// Of P(a, x) and Q(a, x) = 1 - P, we compute one that is below 3/4, the tail T, as rho / K. The
// rate K = |d log T / d log x| neither underflows nor overflows. With d = x - a, it comes from
//
// - the power series in x (DLMF 8.7.1), for a < 1 and x <= 1;
// - Temme's uniform expansion (DLMF 8.12), for a >= 128 and |d| < 4 sqrt(a);
// - otherwise a continued fraction (DLMF 8.9), whose length is then bounded whatever the size of a:
//
//     for P, K = -d + x / (1 - d + 2 x / (2 - d + 3 x / (3 - d + ...
//     for Q, K = 1 + d + (a - 1) / (3 + d + 2 (a - 2) / (5 + d + ...
#pragma once
#include "error/core.h"
#include "incomplete_gamma/density.h"
#include "method/fraction.h"

namespace XS_NAMESPACE::incomplete_gamma {

constexpr int UNIFORM_FROM = 128, UNIFORM_DEVIATIONS = 4;
// The share of a fraction's terms that a result in the lanes V needs.
template <class V>
constexpr double EFFORT = is_single<V> ? 0.6 : 1;

// Which tail the power series gives. A derivative of log P would cancel if it went through Q.
// With `none`, the series' lanes are left to the caller.
enum class SeriesTail { smaller, lower, none };

template <class R>
struct Rate {
  using V = Doubles<R>;
  Mask<V> lower;  // whether the tail is P
  // Where the series gives P, K is nearly a, and `reduced` is K / a. Elsewhere it is K.
  Mask<V> divided;
  R reduced;
  // K less the first term of its fraction. It gives the second derivatives in x.
  R excess;

  XS_INLINE R value(const R& a) const { return reduced * select(divided, a, R(1)); }
  XS_INLINE V sign() const { return select(lower, V(1), V(-1)); }
};

template <class R>
XS_INLINE Mask<R> has_power_series(const Point<R>& p) {
  return approx(p.a) < 1 && p.x.hi <= 1;
}

// P = x^a (1 + a rest), where 1 + a rest = (1 + a sum) / gamma(1 + a).
template <class R>
struct PowerSeries {
  R sum, rest;
};

// The sum is that of (-x)^n / (n! (a + n)) from n = 1, over a common denominator.
template <class R>
XS_SHARED PowerSeries<R> power_series(R a, Base<R> x, double effort = 1) {
  R above = R(0), below = R(1);
  XS_ROLLED
  for (int n = int(19 * effort); n > 0; --n) {
    const R shifted = a + n;
    above = fma(above, shifted, below) * -x;
    below = below * (shifted * n);
  }
  const R sum = above / below, excess = reciprocal_gamma_excess(a);
  return {sum, fma(a * excess, sum, excess + sum)};
}

// Q / (a x^a) = -log(x) exprel(-a log x) - rest keeps its digits as a falls to zero.
template <class R>
XS_INLINE R rate_by_series(const Point<R>& p, Mask<R> lower) {
  const R &a = p.a, one = R(1);
  const Base<R> depth = -number_as<Base<R>>(p.log_x);
  const auto [sum, rest] = power_series(a, number_as<Base<R>>(p.x));
  const R upper = polynomial(a * depth, EXPREL) * depth - rest;
  const R above = select(lower, one, fma(a, reciprocal_gamma_excess(a), one));
  return above * fast_exp(-min(p.x.hi, Doubles<R>(1))) / select(lower, fma(a, sum, one), upper);
}

// Mills's ratio M of the normal distribution, for w >= 0. It solves M' = w M - 1.
template <class R>
XS_INLINE R mills_ratio(const R& w) {
  const Doubles<R> value = error::erfcx_nonnegative(approx(w) * SQRT_HALF) * MILLS_AT_ZERO;
  if constexpr (jet_depth<R> > 0) {
    return solution_along(w, Base<R>(value), [&](const R& ratio) { return w * ratio - 1; });
  } else {
    return value;
  }
}

// With a eta^2 / 2 the deviance, and b(n) = TEMME[n] + (n + 2) b(n + 2) / a,
// sqrt(a) / K = (1 + b(1) / a) mills_ratio(|eta| sqrt(a)) -+ sum(b(n) eta^n) / sqrt(a).
template <class R, class V>
XS_OUTLINE R rate_by_expansion(R a, R offset, V sign) {
  const R one = R(1), root = sqrt(a), inverse = one / a;
  const R z = offset / root, mu = z / root, shrink = one / (mu + 2), s = mu * shrink;
  const R stretch = shrink * sqrt((mu + 2) * 2 - s * atanh_curve<R>(s * s) * 4), eta = mu * stretch;
  R sum = R(0), next = sum, after = sum;
  XS_ROLLED
  for (int n = length(TEMME) - 1; n >= 0; --n) {
    const R b = after * inverse * (n + 2) + TEMME[n];
    sum = fma(sum, eta, b), after = next, next = b;
  }
  return root / (fma(after, inverse, one) * mills_ratio(z * stretch * -sign) - sum * sign / root);
}

// All but the first term of the fraction, whose terms are scaled to be near 1. At an effort of 1,
// there are 112 at most.
template <class R, class V>
XS_INLINE R fraction_excess(const Point<R>& p, const R& first_term, Mask<V> lower, V effort) {
  using B = Base<R>;
  const V x = p.x.hi, root = sqrt(x), distance = abs(approx(p.offset()));
  const V beside_a = select(lower, fma(root, V(5.5), V(19)), fma(root, V(3.2), 14 + 95 / x));
  const V terms = max(floor(min(7 + 135 * root / distance, beside_a) * effort), V(2));
  const B scale = B(log_scale(min(distance + 16, V(0x1p1000))).factor);
  const B step = select(lower, scale, scale + scale), fall = select(lower, B(0), scale * scale);
  const R variate = number_as<R>(p.x), base = first_term * scale;
  const R top = select(lower, variate, p.a) * scale * scale;
  const R rest = fraction_of_length<R>(
      terms, 192, [&](V n) { return fma(-fall, n, top) * n; },
      [&](V n) { return fma(step, n, base); });
  return select(lower, variate, p.a - 1) * scale * rest;
}

template <class R>
XS_SHARED Rate<R> rate_at(const Point<R>& p, double effort = 1,
                          SeriesTail from_series = SeriesTail::smaller) {
  using V = Doubles<R>;
  const R d = number_as<R>(p.offset());
  const V a = approx(p.a);
  const auto series = has_power_series(p);
  const V reach = approx(d) * (1.0 / UNIFORM_DEVIATIONS);
  const auto uniform = a >= UNIFORM_FROM && reach * reach < a;
  const auto divided = series && a * p.log_x.hi < (from_series == SeriesTail::lower ? 1 : -0.7);
  const auto lower = divided || (!series && approx(d) <= 0), fraction = !(series || uniform);
  const R first_term = select(lower, -d, d + 1);
  R excess = R(0);
  if (any(fraction)) {
    excess = fraction_excess(p, first_term, lower, select(fraction, V(effort), V(0)));
  }
  Rate<R> rate = {lower, divided, first_term + excess, excess};
  if (from_series != SeriesTail::none) {
    patch(rate.reduced, series, [&] { return rate_by_series(p, lower); });
  }
  patch(rate.reduced, uniform, [&] { return rate_by_expansion(p.a, d, rate.sign()); });
  rate.excess = select(fraction, excess, rate.value(p.a) - first_term);
  return rate;
}

// log T, which may overflow to NaN.
template <class V>
XS_INLINE Wide<V> log_tail(const Density<V>& rho, V rate) {
  return rho.exponent - shared_log(Wide<V>(min(rate / rho.factor, V(LARGEST))));
}

}  // namespace XS_NAMESPACE::incomplete_gamma
