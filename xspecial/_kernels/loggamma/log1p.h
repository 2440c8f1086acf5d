// log1p in the number types of this family: double lanes or a double, plain or Wide. Plain results
// are right to a few ULP, and Wide ones to about 2^-65. Arguments are finite.
#pragma once
#include "math/log.h"

namespace XS_NAMESPACE {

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

}  // namespace XS_NAMESPACE
