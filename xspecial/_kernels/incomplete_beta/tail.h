// The map of regions. The line is split at the mean of Beta(max(a, 1), max(b, 1)), and the tail on
// x's side of that is computed. It is below 0.64 unless it comes from the series.
#pragma once
#include "incomplete_beta/fraction.h"
#include "incomplete_beta/uniform.h"

namespace XS_NAMESPACE::incomplete_beta {

// Lanes take parameters between this and its inverse. The rest go to Big, one at a time.
constexpr double LARGEST_SHAPE = 0x1p100;

template <class V>
XS_INLINE Mask<V> ordinary_shapes(V a, V b, double least = 1 / LARGEST_SHAPE) {
  // If both are larger, Wide cannot place x within a standard deviation.
  return a > least && b > least && max(a, b) < LARGEST_SHAPE && min(a, b) < 0x1p70;
}

// a b / (a + b). The standard deviation of the gap is about its root.
template <class V>
XS_INLINE V concentration(V a, V b) {
  return V(1) / (V(1) / a + V(1) / b);
}

template <class R>
struct NearTail {
  Point<R> point;  // mirrored if the tail is the upper one
  Tail<R> tail;
  Mask<R> upper, from_series;
};

template <class R>
XS_INLINE Mask<R> is_in_upper_tail(const Point<R>& p) {
  using V = Doubles<R>;
  return approx(p.gap) + max(1 - approx(p.a), V(0)) * approx(p.y) <
         max(1 - approx(p.b), V(0)) * approx(p.x);
}

template <class R>
XS_SHARED NearTail<R> near_tail(const Point<R>& p, Mask<R> wanted) {
  using V = Doubles<R>;
  const V a = approx(p.a), b = approx(p.b);
  const auto upper = is_in_upper_tail(p);
  const auto series = wanted && select(upper, b, a) < 1;
  auto uniform = wanted && min(a, b) > UNIFORM_FROM;
  if (any(uniform)) {
    const V m = concentration(a, b);
    uniform = uniform && m > UNIFORM_FROM && abs(approx(p.gap)) < UNIFORM_WIDTH * sqrt(m);
  }
  const auto fraction = wanted && !series && !uniform;
  NearTail<R> near = {p.mirrored(upper), {{p.x, p.x}, coarse(p.x)}, upper, series};
  if (any(fraction)) near.tail = fraction_tail(near.point, fraction);
  if (any(series)) {
    if constexpr (has_quick_forms<R>) {
      patch_tail(near.tail, series, quick_series_tail(near.point, series));
    } else {
      patch_tail(near.tail, series, series_tail(near.point, series));
    }
  }
  if (any(uniform)) patch_tail(near.tail, uniform, uniform_tail(near.point));
  return near;
}

// 1 less a tail from the series, given the exponential of its exponent.
template <class R>
XS_INLINE R series_complement(const NearTail<R>& near, const ReducedExp<R>& power) {
  return near.point.a / (near.point.a + near.point.b) - near.tail.factor * expm1(power);
}

template <class R>
XS_OUTLINE Doubles<R> general_probability(const Point<R>& p, bool upper, Mask<R> wanted) {
  const NearTail<R> near = near_tail(p, wanted);
  const ReducedExp<R> power = quick_exp(near.tail.exponent);
  const Doubles<R> tail = times_exp(near.tail.factor, power);
  Doubles<R> rest = 1 - tail;
  const auto far = upper ? !near.upper : near.upper;
  patch(rest, far && near.from_series, [&] { return rounded(series_complement(near, power)); });
  return select(far, rest, tail);
}

// I_x(a, 1) = x^a, and its mirror image.
template <class R>
XS_OUTLINE Doubles<R> power_probability(const Point<R>& p, bool upper, Mask<R> mirrored) {
  const Point<R> q = p.mirrored(mirrored);
  const ReducedExp<R> power = outlined_exp(q.a * log1p_given(q.x, -q.y, false));
  return select(upper ? !mirrored : mirrored, abs(rounded(expm1(power))), times_exp(R(1), power));
}

// I_x(a, b), or 1 - I_x(a, b) if `upper`.
template <class R>
XS_INLINE Doubles<R> probability(const Point<R>& p, bool upper, Mask<R> wanted) {
  if constexpr (same<R, Big>) {
    return general_probability(p, upper, wanted);
  } else {
    const auto is_one = [](const R& x) { return approx(x) == 1 && size_of(x - 1) == 0; };
    const auto in_y = is_one(p.a), is_power = wanted && (in_y || is_one(p.b));
    const auto general = wanted && !is_power;
    Doubles<R> result = 0;
    patch(result, general, [&] { return general_probability(p, upper, general); });
    patch(result, is_power, [&] { return power_probability(p, upper, in_y); });
    // The median of a symmetric distribution is exact.
    return select(size_of(p.gap) == 0 && size_of(p.a - p.b) == 0, Doubles<R>(0.5), result);
  }
}

XS_EXPORT(NearTail<DoubleLanes> near_tail(const Point<DoubleLanes>&, Mask<DoubleLanes>))
XS_EXPORT(NearTail<Wide<DoubleLanes>> near_tail(const Point<Wide<DoubleLanes>>&, Mask<DoubleLanes>))
XS_EXPORT(NearTail<Jet<Wide<DoubleLanes>, 1>> near_tail(const Point<Jet<Wide<DoubleLanes>, 1>>&,
                                                        Mask<DoubleLanes>))
XS_EXPORT(Scaled<Wide<DoubleLanes>> power_term(const Point<Wide<DoubleLanes>>&))
XS_EXPORT(Scaled<Jet<Wide<DoubleLanes>, 1>> power_term(const Point<Jet<Wide<DoubleLanes>, 1>>&))

}  // namespace XS_NAMESPACE::incomplete_beta
