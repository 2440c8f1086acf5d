// The Struve functions H and L (DLMF 11).
//
//   x >= 35, x^2 >= 64 |v|   H is Y (bessel_part.h) plus falling powers of x (expansion.h).
//   x >= 35, 8 x >= v^2      L is I plus the same.
//   Elsewhere                The power series (series.h), also if the expansion was inaccurate.
//   Derivatives              The same sums: term by term in x, and on Jets in the order.
//
// Each method estimates its error (estimate.h), and a lane that fails runs again in Big (struve.h).
#pragma once
#include "struve/struve.h"

namespace XS_NAMESPACE::struve::kernel {

XS_INLINE bool has_derivative(Partial order) {
  return order.in(0) ? order.total() == 1 : order.in(1) <= HIGHEST_ORDER;
}

XS_KERNEL(struve, XS_EACH_REAL(XS_2))
XS_KERNEL(modstruve, XS_EACH_REAL(XS_2))

XS_PARTIAL(struve, has_derivative(order), XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(modstruve, has_derivative(order), XS_EACH_REAL(XS_PARTIAL_2))

XS_LONG(struve, modstruve, struve_partial, modstruve_partial)

}  // namespace XS_NAMESPACE::struve::kernel
