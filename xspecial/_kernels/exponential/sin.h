// sinh, cosh, sin and cos, real and complex:
//
//   sinh(x + iy) = sinh x cos y + i cosh x sin y,  cosh(x + iy) = cosh x cos y + i sinh x sin y,
//
// with sin z = -i sinh(iz) and cos z = cosh(iz), which also give their special values.
#pragma once
#include "exponential/polar.h"

namespace XS_NAMESPACE::exponential {

// sinh if Odd, else cosh.
template <bool Odd, class V>
XS_SHARED Complex<V> complex_hyperbolic(Complex<V> z) {
  using W = Wide<V>;
  const PolarExp<V> e = polar_exp(abs(z.re), abs(z.im));
  const W falling = W(two_to(max(V(-120), -2 * e.exponent))) / e.fraction;
  const W sinh = e.fraction - falling, cosh = e.fraction + falling;
  V re = scaled_product(Odd ? sinh : cosh, e.cos, e.exponent - 1);
  V im = scaled_product(Odd ? cosh : sinh, e.sin, e.exponent - 1);
  // A zero factor outweighs an undefined one, and an infinite x an undefined direction.
  if (const auto undefined = is_nan(re); any(undefined)) {
    re = select(undefined && abs(z.re) == infinity<V>(), infinity<V>(), re);
    V& with_sinh = Odd ? re : im;
    with_sinh = select(undefined && z.re == 0, V(0), with_sinh);
  }
  im = select(z.im == 0, V(0), im);
  // A double-word product loses the sign of a zero.
  V& with_sinh = Odd ? re : im;
  const V other = Odd ? e.cos.hi : e.sin.hi;
  with_sinh = flip_sign(select(with_sinh == 0 && other < 0, V(Scalar<V>(-0.0)), with_sinh), z.re);
  return {re, flip_sign(im, z.im)};
}

template <class X>
XS_INLINE X sinh(X x) {
  if constexpr (is_complex<X>) {
    return complex_hyperbolic<true>(x);
  } else {
    const X size = abs(x), half = Scalar<X>(0.5), excess = fast_expm1(size);
    X result = half * (excess + excess / (excess + 1));
    patch(result, size > EXP_NORMAL<X>, [&] { return times_any_exp(half, size); });
    return flip_sign(result, x);
  }
}

template <class X>
XS_INLINE X cosh(X x) {
  if constexpr (is_complex<X>) {
    return complex_hyperbolic<false>(x);
  } else {
    const X size = abs(x), half = Scalar<X>(0.5);
    const SplitExp<X> e = split_exp(size);
    const X rising = times_two_to_shifted(e.fraction(), e.shifted);
    X result = fma(half, rising, half / rising);
    patch(result, !(size < EXP_NORMAL<X>), [&] { return times_any_exp(half, size); });
    return result;
  }
}

template <class X>
XS_INLINE X sin(X x) {
  if constexpr (is_complex<X>) {
    return swapped(sinh(swapped(x)));
  } else {
    return flip_sign(sincos<X>(abs(x)).sin, x);
  }
}

template <class X>
XS_INLINE X cos(X x) {
  if constexpr (is_complex<X>) {
    return cosh(X{-x.im, x.re});
  } else {
    return sincos<X>(x).cos;
  }
}

// The double-word cosine keeps the digits of its distance from 1.
template <class V>
XS_INLINE V cosm1(V x) {
  const Wide<V> cos = sincos<Wide<V>>(x).cos;
  return (cos.hi - 1) + cos.lo;
}

}  // namespace XS_NAMESPACE::exponential
