// Stirling's correction, log Gamma(x) - ((x - 1/2) log x - x + log(2 pi) / 2) (DLMF 5.11.1).
#pragma once
#include "loggamma/tables.h"
#include "math/power_sum.h"

namespace XS_NAMESPACE {

// At x = 1 / inverse >= STIRLING_LEAST. Plain and Wide lanes take a fit. The other number types
// take the series itself, which is longer but has the right derivatives.
template <class R>
XS_INLINE R stirling_correction(const R& inverse) {
  if constexpr (same<R, Doubles<R>>) {
    return inverse * polynomial(inverse * inverse, STIRLING_F64);
  } else if constexpr (is_wide<R>) {
    // Only fit to be added, since it is not renormalised.
    const auto z = inverse.hi * inverse.hi;
    const auto rest = fma(z, polynomial<1>(z, STIRLING_WIDE.hi), Doubles<R>(STIRLING_WIDE.lo[0]));
    return inverse * R(STIRLING_WIDE.hi[0], rest);
  } else {
    return inverse * power_sum(inverse * inverse, STIRLING_SERIES);
  }
}

}  // namespace XS_NAMESPACE
