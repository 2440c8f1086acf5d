// The noncentral chi-squared, F and t distributions and their quantiles.
//
//   Chi-squared, F      Poisson mixtures of incomplete gamma or beta functions (mixture.h), summed
//                       by a recurrence or, if they are long, the trapezoid rule (mixture_sums.h).
//   t                   The trapezoid rule over the logarithm of the denominator (student.h).
//   Quantiles           The secant method on the normal deviate (quantile.h), and with a small df
//                       again in Big (plateau.h).
//   Derivatives         The same sums and integrals, of the derivatives of their terms.
#pragma once
#include "noncentral/distributions.h"

namespace XS_NAMESPACE::noncentral::kernel {

XS_KERNEL(chndtr, XS_EACH_REAL(XS_3))
XS_KERNEL(chndtrix, XS_EACH_REAL(XS_3))
XS_KERNEL(ncfdtr, XS_EACH_REAL(XS_4))
XS_KERNEL(ncfdtri, XS_EACH_REAL(XS_4))
XS_KERNEL(nctdtr, XS_EACH_REAL(XS_3))
XS_KERNEL(nctdtrit, XS_EACH_REAL(XS_3))

XS_PARTIAL(chndtr, order.total() == 1 || order.total() == order.in(0), XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(ncfdtr, order.total() == 1 || order.total() == order.in(3), XS_EACH_REAL(XS_PARTIAL_4))
XS_PARTIAL(nctdtr,
           order.total() == 1 || (order.total() == order.in(2) && order.in(2) <= HIGHEST_ORDER),
           XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(chndtrix, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(ncfdtri, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_4))
XS_PARTIAL(nctdtrit, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(chndtr, chndtrix, ncfdtr, ncfdtri, nctdtr, nctdtrit, chndtr_partial, chndtrix_partial,
        ncfdtr_partial, ncfdtri_partial, nctdtr_partial, nctdtrit_partial)

}  // namespace XS_NAMESPACE::noncentral::kernel
