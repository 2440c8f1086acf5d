// The regularised incomplete gamma functions P and Q (DLMF 8.2), their logarithms and inverses,
// and the distributions that are made of them.
//
//   a < 1 and x <= 1                  The power series (DLMF 8.7.1; rate.h).
//   a >= 128, |x - a| < 4 sqrt(a)     Temme's uniform expansion (DLMF 8.12; rate.h).
//   Elsewhere                         A continued fraction for either tail (DLMF 8.9; rate.h).
//   Operands that are not extreme     The same, with a shorter form of the density (quick.h).
//   Inverses                          Halley's method on the logarithm of a tail (inverse.h).
//   Derivatives in a                  The same code, run on Jets (jets.h).
//   Derivatives in x                  Those of the density (gammainc_partial.h).
//   Distributions                     The same, at an unrounded shape and variate (scaled.h).
//   Inverses in the shape             The secant method on the normal deviate (shape.h).
#pragma once
#include "incomplete_gamma/distributions.h"

namespace XS_NAMESPACE::incomplete_gamma::kernel {

XS_KERNEL(gammainc, XS_EACH_REAL(XS_2))
XS_KERNEL(gammaincc, XS_EACH_REAL(XS_2))
XS_KERNEL(log_gammainc, XS_EACH_REAL(XS_2))
XS_KERNEL(log_gammaincc, XS_EACH_REAL(XS_2))
XS_KERNEL(gammaincinv, XS_EACH_REAL(XS_2))
XS_KERNEL(gammainccinv, XS_EACH_REAL(XS_2))
XS_KERNEL(pdtr, XS_EACH_REAL(XS_2))
XS_KERNEL(pdtrc, XS_EACH_REAL(XS_2))
XS_KERNEL(pdtri, XS_EACH_REAL(XS_2))
XS_KERNEL(pdtrik, XS_EACH_REAL(XS_2))
XS_KERNEL(chdtr, XS_EACH_REAL(XS_2))
XS_KERNEL(chdtrc, XS_EACH_REAL(XS_2))
XS_KERNEL(chdtri, XS_EACH_REAL(XS_2))
XS_KERNEL(chdtriv, XS_EACH_REAL(XS_2))
XS_KERNEL(gdtr, XS_EACH_REAL(XS_3))
XS_KERNEL(gdtrc, XS_EACH_REAL(XS_3))
XS_KERNEL(gdtrix, XS_EACH_REAL(XS_3))
XS_KERNEL(gdtria, XS_EACH_REAL(XS_3))
XS_KERNEL(gdtrib, XS_EACH_REAL(XS_3))

XS_PARTIAL(gammainc, order.in(0) <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gammaincc, order.in(0) <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(log_gammainc, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(log_gammaincc, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gammaincinv, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gammainccinv, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(pdtr, true, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(chdtr, order.in(0) <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gdtr, order.total() <= 2 || (order.in(1) <= 2 && !(order.in(0) && order.in(2))),
           XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(pdtri, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(chdtri, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gdtrix, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(gdtria, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(pdtrik, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(chdtriv, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(gdtrib, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(gammainc, gammaincc, log_gammainc, log_gammaincc, gammaincinv, gammainccinv,
        gammainc_partial, gammaincc_partial, log_gammainc_partial, log_gammaincc_partial,
        gammaincinv_partial, gammainccinv_partial)
XS_LONG(pdtr, pdtrc, pdtri, pdtrik, chdtr, chdtrc, chdtri, chdtriv, gdtr, gdtrc, gdtrix, gdtria,
        gdtrib, pdtr_partial, chdtr_partial, gdtr_partial, pdtri_partial, chdtri_partial,
        gdtrix_partial, gdtria_partial, pdtrik_partial, chdtriv_partial, gdtrib_partial)

}  // namespace XS_NAMESPACE::incomplete_gamma::kernel
