// |x - y| <= atol + rtol |y| for finite x and y, or x = y.
#pragma once
#include "number/complex.h"

namespace XS_NAMESPACE::comparison {

// Only above this can a difference or a modulus overflow, and a quarter of each cannot.
template <class T>
constexpr T QUARTER_ABOVE = T(is_single<T> ? 0x1p125 : 0x1p1021);

// |z|^2 = norm unit^2, where the unit is a power of two that keeps the squares in range.
template <class T>
struct ScaledNorm {
  T unit, inverse, norm;

  XS_INLINE ScaledNorm(T re, T im) {
    using U = Bits<T>;
    constexpr U STEP = U(1) << FRACTION_BITS<T>, TWICE_ONE = 2 * EXPONENT_BIAS<T> * STEP;
    const U size = to_bits(abs(re) + abs(im)) & (to_bits(infinity<T>()));
    const U exponent = size < STEP ? STEP : size < TWICE_ONE ? size : TWICE_ONE - STEP;
    unit = from_bits(exponent), inverse = from_bits(TWICE_ONE - exponent);
    re = re * inverse, im = im * inverse;
    norm = re * re + im * im;
  }
};

// For one pair of complex numbers of any size.
template <bool EqualNan, class T>
XS_INLINE bool within_tolerance(Complex<T> x, Complex<T> y, Complex<T> rtol, Complex<T> atol) {
  const T size_x = abs(x.re) + abs(x.im), size_y = abs(y.re) + abs(y.im);
  const T k = size_x + size_y > QUARTER_ABOVE<T> ? T(0.25) : T(1);
  const ScaledNorm<T> gap(x.re * k - y.re * k, x.im * k - y.im * k), base(y.re * k, y.im * k);
  const T tolerance = atol.re * k + rtol.re * (sqrt(base.norm) * base.unit);
  const T reach = tolerance * gap.inverse;
  // A tolerance that is not real admits nothing.
  const bool positive = tolerance > 0 && rtol.im == 0 && atol.im == 0;
  const bool near = gap.norm <= reach * reach && gap.norm < infinity<T>() && positive;
  return near || (x.re == y.re && x.im == y.im) || (EqualNan && is_nan(size_x) && is_nan(size_y));
}

// Lanes of 0 or 1, as the result of a signature that has `Truth`.
template <class V>
XS_INLINE auto as_truth(V x) {
  if constexpr (LaneTraits<V>::count == 1) {
    return b8{x != 0};
  } else {
    return x;
  }
}

template <bool EqualNan, class X>
XS_INLINE auto closeness(X x, X y, X rtol, X atol) {
  if constexpr (is_complex<X>) {
    using V = decltype(x.re);
    using T = Scalar<V>;
    // Where squares are in range, no scaling is needed.
    const V gap = squared_modulus(x - y);
    const V tolerance = atol.re + rtol.re * sqrt(squared_modulus(y));
    V result = select(gap <= tolerance * tolerance, V(1), V(0));
    constexpr T LEAST = T(is_single<V> ? 0x1p-38 : 0x1p-450);
    const auto ordinary = tolerance > fma(abs(rtol.re), V(LEAST), V(LEAST)) &&
                          tolerance < 1 / LEAST && rtol.im == 0 && atol.im == 0;
    const auto anywhere = [](auto... each) { return T(within_tolerance<EqualNan>(each...)); };
    patch_each(result, !ordinary, anywhere, x, y, rtol, atol);
    return as_truth(result);
  } else {
    const X gap = abs(x - y), allowed = atol + rtol * abs(y);
    X result = select(gap <= max(allowed, X(0)), X(1), X(0));
    patch(result, !(gap + abs(allowed) < infinity<X>()), [&] {
      const X k = select(abs(y) > 1, X(Scalar<X>(0.25)), X(1));
      const X distance = abs(x * k - y * k), tolerance = atol * k + rtol * abs(y * k);
      auto near = (distance <= tolerance && distance < infinity<X>()) || x == y;
      if constexpr (EqualNan) near = near || (is_nan(x) && is_nan(y));
      return select(near, X(1), X(0));
    });
    return as_truth(result);
  }
}

template <class X>
XS_INLINE auto isclose(X x, X y, X rtol, X atol) {
  return closeness<false>(x, y, rtol, atol);
}

template <class X>
XS_INLINE auto isclose_equal_nan_step(X x, X y, X rtol, X atol) {
  return closeness<true>(x, y, rtol, atol);
}

}  // namespace XS_NAMESPACE::comparison
