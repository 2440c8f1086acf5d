// 2^x and 10^x, from the tables of math/tabled.h. A power that is representable is exact.
#pragma once
#include "exponential/tables.h"
#include "math/tabled.h"

namespace XS_NAMESPACE::exponential {

// The whole part of t is taken out, so the result may overflow or be subnormal.
template <class V>
XS_OUTLINE V extreme_exp2(V shifted, V rest) {
  const V whole = round(shifted - SIXTEENTHS_SHIFT<V>);
  const TabledExp<V> e = tabled_exp2(Sixteenths<V>{shifted - whole, rest});
  return ldexp(fma(e.power, e.excess, e.power), whole);
}

// 2^exponent_of(x), which is normal while |x| < normal.
template <class V, class F>
XS_FLATTEN V two_to_the(V x, int normal, F exponent_of) {
  const TabledExp<V> e = tabled_exp2(exponent_of(x));
  V result = fma(e.power, e.excess, e.power);
  patch(result, !(abs(x) < normal), [&] {
    const Sixteenths<V> t = exponent_of(clamp(x, -2 * normal, 2 * normal));
    return extreme_exp2(t.shifted, t.rest);
  });
  return result;
}

template <class V>
XS_INLINE V exp2(V x) {
  return two_to_the(x, EXPONENT_BIAS<V> - 3, [](V t) {
    const V shifted = t + SIXTEENTHS_SHIFT<V>;
    return Sixteenths<V>{shifted, t - (shifted - SIXTEENTHS_SHIFT<V>)};
  });
}

template <class V>
XS_INLINE V exp10(V x) {
  return two_to_the(x, is_single<V> ? 37 : 307, [](V t) {
    const auto& words = by_precision<V>(LOG2_TEN_WORDS_F32, LOG2_TEN_WORDS_F64);
    return in_sixteenths(t, Wide<V>(words[0], words[1]));
  });
}

}  // namespace XS_NAMESPACE::exponential
