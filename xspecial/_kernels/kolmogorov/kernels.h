// Kolmogorov's distribution, the limit of the scaled Kolmogorov-Smirnov statistic (Kolmogorov,
// 1933).
//
//   kolmogorov, y >= 0.8   Its defining series, a theta function (DLMF 20.2.4; series.h).
//   kolmogorov, y < 0.8    The series that Jacobi's transformation gives (DLMF 20.7.33).
//   Derivatives            The same series, term by term.
//   kolmogi                Newton's method on the logarithm of the smaller tail (quantile.h).
#pragma once
#include "kolmogorov/quantile.h"

namespace XS_NAMESPACE::kolmogorov::kernel {

XS_KERNEL(kolmogorov, XS_EACH_REAL(XS_1))
XS_KERNEL(kolmogi, XS_EACH_REAL(XS_1))

XS_PARTIAL(kolmogorov, order.total() <= HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_1))
XS_KERNEL(kolmogi_slope, XS_EACH_REAL(XS_1))

XS_LONG(kolmogorov_partial, kolmogi, kolmogi_slope)

}  // namespace XS_NAMESPACE::kolmogorov::kernel
