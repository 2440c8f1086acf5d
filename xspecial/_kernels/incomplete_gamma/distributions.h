// Poisson's, the chi-squared and the gamma distribution, with SciPy's operands.
#pragma once
#include "incomplete_gamma/shape.h"

namespace XS_NAMESPACE::incomplete_gamma {

template <class V>
XS_INLINE V tail_of(Side side, Shape kind, V operand, V rate, V t) {
  return in_double([=](auto... args) { return scaled_probability(side, kind, EFFORT<V>, args...); },
                   operand, rate, t);
}

template <class V>
XS_INLINE V partial_of(Side side, Shape kind, ScaledOrders n, V operand, V rate, V t) {
  return in_double([=](auto... args) { return scaled_partial(side, kind, n, args...); }, operand,
                   rate, t);
}

template <class V>
XS_INLINE V quantile_of(Side side, Shape kind, ScaledOrders n, V operand, V rate, V y) {
  return in_double([=](auto... args) { return scaled_quantile(side, kind, n, args...); }, operand,
                   rate, y);
}

template <class V>
XS_INLINE V shape_at(Side side, Shape kind, Wanted wanted, V y, V rate, V t) {
  return in_double([=](auto... args) { return scaled_shape<V>(side, kind, wanted, args...); }, y,
                   rate, t);
}

// For a function of the shape's operand and one other.
XS_INLINE ScaledOrders at_fixed_rate(Partial order) { return {order.in(0), 0, order.in(1)}; }

// For an inverse in the shape whose first operand is the level.
XS_INLINE Wanted level_or_variate(Partial order) {
  return order.in(0) ? Wanted::in_level : Wanted::in_variate;
}

template <class V>
XS_INLINE V pdtr(V k, V m) {
  return tail_of(Side::upper, Shape::count, k, V(1), m);
}
template <class V>
XS_INLINE V pdtrc(V k, V m) {
  return tail_of(Side::lower, Shape::count, k, V(1), m);
}
template <class V>
XS_INLINE V pdtr_partial(Partial order, V k, V m) {
  return partial_of(Side::upper, Shape::count, at_fixed_rate(order), k, V(1), m);
}

// SciPy truncates this count, where it rounds the others down.
template <class V>
XS_INLINE V pdtri_partial(Partial order, V k, V y) {
  const V count = select(k > -1 && is_finite(k), max(k, V(0)), nan<V>());
  return quantile_of(Side::upper, Shape::count, at_fixed_rate(order), count, V(1), y);
}
template <class V>
XS_INLINE V pdtri(V k, V y) {
  return pdtri_partial(Partial(0, 2), k, y);
}

template <class V>
XS_INLINE V pdtrik(V p, V m) {
  return shape_at(Side::upper, Shape::count, Wanted::root, p, V(1), m);
}
template <class V>
XS_INLINE V pdtrik_partial(Partial order, V p, V m) {
  return shape_at(Side::upper, Shape::count, level_or_variate(order), p, V(1), m);
}

template <class V>
XS_INLINE V chdtr(V v, V x) {
  return tail_of(Side::lower, Shape::degrees, v, V(Scalar<V>(0.5)), x);
}
template <class V>
XS_INLINE V chdtrc(V v, V x) {
  return tail_of(Side::upper, Shape::degrees, v, V(Scalar<V>(0.5)), x);
}
template <class V>
XS_INLINE V chdtr_partial(Partial order, V v, V x) {
  return partial_of(Side::lower, Shape::degrees, at_fixed_rate(order), v, V(Scalar<V>(0.5)), x);
}

template <class V>
XS_INLINE V chdtri_partial(Partial order, V v, V p) {
  return quantile_of(Side::upper, Shape::degrees, at_fixed_rate(order), v, V(Scalar<V>(0.5)), p);
}
template <class V>
XS_INLINE V chdtri(V v, V p) {
  return chdtri_partial(Partial(0, 2), v, p);
}

template <class V>
XS_INLINE V chdtriv(V p, V x) {
  return shape_at(Side::lower, Shape::degrees, Wanted::root, p, V(Scalar<V>(0.5)), x);
}
template <class V>
XS_INLINE V chdtriv_partial(Partial order, V p, V x) {
  return shape_at(Side::lower, Shape::degrees, level_or_variate(order), p, V(Scalar<V>(0.5)), x);
}

// Here a is the rate and b the shape.
template <class V>
XS_INLINE V gdtr(V a, V b, V x) {
  return tail_of(Side::lower, Shape::given, b, a, x);
}
template <class V>
XS_INLINE V gdtrc(V a, V b, V x) {
  return tail_of(Side::upper, Shape::given, b, a, x);
}
template <class V>
XS_INLINE V gdtr_partial(Partial order, V a, V b, V x) {
  return partial_of(Side::lower, Shape::given, {order.in(1), order.in(0), order.in(2)}, b, a, x);
}

template <class V>
XS_INLINE V gdtrix_partial(Partial order, V a, V b, V p) {
  return quantile_of(Side::lower, Shape::given, {order.in(1), order.in(0), order.in(2)}, b, a, p);
}
template <class V>
XS_INLINE V gdtrix(V a, V b, V p) {
  return gdtrix_partial(Partial(0, 3), a, b, p);
}

template <class V>
XS_INLINE V gdtria_partial(Partial order, V p, V b, V x) {
  return quantile_of(Side::lower, Shape::given, {order.in(1), order.in(2), order.in(0)}, b, x, p);
}
template <class V>
XS_INLINE V gdtria(V p, V b, V x) {
  return gdtria_partial(Partial(0, 3), p, b, x);
}

template <class V>
XS_INLINE V gdtrib(V a, V p, V x) {
  return shape_at(Side::lower, Shape::given, Wanted::root, p, a, x);
}
template <class V>
XS_INLINE V gdtrib_partial(Partial order, V a, V p, V x) {
  const Wanted wanted = order.in(0)   ? Wanted::in_rate
                        : order.in(1) ? Wanted::in_level
                                      : Wanted::in_variate;
  return shape_at(Side::lower, Shape::given, wanted, p, a, x);
}

}  // namespace XS_NAMESPACE::incomplete_gamma
