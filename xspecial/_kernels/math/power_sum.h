// A polynomial with double coefficients, in the number types that have no fused multiply-add too.
#pragma once
#include "math/taylor.h"

namespace XS_NAMESPACE {

template <class R, int N>
XS_INLINE R power_sum(const R& x, const double (&c)[N]) {
  if constexpr (same<R, Doubles<R>> || is_taylor<R>) {
    return polynomial(x, c);
  } else {
    R sum = R(Doubles<R>(c[N - 1]));
    XS_ROLLED
    for (int k = N - 2; k >= 0; --k) sum = sum * x + c[k];
    return sum;
  }
}

}  // namespace XS_NAMESPACE
