// Gauss's function as a series in t = (1 - sqrt(1 - w)) / (1 + sqrt(1 - w)). That maps the cut
// plane onto the unit disk, and needs under a third of the terms: w = 5/6 is t = 0.42.
//
// With w = 4 t / (1 + t)^2 and F = (1 + t)^(2 a) (sum of k_n t^n), the differential equation
// becomes
//
//   (n + 1) (n + c) k_(n+1) = 2 (2 b - c) (n + a) k_n + (n + 2 a - 1) (n + 2 a - c) k_(n-1).
//
// The same recurrence with the sizes of its coefficients bounds both the k_n and their errors.
#pragma once
#include "hypergeometric/series.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr double MOST_CONFORMAL_TERMS = 400;

// Where this series is quicker than Gauss's, and its coefficients stay in range.
template <class V>
XS_INLINE Mask<V> suits_conformal(V a, V b, V c, V size) {
  return size > 0x1p-4 && abs(a) + abs(b) + abs(c) < 64 && !(a <= 0 && is_integer(a)) &&
         !(b <= 0 && is_integer(b));
}

template <class V>
struct ConformalRule {
  Wide<V> slope;  // 2 (2 b - c)
  Shifting<Wide<V>> a, c, first, second;
};

template <class Z, class V = Doubles<Z>>
struct ConformalSum {
  RealPart<Z> older, old;  // k_(n-1) and k_n
  Z power, sum;
  V older_bound, old_bound;  // on those two terms
  V n, error;
};

// Adds terms, two at a time, until they are below `small` times the sum, or `floor`.
template <class Z, class V>
XS_INNER_LOOP void add_conformal_terms(ConformalSum<Z>& state, const ConformalRule<V>& rule,
                                       const Z& t, V small, V floor, Mask<V> active) {
  using R = RealPart<Z>;
  ConformalSum<Z> s = state;
  const R slope = number_as<R>(rule.slope);
  const V reach = length_of(t), least = 2 - rule.c.whole;
  V weight = STEP_ERROR<Z>;
  // A lane that has ended runs on, to no effect. Only double words hand their state on.
  for (ConformalSum<Z> run = s; any(active);) {
    Z added = from_real<Z>(0);
    V size = 0;
    XS_UNROLL
    for (int k = 0; k < 2; ++k) {
      const V n = run.n;
      const R inverse = reciprocal(rule.c.template plus<R>(n) * (n + 1));
      const R near = slope * rule.a.template plus<R>(n) * inverse;
      const R far = rule.first.template plus<R>(n) * rule.second.template plus<R>(n) * inverse;
      const R next = loose_sum(near * run.old, far * run.older);
      const V bound =
          fma(size_of(far) * reach, run.older_bound, size_of(near) * run.old_bound) * reach;
      run.older = run.old, run.old = next, run.older_bound = run.old_bound, run.old_bound = bound;
      run.power = loose_product(run.power, t), run.n = n + 1, size = size + bound;
      added = k ? loose_sum(added, run.power * next) : run.power * next;
    }
    if constexpr (!is_plain<R>) {
      s.older = select(active, run.older, s.older), s.old = select(active, run.old, s.old);
      s.power = select(active, run.power, s.power);
    }
    s.older_bound = select(active, run.older_bound, s.older_bound),
    s.old_bound = select(active, run.old_bound, s.old_bound);
    s.sum = loose_sum(s.sum, select(active, added, from_real<Z>(0))),
    s.n = select(active, run.n, s.n);
    weight = weight + 3 * STEP_ERROR<Z>,
    s.error = select(active, fma(size, weight, s.error), s.error);
    active = active && run.n < MOST_CONFORMAL_TERMS &&
             (run.n < least || size > fma(size_of(s.sum), small, floor));
  }
  state = s;
}

// The sum without its factor. The series is quickest with the smaller parameter as a.
template <class X, class V>
XS_SHARED Estimate<X> conformal_sum(const Wide<V>& a, const Wide<V>& b, const Wide<V>& c,
                                    const X& t, const Effort<V>& effort, Mask<V> active) {
  using W = Wide<V>;
  using Y = Plain<X>;
  const W twice = times_exactly(a, V(2));
  const ConformalRule<V> rule = {times_exactly(times_exactly(b, V(2)) - c, V(2)), Shifting<W>(a),
                                 Shifting<W>(c), Shifting<W>(twice - 1), Shifting<W>(twice - c)};
  const X one = from_real<X>(1);
  ConformalSum<X> s = {W(V(0)), W(V(1)), one, one, 0, 1, 0, 0};
  if (!effort.is_all_plain()) add_conformal_terms(s, rule, t, effort.plain_from, V(0), active);
  s.sum = settled(s.sum);
  ConformalSum<Y> tail = {rounded(s.older),
                          rounded(s.old),
                          rounded(s.power),
                          from_real<Y>(0),
                          s.older_bound,
                          s.old_bound,
                          s.n,
                          s.error};
  const bool alone = effort.is_all_plain();
  if (alone) tail.sum = from_real<Y>(1), s.sum = from_real<X>(0);
  add_conformal_terms(tail, rule, rounded(t), alone ? effort.negligible : V(0),
                      size_of(s.sum) * effort.negligible, active);

  // Upper limits on the coefficients from here on must let the bounds fall by a tenth in each step.
  const V n = tail.n, reach = length_of(t) * (1 / 0.9), lower = n + c.hi;
  const auto limit = [](V above, V below) { return max(abs(above), below) / below; };
  const V near = abs(rule.slope.hi) * limit(n + a.hi, n + 1) / lower;
  const V far = limit(n + twice.hi - 1, n + 1) * limit(n + twice.hi - c.hi, lower);
  const V rest = select(fma(far, reach, near) * reach <= 1, (tail.older_bound + tail.old_bound) * 9,
                        infinity<V>());
  return {s.sum + tail.sum, tail.error + rest, 0, 0};
}

}  // namespace XS_NAMESPACE::hypergeometric
