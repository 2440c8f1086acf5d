// exp(x + iy) as a modulus and a direction, in double-words of the lanes' own precision. The
// complex functions of this folder and of activation/ are a few operations on these. They work on
// y >= 0 and mirror the result, which keeps the signs of zeros.
#pragma once
#include "math/complex.h"
#include "math/fast_exp.h"
#include "math/sincos.h"

namespace XS_NAMESPACE::exponential {

// A constant in two words of the lanes' own precision.
template <class V>
XS_INLINE Wide<V> in_two_words(const Constant& c) {
  const auto hi = Scalar<V>(c.hi);
  return {V(hi), V(Scalar<V>(c.hi - hi + c.lo))};
}

// fraction 2^exponent (cos + i sin).
template <class V>
struct PolarExp {
  Wide<V> fraction, sin, cos;
  V exponent;

  // As a term beside 1: it is held within 2^-120 and 2^120.
  XS_INLINE Wide<V> modulus() const {
    return times_exactly(fraction, two_to(clamp(exponent, -120, 120)));
  }
};

// x is plain or Wide, and y is plain or a Quadrant.
template <class X, class Y>
XS_SHARED auto polar_exp(X x, Y y) {
  using V = decltype(approx(x));
  const SplitExp<V> e = split_any_exp(x);
  const auto direction = sincos<Wide<V>>(y);
  return PolarExp<V>{e.wide_fraction(), direction.sin, direction.cos, e.exponent()};
}

// a b 2^k, rounded, for |a| <= 4 and |b| <= 1, which may be subnormal.
template <class V>
XS_INLINE V scaled_product(Wide<V> a, Wide<V> b, V k) {
  return ldexp(rounded(times_exactly(a, V(Scalar<V>(0x1p60))) * b), k - 60);
}

template <class V>
XS_INLINE Complex<V> swapped(Complex<V> z) {
  return {z.im, z.re};
}

}  // namespace XS_NAMESPACE::exponential
