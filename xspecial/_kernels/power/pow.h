// pow, for integers, real numbers and complex numbers.
#pragma once
#include "power/complex_pow.h"
#include "power/real_pow.h"

namespace XS_NAMESPACE {

// It wraps. A negative exponent truncates toward zero, and gives 0 for base 0.
template <class T>
XS_INLINE T integer_pow(T base, T exponent) {
  if constexpr (is_signed_integer<T>) {
    if (exponent < 0) return base == 1 || base == -1 ? (exponent & 1 ? base : 1) : 0;
  }
  using U = Choose<sizeof(T) == 8, u64, u32>;
  U product = 1, square = U(base);
  for (U rest = U(exponent); rest; rest >>= 1, square *= square) product *= rest & 1 ? square : 1;
  return T(product);
}

template <class X>
XS_INLINE X pow(X x, X y) {
  if constexpr (is_integral<X>) {
    return integer_pow(x, y);
  } else if constexpr (is_complex<X>) {
    // Mirrored from the upper half-plane, so that zero parts of conjugates' powers are conjugates.
    const auto upper = [](auto z, auto w) { return complex_pow<Working<X>>(z, w); };
    const X power = in_double(upper, X{x.re, abs(x.im)}, X{y.re, flip_sign(y.im, x.im)});
    return {power.re, flip_sign(power.im, x.im)};
  } else {
    return real_pow(x, y);
  }
}

#define XS_POW(T) T(T, T)
XS_KERNEL(pow, XS_EACH_INTEGER(XS_POW), XS_EACH_REAL(XS_POW), XS_EACH_COMPLEX(XS_POW))

}  // namespace XS_NAMESPACE
