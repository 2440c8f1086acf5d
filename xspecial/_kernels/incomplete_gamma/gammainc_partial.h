// The derivatives of P and Q, to second order in a and any order in x, and those of their
// logarithms to a total order of 2. At the ends of the domain they are the limits.
//
// In x, P' is the density f = rho / x, which solves x f' = (a - 1 - x) f, and (log T)' is +-K / x.
#pragma once
#include "incomplete_gamma/jets.h"
#include "method/recurrence.h"

namespace XS_NAMESPACE::incomplete_gamma {

// Far enough below underflow, a function has no derivative left, and its exponent's would overflow.
template <class F, class E>
XS_INLINE auto flattened(const Scaled<F, E>& f) {
  const E exponent = select(approx(f.exponent) > -1e8, f.exponent, E(-1e8));
  return with_constant_exponent(Scaled<F, E>{f.factor, exponent});
}

// The derivative of order n in t, over the width to the given power.
template <class F, class V>
XS_INLINE V per_unit_shape(const Scaled<F, Wide<V>>& f, int n, int power, const Point<V>& p) {
  const Wide<V> exponent = f.exponent - log_width_of(p) * V(power);
  if constexpr (same<Base<F>, Big>) {
    return rounded(Scaled<Big, Wide<V>>{entry_of(f.factor, n), exponent});
  } else {
    return rounded(Scaled<V, Wide<V>>{rounded(entry_of(f.factor, n)), exponent});
  }
}

// A derivative of P that has one in x. J is the type of a, and Z that of the density's polynomial.
template <class J, class Z, class V>
XS_OUTLINE Attempt<V> density_partial(Partial order, const Point<V>& plain, Wide<V> log_factor) {
  const int in_a = order.in(0), n = order.in(1) - 1;
  const Point<J> p = varied<J>(plain);
  const Density<J> rho = density_at(p);
  const auto f = flattened(Density<J>{rho.factor, rho.exponent - (p.log_x - log_factor)});
  if (n == 0) return {per_unit_shape(f, in_a, in_a, plain), V(0) == 0};
  const Z a = number_as<Z>(p.a);
  Base<Z> x = number_as<Base<Z>>(p.x);
  if constexpr (same<Base<Z>, Big>) {
    if (p.x.hi < 0x1p-900) x = exp(number_as<Big>(p.log_x));
  }
  const Z polynomial = relative_derivative<Z>(
      n, [&](int k) { return (a - (k + 1)) / x; }, [](int) { return Z(-1); },
      [&](int k, const Z& now, const Z& before) {
        return ((a - x - (k + 1)) * now - before * k) / x;
      });
  const Scaled<Z, Wide<V>> product = {polynomial * number_as<Z>(f.factor), f.exponent};
  return {per_unit_shape(product, in_a, in_a, plain), is_midrange(whole_size_of(polynomial))};
}

XS_ONCE(double, gamma_density_partial_in_big, Partial order, double a, Wide<double> log_a,
        Wide<double> x, Wide<double> log_x, Wide<double> log_factor) {
  return with_big_jets([&] {
    const Point<double> p = {a, log_a, x, log_x};
    return density_partial<SecondJet<double>, Jet<Big, 2>>(order, p, log_factor).value;
  });
}

// A derivative of log T, where the function's own tail is T.
template <class J, class V>
XS_INLINE V log_tail_partial(Partial order, const Point<V>& p, const TailJets<J>& t) {
  const int in_a = order.in(0), in_x = order.in(1);
  const V x = p.x.hi, width = width_of(p);
  if (in_x == 0) return rounded(t.log_tail().d[in_a]) / width / (in_a == 2 ? width : V(1));
  if (in_x == 1) return t.rate.sign() * rounded(t.k.d[in_a]) / (in_a ? width : V(1)) / x;
  const V excess = rounded(t.rate.excess.d[0]), bend = select(t.rate.lower, excess + 1, excess);
  return select(bend == 0, V(0), -(rounded(t.k.d[0]) / x) * (bend / x));
}

// A derivative of log C, where the function's own tail is C = 1 - T. Its slope is C' / C.
template <class J, class V>
XS_INLINE V log_complement_partial(Side side, Partial order, const Point<V>& p,
                                   const TailJets<J>& t) {
  const int in_a = order.in(0), in_x = order.in(1);
  const auto tail = flattened(t.tail()), rho = flattened(t.rho);
  const J complement = 1 - tail.factor * rounded(Density<V>{V(1), tail.exponent});
  Scaled<J, Wide<V>> slope = {-slope_of(tail.factor), tail.exponent};
  if (in_x) slope = {rho.factor * sign_of(side), rho.exponent - p.log_x * V(in_x)};
  slope.factor = slope.factor / complement;
  if (in_x == 2) {
    const V rate = rounded(Density<V>{approx(slope.factor), rho.exponent});
    slope.factor = slope.factor * -(min((p.offset() + 1).hi, V(LARGEST / 4)) + rate);
  }
  return per_unit_shape(slope, in_x ? in_a : in_a - 1, in_a, p);
}

template <class J, class V>
XS_OUTLINE V tail_partial(Side side, Scale scale, Partial order, const Point<V>& p,
                          Wide<V> log_factor) {
  const bool of_log_p = scale == Scale::log && side == Side::lower;
  const TailJets<J> t(varied<J>(p), of_log_p ? SeriesTail::lower : SeriesTail::smaller);
  const V sign = t.rate.sign() * sign_of(side);
  if (scale == Scale::linear) {
    auto tail = flattened(t.tail());
    tail.exponent = tail.exponent + log_factor;
    return per_unit_shape(tail, order.in(0), order.in(0), p) * sign;
  }
  V result = log_tail_partial(order, p, t);
  patch(result, sign < 0, [&] { return log_complement_partial(side, order, p, t); });
  return result;
}

// On the linear scale, it is multiplied by exp(log_factor).
template <class V>
XS_INLINE V interior_partial(Side side, Scale scale, Partial order, const Point<V>& p,
                             Wide<V> log_factor) {
  const int in_a = order.in(0), in_x = order.in(1);
  if (scale == Scale::log || in_x == 0) {
    return in_a == 0 || order.total() == 1
               ? tail_partial<FirstJet<V>>(side, scale, order, p, log_factor)
               : tail_partial<SecondJet<V>>(side, scale, order, p, log_factor);
  }
  Attempt<V> found = in_a == 0 ? density_partial<V, Wide<V>>(order, p, log_factor)
                               : density_partial<SecondJet<V>, SecondJet<V>>(order, p, log_factor);
  const auto in_big = [=](auto... args) { return gamma_density_partial_in_big(order, args...); };
  patch_each(found.value, !found.reliable, in_big, p.a, p.log_a, p.x, p.log_x, log_factor);
  return found.value * sign_of(side);
}

// The limit of a derivative of P as x falls to 0. That of order n in x goes as
// x^(a - n) / gamma(a - n + 1), unless a whole a makes that vanish.
XS_ONCE(double, gamma_partial_at_zero, Partial order, double a) {
  const int in_a = order.in(0), n = order.in(1);
  if (n == 0 || !(a <= n)) return 0;
  const double sign = is_integer((n + in_a + floor(-a)) / 2) ? 1 : -1;
  if (in_a || !is_integer(a)) return sign * infinity<double>();
  Big binomial = 1;
  for (int k = 1; k < a; ++k) binomial = binomial * (n - k) / k;
  return sign * rounded(binomial);
}

// The limits where x is 0 or either argument is infinite.
template <class V>
XS_OUTLINE V partial_on_edge(Side side, Scale scale, Partial order, V a, V x) {
  const int in_a = order.in(0), in_x = order.in(1);
  const V inf = infinity<V>();
  V limit = V(0);
  patch_each(limit, x == 0, [=](double s) { return gamma_partial_at_zero(order, s); }, a);
  limit = limit * sign_of(side) + 0;
  if (scale == Scale::linear) return limit;
  V trigamma = V(0);
  if (in_a == 2) trigamma = trigamma_of_successor(select(a >= 0 && a < inf, a, V(2)));
  if (side == Side::lower) {
    const V of_log = in_a == 2   ? select(a == inf, V(0), -trigamma)
                     : in_x == 0 ? -inf
                     : in_a == 1 ? 1 / abs(x)
                     : in_x == 1 ? inf
                                 : -inf;
    return select(x == inf, limit, of_log);
  }
  if (in_x == 2) limit = select(a == 1, V(0), limit);
  const V of_log = in_a == 2   ? -trigamma - 1 / a / a
                   : in_x == 0 ? inf
                               : V(order.total() == 1 ? -1 : 0);
  return select(x == inf, of_log, limit);
}

template <class V>
XS_OUTLINE V probability_partial(Side side, Scale scale, Partial order, V a, V x) {
  const auto inside = x > 0 && is_finite(x) && is_finite(a) && a >= 0;
  // The derivatives at a = 0 are those at the least a, or else proportional to a.
  const bool of_log_q = scale == Scale::log && side == Side::upper;
  const bool settles = order.in(0) > 0 && !(of_log_q && order.in(1) == 0);
  const V shape = select(inside, max(a, V(settles ? VANISHING_SHAPE : SMALLEST)), V(2));
  // That proportion also keeps x (log P)' from being subnormal before it is divided by x.
  const bool of_log_p_in_x = scale == Scale::log && side == Side::lower && order.in(0) == 0;
  const auto raised = shape < (of_log_p_in_x ? 0x1p-1000 : 0) && x > 0x1p-100;
  const Point<V> p = point_at(shape * select(raised, V(0x1p80), V(1)), select(inside, x, V(3)));
  V result =
      interior_partial(side, scale, order, p, Wide<V>(V(0))) * select(raised, V(0x1p-80), V(1));
  if (order.in(0) == 0 && !of_log_q) result = select(a == 0, V(0), result);
  patch(result, !inside, [&] { return partial_on_edge(side, scale, order, a, x); });
  return select(is_defined(a, x), result, nan<V>());
}

template <Side S, Scale C, class V>
XS_INLINE V partial_kernel(Partial order, V a, V x) {
  return in_double([=](auto s, auto t) { return probability_partial(S, C, order, s, t); }, a, x);
}

template <class V>
XS_INLINE V gammainc_partial(Partial order, V a, V x) {
  return partial_kernel<Side::lower, Scale::linear>(order, a, x);
}
template <class V>
XS_INLINE V gammaincc_partial(Partial order, V a, V x) {
  return partial_kernel<Side::upper, Scale::linear>(order, a, x);
}
template <class V>
XS_INLINE V log_gammainc_partial(Partial order, V a, V x) {
  return partial_kernel<Side::lower, Scale::log>(order, a, x);
}
template <class V>
XS_INLINE V log_gammaincc_partial(Partial order, V a, V x) {
  return partial_kernel<Side::upper, Scale::log>(order, a, x);
}

}  // namespace XS_NAMESPACE::incomplete_gamma
