// The mean, or the standard deviation, at which a normal variable is below x with probability p.
// With z = ndtri(p) they are x - std z and (x - mean) / z. Their derivatives in p are polynomials
// in z or 1 / z times powers of z', since z'' = z z'^2.
#pragma once
#include "normal/quantiles.h"

namespace XS_NAMESPACE::normal {

template <class V>
XS_INLINE V inner_quantile(V p) {
  return select(p > 0 && p < 1, ndtri(p), nan<V>());
}

template <class V>
XS_INLINE V nrdtrimn(V p, V std, V x) {
  const V z = inner_quantile(p);
  return select(std > 0, select(z == 0, x, fma(-std, z, x)), nan<V>());
}

// x - mean = part times scale, even if it overflows.
template <class V>
struct Deviation {
  V scale, part;

  XS_INLINE Deviation(V mean, V x)
      : scale(select(is_finite(x - mean), V(1), V(2))),
        part(select(is_finite(x - mean), x - mean, x * Scalar<V>(0.5) - mean * Scalar<V>(0.5))) {}
};

template <class V>
XS_INLINE V nrdtrisd(V mean, V p, V x) {
  const Deviation<V> deviation(mean, x);
  const V z = inner_quantile(p);
  // Every deviation fits if x is the mean and p is 1/2. SciPy gives 0.
  return select(z == 0 && deviation.part == 0, V(0), deviation.part / z * deviation.scale);
}

// factor times the derivative of order n <= 3 of z, or of 1 / z. The exponents are kept apart,
// because z' can overflow where the product does not.
template <class D>
XS_OUTLINE D times_quantile_derivative(int n, bool inverted, D p, D factor) {
  const D z = inner_quantile(p), u = 1 / z, v = u * u;
  const D of_z[] = {z, z * 0 + 1, z, fma(z + z, z, D(1))};
  const D of_inverse[] = {u, -v, u * fma(v, D(2), D(-1)), fma(fma(v, D(-6), D(5)), v, D(-2))};
  D product = inverted ? of_inverse[n] : of_z[n];
  if (n == 0) return factor * product;
  const auto slope =
      split_for_log(error::quantile_slope(p + p, error::SQRT_HALF_PI_WORDS_F64[0] * 0x1p-63));
  const auto size = split_for_log(abs(factor));
  product = product * integer_power(slope.fraction, n);
  const D result = ldexp(product * size.fraction, fma(slope.exponent + 64, D(n), size.exponent));
  return select(factor != 0 && is_finite(factor), flip_sign(result, factor), factor * product);
}

template <class V>
XS_INLINE V nrdtrimn_partial(Partial order, V p, V std, V x) {
  const auto valid = p > 0 && p < 1 && std > 0 && x == x;
  V result = order.is_first_in(2) ? 1 : 0;
  if (order.in(2) == 0 && order.in(1) <= 1) {
    const auto slope = [=](auto q, auto factor) {
      return times_quantile_derivative(order.in(0), false, q, factor);
    };
    result = in_double(slope, p, order.in(1) ? V(-1) : -std);
  }
  return select(valid, result, nan<V>());
}

template <class V>
XS_INLINE V nrdtrisd_partial(Partial order, V mean, V p, V x) {
  const int linear = order.in(0) + order.in(2);
  const auto slope = [=](auto q, auto factor) {
    return times_quantile_derivative(order.in(1), true, q, factor);
  };
  const Deviation<V> deviation(mean, x);
  const V factor = linear ? V(linear > 1 ? 0 : order.in(2) ? 1 : -1) : deviation.part;
  const V result = in_double(slope, p, factor) * (linear ? V(1) : deviation.scale);
  return select(is_nan(mean) || is_nan(x), nan<V>(), result);
}

}  // namespace XS_NAMESPACE::normal
