// rho = x^a exp(-x) / gamma(a), the gamma distribution's density in log x. Its logarithm cancels
// from terms as large as a log a, so it is carried in double words.
#pragma once
#include "incomplete_gamma/tables.h"
#include "loggamma/stirling.h"
#include "math/fast_exp.h"
#include "math/log.h"
#include "math/taylor.h"

namespace XS_NAMESPACE {
namespace igamma {

constexpr double LARGEST = 0x1.fffffffffffffp1023, SMALLEST = 0x1p-1074;
constexpr int STIRLING_FROM = 10;

template <class V>
XS_SHARED Wide<V> wide_log(Wide<V> x) {
  return log(x);
}

// factor exp(exponent), for any finite factor. An exponent that overflowed to NaN gives zero.
template <class V>
XS_SHARED V scaled(V factor, Wide<V> exponent) {
  const auto parts = split_for_log(abs(factor));
  const SplitExp<V> e = split_any_exp(exponent);
  const V size = ldexp(parts.fraction * e.fraction(), parts.exponent + e.exponent());
  return flip_sign(select(factor != 0 && exponent.hi > -EXP_HOPELESS<V>, size, V(0)), factor);
}

// The inverses need more than a double for x: its distance from a huge a, and its logarithm once
// it has underflowed.
template <class V>
struct Point {
  V a;
  Wide<V> log_a, x, log_x;

  XS_INLINE Wide<V> offset() const { return Wide<V>::sum(x.hi, -a) + x.lo; }
};

// For positive finite arguments.
template <class V>
XS_INLINE Point<V> point_at(V a, V x) {
  return {a, wide_log(Wide<V>(a)), Wide<V>(x), wide_log(Wide<V>(x))};
}

// (1 / gamma(1 + a) - 1) / a, for 0 <= a <= 1.
template <class R>
XS_INLINE R reciprocal_gamma_excess(R a) {
  return polynomial(a - 0.5, RECIPROCAL_GAMMA);
}

// 1 / gamma(1 + a), for 0 <= a < STIRLING_FROM.
template <class R, class V>
XS_INLINE R reciprocal_factorial(V a) {
  const R fraction = varying<R>(a - floor(a), V(1));
  R product = R(V(1));
  XS_ROLLED
  for (int n = 1; n < STIRLING_FROM; ++n) {
    if (!any(a >= n)) break;
    product = select(a >= n, product * (fraction + V(n)), product);
  }
  return fma(fraction, reciprocal_gamma_excess(fraction), R(V(1))) / product;
}

// x - a - a log(x / a), which may overflow to NaN. With s = (x - a) / (x + a) it is
// (x - a) s - 2 a (atanh(s) - s).
template <class V>
XS_INLINE Wide<V> deviance(const Point<V>& p) {
  using W = Wide<V>;
  const W d = p.offset(), half = times_exactly(d, V(0.5));
  W result = times_exactly(half - (p.log_x - p.log_a) * (p.a * 0.5), V(2));
  patch(result, abs(half.hi) < p.a * 0.0625, [&] {
    const W quarter = times_exactly(d, V(0.25)), s = quarter / (quarter + p.a * 0.5);
    const V z = s.hi * s.hi;
    const W series = W(V(THIRD[0]), V(THIRD[1])) + z * polynomial(z, ATANH_REST);
    return times_exactly(s * (half - s * p.a * s * series), V(2));
  });
  return result;
}

// rho = factor exp(exponent), with a factor between 2^-22 and 2.
template <class V>
struct Density {
  V factor;
  Wide<V> exponent;
};

template <class V>
XS_SHARED Density<V> density_at(const Point<V>& p) {
  const auto large = p.a >= STIRLING_FROM;
  Density<V> rho = {V(GAUSSIAN_PEAK), p.log_a};
  if (!all(large)) {
    rho.factor = select(large, rho.factor, reciprocal_factorial<V>(select(large, V(0), p.a)));
    rho.exponent = p.log_x * p.a - p.x + p.log_a;
  }
  patch(rho.exponent, large, [&] {
    return times_exactly(p.log_a, V(0.5)) - stirling_correction(1 / p.a) - deviance(p);
  });
  return rho;
}

// The derivatives in a of log(rho / a): log x - digamma(1 + a) and -trigamma(1 + a).
template <class V>
XS_OUTLINE Taylor<V> log_density_slopes(const Point<V>& p) {
  using T = Taylor<V>;
  const auto large = p.a >= STIRLING_FROM;
  T slopes = log_with_value(reciprocal_factorial<T>(select(large, V(0), p.a)), V(0));
  slopes.first = (slopes.first + p.log_x.hi) + p.log_x.lo;
  patch(slopes, large, [&] {
    const V r = 1 / p.a, mu = p.offset().hi / p.a;
    const V log_ratio = select(abs(mu) < 0.5, log1p(mu), rounded(p.log_x - p.log_a));
    return T(V(0), log_ratio - r * 0.5, fma(r * 0.5, r, -r)) -
           stirling_correction(T(r, -r * r, 2 * r * r * r));
  });
  return slopes;
}

}  // namespace igamma
}  // namespace XS_NAMESPACE
