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

// x U' / U.
template <class V>
XS_INNER_LOOP Estimate<Wide<V>> tricomi_slope(const Wide<V>& a, const Wide<V>& b, V x, V negligible,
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
  const Shifting<W> own(a), other(b);
  W y = W(V(1)), v = W(far.value), before = y;
  V error = far.error;  // of v, if y were exact
  for (V n = end; any(n > 0); n = n - 1) {
    const W weight = other.template plus<W>(n), next_v = v * weight + y * x,
            lower = y * own.template plus<W>(n - 1);
    const W next_y = lower + next_v;
    const V unit = two_to(-log2_size(abs(next_y.hi)));
    const V fresh = fma(error, abs(weight.hi), (abs(v.hi * weight.hi) + abs(y.hi * x)) * 0x1p-102);
    const auto now = n > 0;
    error = select(now, fresh * unit * select(n > 1, abs(lower.hi / next_y.hi), V(1)), error);
    before = select(now, times_exactly(y, unit), before);
    y = select(now, times_exactly(next_y, unit), y),
    v = select(now, times_exactly(next_v, unit), v);
  }
  const W share = b * before / y;
  return {a * (share - 1), a.hi * abs(share.hi) * (error / abs(y.hi) + 0x1p-102), 0, 0};
}

// For x >= LEAST_RECURRED, and a or a - c + 1 positive.
template <class V, class W = Wide<V>>
XS_OUTLINE Estimate<W> by_wronskian(const Problem<W, W>& p, const Effort<V>& effort,
                                    Mask<V> active) {
  const TermChoice<V> choice =
      term_choice(V(TRICOMI_WRONSKIAN), select(p.c.hi >= 1, V(0), V(1)), active);
  const auto [a, none, c, x, side] = series_for(p, choice);
  const W b = (a - c) + 1;
  const auto usable = a.hi > 0 && a.hi + c.hi < 4096;
  active = active && usable;
  Estimate<W> slope = tricomi_slope(a, b, x.hi, effort.negligible, active);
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
  multiply_by(u, prefactor_of(p, choice, active));
  return u;
}

}  // namespace XS_NAMESPACE::hypergeometric
