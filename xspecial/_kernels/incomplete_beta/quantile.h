// Solves I_x(a, b) = p for the offset d of log(x / y) from its value at the mean. From d come x, y
// and the gap, each to full relative accuracy.
//
// In d the density is log-concave, so the logarithm of each tail is concave, and Newton's method on
// it converges from anywhere. The steps here also let the slope change exponentially, as it does in
// a Gamma-like tail, which makes them of third order.
#pragma once
#include "incomplete_beta/tail.h"
#include "method/root.h"

namespace XS_NAMESPACE::incomplete_beta {

// At this offset the quantile and its derivatives have reached their limits as doubles.
constexpr double FARTHEST = 40000;
// Lanes evaluate no farther out than this. Beyond, the tail's logarithm is linear in d.
template <class R>
constexpr double REACH = same<R, Big> ? FARTHEST : 500;
// With a smaller parameter the root depends on more bits of p (a + b) - b than Wide has.
constexpr double LEAST_INVERTED_SHAPE = 0x1p-40;
constexpr int MOST_STEPS = 40;

template <class R>
XS_INLINE R within(const R& d, double limit) {
  const Doubles<R> near = approx(d);
  return select(abs(near) > limit, R(clamp(near, -limit, limit)), d);
}

template <class R>
XS_OUTLINE Point<R> point_at_offset(const R& a, const R& b, const R& d) {
  const ReducedExp<R> odds = outlined_exp(d);
  const R weight = a * exp_term(odds), inverse = reciprocal(weight + b), y = b * inverse;
  return {a, b, weight * inverse, y, -a * y * expm1(odds)};
}

// Improves an offset until a step is below `tolerance` standard deviations.
// `surplus` is p (a + b) - b.
template <class R>
XS_OUTLINE R refine(const R& a, const R& b, const R& p, const R& surplus, const R& start,
                    double tolerance, Mask<R> wanted) {
  using V = Doubles<R>;
  using S = Coarse<R>;
  const V small_step = tolerance / (1 + sqrt(concentration(approx(a), approx(b))));
  // A tiny p is raised, so that its quotient keeps a low word. Big has no need, and only its shapes
  // can be so tiny that the quotient is near 1, where the logarithm is taken from the surplus.
  const V doublings = select(approx(p) < 0x1p-800, V(same<R, Big> ? 0 : 300), V(0));
  const R raised = ldexp(p, doublings), log_raised = constant<R>(LN2) * doublings;
  const auto step_at = [&](const R& d, Mask<R> active) {
    const R reached = within(d, REACH<R>);
    const NearTail<R> near = near_tail(point_at_offset(a, b, reached), active);
    const R ratio = select(near.upper, -p + 1, raised) / near.tail.factor;
    const R excess =
        select(near.from_series, select(near.upper, -surplus, surplus) / near.point.b, ratio - 1);
    const R beyond = select(near.upper, reached - d, d - reached) * near.point.a +
                     select(near.upper, R(0), log_raised);
    const R residual = near.tail.exponent + beyond - log1p_given(ratio, excess, false);

    const S newton = coarse(residual) / near.tail.rate;
    const S bend = (near.tail.rate - coarse(near.point.gap)) * newton;
    S damping = select(approx(bend) > -0.5, bend * -0.5 + 1, S(1));
    patch(damping, approx(bend) > -0.5 && abs(approx(bend)) > 0x1p-12,
          [&] { return outlined_log(bend + 1) / bend; });
    const S step = select(near.upper, newton, -newton) * damping;
    const V next = approx(d) + approx(step);
    return select(abs(next) > FARTHEST, S(flip_sign(V(FARTHEST), next)) - coarse(d), step);
  };
  const auto moved = [](const R& d, const S& step) { return d + step; };
  return find_root(start, wanted, small_step, MOST_STEPS, step_at, moved);
}

// The offset in R, for 0 < p < 1. Lanes approach it in plain doubles.
template <class R, class Exact>
XS_OUTLINE R quantile_offset(const Exact& a, const Exact& b, Doubles<R> p, Mask<R> wanted) {
  using V = Doubles<R>;
  using S = Coarse<R>;
  const Exact surplus = -point_at(b, a, Exact(p), -Exact(p) + 1).gap, one = Exact(1);
  const S split = outlined_log(coarse(select(approx(b) < V(1), b, one)) /
                               coarse(select(approx(a) < V(1), a, one)));
  const double tolerance = same<R, Big> ? 0x1p-22 : 0x1p-9;
  const S d = refine(coarse(a), coarse(b), S(p), coarse(surplus), split, tolerance, wanted);
  if constexpr (is_wide<R>) {
    return refine(a, b, R(p), surplus, R(d), 0x1p-20, wanted);
  } else {
    return d;
  }
}

// The same for 0 <= p <= 1 and any finite positive parameters.
XS_ONCE(Big, any_quantile_offset, Big a, Big b, double p) {
  if (p == 0 || p == 1) return p == 0 ? -FARTHEST : FARTHEST;
  return quantile_offset<Big>(a, b, p, true);
}

}  // namespace XS_NAMESPACE::incomplete_beta
