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

// Only the first derivative in x is not zero. Orders are packed as in math/jet.h.
template <class V>
XS_INLINE V copysign_partial(Order order, V x, V y) {
  return order == 1 ? select(x == 0, V(0), flip_sign(flip_sign(V(1), x), y)) : V(0);
}

XS_KERNEL(copysign_partial, f32(Order, f32, f32), f64(Order, f64, f64))

#define XS_COPYSIGN(T) T(T, T)
XS_KERNEL(copysign, XS_EACH_INTEGER(XS_COPYSIGN), XS_EACH_REAL(XS_COPYSIGN))

}  // namespace XS_NAMESPACE
