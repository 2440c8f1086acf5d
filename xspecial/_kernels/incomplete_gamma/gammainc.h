// The regularised incomplete gamma functions P and Q, and their logarithms. Both precisions run in
// double lanes, since the exponent needs them.
#pragma once
#include "incomplete_gamma/quick.h"

namespace XS_NAMESPACE::incomplete_gamma {

enum class Scale { linear, log };

template <class V>
XS_INLINE Mask<V> is_interior(V a, V x) {
  return a > 0 && x > 0 && is_finite(a) && is_finite(x);
}

template <class V>
XS_INLINE Mask<V> is_defined(V a, V x) {
  return a >= 0 && x >= 0 && (a != x || is_interior(a, x));
}

// For a and x that are not interior.
template <class V>
XS_INLINE V probability_at_ends(Side side, Scale scale, V a, V x) {
  const auto is_empty = (a - x) * sign_of(side) > 0;
  const V result =
      scale == Scale::log ? select(is_empty, -infinity<V>(), V(0)) : select(is_empty, V(0), V(1));
  return select(is_defined(a, x), result, nan<V>());
}

// Where a and x are not interior, the point is any that is.
template <class V>
XS_SHARED V probability_at(Side side, Scale scale, double effort, const Point<V>& p, V a, V x) {
  const auto interior = is_interior(a, x);
  const Density<V> rho = density_at(p);
  const Rate<V> rate = rate_at(p, effort);
  const V k = rate.value(p.a);
  const V tail = rounded(Density<V>{rho.factor / k, rho.exponent});
  const auto is_tail = rate.sign() * sign_of(side) > 0;
  V result = select(is_tail, tail, 1 - tail);
  if (scale == Scale::log) {
    patch(result, !is_tail, [&] { return -abs(log1p(-tail)); });
    patch(result, is_tail, [&] {
      const V logarithm = log_tail(rho, k).hi;
      return select(is_nan(logarithm), -infinity<V>(), logarithm);
    });
  }
  patch(result, !interior, [&] { return probability_at_ends(side, scale, a, x); });
  return result;
}

template <class V>
XS_OUTLINE V general_probability(Side side, Scale scale, double effort, V a, V x) {
  const auto interior = is_interior(a, x);
  if (!any(interior)) return probability_at_ends(side, scale, a, x);
  const Point<V> p = point_at(select(interior, a, V(2)), select(interior, x, V(1)));
  return probability_at(side, scale, effort, p, a, x);
}

template <class V>
XS_INLINE V probability(Side side, Scale scale, double effort, V a, V x) {
  if (scale == Scale::log) return general_probability(side, scale, effort, a, x);
  Attempt<V> found = quick_probability(side, effort, a, Wide<V>(x));
  patch(found.value, !found.reliable, [&] {
    return general_probability(side, scale, effort, a, select(found.reliable, V(0), x));
  });
  return found.value;
}

template <Side S, Scale C, class V>
XS_INLINE V probability_kernel(V a, V x) {
  return in_double([](auto s, auto t) { return probability(S, C, EFFORT<V>, s, t); }, a, x);
}

template <class V>
XS_INLINE V gammainc(V a, V x) {
  return probability_kernel<Side::lower, Scale::linear>(a, x);
}
template <class V>
XS_INLINE V gammaincc(V a, V x) {
  return probability_kernel<Side::upper, Scale::linear>(a, x);
}
template <class V>
XS_INLINE V log_gammainc(V a, V x) {
  return probability_kernel<Side::lower, Scale::log>(a, x);
}
template <class V>
XS_INLINE V log_gammaincc(V a, V x) {
  return probability_kernel<Side::upper, Scale::log>(a, x);
}

}  // namespace XS_NAMESPACE::incomplete_gamma
