// The x at which P(a, x) or Q(a, x) takes a given value.
//
// The logarithms of both tails are concave in log x, where Halley's method needs a few steps from a
// rough guess. For a small a, an error in log P is magnified by 1 / a. So where the power series
// holds, the equation is log x + log(1 + a rest) / a = log(P) / a, with its large terms in two
// words.
#pragma once
#include "incomplete_gamma/gammainc.h"
#include "method/root.h"

namespace XS_NAMESPACE::incomplete_gamma {

// Below the first, log x is what is solved for. Below the second, every derivative underflows.
constexpr int LOG_X_TINY = -600, LOG_X_LEAST = -5000;

template <class V>
struct Goal {
  Wide<V> log_p, log_q, log_p_over_a;
  V deviate;  // the normal quantile of P

  XS_INLINE Wide<V> log_of_tail(Mask<V> lower) const { return select(lower, log_p, log_q); }
};

template <class V>
XS_INLINE Goal<V> goal_of(Side side, V a, V y) {
  using W = Wide<V>;
  const W given = shared_log(W(y)), other = shared_log(W::sum(V(1), -y));
  const W log_p = side == Side::lower ? given : other;
  // Either part of the quotient may be subnormal.
  const V room = V(0x1p200);
  W above = times_exactly(log_p, room);
  if (side == Side::upper) above = select(y < 0x1p-100, W(-y * room), above);
  const W quotient = above / W(min(a, V(0x1p700)) * room);
  return {log_p, side == Side::lower ? other : given,
          select(quotient.hi > LOG_X_LEAST, quotient, W(V(LOG_X_LEAST))),
          error::normal_quantile(y) * sign_of(side)};
}

// log(1 + a r) / a.
template <class V>
XS_INLINE V log1p_over(V a, V r) {
  const V least = max(a, V(0x1p-70));
  return log1p(least * r) / least;
}

// Sets x, and its logarithm from it, unless x is so small that the logarithm must lead.
template <class V>
XS_OUTLINE void place(Point<V>& p, Wide<V> x, Wide<V> log_x) {
  const auto tiny = log_x.hi < LOG_X_TINY;
  p.x = x;
  p.log_x = select(tiny, log_x, shared_log(x));
  patch(p.x, tiny, [&] { return Wide<V>(rounded(Scaled{V(1), log_x})); });
}

// The largest of the guesses from the start of the power series, from the start of the fraction for
// Q if a < 1, and from Wilson and Hilferty's cube otherwise.
template <class V>
XS_INLINE Point<V> first_guess(V a, const Goal<V>& goal) {
  using W = Wide<V>;
  Point<V> p;
  p.a = a, p.log_a = shared_log(W(a));
  const auto small = a < 1;
  const V log_a = p.log_a.hi, r = 1 / a, below_one = min(a, V(1));
  // log(gamma(1 + a)) / a, roughly.
  const V log_mean = select(small, -log1p_over(below_one, reciprocal_gamma_excess(below_one)),
                            log_a - 1 + r * ((log_a + LOG_TWO_PI.hi) * 0.5 + r / 12));
  const W log_least = goal.log_p_over_a + log_mean;
  const V least = rounded(Scaled{V(1), log_least}), from_series = least / (1 - least / (a + 1));
  const V depth = max(log_a - a * log_mean - goal.log_q.hi, V(0));
  const V from_fraction = depth - (1 - a) * log1p(depth);
  const V c = goal.deviate / (3 * sqrt(a)) - r / 9;
  const W cube = W::sum(a, a * (c * fma(c, c + 3, V(3))));
  const W other = select(small, W(from_fraction), cube);
  const auto by_series = other.hi < from_series && (small || cube.hi < a * 0.25);
  place(p, select(by_series, W(from_series), other), select(by_series, log_least, W(V(0))));
  return p;
}

// Halley's step in log x, given Newton's and the ratio of the second derivative to the first.
template <class V>
XS_INLINE V halley_step(V newton, V bend) {
  return newton / clamp(fma(newton * 0.5, bend, V(1)), 0.5, 2);
}

template <class V>
XS_INLINE V step_toward(const Goal<V>& goal, const Point<V>& p) {
  const auto series = has_power_series(p);
  V step = V(0);
  patch(step, !series, [&] {
    const Rate<V> rate = rate_at(p);
    const V miss = (goal.log_of_tail(rate.lower) - log_tail(density_at(p), rate.reduced)).hi;
    return halley_step(rate.sign() * miss / rate.reduced,
                       select(rate.lower, -rate.excess, rate.excess + 1));
  });
  patch(step, series, [&] {
    const V x = min(p.x.hi, V(1));
    const auto [sum, rest] = power_series(p.a, x);
    const V slope = fast_exp(-x) / fma(p.a, sum, V(1));
    const V miss = (goal.log_p_over_a - p.log_x - log1p_over(p.a, rest)).hi;
    return halley_step(miss / slope, p.a - x - p.a * slope);
  });
  return step;
}

template <class V>
struct Root {
  Goal<V> goal;
  Point<V> point;
};

// For a positive finite a and 0 < y < 1.
template <class V>
XS_SHARED Root<V> solve(Side side, V a, V y) {
  const Goal<V> goal = goal_of(side, a, y);
  // The error after a step is about its cube, in units of the distribution's width.
  const V tolerance = 0x1p-19 / sqrt(max(a, V(1)));
  const auto step_at = [&](const Point<V>& p, Mask<V>) { return step_toward(goal, p); };
  const auto moved = [](Point<V> p, V step) {
    place(p, p.x + p.x.hi * fast_expm1(clamp(step, -30, 30)), p.log_x + step);
    return p;
  };
  return {goal, find_root(first_guess(a, goal), a > 0, tolerance, 10, step_at, moved)};
}

// value_of(point) at the root. As in SciPy, the ends of the range hold for a = 0 and an infinite a.
template <class V, class F>
XS_FLATTEN V quantile_as(Side side, V a, V y, F value_of) {
  const auto interior = a > 0 && is_finite(a) && y > 0 && y < 1;
  const V end = select(y == (side == Side::lower ? 0 : 1), V(0), infinity<V>());
  V x = select(a >= 0 && (y == 0 || y == 1), end, nan<V>());
  patch(x, interior, [&] {
    return value_of(solve(side, select(interior, a, V(2)), select(interior, y, V(0.5))).point);
  });
  return x;
}

template <class V>
XS_SHARED V quantile(Side side, V a, V y) {
  return quantile_as(side, a, y, [](const Point<V>& p) { return p.x.hi; });
}

template <class V>
XS_INLINE V quantile_times(Side side, V a, V y, Wide<V> log_factor) {
  return quantile_as(
      side, a, y, [&](const Point<V>& p) { return rounded(Scaled{V(1), p.log_x + log_factor}); });
}

template <class V>
XS_INLINE V gammaincinv(V a, V y) {
  return in_double([](auto s, auto t) { return quantile(Side::lower, s, t); }, a, y);
}
template <class V>
XS_INLINE V gammainccinv(V a, V y) {
  return in_double([](auto s, auto t) { return quantile(Side::upper, s, t); }, a, y);
}

}  // namespace XS_NAMESPACE::incomplete_gamma
