// Taylor steps along the differential equation, from a point where a series is accurate
// (DLMF 3.7(ii)). They need no gamma function, so whole differences of parameters are no different
// from others, and a step is too short to cancel much.
//
// A step is unstable if another solution outgrows the wanted one. So each step also carries a ghost
// in plain lanes, the solution that starts at right angles to ours, and errors grow as that does.
#pragma once
#include "hypergeometric/terms.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr int MOST_STEPS = 400, MOST_TAYLOR_TERMS = 400;

// The equation of the series with so many upper parameters (DLMF 16.8.3):
//
//   u y'' + c y' = y,   u y'' + (c - u) y' = a y,   u (1 - u) y'' + (c - (a + b + 1) u) y' = a b y.
template <class P>
struct Equation {
  int uppers;
  P a, b, c;
};

// The terms t_n of a step obey (n + 2) t_(n+2) = (first + n rise) t_(n+1) + curve u_n t_n / (n + 1),
// where u_n is the product of a + n and b + n, as far as the equation has them.
template <class Z, class X>
struct StepRule {
  Z first;
  X rise, curve;
};

template <class Z>
struct TaylorSum {
  Z older, old, value, slope;  // the last two terms, and the sums of t_n and of n t_n
};

template <class Z, class V = Doubles<Z>>
struct Step {
  TaylorSum<Z> own;
  TaylorSum<Like<V, Z>> ghost;
  V n, error;
};

// Adds terms, two at a time, until they are below `floor` or `small` times the sums. `least` is the
// first n to stop at, and `with_ghost` says whether the ghost must have converged too.
template <class Z, class X, class P, class V>
XS_INNER_LOOP void add_taylor_terms(Step<Z>& state, const SeriesParameters<P>& p, const StepRule<Z, X>& rule,
                                    V small, V floor, V least, bool with_ghost, Mask<V> active) {
  using R = RealPart<Z>;
  using Y = Like<V, Z>;
  Step<Z> s = state;
  V n = s.n, weight = STEP_ERROR<Z>;
  Base<R> inverse = reciprocal(Base<R>(n + 1));
  while (any(active)) {
    Z older = select(active, s.own.older, from_real<Z>(0)), old = select(active, s.own.old, from_real<Z>(0));
    Y paler = select(active, s.ghost.older, from_real<Y>(0)), pale = select(active, s.ghost.old, from_real<Y>(0));
    V size = 0, bulk = 0, shade = 0;
    XS_UNROLL
    for (int k = 0; k < (jet_depth<Z> ? 1 : 2); ++k) {
      const Z near = loose_sum(rule.first, rule.rise * n), far = times(rule.curve, p.template above<R>(n) * inverse);
      inverse = reciprocal(Base<R>(n + 2)), n = n + 1;
      const Z moment = loose_sum(loose_product(near, old), loose_product(far, older));
      const Y ghost = approx(near) * pale + approx(far) * paler;
      older = old, old = moment * inverse, paler = pale, pale = ghost * approx(inverse);
      s.own.value = loose_sum(s.own.value, old), s.own.slope = loose_sum(s.own.slope, moment);
      s.ghost.value = s.ghost.value + pale, s.ghost.slope = s.ghost.slope + ghost;
      size = size + size_of(moment), bulk = bulk + bulk_of(moment), shade = shade + size_of(ghost);
    }
    if constexpr (jet_depth<Z> > 0) bulk = fma(bulk_of(older), n, bulk), shade = fma(size_of(paler), n, shade);
    s.own.older = select(active, older, s.own.older), s.own.old = select(active, old, s.own.old);
    s.ghost.older = select(active, paler, s.ghost.older), s.ghost.old = select(active, pale, s.ghost.old);
    s.n = select(active, n, s.n), weight = weight + STEP_ERROR<Z>, s.error = fma(size, weight, s.error);
    auto goes_on = n + 1 < least || bulk > fma(bulk_of(s.own.value) + bulk_of(s.own.slope), small, floor);
    if (with_ghost) goes_on = goes_on || shade > (size_of(s.ghost.value) + size_of(s.ghost.slope)) * 0x1p-12;
    active = active && goes_on && n < MOST_TAYLOR_TERMS;
  }
  state = s;
}

