// A function by Taylor steps, from a point where its series is accurate. They need no gamma
// function, so whole differences of parameters are like any others, and a step is too short to
// cancel much.
#pragma once
#include "hypergeometric/taylor_step.h"
#include "hypergeometric/terms.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr int MOST_STEPS = 1000;

// A move of the given length from u toward the target, along a straight line in log u. That keeps
// its distance from 0. `side` chooses the way round to a target that is opposite.
template <class Y, class V>
XS_OUTLINE Y move_toward(Y u, Y target, V side, V length) {
  if constexpr (is_complex<Y>) {
    const Y ratio = target * conjugate_of(u * (1 / length_of(u))) * (1 / length_of(u));
    const Turns<V> angle = angle_of(ratio, Y{ratio.re, select(ratio.im == 0, side, ratio.im)});
    const Y way = {log(length_of(ratio)), (angle.rest + angle.whole) * PI.hi};
    return u + u * way * (length / (length_of(way) * length_of(u)));
  } else {
    return u + flip_sign(length, target - u);
  }
}

// The way from a start to the target, where the function is the solution times the prefactor.
template <class P, class X, class Z = Like<P, X>, class V = Doubles<P>>
struct Route {
  Equation<P> equation;
  Like<V, X> start;
  X target;
  V side;
  Prefactor<P, Z> prefactor;
  // At the start, the solution is the series of a, b and c in w. Its slope is `rise` times that of
  // a + 1, `raised_b` and c + 1.
  Shape shape;
  P b, raised_b, rise;
  X w;
};

// U comes inward from where its asymptotic series holds. U' = -a U(a + 1, c + 1, x).
template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void route_from_afar(Route<P, X>& r, const Problem<P, X>& p, double bits,
                                Mask<V> active) {
  r.shape = {2, false}, r.b = r.raised_b = sum_of(sum_of(p.a, P(V(1))), -p.c);
  const V a = size_of(p.a), b = size_of(r.b), roots = sqrt(a) + sqrt(b);
  const V far = max(fma(roots * roots, V(1.6), V(0.9 * bits + 4)), a * b * 0.1);
  r.start = from_real<Like<V, X>>(max(far, length_of(p.z) * 1.125));
  const X x = lift<Wide<V>>(r.start);
  r.w = quotient_of(from_real<X>(-1), x), r.rise = product_of(p.a, real_part(r.w));
  take_power(r.prefactor.exponent, r.prefactor.weight, x, p.side, -p.a,
             r.prefactor.is_present = active);
}

