// Wright's generalised Bessel function and its logarithm (DLMF 10.46).
//
//   a, b, x >= 0     The terms of the series form a bell (bell.h), which is summed from its peak:
//                    every term, every h-th, or by Laplace's method as it widens (plan.h).
//   A negative one   The series from its first term (sum.h).
//   Derivatives      The same sums, of the derivatives of their terms (results.h).
//
// Each sum estimates its error, and a lane that fails runs again in Big (wright.h).
#pragma once
#include "wright/wright.h"

namespace XS_NAMESPACE::wright::kernel {

XS_KERNEL(wright_bessel, XS_EACH_REAL(XS_3))
XS_KERNEL(log_wright_bessel, XS_EACH_REAL(XS_3))

XS_PARTIAL(wright_bessel, order.in(0) + order.in(1) <= 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(log_wright_bessel,
           order.total() == 1 || (order.total() == order.in(2) && order.in(2) <= HIGHEST_LOG_ORDER),
           XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(wright_bessel, log_wright_bessel, wright_bessel_partial, log_wright_bessel_partial)

}  // namespace XS_NAMESPACE::wright::kernel