// y and y' at a point, times 2^twos. The errors are relative to the vector (y, unit y'), whose
// length is `norm`: one along it, and one across.
template <class Z, class V = Doubles<Z>>
struct Walker {
  Like<V, Z> point;
  Z value, slope;
  V twos, unit, norm, along, across;
  V bulk;  // the most that the size with derivatives has been, over `norm`
};

// The fastest that a solution changes near u, relative to itself.
template <class P, class Y, class V = Doubles<P>>
XS_INLINE V rate_at(const Equation<P>& e, Y u) {
  const V a = approx(e.a), b = approx(e.b), room = length_of(u) * (e.uppers == 2 ? length_of(1 - u) : V(1));
  const V drag = length_of(u * (e.uppers == 2 ? a + b + 1 : V(e.uppers)) - approx(e.c));
  return drag / room + sqrt(abs(e.uppers == 2 ? a * b : e.uppers ? a : V(1)) / room);
}

// Half the distance to a singular point.
template <class Y>
XS_INLINE Doubles<Y> room_at(int uppers, Y u) {
  return (uppers == 2 ? min(length_of(u), length_of(1 - u)) : length_of(u)) * 0.5;
}

template <class Y>
XS_INLINE Y conjugated(Y y) {
  if constexpr (is_complex<Y>) {
    return conjugate_of(y);
  } else {
    return y;
  }
}

// Sets the unit and the norm at the walker's point, and brings the norm near 1. It returns the
// factor that this took.
template <class Z, class P, class V = Doubles<P>>
XS_OUTLINE V settle(Walker<Z>& w, const Equation<P>& e) {
  w.unit = min(room_at(e.uppers, w.point), 1 / rate_at(e, w.point));
  const V norm = length_of(Complex<V>{length_of(w.value), length_of(approx(w.slope) * w.unit)});
  const V twos = log2_size(norm), factor = two_to(-twos);
  w.value = doubled(w.value, -twos), w.slope = doubled(w.slope, -twos);
  w.twos = w.twos + twos, w.norm = norm * factor;
  w.bulk = max(w.bulk, fma(bulk_of(w.slope), w.unit, bulk_of(w.value)) / w.norm);
  return factor;
}

template <class Z, class P, class X, class V = Doubles<P>>
XS_OUTLINE StepRule<Z, X> rule_for(const Equation<P>& e, const X& u, const X& h) {
  const X rest = sum_of(from_real<X>(1), -u);
  const X ratio = quotient_of(h, e.uppers == 2 ? product_of(u, rest) : u);
  const P drag = e.uppers == 2 ? sum_of(sum_of(e.a, e.b), P(V(1))) : P(V(e.uppers));
  return {product_of(sum_of(times(u, drag), from_real<Z>(-e.c)), ratio),
          e.uppers == 2 ? product_of(sum_of(u, -rest), ratio) : -ratio, product_of(ratio, h)};
}

