// polygamma(n, z) = (-1)^(n+1) n! zeta(n + 1, z) (DLMF 25.11.12), with digamma and trigamma as its
// orders 0 and 1. This file picks the method for each lane and settles the special values.
#pragma once
#include "polygamma/digamma.h"
#include "polygamma/low_order.h"
#include "polygamma/quick_zeta.h"

namespace XS_NAMESPACE::polygamma {

// For double lanes, at any x. The poles have polygamma's values.
template <class R, class V>
XS_OUTLINE V integer_zeta_anywhere(Order n, V x, Weight weight) {
  const V sign = weight == Weight::polygamma && !(n & 1) ? -1 : 1;
  const auto pole = x <= 0 && is_integer(x) && is_finite(x);
  const V at_pole = n & 1 ? infinity<V>() : select(x == 0, sign / x, nan<V>());
  V result = select(pole, at_pole, select(x > 0, sign * 0, nan<V>()));
  // So near 0, the first term overflows by itself.
  const auto overflows = x != 0 && abs(x) < two_to(-floor(V(1030) / V(double(n) + 1)) - 1);
  result = select(overflows, n & 1 ? infinity<V>() : flip_sign(infinity<V>(), sign * x), result);
  auto wanted = is_finite(x) && !pole && !overflows;
  if (n <= LOW_ORDERS) patch_low_order<R>(result, wanted, n, x, weight);
  patch_general_order<R>(result, wanted, n, x, weight);
  return result;
}

XS_EXPORT(DoubleLanes integer_zeta_anywhere<DoubleLanes>(Order, DoubleLanes, Weight))
XS_EXPORT(DoubleLanes integer_zeta_anywhere<Wide<DoubleLanes>>(Order, DoubleLanes, Weight))

// zeta(n + 1, x) times its weight, for n >= 1.
template <class V>
XS_INLINE V integer_zeta(Order n, V x, Weight weight) {
  V result = x;
  auto ordinary = V(0) != 0;
  if (n <= LOW_ORDERS) {
    ordinary = x > low_order_table<V>(n).least && x < low_order_table<V>(n).greatest;
    if (any(ordinary)) {
      const Wide<V> sum = low_order_positive<Wide<V>>(n, x);
      const V factor = low_order_factor<V>(n, weight);
      result = fma(sum.hi, factor, sum.lo * factor);
    }
  } else if (n < QUICK_ZETA_MOST && any(x > 0)) {
    const auto attempt = quick_zeta(V(int(n) + 1), x);
    // Order 1 has the weight 1.
    const auto& factor =
        by_precision<V>(POLYGAMMA_WEIGHT_F32, POLYGAMMA_WEIGHT_F64)[weight == Weight::zeta ? 1 : n];
    const auto sum = Wide<V>::ordered_sum(attempt.value.hi, attempt.value.lo);
    result = rounded(sum * Wide<V>(factor[0], factor[1]));
    ordinary = attempt.reliable && is_finite(result);
  }
  if (all(ordinary)) return result;
  const auto anywhere = [=](auto t, Order k) {
    return integer_zeta_anywhere<Working<V>>(k, t, weight);
  };
  return select(ordinary, result, in_double(anywhere, select(ordinary, nan<V>(), x), n));
}

template <class V>
XS_INLINE V polygamma(Order n, V x) {
  return n < 0 ? nan<V>() : n == 0 ? digamma(x) : integer_zeta(n, x, Weight::polygamma);
}

// For double lanes off the real axis.
template <class R, class V>
XS_OUTLINE Complex<V> polygamma_off_axis(Order n, Complex<V> z) {
  const auto finite = is_finite(z.re) && is_finite(z.im);
  const auto wanted = finite && z.im != 0;
  // At infinity digamma follows the logarithm, except that along the poles it has no limit.
  const V inf = infinity<V>();
  const V turn = select(is_finite(z.im), V(0),
                        select(z.re == inf, V(0.25), select(z.re == -inf, V(0.75), V(0.5))));
  Complex<V> result = {n == 0 ? inf : V(0), n == 0 ? turn * PI.hi : V(0)};
  const auto undefined = is_nan(z.re) || is_nan(z.im) || (z.re == -inf && is_finite(z.im));
  result = select(undefined, Complex<V>{nan<V>(), nan<V>()}, result);
  patch_general_order<R>(result, wanted, n, Complex<V>{z.re, abs(z.im)}, Weight::polygamma);
  return {result.re, flip_sign(result.im, z.im)};
}

template <class V>
XS_OUTLINE Complex<V> polygamma(Order n, Complex<V> z) {
  Complex<V> result = {nan<V>(), nan<V>()};
  if (n < 0) return result;
  const auto real = z.im == 0;
  const auto off_axis = [](auto t, Order k) { return polygamma_off_axis<Working<V>>(k, t); };
  if (!all(real)) result = in_double(off_axis, z, n);
  if (!any(real)) return result;
  const V value = polygamma(n, select(real, z.re, V(1)));
  return select(real, Complex<V>{value, select(is_nan(value), value, z.im)}, result);
}

template <class V>
XS_INLINE Complex<V> digamma(Complex<V> z) {
  return polygamma(0, z);
}

template <class X>
XS_INLINE X trigamma(X x) {
  return polygamma(1, x);
}

}  // namespace XS_NAMESPACE::polygamma
