// The x at which P(a, x) or Q(a, x) takes a given value, and its derivatives to second order.
//
// The logarithms of both tails are concave in log x, where Halley's method needs a few steps from a
// rough guess. For a small a, an error in log P is magnified by 1 / a. So where the power series
// holds, the equation is log x + log(1 + a rest) / a = log(P) / a, with its large terms in two
// words.
#pragma once
#include "incomplete_gamma/slopes.h"

namespace XS_NAMESPACE {
namespace igamma {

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
  const W given = wide_log(W(y)), other = wide_log(W::sum(V(1), -y));
  const W log_p = side == Side::lower ? given : other;
  // Either part of the quotient may be subnormal.
  const V room = V(0x1p200);
  W above = times_exactly(log_p, room);
  if (side == Side::upper) above = select(y < 0x1p-100, W(-y * room), above);
  const W quotient = above / W(min(a, V(0x1p700)) * room);
  return {log_p, side == Side::lower ? other : given,
          select(quotient.hi > LOG_X_LEAST, quotient, W(V(LOG_X_LEAST))),
          normal_quantile(y) * sign_of(side)};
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
  p.log_x = select(tiny, log_x, wide_log(x));
  patch(p.x, tiny, [&] { return Wide<V>(scaled(V(1), log_x)); });
}

// The largest of the guesses from the start of the power series, from the start of the fraction for
// Q if a < 1, and from Wilson and Hilferty's cube otherwise.
template <class V>
XS_INLINE Point<V> first_guess(V a, const Goal<V>& goal) {
  using W = Wide<V>;
  Point<V> p;
  p.a = a, p.log_a = wide_log(W(a));
  const auto small = a < 1;
  const V log_a = p.log_a.hi, r = 1 / a, below_one = min(a, V(1));
  // log(gamma(1 + a)) / a, roughly.
  const V log_mean = select(small, -log1p_over(below_one, reciprocal_gamma_excess(below_one)),
                            log_a - 1 + r * ((log_a + LOG_TWO_PI.hi) * 0.5 + r / 12));
  const W log_least = goal.log_p_over_a + log_mean;
  const V least = scaled(V(1), log_least), from_series = least / (1 - least / (a + 1));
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
    const Rate<V, V> rate = rate_at<V>(p);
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
  Point<V> p = first_guess(a, goal);
  // The error after a step is about its cube, in units of the distribution's width.
  const V tolerance = 0x1p-19 / sqrt(max(a, V(1)));
  auto moving = a > 0;
  XS_ROLLED
  for (int count = 0; count < 10; ++count) {
    const V step = step_toward(goal, p);
    Point<V> next = p;
    place(next, p.x + p.x.hi * fast_expm1(clamp(step, -30, 30)), p.log_x + step);
    p.x = select(moving, next.x, p.x), p.log_x = select(moving, next.log_x, p.log_x);
    moving = moving && abs(step) > tolerance;
    if (!any(moving)) break;
  }
  return {goal, p};
}

// As in SciPy, the ends of the range hold for a = 0 and an infinite a too.
template <class V>
XS_SHARED V quantile(Side side, V a, V y) {
  const auto interior = a > 0 && is_finite(a) && y > 0 && y < 1;
  const V x = solve(side, select(interior, a, V(2)), select(interior, y, V(0.5))).point.x.hi;
  const V end = select(y == (side == Side::lower ? 0 : 1), V(0), infinity<V>());
  return select(interior, x, select(a >= 0 && (y == 0 || y == 1), end, nan<V>()));
}

// Where implicit differentiation would cancel to less than the expansion below gives.
template <class V>
XS_INLINE Mask<V> suits_cornish_fisher(V a, V deviate) {
  return a >= 12 && deviate * deviate < a * 0.5;
}

// x = a + z / r + c0(z) + r c1(z) + r^2 c2(z) + ..., with r = 1 / sqrt(a) and z the normal quantile
// of P (Cornish and Fisher). This is d^2 x / da^2, or d log(dx / dz) / da.
template <class V>
XS_OUTLINE V cornish_fisher_curvature(bool mixed, V a, V deviate) {
  using T = Taylor<V>;
  constexpr int TERMS = sizeof(CORNISH_FISHER) / sizeof(CORNISH_FISHER[0]);
  const T z = varying<T>(deviate, V(1)), square = z * z;
  const V r = 1 / sqrt(a);
  V bend = V(0), slope = V(0), growth = V(0);
  XS_ROLLED
  for (int k = TERMS - 1; k >= 0; --k) {
    T c = polynomial(square, CORNISH_FISHER[k]);
    if (k % 2) c = c * z;
    bend = fma(bend, r, c.value * double(k * (k + 2)));
    slope = fma(slope, r, c.first);
    growth = fma(growth, r, c.first * double(k));
  }
  if (mixed) return fma(-growth, r, V(1)) * 0.5 / fma(slope, r, V(1)) / a;
  return fma(bend, r, -deviate) * 0.25 * r / a;
}

// Implicit differentiation of log T(a, x) = log(goal). The goal stands for T, which may underflow.
template <class V>
XS_INLINE V interior_quantile_partial(Side side, Orders orders, const Root<V>& root) {
  const Point<V>& p = root.point;
  const TailSlopes<V> t = tail_slopes(p);
  const V drift = -t.sign * t.first / t.rate;  // unit d log(x) / da
  const auto central = suits_cornish_fisher(p.a, root.goal.deviate);
  const Wide<V> exponent =
      p.log_x - t.log_unit * V(orders.in_a) - root.goal.log_of_tail(t.lower) * V(orders.in_x);
  if (orders.in_a == 2) {
    const V own = drift * drift * select(t.lower, t.excess + 1, -t.excess);
    V result =
        scaled(own - (t.sign * t.second + 2 * t.unit * t.rate_slope * drift) / t.rate, exponent);
    patch(result, central, [&] { return cornish_fisher_curvature(false, p.a, root.goal.deviate); });
    return result;
  }
  if (orders.in_x == 0) return scaled(drift, exponent);
  if (orders.in_x == 2) return scaled(beyond_mode(p) / t.rate / t.rate, exponent);
  if (orders.in_a == 0) return scaled(sign_of(side) / t.rate, exponent);
  V growth = fma(beyond_mode(p), drift, -t.of_density);
  patch(growth, central, [&] { return cornish_fisher_curvature(true, p.a, root.goal.deviate); });
  // The quotient by the rate could underflow.
  return scaled(growth * sign_of(side), exponent - wide_log(Wide<V>(t.rate)));
}

// The limits of the derivatives in P as x falls to 0, where x = (P gamma(1 + a))^(1 / a).
template <class V>
XS_INLINE V quantile_partial_at_zero(Orders orders, V a) {
  const V inf = infinity<V>();
  if (orders.in_x == 0) return V(0);
  if (orders.in_x == 1) return select(a < 1, V(0), select(a == 1, orders.in_a ? inf : V(1), inf));
  const V below_one = select(a < 0.5, V(0), select(a == 0.5, V(PI.hi / 2), inf));
  return select(a < 1, below_one, select(a == 1, V(1), -inf));
}

template <class V>
XS_OUTLINE V quantile_partial(Side side, Order packed, V a, V y) {
  const Orders orders(packed);
  if (!orders.exist()) return nan<V>();
  const auto has_shape = a > 0 && is_finite(a), inside = y > 0 && y < 1;
  const Root<V> root = solve(side, select(has_shape, a, V(2)), select(inside, y, V(0.5)));
  V result = interior_quantile_partial(side, orders, root);
  patch(result, !inside, [&] {
    const V at_infinity =
        orders.in_a == 2 ? log_density_slopes(root.point).second - 1 / a / a : infinity<V>();
    const auto at_zero = y == (side == Side::lower ? 0 : 1);
    const V limit = select(at_zero, quantile_partial_at_zero(orders, a), at_infinity);
    return orders.in_x == 1 ? limit * sign_of(side) + 0 : limit;
  });
  return select(has_shape && y >= 0 && y <= 1, result, nan<V>());
}

}  // namespace igamma