template <class Z, class P, class X, class V>
XS_OUTLINE void take_step(Walker<Z>& w, const Equation<P>& e, const X& to, const Effort<V>& effort,
                          Mask<V> active) {
  using Y = Like<V, Z>;
  const X u = lift<Wide<V>>(w.point), h = sum_of(to, -u);
  const StepRule<Z, X> rule = rule_for<Z>(e, u, h);
  const SeriesParameters<P> p = {{e.uppers, false}, Shifting<P>(e.a), Shifting<P>(e.b), Shifting<P>(e.c)};
  const Z change = product_of(w.slope, h);
  const V least = length_of(h) / w.unit;
  const Y across = conjugated(approx(w.slope)) * (-w.unit / w.norm);
  const Y ahead = conjugated(approx(w.value)) * approx(h) * (1 / (w.unit * w.norm));
  Step<Z> s = {{w.value, change, sum_of(w.value, change), change}, {across, ahead, across + ahead, ahead}, 0, 0};
  if constexpr (jet_depth<P> > 0) {
    add_taylor_terms(s, p, rule, effort.negligible, V(0), least, true, active);
  } else {
    if (!effort.is_all_plain()) add_taylor_terms(s, p, rule, effort.plain_from, V(0), least, false, active);
    Step<Y> tail = {{rounded(s.own.older), rounded(s.own.old), from_real<Y>(0), from_real<Y>(0)}, s.ghost, s.n, s.error};
    const V floor = effort.is_all_plain() ? w.norm : size_of(s.own.value) + size_of(s.own.slope);
    const StepRule<Y, Y> rough = {rounded(rule.first), rounded(rule.rise), rounded(rule.curve)};
    add_taylor_terms(tail, p, rough, V(0), floor * effort.negligible, least, true, active);
    s = {{lift<Wide<V>>(tail.own.older), lift<Wide<V>>(tail.own.old), settled(s.own.value) + tail.own.value,
          settled(s.own.slope) + tail.own.slope}, tail.ghost, tail.n, tail.error};
  }
  const X inverse = quotient_of(from_real<X>(1), h);
  Walker<Z> next = w;
  next.point = approx(to), next.value = s.own.value, next.slope = product_of(s.own.slope, inverse);
  const V factor = settle(next, e);
  // The ghost's end, in the directions along and across the new vector.
  const Y y0 = approx(next.value), y1 = approx(next.slope) * next.unit;
  const Y g0 = s.ghost.value, g1 = s.ghost.slope * approx(inverse) * next.unit;
  const V scale = w.norm * factor / (next.norm * next.norm);
  const V shear = length_of(conjugated(y0) * g0 + conjugated(y1) * g1) * scale;
  const V stretch = length_of(y0 * g1 - y1 * g0) * scale;
  const V left_out = select(s.n < MOST_TAYLOR_TERMS, (size_of(s.own.older) + size_of(s.own.old)) * s.n, infinity<V>());
  const V fresh = (s.error + left_out) * factor / next.norm * max(next.unit * length_of(inverse), V(1));
  const V carried = w.across + 0x1p-102;
  next.along = fma(carried, shear, w.along) + fresh, next.across = fma(carried, stretch, fresh);
  w = {select(active, next.point, w.point), select(active, next.value, w.value), select(active, next.slope, w.slope),
       select(active, next.twos, w.twos), select(active, next.unit, w.unit), select(active, next.norm, w.norm),
       select(active, next.along, w.along), select(active, next.across, w.across), select(active, next.bulk, w.bulk)};
}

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

// The solution with the given value and slope at `start`, at the target. Each step spans at most
// `span` times the distance in which a solution grows by e.
template <class Z, class P, class X, class V>
XS_OUTLINE Estimate<Z> walk(const Equation<P>& e, Like<V, Z> start, const Estimate<Z>& value,
                            const Estimate<Z>& slope, const X& target, V side, const Effort<V>& effort,
                            double span, double hopeless, Mask<V> active) {
  const V shift = slope.twos - value.twos;
  Walker<Z> w = {start, value.value, doubled(slope.value, shift), value.twos, 0, 0, 0, 0, 1};
  const V factor = settle(w, e);
  w.along = w.across = fma(doubled(slope.error, shift), w.unit, value.error) * factor / w.norm + 0x1p-103;
  const auto end = approx(target);
  auto arrived = length_of(sum_of(target, -lift<Wide<V>>(start))) == 0;
  XS_ROLLED
  for (int step = 0; step < MOST_STEPS; ++step) {
    active = active && !arrived && w.along < hopeless && w.across < 1;
    if (!any(active)) break;
    const V reach = min(room_at(e.uppers, w.point), span / rate_at(e, w.point)), left = length_of(end - w.point);
    const auto arrives = left <= reach;
    // The last two steps share what is left, so that neither is tiny.
    const auto next = move_toward(w.point, end, side, min(reach, left * 0.5));
    take_step(w, e, select(arrives, target, lift<Wide<V>>(next)), effort, active);
    arrived = arrived || (active && arrives);
  }
  // A walk that gave up has no value. If more effort may save it, its error says NaN.
  const V unknown = select(w.across < 1, nan<V>(), infinity<V>());
  return {w.value, select(arrived, (w.along + w.across) * w.norm * w.bulk, unknown), 0, w.twos};
}

