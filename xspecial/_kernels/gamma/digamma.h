// digamma(x).
//
// For x > 0, with c the number nearest the positive zero and d = x - c,
//
//   digamma(x) = log(1 + d / 2) + (d / x) R(x) + digamma(c).
//
// The first two terms share their sign, so nothing cancels, and R stays within 2% of 0.69 from 0 to
// infinity: one small rational function covers the half-line, with no recurrence and no branch.
//
// For x < 0, digamma(x) = digamma(1 - x) - pi cot(pi x). These cancel around a zero in every unit
// interval, so both are taken in the working precision, and the general path gets what is left.
#pragma once
#include "gamma/general_order.h"
#include "logarithm/real_log.h"
#include "power/tabled.h"

namespace XS_NAMESPACE {

// Below this, digamma(x) rounds to -1 / x.
template <class V>
constexpr Scalar<V> DIGAMMA_TINY = Scalar<V>(0x1p-60);

// From DIGAMMA_TINY to a little over DIGAMMA_HUGE, beyond which digamma(x) rounds to log x.
template <class V>
XS_INLINE V digamma_positive(V x) {
  const V root = by_precision<V>(DIGAMMA_ROOT_F32, DIGAMMA_ROOT_F64);
  const V level = by_precision<V>(DIGAMMA_LEVEL_F32, DIGAMMA_LEVEL_F64);
  const auto& fit = by_precision<V>(DIGAMMA_F32, DIGAMMA_F64);
  // One division serves both d / x and the rational function; the residual repairs the former.
  const V d = x - root, below = polynomial(x, fit.denominator), shared = 1 / (below * x);
  const V inverse = shared * below, ratio = d * inverse;
  const V residual = fma(-ratio, x, d) + (x - (d + root));
  const V rest = fma(polynomial(x, fit.numerator) * shared, d,
                     V(by_precision<V>(DIGAMMA_AT_ROOT_F32, DIGAMMA_AT_ROOT_F64)));
  const V small = fma(residual * inverse, level, rest);
  const V u = d * Scalar<V>(0.5);
  const auto [k, factor] = log_scale(u + 1);
  return log_reduced(fma(u, factor, factor - 1), k) + fma(ratio, level, small);
}

// For double lanes outside that range.
template <class R, class V>
XS_OUTLINE V digamma_elsewhere(V x) {
  V result = nan<V>();
  patch(result, x > 1, [&] { return real_log(x); });
  patch(result, abs(x) <= DIGAMMA_TINY<V>, [&] { return -1 / x; });
  const auto negative = x < -DIGAMMA_TINY<V> && !is_integer(x);
  if (!any(negative)) return result;
  const V t = select(negative, -x, V(0.5));
  // digamma(1 + t) is log(1/2 + t) plus a gap that is small enough to need no extra precision.
  const Wide<V> binary = tabled_log2(sum_as<R>(t, V(0.5))).value;
  R logarithm;
  if constexpr (is_wide<R>) {
    logarithm = binary * constant<R>(LN2);
  } else {
    logarithm = rounded(binary) * LN2.hi;
  }
  const V gap = rational(t, DIGAMMA_MIRROR);
  const V reflected = rounded(logarithm + pi_cotpi<R>(t) + gap);
  result = select(negative, reflected, result);
  const V doubt = is_wide<R> ? fma(gap, V(5), V(0x1p-7)) : (abs(approx(logarithm)) + 1) * 0x1p-24;
  patch_general_order<R>(result, negative && abs(reflected) < doubt, 0, x, Weight::polygamma);
  return result;
}

template <class V>
XS_INLINE V digamma(V x) {
  const auto ordinary =
      x > DIGAMMA_TINY<V> && x < by_precision<V>(DIGAMMA_HUGE_F32, DIGAMMA_HUGE_F64);
  V result = x;
  if (any(ordinary)) result = digamma_positive(x);
  patch(result, !ordinary, [&] {
    return in_double([](auto t) { return digamma_elsewhere<Working<V>>(t); },
                     select(ordinary, nan<V>(), x));
  });
  return result;
}

}  // namespace XS_NAMESPACE
