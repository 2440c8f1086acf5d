// The normal distribution function, erfc(-x / sqrt(2)) / 2 (DLMF 7.20(iii)), its logarithm and
// their inverses. They take the methods of error/core.h, which never rounds x / sqrt(2) where that
// matters.
//
//   log_ndtr, x < 0    -x^2 / 2 less the logarithm of erfcx's divisor.
//   log_ndtr, x >= 0   log1p of the upper tail.
//   Complex            The tail as a Gaussian times erfcx (complex_normal.h).
//   Derivatives        Mills's ratio (DLMF 7.8) and the ratios of its derivatives.
//   nrdtrimn, nrdtrisd From ndtri (parameters.h).
//   owens_t            A Gauss rule, after a reflection for a large a (owens_t.h).
#pragma once
#include "normal/normal.h"
#include "normal/owens_t.h"
#include "normal/parameters.h"
#include "normal/quantiles.h"

namespace XS_NAMESPACE::normal::kernel {

XS_KERNEL(ndtr, XS_EACH_FLOATING(XS_1))
XS_KERNEL(log_ndtr, XS_EACH_FLOATING(XS_1))
XS_KERNEL(ndtri, XS_EACH_REAL(XS_1))
XS_KERNEL(ndtri_exp, XS_EACH_REAL(XS_1))
XS_KERNEL(nrdtrimn, XS_EACH_REAL(XS_3))
XS_KERNEL(nrdtrisd, XS_EACH_REAL(XS_3))
XS_KERNEL(owens_t, XS_EACH_REAL(XS_2))

XS_PARTIAL(ndtr, order.total() <= error::HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(log_ndtr, order.total() <= error::HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(ndtri_exp, order.total() <= error::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_1))
XS_KERNEL(ndtri_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(owens_t_h_slope, XS_EACH_REAL(XS_2))
XS_KERNEL(owens_t_a_slope, XS_EACH_REAL(XS_2))
XS_PARTIAL(nrdtrimn, order.in(0) <= 3, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(nrdtrisd, order.in(1) <= 3, XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(ndtr_partial, log_ndtr_partial, ndtri_exp_partial)
XS_LONG_IF_COMPLEX(ndtr, log_ndtr)
XS_LONG(owens_t, nrdtrimn_partial, nrdtrisd_partial)

}  // namespace XS_NAMESPACE::normal::kernel
