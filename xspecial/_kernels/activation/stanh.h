// b tanh(a z), and c sech^2(a z) for its derivatives. The product a z is kept exact wherever its
// rounding would be magnified: in the angle, and in the derivative's exponent.
#pragma once
#include "exponential/tangent.h"

namespace XS_NAMESPACE {

template <class V>
XS_SHARED Quadrant<V> angle_of_product(V a, V b) {
  const auto product = Wide<V>::product(a, b);
  return reduce_angle<Wide<V>>(product.hi) + reduce_angle<Wide<V>>(product.lo);
}

// For double lanes.
template <class V>
XS_SHARED Complex<V> complex_stanh(bool slope, Complex<V> z, Complex<V> a, Complex<V> b) {
  using W = Wide<V>;
  W x = W::product(a.re, z.re);
  V y = a.re * z.im;
  Quadrant<V> angle = angle_of_product(a.re, z.im);
  // A real scale must not meet an infinite z with its zero part.
  if (const auto turning = a.im != 0; any(turning)) {
    const Quadrant<V> sum = angle + angle_of_product(a.im, z.re);
    angle = {select(turning, sum.count, angle.count), select(turning, sum.rest, angle.rest)};
    x = select(turning, x - W::product(a.im, z.im), x);
    y = select(turning, approx(W::product(a.re, z.im) + W::product(a.im, z.re)), y);
  }
  const Tangent<V> t(polar_exp(times_exactly(flip_sign(x, x.hi), V(-2)),
                               Quadrant<V>{flip_sign(angle.count, y), flip_sign(angle.rest, y)}));
  return (slope ? slope_from(t, {x.hi, y}, V(0)) : tanh_from(t, {x.hi, y})) * b;
}

template <class X>
XS_INLINE X stanh(X x, X a, X b) {
  if constexpr (is_complex<X>) {
    return in_double([](auto... each) { return complex_stanh(false, each...); }, x, a, b);
  } else {
    return b * real_tanh(a * x);
  }
}

template <class X>
XS_INLINE X stanh_slope(X x, X a, X c) {
  if constexpr (is_complex<X>) {
    return in_double([](auto... each) { return complex_stanh(true, each...); }, x, a, c);
  } else {
    return bell(4 * c, times_exactly(Wide<X>::product(abs(a), abs(x)), X(-2)));
  }
}

#define XS_STANH(T) T(T, T, T)
XS_KERNEL(stanh, XS_EACH_REAL(XS_STANH), XS_EACH_COMPLEX(XS_STANH))
XS_KERNEL(stanh_slope, XS_EACH_REAL(XS_STANH), XS_EACH_COMPLEX(XS_STANH))

}  // namespace XS_NAMESPACE
