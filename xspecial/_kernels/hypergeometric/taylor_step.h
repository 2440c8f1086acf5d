// One step along a hypergeometric equation, by a Taylor series (DLMF 3.7(ii)).
//
// A step is unstable if another solution outgrows the wanted one. So each step also carries a ghost
// in plain lanes, the solution that starts at right angles to ours, and errors grow as that does.
#pragma once
#include "hypergeometric/series.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr int MOST_TAYLOR_TERMS = 400;

// The equation of the series with so many upper parameters (DLMF 16.8.3):
//
//   u y'' + c y' = y,   u y'' + (c - u) y' = a y,   u (1 - u) y'' + (c - (a + b + 1) u) y' = a b y.
template <class P>
struct Equation {
  int uppers;
  P a, b, c;
};

// The terms t_n of a step obey (n + 2) t_(n+2) = (first + n rise) t_(n+1) + curve u_n t_n / (n +
// 1), where u_n is the product of a + n and b + n, as far as the equation has them.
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
XS_INNER_LOOP void add_taylor_terms(Step<Z>& state, const SeriesParameters<P>& p,
                                    const StepRule<Z, X>& rule, V small, V floor, V least,
                                    bool with_ghost, Mask<V> active) {
  using R = RealPart<Z>;
  using Y = Like<V, Z>;
  Step<Z> s = state;
  V n = s.n, weight = STEP_ERROR<Z>;
  Base<R> inverse = reciprocal(Base<R>(n + 1));
  while (any(active)) {
    Z older = select(active, s.own.older, from_real<Z>(0)),
      old = select(active, s.own.old, from_real<Z>(0));
    Y paler = select(active, s.ghost.older, from_real<Y>(0)),
      pale = select(active, s.ghost.old, from_real<Y>(0));
    V size = 0, bulk = 0, shade = 0;
    XS_UNROLL
    for (int k = 0; k < (jet_depth<Z> ? 1 : 2); ++k) {
      const Z near = loose_sum(rule.first, rule.rise * n),
              far = times(rule.curve, p.template above<R>(n) * inverse);
      inverse = reciprocal(Base<R>(n + 2)), n = n + 1;
      const Z moment = loose_sum(loose_product(near, old), loose_product(far, older));
      const Y ghost = approx(near) * pale + approx(far) * paler;
      older = old, old = moment * inverse, paler = pale, pale = ghost * approx(inverse);
      s.own.value = loose_sum(s.own.value, old), s.own.slope = loose_sum(s.own.slope, moment);
      s.ghost.value = s.ghost.value + pale, s.ghost.slope = s.ghost.slope + ghost;
      size = size + size_of(moment), bulk = bulk + bulk_of(moment), shade = shade + size_of(ghost);
    }
    if constexpr (jet_depth<Z> > 0)
      bulk = fma(bulk_of(older), n, bulk), shade = fma(size_of(paler), n, shade);
    s.own.older = select(active, older, s.own.older), s.own.old = select(active, old, s.own.old);
    s.ghost.older = select(active, paler, s.ghost.older),
    s.ghost.old = select(active, pale, s.ghost.old);
    s.n = select(active, n, s.n), weight = weight + STEP_ERROR<Z>,
    s.error = fma(size, weight, s.error);
    auto goes_on =
        n + 1 < least || bulk > fma(bulk_of(s.own.value) + bulk_of(s.own.slope), small, floor);
    if (with_ghost)
      goes_on = goes_on || shade > (size_of(s.ghost.value) + size_of(s.ghost.slope)) * 0x1p-12;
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
  const V a = approx(e.a), b = approx(e.b),
          room = length_of(u) * (e.uppers == 2 ? length_of(1 - u) : V(1));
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

// The Taylor series of our solution and of the ghost, over a step of h.
template <class Z, class P, class X, class V>
XS_OUTLINE Step<Z> sum_step(const Walker<Z>& w, const Equation<P>& e, const StepRule<Z, X>& rule,
                            const X& h, const Effort<V>& effort, Mask<V> active) {
  using Y = Like<V, Z>;
  const SeriesParameters<P> p = {
      {e.uppers, false}, Shifting<P>(e.a), Shifting<P>(e.b), Shifting<P>(e.c)};
  const Z change = product_of(w.slope, h);
  const V least = length_of(h) / w.unit;
  const Y across = conjugated(approx(w.slope)) * (-w.unit / w.norm);
  const Y ahead = conjugated(approx(w.value)) * approx(h) * (1 / (w.unit * w.norm));
  Step<Z> s = {{w.value, change, sum_of(w.value, change), change},
               {across, ahead, across + ahead, ahead},
               0,
               0};
  if constexpr (jet_depth<P> > 0) {
    add_taylor_terms(s, p, rule, effort.negligible, V(0), least, true, active);
  } else {
    if (!effort.is_all_plain())
      add_taylor_terms(s, p, rule, effort.plain_from, V(0), least, false, active);
    Step<Y> tail = {{rounded(s.own.older), rounded(s.own.old), from_real<Y>(0), from_real<Y>(0)},
                    s.ghost,
                    s.n,
                    s.error};
    const V floor = effort.is_all_plain() ? w.norm : size_of(s.own.value) + size_of(s.own.slope);
    const StepRule<Y, Y> rough = {rounded(rule.first), rounded(rule.rise), rounded(rule.curve)};
    add_taylor_terms(tail, p, rough, V(0), floor * effort.negligible, least, true, active);
    s = {{lift<Wide<V>>(tail.own.older), lift<Wide<V>>(tail.own.old),
          settled(s.own.value) + tail.own.value, settled(s.own.slope) + tail.own.slope},
         tail.ghost,
         tail.n,
         tail.error};
  }
  return s;
}

// Moves the walker to the end of a step, with its errors.
template <class Z, class P, class X, class V = Doubles<P>>
XS_OUTLINE void arrive(Walker<Z>& w, const Equation<P>& e, const Step<Z>& s, const X& to,
                       const X& h, Mask<V> active) {
  using Y = Like<V, Z>;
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
  const V left_out = select(s.n < MOST_TAYLOR_TERMS,
                            (size_of(s.own.older) + size_of(s.own.old)) * s.n, infinity<V>());
  const V fresh =
      (s.error + left_out) * factor / next.norm * max(next.unit * length_of(inverse), V(1));
  const V carried = w.across + 0x1p-102;
  next.along = fma(carried, shear, w.along) + fresh, next.across = fma(carried, stretch, fresh);
  w = {select(active, next.point, w.point), select(active, next.value, w.value),
       select(active, next.slope, w.slope), select(active, next.twos, w.twos),
       select(active, next.unit, w.unit),   select(active, next.norm, w.norm),
       select(active, next.along, w.along), select(active, next.across, w.across),
       select(active, next.bulk, w.bulk)};
}

template <class Z, class P, class X, class V>
XS_INLINE void take_step(Walker<Z>& w, const Equation<P>& e, const X& to, const Effort<V>& effort,
                         Mask<V> active) {
  const X u = lift<Wide<V>>(w.point), h = sum_of(to, -u);
  arrive(w, e, sum_step(w, e, rule_for<Z>(e, u, h), h, effort, active), to, h, active);
}

}  // namespace XS_NAMESPACE::hypergeometric
