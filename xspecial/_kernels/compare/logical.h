// Logic on the truth of numbers: anything but 0 is true, NaN included.
#pragma once
#include "lane/storage.h"

namespace XS_NAMESPACE {

template <class X>
XS_INLINE u8 truth(X x) {
  if constexpr (same<X, b8>) {
    return x.byte != 0;
  } else if constexpr (is_complex<X>) {
    return (x.re != 0) | (x.im != 0);
  } else {
    return x != 0;
  }
}

template <class X>
XS_INLINE b8 logical_and(X a, X b) {
  return {u8(truth(a) & truth(b))};
}

template <class X>
XS_INLINE b8 logical_or(X a, X b) {
  return {u8(truth(a) | truth(b))};
}

template <class X>
XS_INLINE b8 logical_xor(X a, X b) {
  return {u8(truth(a) ^ truth(b))};
}

template <class X>
XS_INLINE b8 logical_not(X a) {
  return {u8(truth(a) ^ 1)};
}

#define XS_EACH_TYPE(F) F(b8), XS_EACH_INTEGER(F), XS_EACH_REAL(F), XS_EACH_COMPLEX(F)
#define XS_UNARY(T) b8(T)
#define XS_BINARY(T) b8(T, T)
XS_KERNEL(logical_and, XS_EACH_TYPE(XS_BINARY))
XS_KERNEL(logical_or, XS_EACH_TYPE(XS_BINARY))
XS_KERNEL(logical_xor, XS_EACH_TYPE(XS_BINARY))
XS_KERNEL(logical_not, XS_EACH_TYPE(XS_UNARY))
#undef XS_BINARY
#undef XS_UNARY
#undef XS_EACH_TYPE

}  // namespace XS_NAMESPACE
