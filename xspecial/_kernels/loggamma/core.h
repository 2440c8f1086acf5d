// The pieces of log Gamma that this family is built on. R is double lanes or a double, plain or
// Wide. Plain results are right to a few ULP, and Wide ones to about 2^-65. Arguments are finite.
#pragma once
#include "loggamma/tables.h"
#include "math/log.h"

namespace XS_NAMESPACE {

// log Gamma(x) - ((x - 1/2) log x - x + log(2 pi) / 2), for x >= STIRLING_LEAST (DLMF 5.11.1).
template <class R>
XS_INLINE R stirling_correction(R x) {
  const R inverse = R(1) / x;
  if constexpr (is_wide<R>) {
    return inverse * polynomial(inverse * inverse, STIRLING_WIDE);
  } else {
    return inverse * polynomial(inverse * inverse, STIRLING_F64);
  }
}

// log(1 + u) for u > -1, to a relative error. A Wide u must be below 2^1022.
template <class R>
XS_INLINE R precise_log1p(R u) {
  if constexpr (is_wide<R>) {
    using V = Doubles<R>;
    const V k = split_binade((u.hi + 1) + u.lo, SQRT_HALF).exponent, scale = two_to(-k);
    const R f = select(k == 0, u, times_exactly(u + 1, scale) - 1);
    const R two_plus = R::ordered_sum(V(2), f.hi), s = f / R(two_plus.hi, two_plus.lo + f.lo);
    const R whole = constant<R>(LN2) * k, part = s * polynomial(s * s, LOG_WIDE);
    const R sum = R::ordered_sum(whole.hi, part.hi);
    return R::ordered_sum(sum.hi, sum.lo + (whole.lo + part.lo));
  } else {
    return log1p(u);
  }
}

// 1 / Gamma(1 + t) - 1 for |t| <= 1/2, to a relative error.
template <class R>
XS_INLINE R rgamma_excess(R t) {
  return t * polynomial(t, RGAMMA_EXCESS);
}

// log Gamma(x) for x >= STIRLING_LEAST, while that is finite.
template <class R>
XS_SHARED R log_gamma_stirling(R x) {
  return (x - 0.5) * (log(x) - 1) + ((constant<R>(LOG_TWO_PI) - 1) * 0.5 + stirling_correction(x));
}

// log Gamma(1 + a) for a >= -1/2, to a relative error, beside a = 0 and a = 1 too.
template <class R>
XS_SHARED R log_gamma_1p(R a) {
  using V = Doubles<R>;
  const auto large = approx(a) >= STIRLING_LEAST - 1;
  R result = a;
  patch(result, !large, [&] {
    // Gamma(1 + a) = (t + 1) ... (t + n) Gamma(1 + t).
    const V n = select(large, V(0), round(approx(a)));
    const R t = a - n, excess = rgamma_excess(t);
    R product = R(1);
    XS_ROLLED
    for (int k = 1; k < int(STIRLING_LEAST); ++k) {
      if (!any(n >= k)) break;
      product = select(n >= k, product * (t + k), product);
    }
    return precise_log1p((select(n == 1, t, product - 1) - excess) / (excess + 1));
  });
  patch(result, large, [&] { return log_gamma_stirling(a + 1); });
  return result;
}

}  // namespace XS_NAMESPACE
