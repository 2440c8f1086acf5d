// Owen's T function (Owen, 1956), which is even in h and odd in a:
//
//   T(h, a) = exp(-h^2 / 2) / (2 pi) times the integral of exp(-(h x)^2 / 2) / (1 + x^2) over [0,
//   a].
//
// The integrand is positive, so a Gauss rule keeps the relative error small in the tail. It is cut
// where the Gaussian has vanished. A longer interval comes too near the poles at x = +-i, and with
// Q the normal upper tail it is reflected:
//
//   T(h, a) = Q(h) / 2 + Q(a h) (1 / 2 - Q(h)) - T(a h, 1 / a).
#pragma once
#include "error/core.h"
#include "math/scaled.h"
#include "normal/tables.h"

namespace XS_NAMESPACE::normal {

// Where h x passes this, the integrand no longer counts.
template <class V>
constexpr Scalar<V> OWEN_REACH = Scalar<V>(is_single<V> ? 5.7 : 8.6);

template <class V>
XS_INLINE Wide<V> normal_exponent(V x) {
  return Wide<V>::product(x, x * Scalar<V>(-0.5));
}

template <class V>
XS_INLINE V owens_integral(V h, V a) {
  const auto& squares = by_precision<V>(OWEN_SQUARED_NODES_F32, OWEN_SQUARED_NODES_F64);
  const auto& weights = by_precision<V>(OWEN_WEIGHTS_F32, OWEN_WEIGHTS_F64);
  const V end = a * a, rate = (h * a) * (h * a) * Scalar<V>(-0.5);
  V sum = 0;
  const int count = length(weights);
  XS_ROLLED
  for (int k = 0; k < count; ++k) {
    const SplitExp<V> e = split_exp(rate * squares[k]);
    const V gaussian = times_two_to_shifted(e.fraction(), e.shifted);
    sum = fma(gaussian, weights[k] / fma(end, V(squares[k]), V(1)), sum);
  }
  return rounded(Scaled{sum * a, normal_exponent(h)});
}

template <class V>
XS_SHARED V owens_t(V h, V a) {
  using T = Scalar<V>;
  const V height = min(V(64), abs(h)), slope = min(V(T(0x1p60)), abs(a));
  const V cut = min(OWEN_REACH<V> / height, slope);
  const auto reflected = cut > T(1.25);
  // Beyond this limit the terms in a h do not count, and would be subnormal.
  const V far = min(V(OWEN_REACH<V> * T(1.4)), height * slope);
  const V mirrored = min(OWEN_REACH<V> / far, 1 / slope);
  V result = owens_integral(select(reflected, far, height), select(reflected, mirrored, cut));
  patch(result, reflected, [&] {
    const V tail = error::real_erfc<true>(min(V(8), height)), half = T(0.5);
    return fma(half, tail, fma(error::real_erfc<true>(far), half - tail, -result));
  });
  return select(is_nan(h) || is_nan(a), nan<V>(), flip_sign(result, a));
}

// -exp(-h^2 / 2) erf(a h / sqrt(2)) / sqrt(8 pi).
template <class V>
XS_INLINE V owens_t_h_slope(V h, V a) {
  using T = Scalar<V>;
  const V product = select(h == 0 || a == 0, V(0), h * a);
  const V factor = error::real_erf(product * T(SQRT_HALF)) * T(error::NORMAL_PEAK / -2);
  return select(is_nan(h) || is_nan(a), nan<V>(), rounded(Scaled{factor, normal_exponent(h)}));
}

// The integrand at a.
template <class V>
XS_INLINE V owens_t_a_slope(V h, V a) {
  using T = Scalar<V>;
  const Wide<V> product = Wide<V>::product(h, a);
  const Wide<V> exponent = normal_exponent(h) + product * times_exactly(product, V(T(-0.5)));
  const V level = T(INVERSE_PI.hi / 2);
  const V factor = select(abs(a) < T(0x1p40), level / fma(a, a, V(1)), level / a / a);
  return select(is_nan(h) || is_nan(a), nan<V>(), rounded(Scaled{factor, exponent}));
}

}  // namespace XS_NAMESPACE::normal
