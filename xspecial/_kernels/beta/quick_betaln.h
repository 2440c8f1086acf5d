// log B(a, b) for moderate 0 < a <= b. With A = 1 + a, B = 1 + b and C = 1 + a + b, Stirling's
// formula and its correction S give
//
//   log(A ((a + b) / (a b))^2) / 2 - a log(C / A) - (b + 1/2) log(C / B)
//     + S(A) + S(B) - S(C) + log(2 pi) / 2 - 1.
//
// For a double result the leading part of each term has a low word, which leaves an error near
// 2^-57 where the terms cancel.
#pragma once
#include "math/log_ratio.h"
#include "math/shifted_stirling.h"

namespace XS_NAMESPACE::beta {

template <class R, class V>
XS_INLINE Attempt<V> quick_betaln(V first, V second) {
  const V a = min(first, second), b = max(second, first);  // the two orders let either NaN through
  const R A = sum_as<R>(a, V(1)), B = sum_as<R>(b, V(1)), product = product_as<R>(a, b);
  V value;
  if constexpr (is_wide<R>) {
    const R sum = R::ordered_sum(b, a), raised = R::ordered_sum(B.hi, a);
    const R C = {raised.hi, raised.lo + B.lo}, weight = R::sum(b, V(0.5));
    const R own = log_of_ratio(A * (sum * sum), product * product);
    const R of_a = log_of_ratio(C, A) * a, ratio = log_of_ratio(C, B), of_b = ratio * weight;
    const R sa = shifted_correction(a, A), sb = shifted_correction(b, B);
    const R sc = shifted_correction(sum.hi, C), fall = R::ordered_sum(sb.hi, -sc.hi);
    const R corrections = R::ordered_sum(sa.hi, fall.hi);
    const R level = R::ordered_sum(V(STIRLING_LEVEL[0]), corrections.hi);
    const R gain = R::sum(own.hi * 0.5, level.hi), loss = R::sum(of_a.hi, of_b.hi);
    const V lows =
        (fall.lo + corrections.lo) + (level.lo + STIRLING_LEVEL[1]) + (gain.lo - loss.lo);
    const V rests = fma(own.lo, V(0.5), lows + (sa.lo + (sb.lo - sc.lo))) - (of_a.lo + of_b.lo);
    value = (gain.hi - loss.hi) + rests;
  } else {
    const V sum = a + b, C = sum + 1, harmonic = sum / product;
    const V corrections =
        shifted_correction(a, A) + shifted_correction(b, B) - shifted_correction(sum, C);
    const V gain = fma(log(A * harmonic * harmonic), V(0.5), corrections + STIRLING_LEVEL[0]);
    value = gain - fma(a, log1p(b / A), (b + 0.5) * log1p(a / B));
  }
  return {value, abs(value) > (is_wide<R> ? 0x1p-7 : 0x1p-24) && a > 0x1p-100 && b < 0x1p40};
}

}  // namespace XS_NAMESPACE::beta
