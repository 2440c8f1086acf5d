// The regularised incomplete beta function (DLMF 8.17), the distributions that are made of it,
// and their inverses. tail.h picks the tail to compute, and one of the first three methods.
//
//   The tail's own parameter below 1   The binomial series of the integrand (series.h).
//   Large a and b, near the mean       The uniform expansion (DLMF 8.18(ii); uniform.h).
//   Elsewhere                          A continued fraction (DLMF 8.17.22; fraction.h).
//   Elementary cases                   Closed forms (closed_forms.h).
//   Inverses                           Newton's method, of third order, in log odds (quantile.h).
//   Inverses in a shape                The secant method on the normal deviate (shape.h).
//   Derivatives                        The same code, run on Jets (partial.h).
#pragma once
#include "incomplete_beta/binomial.h"
#include "incomplete_beta/fdtr.h"
#include "incomplete_beta/shape.h"

namespace XS_NAMESPACE::incomplete_beta::kernel {

XS_KERNEL(betainc, XS_EACH_REAL(XS_3))
XS_KERNEL(betaincc, XS_EACH_REAL(XS_3))
XS_KERNEL(betaincinv, XS_EACH_REAL(XS_3))
XS_KERNEL(stdtr, XS_EACH_REAL(XS_2))
XS_KERNEL(stdtrit, XS_EACH_REAL(XS_2))
XS_KERNEL(betainccinv, XS_EACH_REAL(XS_3))
XS_KERNEL(log_betainc, XS_EACH_REAL(XS_3))
XS_KERNEL(log_betaincc, XS_EACH_REAL(XS_3))
XS_KERNEL(log_stdtr, XS_EACH_REAL(XS_2))
XS_KERNEL(fdtr, XS_EACH_REAL(XS_3))
XS_KERNEL(fdtrc, XS_EACH_REAL(XS_3))
XS_KERNEL(fdtri, XS_EACH_REAL(XS_3))
XS_KERNEL(bdtr, XS_EACH_REAL(XS_3))
XS_KERNEL(bdtrc, XS_EACH_REAL(XS_3))
XS_KERNEL(bdtri, XS_EACH_REAL(XS_3))
XS_KERNEL(nbdtr, XS_EACH_REAL(XS_3))
XS_KERNEL(nbdtrc, XS_EACH_REAL(XS_3))
XS_KERNEL(nbdtri, XS_EACH_REAL(XS_3))
XS_KERNEL(btdtria, XS_EACH_REAL(XS_3))
XS_KERNEL(btdtrib, XS_EACH_REAL(XS_3))
XS_KERNEL(bdtrik, XS_EACH_REAL(XS_3))
XS_KERNEL(bdtrin, XS_EACH_REAL(XS_3))
XS_KERNEL(nbdtrik, XS_EACH_REAL(XS_3))
XS_KERNEL(nbdtrin, XS_EACH_REAL(XS_3))

XS_PARTIAL(betainc, order.total() <= 2 || order.total() == order.in(2), XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(stdtr, order.total() <= 2 || order.in(0) == 0, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(betaincinv, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(stdtrit, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(betainccinv, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(log_betainc, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(log_betaincc, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(log_stdtr, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(fdtr, order.total() <= 2 || order.total() == order.in(2), XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(fdtri, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(bdtr, true, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(nbdtr, true, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(bdtri, order.in(2) <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(nbdtri, order.in(2) <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(btdtria, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(btdtrib, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(bdtrik, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(bdtrin, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(nbdtrik, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(nbdtrin, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(betainc, betaincc, betaincinv, stdtr, stdtrit, betainc_partial, stdtr_partial,
        betaincinv_partial, stdtrit_partial)
XS_LONG(betainccinv, log_betainc, log_betaincc, log_stdtr, fdtr, fdtrc, fdtri, bdtr, bdtrc, bdtri,
        nbdtr, nbdtrc, nbdtri, btdtria, btdtrib, bdtrik, bdtrin, nbdtrik, nbdtrin,
        betainccinv_partial, log_betainc_partial, log_betaincc_partial, log_stdtr_partial,
        fdtr_partial, fdtri_partial, bdtr_partial, nbdtr_partial, bdtri_partial, nbdtri_partial,
        btdtria_partial, btdtrib_partial, bdtrik_partial, bdtrin_partial, nbdtrik_partial,
        nbdtrin_partial)

}  // namespace XS_NAMESPACE::incomplete_beta::kernel
