// What treats the parts of a complex number separately.
#pragma once
#include "lane/signature.h"

namespace XS_NAMESPACE::algebraic {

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

template <class X>
XS_INLINE X round_to_even(X x) {
  if constexpr (is_complex<X>) {
    return {round(x.re), round(x.im)};
  } else if constexpr (is_integral<X>) {
    return x;
  } else {
    return round(x);
  }
}

namespace kernel {

template <class X>
XS_INLINE X round(X x) {
  return round_to_even(x);
}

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

}  // namespace XS_NAMESPACE::algebraic