// How far from 0 a series is short, and cancels by no more than exp(12).
template <class P, class V = Doubles<P>>
XS_INLINE V safe_reach(const P& a, const P& b, const P& c) {
  return max(approx(c), V(3)) * 10 / (max(size_of(a), V(1)) * max(size_of(b), V(1)));
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void route_along_ray(Route<P, X>& r, const Problem<P, X>& p) {
  V reach = safe_reach(p.a, p.b, p.c);
  if (r.shape.uppers) reach = min(reach, max(approx(p.c) * 0.5, V(10)));
  r.start = approx(p.z) * min(reach / length_of(p.z), V(0.75));
  r.w = lift<Wide<V>>(r.start), r.rise = quotient_of(r.shape.uppers ? p.a : P(V(1)), p.c);
}

// Gauss's equation is taken in u = 1 - z, after Pfaff's transformation where that brings u inside
// the unit circle. So the way leads from 1 toward 0, where steps can halve the distance.
template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void route_inward(Route<P, X>& r, const Problem<P, X>& p, Mask<V> active) {
  const P one = P(V(1));
  const X unit = from_real<X>(1);
  r.target = sum_of(unit, -p.z), r.side = -p.side;
  const auto inverts = r.prefactor.is_present = active && length_of(r.target) > 1;
  if (any(inverts)) {
    take_power(r.prefactor.exponent, r.prefactor.weight, r.target, r.side, -p.a, inverts);
    r.b = select(inverts, sum_of(p.c, -p.b), p.b), r.side = select(inverts, p.side, r.side);
    r.target = select(inverts, quotient_of(unit, r.target), r.target);
  }
  r.equation.b = r.b, r.equation.c = sum_of(sum_of(p.a, r.b), sum_of(one, -p.c));
  const V reach = min(min(safe_reach(p.a, r.b, p.c), 12 / (size_of(p.a) + size_of(r.b))), V(0.4));
  const auto end = approx(r.target);
  r.start = move_toward(approx(unit), end, r.side, min(reach, length_of(1 - end) * 0.5));
  r.w = sum_of(unit, -lift<Wide<V>>(r.start));
  r.rise = quotient_of(-product_of(p.a, r.b), p.c), r.raised_b = sum_of(r.b, one);
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Walker<Z> at_start(const Route<P, X>& r, const Problem<P, X>& p, const Effort<V>& effort,
                              Mask<V> active) {
  const P one = P(V(1));
  const Estimate<Z> value = summed(r.shape, p.a, r.b, p.c, r.w, effort, active);
  Estimate<Z> slope =
      summed(r.shape, sum_of(p.a, one), r.raised_b, sum_of(p.c, one), r.w, effort, active);
  multiply(slope, r.rise);
  const V shift = slope.twos - value.twos;
  Walker<Z> w = {r.start, value.value, doubled(slope.value, shift), value.twos, 0, 0, 0, 0, 1};
  const V factor = settle(w, r.equation);
  w.along = w.across =
      fma(doubled(slope.error, shift), w.unit, value.error) * factor / w.norm + 0x1p-103;
  return w;
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Estimate<Z> by_steps(Kind kind, const Problem<P, X>& p, const Effort<V>& base_effort,
                                int level, int bits, Mask<V> active) {
  const int uppers = uppers_of(kind);
  // The errors of many steps add up, and the longer steps of the last level cancel more.
  const Effort<V> effort = base_effort.times(
      max(V(level < CAREFUL ? 0x1p-6 : 0x1p-14), 0x1p-104 / base_effort.negligible));
  Route<P, X> r;
  r.equation = {uppers, p.a, p.b, p.c}, r.target = p.z, r.side = p.side, r.shape = {uppers, true};
  r.prefactor = no_prefactor<P, Z>(), r.b = r.raised_b = p.b;
  if (kind == Kind::tricomi) {
    route_from_afar(r, p, level < CAREFUL ? bits : 84, active);
  } else if (kind == Kind::gauss) {
    route_inward(r, p, active);
  } else {
    route_along_ray(r, p);
  }
  Walker<Z> w = at_start(r, p, effort, active);

  // A step spans at most so many times the distance in which a solution can grow by e.
  const V span = level < CAREFUL ? 10 : 16, hopeless = two_to(V(-bits));
  const auto end = approx(r.target);
  auto arrived = no_lanes<V>();
  XS_ROLLED
  for (int step = 0; step < MOST_STEPS; ++step) {
    active = active && !arrived && w.along < hopeless && w.across < 1;
    if (!any(active)) break;
    const V reach = min(room_at(uppers, w.point), span / rate_at(r.equation, w.point));
    const V left = length_of(end - w.point);
    // The last two steps share what is left, so that neither is tiny.
    const auto next = move_toward(w.point, end, r.side, min(reach, left * 0.5));
    take_step(w, r.equation, select(left <= reach, r.target, lift<Wide<V>>(next)), effort, active);
    arrived = arrived || (active && left <= reach);
  }
  // A walk that gave up has no value. If more effort may save it, its error says NaN.
  const V unknown = select(w.across < 1 && !active, nan<V>(), infinity<V>());
  Estimate<Z> result = {w.value, select(arrived, (w.along + w.across) * w.norm * w.bulk, unknown),
                        0, w.twos};
  multiply_by(result, r.prefactor);
  return result;
}

}  // namespace XS_NAMESPACE::hypergeometric
