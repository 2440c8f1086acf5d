// The magnitude of x with the sign of y.
#pragma once
#include "lane/storage.h"

namespace XS_NAMESPACE {

template <class X>
XS_INLINE X copysign(X x, X y) {
  if constexpr (is_signed_integer<X>) {
    return (x < 0) == (y < 0) ? x : X(0 - u64(x));
  } else if constexpr (is_integral<X>) {
    return x;
  } else {
    // Bit operations alone, since a GPU's arithmetic need not keep the sign of a NaN.
    return flip_sign(flip_sign(x, x), y);
  }
}

#define XS_COPYSIGN(T) T(T, T)
XS_KERNEL(copysign, XS_EACH_INTEGER(XS_COPYSIGN), XS_EACH_REAL(XS_COPYSIGN))

}  // namespace XS_NAMESPACE
