// Probabilities in log space, and entropies. All are forms of the logarithm (DLMF 4.2) that do not
// cancel.
//
//   logit                  log1p((1 - 2 m) / m), with m the nearer of p and 1 - p to 0.
//   log1mexp, logdiffexp   The logarithm of 1 - exp x as a double-word (probability.h).
//   rel_entr, kl_div       log(x / y) with the quotient's remainder. Within a factor of 2, kl_div
//                          takes the series of atanh (DLMF 4.6; entropy.h).
#pragma once
#include "logspace/complex_xlogy.h"
#include "logspace/entropy.h"
#include "logspace/probability.h"

namespace XS_NAMESPACE::logspace::kernel {

XS_KERNEL(logit, XS_EACH_REAL(XS_1))
XS_KERNEL(log1mexp, XS_EACH_REAL(XS_1))
XS_KERNEL(entr, XS_EACH_REAL(XS_1))
XS_KERNEL(logdiffexp, XS_EACH_REAL(XS_2))
XS_KERNEL(xlogy, XS_EACH_FLOATING(XS_2))
XS_KERNEL(xlog1py, XS_EACH_FLOATING(XS_2))
XS_KERNEL(rel_entr, XS_EACH_REAL(XS_2))
XS_KERNEL(kl_div, XS_EACH_REAL(XS_2))

XS_KERNEL(logit_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(logdiffexp_slope, XS_EACH_REAL(XS_2))
XS_PARTIAL(entr, true, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(xlogy, true, XS_EACH_FLOATING(XS_PARTIAL_2))
XS_PARTIAL(xlog1py, true, XS_EACH_FLOATING(XS_PARTIAL_2))
XS_PARTIAL(rel_entr, true, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(kl_div, true, XS_EACH_REAL(XS_PARTIAL_2))

XS_LONG_IF_COMPLEX(xlogy, xlog1py, xlogy_partial, xlog1py_partial)

}  // namespace XS_NAMESPACE::logspace::kernel
