// The real cube root. x = w 2^(3 k) with w in [1/2, 4). A polynomial guesses w^(-1/3), which spares
// Newton's method its division. The last residual is exact, so a cube gives its root exactly.
#pragma once
#include "algebraic/tables.h"

namespace XS_NAMESPACE::algebraic {

// For a normal x > 0.
template <class V>
XS_INLINE V normal_cbrt(V x) {
  using T = Scalar<V>;
  const V third = T(1.0 / 3);
  const auto [fraction, exponent] = split_binade(x, 1);
  const V shifted = fma(exponent, third, V(INTEGER_SHIFT<V>));
  const V left = fma(shifted - INTEGER_SHIFT<V>, V(-3), exponent);
  const V w = times_two_to_shifted(fraction, left + INTEGER_SHIFT<V>);
  V inverse = horner(fraction, by_precision<V>(INVERSE_CBRT_F32, INVERSE_CBRT_F64)) *
              horner(left, by_precision<V>(CBRT_STEPS_F32, CBRT_STEPS_F64));
  if constexpr (!is_single<V>) {
    inverse = fma(inverse * third, fma(-(w * inverse), inverse * inverse, V(1)), inverse);
  }
  const V slope = inverse * inverse, root = w * slope;
  const Wide<V> square = Wide<V>::product(root, root);
  const V missed = fma(-square.lo, root, fma(-square.hi, root, w));
  return times_two_to_shifted(fma(missed, slope * third, root), shifted);
}

template <class V>
XS_INLINE V cbrt(V x) {
  using T = Scalar<V>;
  const V size = abs(x);
  V root = normal_cbrt(size);
  patch(root, !(size > T(0x1p-126 * (is_single<V> ? 1 : 0x1p-896)) && is_finite(x)), [&] {
    return select(x != 0 && is_finite(x), normal_cbrt(size * T(0x1p60)) * T(0x1p-20), size);
  });
  return flip_sign(root, x);
}

}  // namespace XS_NAMESPACE::algebraic
