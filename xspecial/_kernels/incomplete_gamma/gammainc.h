// The regularised incomplete gamma functions P and Q, their logarithms, and the derivatives of
// these to second order. Both precisions run in double lanes, since the exponent needs them.
#pragma once
#include "incomplete_gamma/slopes.h"

namespace XS_NAMESPACE {
namespace igamma {

template <class V>
XS_INLINE Mask<V> is_interior(V a, V x) {
  return a > 0 && x > 0 && is_finite(a) && is_finite(x);
}

template <class V>
XS_INLINE Mask<V> is_defined(V a, V x) {
  return a >= 0 && x >= 0 && (a != x || is_interior(a, x));
}

template <class V>
XS_SHARED V probability(Side side, Scale scale, double effort, V a, V x) {
  const auto interior = is_interior(a, x);
  const Point<V> p = point_at(select(interior, a, V(2)), select(interior, x, V(1)));
  const Density<V> rho = density_at(p);
  const Rate<V, V> rate = rate_at<V>(p, effort);
  const V k = rate.value(p.a), tail = select(interior, scaled(rho.factor / k, rho.exponent), V(0));
  const auto is_tail = select(interior, rate.sign(), a - x) * sign_of(side) > 0;
  V result = select(is_tail, tail, 1 - tail);
  if (scale == Scale::log) {
    result = flip_sign(abs(log1p(-tail)), select(interior, V(-1), V(1)));
    patch(result, is_tail, [&] {
      const V logarithm = log_tail(rho, k).hi;
      return select(interior && !is_nan(logarithm), logarithm, -infinity<V>());
    });
  }
  return select(is_defined(a, x), result, nan<V>());
}

// The limit of a derivative of P as x falls to 0.
template <class V>
XS_INLINE V partial_at_zero(Orders orders, V a) {
  const V inf = infinity<V>();
  if (orders.in_x == 0) return V(0);
  if (orders.in_a == 1) return select(a <= 1, -inf, V(0));
  if (orders.in_x == 1) return select(a < 1, inf, select(a == 1, V(1), V(0)));
  return select(a <= 1, select(a == 1, V(-1), -inf),
                select(a < 2, inf, select(a == 2, V(1), V(0))));
}

// The limits where x is 0 or either argument is infinite. `trigamma` is that of 1 + a.
template <class V>
XS_OUTLINE V partial_on_edge(Side side, Scale scale, Orders orders, V a, V x, V trigamma) {
  const V inf = infinity<V>();
  V limit = select(x == 0, partial_at_zero(orders, a), V(0)) * sign_of(side) + 0;
  if (scale == Scale::linear) return limit;
  if (side == Side::lower) {
    const V curvature = select(a == inf, V(0), -trigamma);
    const V of_log = orders.in_a == 2   ? curvature
                     : orders.in_x == 0 ? -inf
                     : orders.in_a == 1 ? 1 / abs(x)
                     : orders.in_x == 1 ? inf
                                        : -inf;
    return select(x == inf, limit, of_log);
  }
  if (orders.in_x == 2) limit = select(a == 1, V(0), limit);
  const V of_log = orders.in_a == 2   ? -trigamma - 1 / a / a
                   : orders.in_x == 0 ? inf
                                      : V(orders.total() == 1 ? -1 : 0);
  return select(x == inf, of_log, limit);
}

template <class V>
XS_OUTLINE V probability_partial(Side side, Scale scale, Order packed, V a, V x) {
  const Orders orders(packed);
  if (!orders.exist()) return nan<V>();
  const auto inside = x > 0 && is_finite(x) && is_finite(a) && a >= 0;
  // The derivatives at a = 0 are those at the smallest a, or else proportional to a.
  const V shape = select(a >= 0 && is_finite(a), max(a, V(SMALLEST)), V(2));
  const Point<V> p = point_at(shape, select(inside, x, V(1)));
  V result = interior_partial(side, scale, orders, p);
  if (orders.in_a == 0 && (scale == Scale::linear || side == Side::lower)) {
    result = select(a == 0, V(0), result);
  }
  patch(result, !inside,
        [&] { return partial_on_edge(side, scale, orders, a, x, -log_density_slopes(p).second); });
  return select(is_defined(a, x), result, nan<V>());
}

template <Side S, Scale C, class V>
XS_INLINE V probability_kernel(V a, V x) {
  return in_double([](auto s, auto t) { return probability(S, C, EFFORT<V>, s, t); }, a, x);
}

template <Side S, Scale C, class V>
XS_INLINE V partial_kernel(Order packed, V a, V x) {
  return in_double([=](auto s, auto t) { return probability_partial(S, C, packed, s, t); }, a, x);
}

}  // namespace igamma

template <class V>
XS_INLINE V gammainc(V a, V x) {
  return igamma::probability_kernel<igamma::Side::lower, igamma::Scale::linear>(a, x);
}
template <class V>
XS_INLINE V gammainc_partial(Order order, V a, V x) {
  return igamma::partial_kernel<igamma::Side::lower, igamma::Scale::linear>(order, a, x);
}

template <class V>
XS_INLINE V gammaincc(V a, V x) {
  return igamma::probability_kernel<igamma::Side::upper, igamma::Scale::linear>(a, x);
}
template <class V>
XS_INLINE V gammaincc_partial(Order order, V a, V x) {
  return igamma::partial_kernel<igamma::Side::upper, igamma::Scale::linear>(order, a, x);
}

template <class V>
XS_INLINE V log_gammainc(V a, V x) {
  return igamma::probability_kernel<igamma::Side::lower, igamma::Scale::log>(a, x);
}
template <class V>
XS_INLINE V log_gammainc_partial(Order order, V a, V x) {
  return igamma::partial_kernel<igamma::Side::lower, igamma::Scale::log>(order, a, x);
}

template <class V>
XS_INLINE V log_gammaincc(V a, V x) {
  return igamma::probability_kernel<igamma::Side::upper, igamma::Scale::log>(a, x);
}
template <class V>
XS_INLINE V log_gammaincc_partial(Order order, V a, V x) {
  return igamma::partial_kernel<igamma::Side::upper, igamma::Scale::log>(order, a, x);
}

XS_KERNEL(gammainc, f32(f32, f32), f64(f64, f64))
XS_KERNEL(gammainc_partial, f32(Order, f32, f32), f64(Order, f64, f64))
XS_KERNEL(gammaincc, f32(f32, f32), f64(f64, f64))
XS_KERNEL(gammaincc_partial, f32(Order, f32, f32), f64(Order, f64, f64))
XS_KERNEL(log_gammainc, f32(f32, f32), f64(f64, f64))
XS_KERNEL(log_gammainc_partial, f32(Order, f32, f32), f64(Order, f64, f64))
XS_KERNEL(log_gammaincc, f32(f32, f32), f64(f64, f64))
XS_KERNEL(log_gammaincc_partial, f32(Order, f32, f32), f64(Order, f64, f64))

}  // namespace XS_NAMESPACE
