// The real cube root. x = w 2^(3 k) with |w| in [1/2, 4). A polynomial guesses |w|^(-1/3), which
// spares Newton's method its division. The last step has bits to spare, so a cube gives its root
// exactly.
#pragma once
#include "algebraic/tables.h"

namespace XS_NAMESPACE::algebraic {

template <class V>
XS_INLINE Attempt<V> normal_cbrt(V x) {
  using T = Scalar<V>;
  const V third = T(1.0 / 3);
  const auto [fraction, exponent] = split_binade(abs(x), 1);
  const V shifted = fma(exponent, third, V(INTEGER_SHIFT<V>));
  const V left = fma(shifted - INTEGER_SHIFT<V>, V(-3), exponent);
  const Bits<V> k = to_bits(shifted) << FRACTION_BITS<V>;
  const V w = from_bits(to_bits(x) - k - k - k);
  V inverse = horner(fraction, by_precision<V>(INVERSE_CBRT_F32, INVERSE_CBRT_F64)) *
              horner(left, by_precision<V>(CBRT_STEPS_F32, CBRT_STEPS_F64));
  if constexpr (!is_single<V>) {
    inverse = fma(inverse * third, fma(-(abs(w) * inverse), inverse * inverse, V(1)), inverse);
  }
  const V slope = inverse * inverse, root = w * slope;
  const Wide<V> square = Wide<V>::product(root, root);
  V missed = fma(-square.hi, root, w);
  if constexpr (!is_single<V>) missed = fma(-square.lo, root, missed);
  return {from_bits(to_bits(fma(missed, slope * third, root)) + k),
          abs(exponent) < EXPONENT_BIAS<V>};
}

template <class V>
XS_OUTLINE V extreme_cbrt(V x) {
  using T = Scalar<V>;
  const auto small = abs(x) < 1;
  const V root = normal_cbrt(x * select(small, V(T(0x1p60)), V(T(0.125)))).value;
  return select(x != 0 && is_finite(x), root * select(small, V(T(0x1p-20)), V(2)), x);
}

template <class V>
XS_INLINE V cbrt(V x) {
  Attempt<V> root = normal_cbrt(x);
  patch(root.value, !root.reliable, [&] { return extreme_cbrt(x); });
  return root.value;
}

}  // namespace XS_NAMESPACE::algebraic
