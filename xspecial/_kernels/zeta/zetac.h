// zeta(s) - 1, for real s. On the right it is 2^-s + 3^-s (3 / (s - 1) + R(s)), with a rational R.
// On the left it is the difference, which is taken again in Big where zeta is near 1.
#pragma once
#include "zeta/zeta_partial.h"

namespace XS_NAMESPACE::zeta {

// For s > LEAST_UNREFLECTED.
template <class V>
XS_INLINE V zetac_right(V s) {
  // Beyond this, only the first term counts.
  const V near = min(s, V(100)), far = min(s, V(1100)), halvings = select(far > 1000, V(200), V(0));
  const TabledExp<V> first = tabled_exp2(in_sixteenths(V(-1), Wide<V>(far - halvings)));
  const TabledExp<V> second = tabled_exp2(in_sixteenths(-near, constant<Wide<V>>(LOG2_OF_3)));
  const Wide<V> rest = V(3) / Wide<V>::sum(near, V(-1)) + rational(near, RIEMANN_REST);
  const V power = select(s > near, V(0), second.power);
  const V small = fma(first.power, first.excess, power * fma(rest.hi, second.excess, rest.lo));
  return (fma(power, rest.hi, small) + first.power) * two_to(-halvings);
}

// For s < -1.
XS_ONCE(double, zetac_in_big, double s) {
  const Big t = 1 - Big(s), size = exp(polygamma::log_gamma(t) - t * LOG_TWO_PI.big);
  return rounded(zeta_sum(0, t, Big(1)).value * size * sincospi(Big(s * 0.5)).sin * 2 - 1);
}

template <class R, class V>
XS_INLINE V zetac_anywhere(V s) {
  const auto right = s > LEAST_UNREFLECTED && s != 1,
             left = s <= LEAST_UNREFLECTED && s > -infinity<V>();
  V result = select(s == 1, infinity<V>(), nan<V>());
  patch(result, right, [&] { return zetac_right(select(right, s, V(2))); });
  patch(result, left, [&] { return riemann_left<R>(select(left, s, V(-64)), 1); });
  patch_each(result, left && abs(result) < (is_wide<R> ? 0x1p-5 : 0x1p-16), zetac_in_big, s);
  return result;
}

template <class V>
XS_INLINE V zetac(V s) {
  return in_double([](auto t) { return zetac_anywhere<Working<V>>(t); }, s);
}

}  // namespace XS_NAMESPACE::zeta
