// First and second derivatives of a distribution function F and of its inverse. A Law is a
// distribution at one value of its variate. It has distribution<Z>(i, j) and density<Z>(i, j),
// whose Duals point along the shape parameters i and j, and score(), the slope of the density's
// logarithm in the variate.
#pragma once
#include "incomplete_beta/dual.h"
#include "incomplete_beta/quantile.h"
#include "math/jet.h"

namespace XS_NAMESPACE {
namespace ibeta {

constexpr int NO_SHAPE = -1;

// The shape parameters to differentiate in, and the order in the last argument.
struct Directions {
  int first, second, in_last;

  XS_INLINE int in_shapes() const { return (first != NO_SHAPE) + (second != NO_SHAPE); }
  XS_INLINE int total() const { return in_shapes() + in_last; }
};

// The total is 0 if the order is not one that we have.
XS_INLINE Directions directions_of(Order order, int shapes) {
  const int in_a = order_in(order, 0), in_b = shapes == 2 ? order_in(order, 1) : 0;
  const int in_last = order_in(order, shapes);
  if (order >> 16 * (shapes + 1) || in_a + in_b + in_last > 2) return {NO_SHAPE, NO_SHAPE, 0};
  return {in_a ? 0 : in_b ? 1 : NO_SHAPE, in_a + in_b < 2 ? NO_SHAPE : in_b ? 1 : 0, in_last};
}

// Within this of 0 or 1, the derivatives could leave the range of Wide.
constexpr double LEAST_VARIED = 0x1p-200;

// `scale` times I_x(a, b), less a constant.
template <class Z>
XS_OUTLINE Scaled<Z> varying_part(const Point<Z>& p, const Z& scale, Mask<Z> wanted) {
  const NearTail<Z> near = near_tail(p, wanted);
  return {near.tail.factor * select(near.upper, -scale, scale), near.tail.exponent};
}

template <class R, template <class> class Law>
XS_OUTLINE Scaled<R> distribution_partial(const Law<R>& law, Directions along) {
  const int i = along.first, j = along.second;
  if (along.in_shapes() == 2) return derivative_of(law.template distribution<Dual<Dual<R>>>(i, j));
  if (along.in_last == 0) return derivative_of(law.template distribution<Dual<R>>(i, j));
  if (along.in_shapes() == 1) return derivative_of(law.template density<Dual<R>>(i, j));
  Scaled<R> density = law.template density<R>(i, j);
  if (along.in_last == 2) density.factor = density.factor * law.score();
  return density;
}

// With f the density, x_p = 1 / f and x_i = -F_i / f, and
// x_ij = -(F_ij + f_i x_j + f_j x_i + f_x x_i x_j) / f, where F_ij and f_i are 0 if i is p.
template <class R, template <class> class Law>
XS_OUTLINE R quantile_partial(const Law<R>& law, Directions along) {
  const Scaled<R> density = distribution_partial(law, {NO_SHAPE, NO_SHAPE, 1});
  const auto over_density = [&](const Scaled<R>& x) {
    return x.factor / density.factor * whole(exponential(x.exponent - density.exponent));
  };
  const auto relative = [&](Directions d) { return over_density(distribution_partial(law, d)); };
  const auto slope = [&](int i) {
    return i == NO_SHAPE ? over_density({number<R>(1), number<R>(0)}) : -relative({i, NO_SHAPE, 0});
  };
  const int i = along.first, j = along.second;
  const R x_i = slope(i);
  if (along.total() == 1) return x_i;
  const R x_j = j == i ? x_i : slope(j);
  R sum = law.score() * x_i * x_j;
  if (i != NO_SHAPE) sum = sum + relative({i, NO_SHAPE, 1}) * x_j;
  if (j != NO_SHAPE) sum = sum + relative({j, NO_SHAPE, 1}) * x_i + relative(along);
  return -sum;
}

}  // namespace ibeta
}  // namespace XS_NAMESPACE
