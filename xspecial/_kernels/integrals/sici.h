// The sine and cosine integrals of a real x, in the lanes' own precision. Si is odd. For x < 0 we
// give the real part of Ci, which is even.
//
// Up to SICI_FAR each is a polynomial in z = x^2, after Ci's terms Euler's constant + log x - z /
// 4, which cancel and so are double-words. Beyond, with the auxiliary functions of DLMF 6.2(iii),
//
//   Si = pi / 2 - f cos x - g sin x,   Ci = f sin x - g cos x.
//
// x f and x^2 g rise to 1, and only their distances from 1 are fitted.
#pragma once
#include "integrals/tables.h"
#include "math/real_log.h"
#include "math/sincos.h"
#include "math/tabled.h"

namespace XS_NAMESPACE::integrals {

// Euler's constant + log x, for a normal x.
template <class V>
XS_INLINE Wide<V> euler_plus_log(V x) {
  const auto& ln2 = by_precision<V>(LN2_WORDS_F32, LN2_WORDS_F64);
  const auto& euler = by_precision<V>(EULER_WORDS_F32, EULER_WORDS_F64);
  return tabled_log2(x).value * Wide<V>(ln2[0], ln2[1]) + Wide<V>(euler[0], euler[1]);
}

template <class V>
XS_INLINE V euler_plus_log_of_tiny(V x) {
  return real_log_of_extremes<LogBase::e>(x) + by_precision<V>(EULER_WORDS_F32, EULER_WORDS_F64)[0];
}

template <class V>
XS_INLINE Several<V, 2> sici_near_zero(V x) {
  using T = Scalar<V>;
  using W = Wide<V>;
  // A smaller x changes neither polynomial, and its powers would be subnormal, which is slow.
  const V least = max(x, V(T(0x1p-28)));
  const W square = W::product(least, least);
  const V z = square.hi;
  const W head = euler_plus_log(x) - times_exactly(square, V(T(0.25)));
  V ci = head.hi + fma(z * z, polynomial(z, by_precision<V>(CI_F32, CI_F64)), head.lo);
  patch(ci, x < 1 / LOG_ORDINARY<V>, [&] { return euler_plus_log_of_tiny(x); });
  return {{fma(x, z * polynomial(z, by_precision<V>(SI_F32, SI_F64)), x), ci}};
}

// For finite x.
template <class V>
XS_INLINE Several<V, 2> sici_far(V x) {
  using T = Scalar<V>;
  const auto& f = by_precision<V>(SICI_F_F32, SICI_F_F64);
  const auto& g = by_precision<V>(SICI_G_F32, SICI_G_F64);
  // Further out, the terms in u are lost beside those without.
  const V u = 1 / min(x, V(T(is_single<V> ? 0x1p40 : 0x1p100))), z = u * u;
  const V f_below = horner(z, f.denominator), g_below = horner(z, g.denominator);
  const V shared = z / (f_below * g_below);
  const V f_deficit = horner(z, f.numerator) * g_below * shared;             // 1 - x f
  const V g_scaled = fma(horner(z, g.numerator) * f_below * shared, -u, u);  // x g
  const auto [sin, cos] = sincos<Wide<V>>(x);
  const V in_si = cos.hi + fma(g_scaled, sin.hi, fma(-f_deficit, cos.hi, cos.lo));
  const V in_ci = sin.hi - fma(g_scaled, cos.hi, fma(f_deficit, sin.hi, -sin.lo));
  const auto& half_pi = by_precision<V>(HALF_PI_WORDS_F32, HALF_PI_WORDS_F64);
  return {{half_pi[0] + fma(-u, in_si, V(half_pi[1])), in_ci / x}};
}

template <class V>
XS_INLINE Several<V, 2> real_sici(V x) {
  const V size = abs(x), far = SICI_FAR;
  Several<V, 2> y = {{select(is_nan(x), x, V(Scalar<V>(PI.hi / 2))), select(is_nan(x), x, V(0))}};
  patch(y, size <= far, [&] { return sici_near_zero(min(size, far)); });
  patch(y, size > far && is_finite(x), [&] { return sici_far(max(size, far)); });
  return {{flip_sign(y.item[0], x), y.item[1]}};
}

}  // namespace XS_NAMESPACE::integrals
