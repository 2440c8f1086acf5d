// Gamma(x) or its reciprocal for x > -1 that is not tiny, in the lanes' own precision. It is 2 to
// the power of math/shifted_stirling.h's formula at u - 1, where u is x moved up to 1 or more.
#pragma once
#include "math/shifted_stirling.h"
#include "math/tabled.h"

namespace XS_NAMESPACE::gamma {

template <class V>
XS_INLINE V quick_gamma_power(int power, V x) {
  using T = Scalar<V>;
  using W = Wide<V>;
  const auto small = x < 1;
  const V shift = select(x < 0, V(2), V(1));
  // At the clamp, Gamma has overflowed and its reciprocal has vanished.
  const V u = select(small, x + shift, min(x, V(is_single<V> ? 44 : 180))), w = u - 1;
  // Makes up for the rounding of u, where digamma is near u - 3/2.
  const V lost = select(small, (x - (u - shift)) * (w - T(0.5)), V(0));
  const V rest = (shifted_correction(w, u) + T(STIRLING_LEVEL[0])) + lost;
  const T sign = T(power), log2_e = T(INVERSE_LN2.hi);
  Sixteenths<V> t =
      in_sixteenths((u - T(0.5)) * sign, tabled_log2(u).value, W(w * -sign, rest * sign),
                    W(V(log2_e), V(T(INVERSE_LN2.hi - log2_e + INVERSE_LN2.lo))));
  // Only the last product can leave the normal range.
  const auto large = u > 20;
  t.shifted = select(large, t.shifted - sign * 64, t.shifted);
  const TabledExp<V> e = tabled_exp2(t);
  const V value = fma(e.power, e.excess, e.power);
  const V scale = select(small, fma(x, min(x, V(0)), x), select(large, V(T(0x1p-64)), V(1)));
  return power > 0 ? value / scale : value * scale;
}

}  // namespace XS_NAMESPACE::gamma