template <class V>
XS_INLINE V gammaincinv(V a, V y) {
  return in_double([](auto s, auto t) { return igamma::quantile(igamma::Side::lower, s, t); }, a,
                   y);
}
template <class V>
XS_INLINE V gammaincinv_partial(Order order, V a, V y) {
  return in_double(
      [=](auto s, auto t) { return igamma::quantile_partial(igamma::Side::lower, order, s, t); }, a,
      y);
}

template <class V>
XS_INLINE V gammainccinv(V a, V y) {
  return in_double([](auto s, auto t) { return igamma::quantile(igamma::Side::upper, s, t); }, a,
                   y);
}
template <class V>
XS_INLINE V gammainccinv_partial(Order order, V a, V y) {
  return in_double(
      [=](auto s, auto t) { return igamma::quantile_partial(igamma::Side::upper, order, s, t); }, a,
      y);
}

XS_KERNEL(gammaincinv, f32(f32, f32), f64(f64, f64))
XS_KERNEL(gammaincinv_partial, f32(Order, f32, f32), f64(Order, f64, f64))
XS_KERNEL(gammainccinv, f32(f32, f32), f64(f64, f64))
XS_KERNEL(gammainccinv_partial, f32(Order, f32, f32), f64(Order, f64, f64))

}  // namespace XS_NAMESPACE
