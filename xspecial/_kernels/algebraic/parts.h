// What treats the parts of a complex number separately.
#pragma once
#include "lane/storage.h"

namespace XS_NAMESPACE {

template <bool Up, class X>
XS_INLINE X round_toward(X x) {
  if constexpr (is_complex<X>) {
    return {round_toward<Up>(x.re), round_toward<Up>(x.im)};
  } else if constexpr (is_integral<X>) {
    return x;
  } else {
    return Up ? -floor(-x) : floor(x);
  }
}

namespace kernel {

template <class X>
XS_INLINE X floor(X x) {
  return round_toward<false>(x);
}

template <class X>
XS_INLINE X ceil(X x) {
  return round_toward<true>(x);
}

template <class X>
XS_INLINE X conj(X x) {
  if constexpr (is_complex<X>) x.im = flip_sign(x.im, decltype(x.im)(-1));
  return x;
}

template <class X>
XS_INLINE auto real(X x) {
  if constexpr (is_complex<X>) {
    return x.re;
  } else {
    return x;
  }
}

template <class X>
XS_INLINE auto imag(X x) {
  if constexpr (is_complex<X>) {
    return x.im;
  } else {
    return X(0);
  }
}

}  // namespace kernel

#define XS_UNARY(T) T(T)
#define XS_NOT_COMPLEX XS_EACH_INTEGER(XS_UNARY), XS_EACH_REAL(XS_UNARY)
XS_KERNEL(floor, XS_NOT_COMPLEX, XS_EACH_COMPLEX(XS_UNARY))
XS_KERNEL(ceil, XS_NOT_COMPLEX, XS_EACH_COMPLEX(XS_UNARY))
XS_KERNEL(conj, XS_NOT_COMPLEX, XS_EACH_COMPLEX(XS_UNARY))
XS_KERNEL(real, XS_NOT_COMPLEX, f32(c64), f64(c128))
XS_KERNEL(imag, XS_NOT_COMPLEX, f32(c64), f64(c128))
#undef XS_NOT_COMPLEX
#undef XS_UNARY

}  // namespace XS_NAMESPACE
