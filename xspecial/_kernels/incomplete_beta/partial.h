// The derivatives of a distribution function F and of its inverse: to second order, and for F to
// any order in the variate alone. A Law is a distribution at one value of its variate. It has
//
// - distribution<Z>(i, j) and density<Z>(i, j), whose Jets point along the shapes i and j;
// - varied<Z>(i, j), its Point. For the logarithms, i and j may also be the VARIATE;
// - score(), the slope of the density's logarithm in the variate;
// - relative_derivative(n), the density's n-th derivative in the variate, over the density.
#pragma once
#include "incomplete_beta/quantile.h"
#include "method/recurrence.h"

namespace XS_NAMESPACE::incomplete_beta {

constexpr int NO_SHAPE = -1, VARIATE = 2;

// The shape parameters to differentiate in, and the order in the variate.
struct Directions {
  int first, second, in_last;

  XS_INLINE int in_shapes() const { return (first != NO_SHAPE) + (second != NO_SHAPE); }
  XS_INLINE int total() const { return in_shapes() + in_last; }
};

XS_INLINE Directions directions_of(Partial order, int shapes) {
  const int in_a = order.in(0), in_b = shapes == 2 ? order.in(1) : 0;
  return {in_a   ? 0
          : in_b ? 1
                 : NO_SHAPE,
          in_a + in_b < 2 ? NO_SHAPE
          : in_b          ? 1
                          : 0,
          order.in(shapes)};
}

// A linear function as a Z, which is R or has one or both of the directions.
template <class Z, class R>
XS_INLINE Z linear(const R& value, const R& first_slope, const R& second_slope) {
  if constexpr (jet_depth<Z> == 2) {
    return variable<Z>(variable<Jet<R, 1>>(value, first_slope), second_slope);
  } else {
    return variable<Z>(value, first_slope);
  }
}

// Within this of 0 or 1, the derivatives could leave the range of Wide.
constexpr double LEAST_VARIED = 0x1p-200;

// `scale` times I_x(a, b), less a constant.
template <class Z>
XS_SHARED Scaled<Z> varying_part(const Point<Z>& p, const Z& scale, Mask<Z> wanted) {
  const NearTail<Z> near = near_tail(p, wanted);
  return {near.tail.factor * select(near.upper, -scale, scale), near.tail.exponent};
}

// Where the derivatives at 0 are limits, they are taken this close to it.
XS_ONCE(Big, off_zero, double x) { return x == 0 ? Big(1).times_two_to(-9000) : x; }

// The derivative of order n >= 1 in the variate.
template <class R, template <class> class Law>
XS_OUTLINE Scaled<R> variate_partial(const Law<R>& law, int n) {
  Scaled<R> density = law.template density<R>(NO_SHAPE, NO_SHAPE);
  if (n == 2) density.factor = density.factor * law.score();
  if (n > 2) density.factor = density.factor * law.relative_derivative(n - 1);
  return density;
}

// The slope in one shape, or a derivative in the variate alone.
template <class R, template <class> class Law>
XS_OUTLINE Scaled<R> first_partial(const Law<R>& law, Directions along) {
  if (along.in_last) return variate_partial(law, along.in_last);
  return derivative_of(law.template distribution<Jet<R, 1>>(along.first, NO_SHAPE), 1);
}

template <class R, template <class> class Law>
XS_OUTLINE Scaled<R> distribution_partial(const Law<R>& law, Directions along) {
  const int i = along.first, j = along.second;
  using Z = Jet<R, 1>;
  if (along.in_shapes() == 2) {
    return derivative_of(derivative_of(law.template distribution<Jet<Z, 1>>(i, j), 1), 1);
  }
  if (along.in_shapes() && along.in_last) return derivative_of(law.template density<Z>(i, j), 1);
  return first_partial(law, along);
}

// Whether lanes had the range for a derivative. Only those of high order can leave it.
template <class R>
XS_INLINE Mask<R> is_in_range(const Scaled<R>& partial, Directions along) {
  return is_midrange(partial.factor) || Doubles<R>(along.in_last) <= 2;
}

template <class R>
XS_OUTLINE R quotient_of(const Scaled<R>& x, const Scaled<R>& y) {
  return x.factor / y.factor * exp_term(outlined_exp(x.exponent - y.exponent));
}

// With f the density, x_p = 1 / f and x_i = -F_i / f. NO_SHAPE stands for p.
template <class R, template <class> class Law>
XS_OUTLINE R first_quantile_partial(const Law<R>& law, int i) {
  const Scaled<R> above =
      i == NO_SHAPE ? Scaled<R>{R(-1), R(0)} : first_partial(law, {i, NO_SHAPE, 0});
  return -quotient_of(above, variate_partial(law, 1));
}

// x_ij = -(F_ij + f_i x_j + f_j x_i + f_x x_i x_j) / f, where F_ij and f_i are 0 if i is p.
template <class R, template <class> class Law>
XS_SHARED R quantile_partial(const Law<R>& law, Directions along) {
  const int i = along.first, j = along.second;
  const R x_i = first_quantile_partial(law, i);
  if (along.total() == 1) return x_i;
  const Scaled<R> density = variate_partial(law, 1);
  const auto relative = [&](Directions d) {
    return quotient_of(distribution_partial(law, d), density);
  };
  const R x_j = j == i ? x_i : first_quantile_partial(law, j);
  R sum = law.score() * x_i * x_j;
  if (i != NO_SHAPE) sum = sum + relative({i, NO_SHAPE, 1}) * x_j;
  if (j != NO_SHAPE) sum = sum + relative({j, NO_SHAPE, 1}) * x_i + relative(along);
  return -sum;
}

}  // namespace XS_NAMESPACE::incomplete_beta