// The function, from a start beside 0, or for U from one far out. Gauss's equation is taken in
// u = 1 - z, after Pfaff's transformation where that brings u inside the unit circle.
template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Estimate<Z> by_steps(Kind kind, const Problem<P, X>& p, const Effort<V>& base_effort, int level,
                                int bits, Mask<V> active) {
  using Y = Like<V, Z>;
  const P one = P(V(1));
  const bool is_first = level < CAREFUL;
  const Effort<V> effort = base_effort.times(is_first ? V(0x1p-6) : V(1));
  const double span = is_first ? 10 : 16;
  const V a = size_of(p.a), c = max(approx(p.c), V(0));
  Equation<P> e = {uppers_of(kind), p.a, p.b, p.c};
  Shape shape = {e.uppers, true};
  Prefactor<P, Z> f = {one, {from_real<Z>(0), 0, 0}, active && !active};
  P b = p.b, slope_b = one, rise;
  X target = p.z, w;
  V side = p.side;
  Y start;
  if (kind == Kind::tricomi) {
    // U' = -a U(a + 1, c + 1, x)
    shape = {2, false}, b = slope_b = sum_of(sum_of(p.a, one), -p.c);
    const V roots = sqrt(a) + sqrt(size_of(b));
    const V far = max(fma(roots * roots, V(1.6), V(is_first ? 0.9 * bits + 4 : 80)), a * size_of(b) * 0.1);
    start = from_real<Y>(max(far, length_of(p.z) * 1.125));
    const X x = lift<Wide<V>>(start);
    w = quotient_of(from_real<X>(-1), x), rise = product_of(p.a, real_part(w));
    take_power(f.exponent, f.weight, x, side, -p.a, f.is_present = active);
  } else {
    V reach = max(c, V(3)) * 10 / max(e.uppers ? a : V(1), V(1));
    if (kind == Kind::gauss) {
      target = sum_of(from_real<X>(1), -p.z), side = -side;
      f.is_present = active && length_of(target) > 1;
      if (any(f.is_present)) {
        take_power(f.exponent, f.weight, target, side, -p.a, f.is_present);
        b = select(f.is_present, sum_of(p.c, -b), b), side = select(f.is_present, -side, side);
        target = select(f.is_present, quotient_of(from_real<X>(1), target), target);
      }
      e.b = b, e.c = sum_of(sum_of(p.a, b), sum_of(one, -p.c));
      reach = min(min(reach / max(size_of(b), V(1)), 12 / (a + size_of(b))), V(0.4));
      start = move_toward(from_real<Y>(1), approx(target), side, min(reach, length_of(1 - approx(target)) * 0.5));
      w = sum_of(from_real<X>(1), -lift<Wide<V>>(start));
      rise = -product_of(p.a, b), slope_b = sum_of(b, one);
    } else {
      if (kind == Kind::kummer) reach = min(reach, max(c * 0.5, V(10)));
      start = approx(p.z) * min(reach / length_of(p.z), V(0.75));
      w = lift<Wide<V>>(start), rise = e.uppers ? p.a : one;
    }
    rise = quotient_of(rise, p.c);
  }
  const Estimate<Z> value = summed(shape, p.a, b, p.c, w, effort, active);
  Estimate<Z> slope = summed(shape, sum_of(p.a, one), slope_b, sum_of(p.c, one), w, effort, active);
  multiply(slope, rise);
  Estimate<Z> result = walk(e, start, value, slope, target, side, effort, span, 1 / double(1ull << (bits < 60 ? bits : 60)), active);
  multiply_by(result, f);
  return result;
}

}  // namespace XS_NAMESPACE::hypergeometric
