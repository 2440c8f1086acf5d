// P(a, r t) and its inverse in t, where neither the shape a nor the product r t is rounded. These
// are Poisson's, the chi-squared and the gamma distribution.
#pragma once
#include "incomplete_gamma/gammainc_partial.h"
#include "incomplete_gamma/inverse_partial.h"

namespace XS_NAMESPACE::incomplete_gamma {

// How an operand gives the shape: as it is, halved, or as a count plus 1.
enum class Shape { given, degrees, count };

// `a` and `x` are rounded, and are 0 or infinite only at the ends of the domain.
template <class V>
struct ScaledPoint {
  Point<V> point;
  V a, x;
};

// The product of positive finite numbers, which may underflow, and its logarithm.
template <class V>
XS_OUTLINE void place_product(Point<V>& p, V rate, V t) {
  using W = Wide<V>;
  p.x = W::product(rate, t);
  p.log_x = shared_log(p.x);
  patch(p.log_x, p.x.hi < 0x1p-900, [&] { return shared_log(W(rate)) + shared_log(W(t)); });
}

// Stands in for a shape that is larger by `low`, a rounding error, by moving x the other way.
template <class V>
XS_OUTLINE void absorb_low_word(Point<V>& p, V low) {
  const V offset = p.offset().hi, u = offset / p.a;
  const V slope = select(abs(u) < 0x1p-16, fma(u, fma(u, V(1 / 3.0), V(-0.5)), V(1)) / p.a,
                         (p.log_x - p.log_a).hi / offset);
  const V shift = select(low == 0, V(0), -low * slope);
  p.x = p.x + p.x.hi * shift;
  p.log_x = p.log_x + shift;
}

template <class V>
XS_INLINE V shape_of(Shape kind, V operand) {
  if (kind == Shape::given) return operand;
  if (kind == Shape::count) return select(operand >= 0, floor(operand) + 1, nan<V>());
  return select(operand == 0, V(0), flip_sign(max(V(SMALLEST), abs(operand) * 0.5), operand));
}

template <class V>
XS_OUTLINE ScaledPoint<V> scaled_point(Shape kind, V operand, V rate, V t) {
  using W = Wide<V>;
  const V a = shape_of(kind, operand), product = select(rate >= 0 && t >= 0, rate * t, nan<V>());
  const V x = select(rate > 0 && t > 0, max(product, V(SMALLEST)), product);
  const auto interior = is_interior(a, x);
  if (!any(interior)) return {{V(1), W(V(0)), W(V(1)), W(V(0))}, a, x};
  Point<V> p;
  p.a = select(interior, a, V(2));
  p.log_a = shared_log(W(p.a));
  place_product(p, select(interior, rate, V(1)), select(interior, t, V(1)));
  if (kind == Shape::degrees) {
    patch(p.log_a, p.a < 0x1p-1000, [&] { return shared_log(W(operand)) - constant<W>(LN2); });
  } else if (kind == Shape::count && any(p.a >= 0x1p53)) {
    absorb_low_word(p, select(interior, (floor(operand) - a) + 1, V(0)));
  }
  return {p, a, x};
}

template <class V>
XS_OUTLINE V scaled_probability(Side side, Shape kind, double effort, V operand, V rate, V t) {
  Attempt<V> found = quick_probability(side, effort, shape_of(kind, operand),
                                       Wide<V>::product(max(rate, V(0)), t));
  patch(found.value, !found.reliable, [&] {
    const ScaledPoint<V> s = scaled_point(kind, operand, rate, select(found.reliable, V(0), t));
    if (!any(is_interior(s.a, s.x))) return probability_at_ends(side, Scale::linear, s.a, s.x);
    return probability_at(side, Scale::linear, effort, s.point, s.a, s.x);
  });
  return found.value;
}

// The orders of a derivative in the operand that gives the shape, and in the two factors.
struct ScaledOrders {
  int in_shape, in_rate, in_variate;

  XS_INLINE Partial of_plain(int in_x) const { return {in_shape + (Order(in_x) << 16), 2}; }
};

// The one mixed derivative in both factors is (a - x) P'.
template <class V>
XS_OUTLINE V scaled_partial(Side side, Shape kind, ScaledOrders n, V operand, V rate, V t) {
  using W = Wide<V>;
  // A derivative in the shape no longer changes down there, where halving would round.
  if (kind == Shape::degrees && n.in_shape)
    operand = select(operand > 0, max(operand, V(0x1p-1000)), operand);
  const ScaledPoint<V> s = scaled_point(kind, operand, rate, t);
  if (kind == Shape::count && n.in_shape) return select(is_defined(s.a, s.x), V(0), nan<V>());
  const bool mixed = n.in_rate && n.in_variate;
  const int in_x = mixed ? 1 : n.in_rate + n.in_variate;
  const V other = mixed || !in_x ? V(1) : n.in_rate ? t : rate;
  W log_factor = shared_log(W(other)) * V(in_x);
  if (kind == Shape::degrees) log_factor = log_factor - constant<W>(LN2) * V(n.in_shape);
  const auto interior = is_interior(s.a, s.x);
  V result = interior_partial(side, Scale::linear, n.of_plain(in_x), s.point,
                              select(interior, log_factor, W(V(0))));
  if (mixed) result = result * -s.point.offset().hi;
  patch(result, !interior, [&] {
    const V limit = probability_partial(side, Scale::linear, n.of_plain(in_x), s.a, s.x);
    const V factor = mixed ? s.a : rounded(Scaled{V(1), log_factor});
    return select(is_nan(limit), limit, select(limit == 0 || other == 0, V(0), limit * factor));
  });
  return result;
}

// The inverse in t or any of its derivatives. A rate of 0 gives the limit.
template <class V>
XS_OUTLINE V scaled_quantile(Side side, Shape kind, ScaledOrders n, V operand, V rate, V y) {
  using W = Wide<V>;
  const Partial order = n.of_plain(n.in_variate);
  // Half a subnormal would be rounded. There the quantile depends on y / a alone.
  const auto raised = V(kind == Shape::degrees) != 0 && operand < 0x1p-1000 && y < 0x1p-900;
  const V room = select(raised, V(0x1p64), V(1)), a = shape_of(kind, operand * room);
  V doublings = select(raised, V(64 * order.total()), V(0)) + (n.in_rate == 2);
  if (kind == Shape::degrees) doublings = doublings - n.in_shape;
  const auto scales = rate > 0 && is_finite(rate);
  const W log_factor =
      constant<W>(LN2) * doublings - shared_log(W(select(scales, rate, V(1)))) * V(n.in_rate + 1);
  V result = order.total() ? quantile_partial(side, order, a, y * room, log_factor)
                           : quantile_times(side, a, y * room, log_factor);
  if (kind == Shape::count && n.in_shape) result = select(is_nan(result), result, V(0));
  result = select(scales, result,
                  select(rate >= 0 && a > 0 && is_finite(a), result / abs(rate), nan<V>()));
  return n.in_rate == 1 ? -result : result;
}

}  // namespace XS_NAMESPACE::incomplete_gamma
