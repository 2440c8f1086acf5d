// The distributions and quantiles that are elementary functions, in double lanes. People pass their
// parameters often, and no iteration is as quick.
#pragma once
#include "math/log1p.h"
#include "math/scaled.h"
#include "normal/normal.h"
#include "normal/quantiles.h"

namespace XS_NAMESPACE::incomplete_beta {

// For df = 1, 2 or infinity, and a t whose square is in range.
template <class V>
XS_OUTLINE V closed_student_probability(V df, V t, Mask<V> lanes) {
  const V size = abs(t), square = fma(t, t, V(2));
  V tail = 1 / fma(sqrt(square), size, square);
  patch(tail, lanes && df == 1, [&] {
    const Turns<V> angle = first_quadrant_angle(V(1), size);
    return angle.whole + angle.rest;
  });
  V result = select(t < 0, tail, 1 - tail);
  patch(result, lanes && df > 2, [&] { return normal::ndtr(t); });
  return result;
}

// With u = t / sqrt(4 + t^2), the distribution function for df = 4 is 1/2 + (3 u - u^3) / 4. So
// u = 2 sin(pi / 6 - f) and 1 - u^2 = 4 sin f sin(pi / 3 - f), where cos 3 f = 1 - 2 tail.
template <class V>
XS_INLINE V quartic_student_quantile(V tail) {
  const Turns<V> angle = first_quadrant_angle(2 * sqrt(tail * (1 - tail)), 1 - 2 * tail);
  const V f = (angle.whole + angle.rest) / 3, rest = ((0.5 - angle.whole) - angle.rest) / 3;
  const SinCos<V> own = shared_sincospi(f), other = shared_sincospi(rest);
  const V third = fma(other.sin, sqrt(V(0.75)), other.cos * 0.5);
  return 2 * other.sin / sqrt(own.sin * third);
}

template <class V>
XS_INLINE Mask<V> has_closed_student_quantile(V df, V p, double normal_df) {
  return (df == 1 || df == 2 || df == 4 || df >= normal_df) && p > 0x1p-1000 && p < 1 && p != 0.5;
}

template <class V>
XS_OUTLINE V closed_student_quantile(V df, V p, Mask<V> lanes) {
  const V tail = select(lanes, min(p, 1 - p), V(0.25));
  V size = (1 - 2 * tail) / sqrt(2 * tail * (1 - tail));
  patch(size, lanes && df == 1, [&] {
    const SinCos<V> angle = shared_sincospi(tail);
    return angle.cos / angle.sin;
  });
  patch(size, lanes && df == 4, [&] { return quartic_student_quantile(tail); });
  patch(size, lanes && df > 4, [&] { return -normal::ndtri(tail); });
  return flip_sign(size, p - 0.5);
}

template <class V>
XS_INLINE Mask<V> has_closed_beta_quantile(V a, V b, V p) {
  return (a == 1 || b == 1 || (a == 0.5 && b == 0.5)) && p > 0x1p-900;
}

// I_x(a, 1) = x^a, I_x(1, b) = 1 - (1 - x)^b, and I_x(1/2, 1/2) = 2 asin(sqrt(x)) / pi.
template <class V>
XS_OUTLINE V closed_beta_quantile(V a, V b, V p, bool upper, Mask<V> lanes) {
  using W = Wide<V>;
  p = select(lanes, p, V(0.5));
  V result = upper ? 1 - p : p;
  patch(result, lanes && a == 0.5 && b == 0.5, [&] {
    const SinCos<V> angle = shared_sincospi(p * 0.5);
    return upper ? angle.cos * angle.cos : angle.sin * angle.sin;
  });
  patch(result, lanes && b == 1 && a != 1, [&] {
    const W level = upper ? log1p(W(-p)) : shared_log(W(p));
    return fast_exp(level / a);
  });
  patch(result, lanes && a == 1 && b != 1, [&] {
    const V level = upper ? log(p) : log1p(-p);
    return -fast_expm1(max(level / b, V(-700)));
  });
  return result;
}

// F = (dfd / dfn) x / (1 - x), where one shape is 1. It is not finite if a step overflows.
template <class V>
XS_OUTLINE V closed_fisher_quantile(V dfn, V dfd, V p, Mask<V> lanes) {
  using W = Wide<V>;
  const auto in_y = dfn == 2;
  const V shape = select(in_y, dfd, dfn) * 0.5;
  W level = shared_log(W(p));
  patch(level, lanes && in_y, [&] { return log1p(W(-p)); });
  const W power = level / -shape;
  const V scaled = rounded(expm1(reduce_exp(power)) * shape);
  return select(power.hi < 600, select(in_y, scaled, 1 / scaled), nan<V>());
}

}  // namespace XS_NAMESPACE::incomplete_beta
