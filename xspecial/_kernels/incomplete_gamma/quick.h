// P and Q for operands that are not extreme, with one logarithm and one exponential. By
// math/shifted_stirling.h,
//
//   rho = a exp(E) / sqrt(1 + a),   E = a log(x / (1 + a)) + a - x - STIRLING_LEVEL - S(1 + a).
#pragma once
#include "incomplete_gamma/rate.h"
#include "math/log_ratio.h"
#include "math/shifted_stirling.h"

namespace XS_NAMESPACE::incomplete_gamma {

enum class Side { lower, upper };

XS_INLINE int sign_of(Side side) { return side == Side::lower ? 1 : -1; }

// a log(x / y), with a low word unless the effort is that of single precision.
template <class V>
XS_INLINE Wide<V> times_log_of_ratio(double effort, V a, Wide<V> x, Wide<V> y) {
  return effort < 1 ? Wide<V>(a * log(x.hi / y.hi)) : log_of_ratio(x, y) * a;
}

template <class V>
XS_INLINE V probability_by_series(Side side, double effort, V a, Wide<V> x) {
  const Wide<V> t = settled(times_log_of_ratio(effort, a, x, Wide<V>(V(1))));
  const SplitExp<V> e = split_exp(t.hi, t.lo);
  const V scale = times_two_to_shifted(V(1), e.shifted), power = scale * e.fraction();
  const V rest = power * a * power_series(a, x.hi, effort).rest;
  const V upper = -(fma(scale, e.tail, fma(scale, e.head, scale - 1)) + rest);
  return side == Side::upper ? upper : select(upper < 0.5, 1 - upper, power + rest);
}

template <class V>
XS_INLINE Attempt<V> probability_by_rate(Side side, double effort, V a, Wide<V> x) {
  using W = Wide<V>;
  // a! without its powers of 1 + a and of e.
  const Scaled<V> scale = remembered(
      [](V s) { return Scaled{sqrt(s + 1), shifted_correction(s, s + 1) + STIRLING_LEVEL[0]}; }, a);
  const Point<V> p = {a, W(V(0)), x, W(V(0))};
  const W power = times_log_of_ratio(effort, a, x, W::sum(a, V(1)));
  const W exponent = settled(loose_sum(loose_sum(power, -p.offset()), W(-scale.exponent)));
  const Rate<V> rate = rate_at(p, effort, SeriesTail::none);
  const V tail = fast_exp(exponent) * (a / (rate.reduced * scale.factor));
  const auto is_tail = rate.sign() * sign_of(side) > 0;
  // The logarithm's error grows with a and with the depth of the tail.
  const auto is_shallow = effort < 1 ? a < 0x1p20 : a < 256 || !is_tail || exponent.hi > -24;
  return {select(is_tail, tail, 1 - tail), is_shallow || exponent.hi < -800};
}

template <class V>
XS_SHARED Attempt<V> quick_probability(Side side, double effort, V a, Wide<V> x) {
  const auto ordinary =
      a > 0x1p-500 && a < SHIFTED_STIRLING_MOST && x.hi > 0x1p-500 && x.hi < 0x1p500;
  const auto series = ordinary && a < 1 && x.hi <= 1;
  Attempt<V> found = {a, series};
  if (any(ordinary && !series)) {
    found = probability_by_rate(side, effort, select(ordinary, a, V(0.5)),
                                select(ordinary, x, Wide<V>(V(1))));
  }
  patch(found.value, series, [&] {
    return probability_by_series(side, effort, select(series, a, V(0.5)),
                                 select(series, x, Wide<V>(V(1))));
  });
  return {found.value, series || (ordinary && found.reliable)};
}

}  // namespace XS_NAMESPACE::incomplete_gamma
