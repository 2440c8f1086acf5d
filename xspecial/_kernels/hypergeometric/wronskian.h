// U from its logarithmic derivative, Kummer's function M and their Wronskian (DLMF 13.2.34):
//
//   U = Gamma(c) x^(1-c) exp(x) / (Gamma(a) (x M' - M x U' / U)).
//
// For a > 0 and c >= 1 both terms below are positive. Kummer's transformation of U makes c >= 1.
//
// With y_n = U(a + n, c, x), v_n = U(a + n, c - 1, x) and b = a - c + 1, DLMF 13.3.9 and 13.3.10
// say
//
//   v_n = x y_(n+1) + (b + n + 1) v_(n+1),   y_n = (a + n) y_(n+1) + v_n.
//
// Downward this forgets its start, as in Miller's method, and gives x U' / U = a (b y_1 / y_0 - 1).
#pragma once
#include "hypergeometric/terms.h"

namespace XS_NAMESPACE::hypergeometric {

// The recurrence takes about 100 / x steps.
constexpr double LEAST_RECURRED = 0x1p-5;

// v / y at n = `end`, from n = `start`, where it is between 0 and 1. Both ends of that range are
// carried down in plain lanes, eight steps at a time.
template <class V>
XS_INNER_LOOP Estimate<V> far_ratio(V a, V b, V x, V start, V end) {
  V low = 0, high = 1;
  for (V n = start; any(n > end);) {
    V y[2] = {1, 1}, v[2] = {low, high};
    XS_UNROLL
    for (int step = 1; step <= 8; ++step) {
      const V own = a + (n - step), other = b + (n - (step - 1));
      XS_UNROLL
      for (int k = 0; k < 2; ++k) v[k] = fma(other, v[k], x * y[k]), y[k] = fma(own, y[k], v[k]);
    }
    const auto active = n > end;
    low = select(active, v[0] / y[0], low), high = select(active, v[1] / y[1], high), n = n - 8;
  }
  // Each step forgets a share of the rounding errors that is about the ratio itself.
  return {low, abs(high - low) + 0x1p-51, 0, 0};
}

// y_n, v_n and y_(n+1), times 2^twos.
template <class V>
struct Descent {
  Wide<V> y, v, before;
  V twos;
  V error;        // of v, if y were exact
  V slip, along;  // relative errors of y: from the last step, and from all of them
};

// From n = `from` down to `to`.
template <class V>
XS_INNER_LOOP void descend(Descent<V>& state, const Wide<V>& a, const Wide<V>& b, V x, V from,
                           V to) {
  using W = Wide<V>;
  const Shifting<W> own(a), other(b);
  Descent<V> d = state;
  for (V n = from; any(n > to); n = n - 1) {
    const W weight = other.template plus<W>(n), v = d.v * weight + d.y * x,
            lower = d.y * own.template plus<W>(n - 1);
    const W y = lower + v;
    const V twos = log2_size(abs(y.hi)), unit = two_to(-twos), inverse = 1 / abs(y.hi);
    const V fresh =
        fma(d.error, abs(weight.hi), (abs(d.v.hi * weight.hi) + abs(d.y.hi * x)) * 0x1p-102);
    const V slip = fma(abs(lower.hi), V(0x1p-102), fresh) * inverse;
    const auto now = n > to;
    d = {select(now, times_exactly(y, unit), d.y),
         select(now, times_exactly(v, unit), d.v),
         select(now, times_exactly(d.y, unit), d.before),
         select(now, d.twos + twos, d.twos),
         select(now, fresh * unit * abs(lower.hi) * inverse, d.error),
         select(now, slip, d.slip),
         select(now, d.along + slip, d.along)};
  }
  state = d;
}

// The recurrence at n = 0, up to a factor.
template <class V>
XS_OUTLINE Descent<V> descent_from_afar(const Wide<V>& a, const Wide<V>& b, V x, V negligible,
                                        Mask<V> active) {
  using W = Wide<V>;
  // An error shrinks as exp(-4 sqrt((a + n) x)). The last steps, in double words, shrink that of
  // plain lanes, and take every negative coefficient.
  const V bits = -log2_size(negligible), root = 1 / sqrt(x);
  const auto beyond = [&](V n, V lost) {
    const V reach = fma(lost * 0.175, root, sqrt(a.hi + n));
    return floor(reach * reach - a.hi);
  };
  const V end =
      select(active,
             beyond(max(-b.hi, V(0)), max(bits - 48, V(0))) + select(bits > 64, V(12), V(2)), V(0));
  const V start =
      select(active, end + 8 * floor((beyond(end, min(bits, V(54))) - end) * 0.125 + 3), V(0));
  const Estimate<V> far = far_ratio(a.hi, b.hi, x, start, end);
  Descent<V> d = {W(V(1)), W(far.value), W(V(1)), 0, far.error, 0, 0};
  descend(d, a, b, x, end, V(0));
  return d;
}

// For x >= LEAST_RECURRED. If neither a nor a - c + 1 is positive, this finds U at a higher a, and
// goes on down with the recurrence.
template <class V, class W = Wide<V>>
XS_OUTLINE Estimate<W> by_wronskian(Problem<W, W> p, const Effort<V>& effort, Mask<V> active) {
  const V highest = max(p.a.hi, p.a.hi - p.c.hi + 1);
  const auto is_raised = active && highest <= 0 && highest > -MOST_TERMS;
  const V rise = select(is_raised, floor(1.5 - highest), V(0));
  p.a = p.a + rise;
  const TermChoice<V> choice =
      term_choice(V(TRICOMI_WRONSKIAN), select(p.c.hi >= 1, V(0), V(1)), active);
  const auto [a, none, c, x, side] = series_for(p, choice);
  const W b = (a - c) + 1;
  const auto usable = a.hi > 0 && a.hi + c.hi < 4096;
  active = active && usable;
  const V negligible =
      select(is_raised, max(effort.negligible * 0x1p-16, V(0x1p-104)), effort.negligible);
  Descent<V> d = descent_from_afar(a, b, x.hi, negligible, active);
  const W share = b * d.before / d.y;
  const Estimate<W> slope = {a * (share - 1), a.hi * abs(share.hi) * (d.slip + 0x1p-102), 0, 0};
  Estimate<W> value = summed(choice.shape(), a, none, c, x, effort, active);
  Estimate<W> raised = summed(choice.shape(), a + 1, none, c + 1, x, effort, active);
  multiply(raised, x * a / c);
  const V doubt = slope.error * size_of(value.value);
  multiply(value, -slope.value), value.error = value.error + doubt;
  const Estimate<W> below = raised + value;
  const W inverse = reciprocal(below.value);
  Estimate<W> u = {
      inverse, select(usable && x.lo == 0, below.error * inverse.hi * inverse.hi, infinity<V>()), 0,
      -below.twos};
  if (any(is_raised)) {
    const W start = d.y;
    d.twos = d.along = 0;
    descend(d, a, b, x.hi, V(0), select(active, -rise, V(0)));
    multiply(u, select(is_raised, d.y / start, W(V(1))));
    u.error = fma(abs(u.value.hi), d.along, u.error), u.twos = u.twos + d.twos;
  }
  multiply_by(u, prefactor_of(p, choice, active));
  return u;
}

}  // namespace XS_NAMESPACE::hypergeometric
