// The x > 0 with digamma(x) = y, by Newton's method from the asymptotes at either end. Its
// derivatives are written in T(n) = n x^(n+1) zeta(n + 1, x), which neither overflows nor vanishes.
#pragma once
#include "gamma/digamma.h"
#include "gamma/low_order.h"
#include "loggamma/polygamma_gap.h"
#include "math/fast_exp.h"

namespace XS_NAMESPACE {

template <class V>
XS_INLINE V scaled_zeta(Order n, V x) {
  return x + (low_order_rest(n, x) + double(n) / 2);
}

template <class R, class V>
XS_OUTLINE V digammainv_in(V y) {
  // Outside these, the asymptotes are exact to the last bit. They cross near the middle one.
  constexpr double LOW = -0x1p30, MIDDLE = -2.22, HIGH = 40;
  constexpr int STEPS = 5;
  const V guess = select(y < MIDDLE, -1 / (y - LOGGAMMA_AT_ONE[0]), fast_exp(y) + 0.5);
  const auto inside = y > LOW && y < HIGH;
  V x = select(inside, guess, V(1));
  const V goal = select(inside, y, V(0));
  const auto improve = [&](V excess) { x = fma(-excess, x * x / scaled_zeta(1, x), x); };
  XS_ROLLED
  for (int step = 0; step < STEPS; ++step) improve(digamma_positive(x) - goal);
  if constexpr (is_wide<R>) improve(-rounded(polygamma_gap(0, R(x), R(x), true).value + goal));
  return select(inside, x, guess);
}

template <class V>
XS_INLINE V digammainv(V y) {
  return in_double([](auto t) { return digammainv_in<Working<V>>(t); }, y);
}

template <class V>
XS_OUTLINE V digammainv_derivative(Order order, V x) {
  const V first = scaled_zeta(1, x), ratio = x / first, cube = ratio * ratio * ratio;
  V result = x * ratio;
  if (order == 2) result = scaled_zeta(2, x) * cube;
  if (order == 3) {
    // The two terms cancel, and would magnify a rounding at each step.
    using W = Wide<V>;
    const auto wide = [&](Order n) { return W::sum(low_order_rest(n, x), V(double(n) / 2)) + x; };
    const W size = wide(1), second = wide(2) / size, third = wide(3) / size, near = W(x) / size;
    const V factor = rounded(near * (second * second * V(3) - third * V(2)) * near * near);
    result = select(x < 0x1p60, x * factor, x);
  }
  return select(is_finite(x), result, x);
}

template <class V>
XS_INLINE V digammainv_partial(Order order, V y) {
  if (order < 1 || order > 3) return nan<V>();
  return in_double(
      [=](auto t) { return digammainv_derivative(order, digammainv_in<Working<V>>(t)); }, y);
}

XS_KERNEL(digammainv, f32(f32), f64(f64))
XS_KERNEL(digammainv_partial, f32(Order, f32), f64(Order, f64))

}  // namespace XS_NAMESPACE
