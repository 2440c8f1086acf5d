// The hypergeometric functions 0F1, 1F1 and 2F1, and Tricomi's U (DLMF 13, 15 and 16).
//
// Every method reports its error, and a lane keeps the first result that is accurate (regions.h).
//
//   Most arguments        One or two series, times gamma functions and powers (formulas.h,
//                         terms.h, series.h). Gauss's is summed in another variable (conformal.h).
//   Whole differences     The two series paired term by term (whole_gap.h).
//   One large parameter   Series that stop in a valley of their terms (large_parameter.h,
//   extent.h). U at moderate x       A recurrence and a Wronskian (wronskian.h). Where those cancel
//   Taylor steps along the differential equation (continuation.h). What is left          The same
//   formulas in as many bits as they need, one element at a time
//                         (slow.h, over long.h).
//   Derivatives           In z, the function of raised parameters. In a parameter, the same code on
//                         Jets, or in the slow tier a difference (hypergeometric.h).
#pragma once
#include "hypergeometric/logarithm.h"

// The parameters are real, also beside a complex argument.
#define XS_WITH_PARAMETERS(F) F(f32, f32), F(f64, f64), F(f32, c64), F(f64, c128)
#define XS_0F1(V, Z) Z(V, Z)
#define XS_1F1(V, Z) Z(V, V, Z)
#define XS_2F1(V, Z) Z(V, V, V, Z)
#define XS_PARTIAL_0F1(V, Z) Z(Partial, V, Z)
#define XS_PARTIAL_1F1(V, Z) Z(Partial, V, V, Z)
#define XS_PARTIAL_2F1(V, Z) Z(Partial, V, V, V, Z)

namespace XS_NAMESPACE::hypergeometric::kernel {

XS_KERNEL(hyp0f1, XS_WITH_PARAMETERS(XS_0F1))
XS_KERNEL(hyp1f1, XS_WITH_PARAMETERS(XS_1F1))
XS_KERNEL(hyp2f1, XS_WITH_PARAMETERS(XS_2F1))
XS_KERNEL(hyperu, XS_EACH_REAL(XS_3))
XS_KERNEL(log_hyp1f1, XS_EACH_REAL(XS_3))

XS_PARTIAL(hyp0f1, order.in(0) <= 1, XS_WITH_PARAMETERS(XS_PARTIAL_0F1))
XS_PARTIAL(hyp1f1, order.total() - order.in(2) <= 1, XS_WITH_PARAMETERS(XS_PARTIAL_1F1))
XS_PARTIAL(hyp2f1, order.total() - order.in(3) <= 1, XS_WITH_PARAMETERS(XS_PARTIAL_2F1))
XS_PARTIAL(hyperu, order.total() - order.in(2) <= 1, XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(log_hyp1f1,
           order.total() == 1 || (order.total() == order.in(2) && order.in(2) <= HIGHEST_CUMULANT),
           XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(hyp0f1, hyp1f1, hyp2f1, hyperu, log_hyp1f1, hyp0f1_partial, hyp1f1_partial, hyp2f1_partial,
        hyperu_partial, log_hyp1f1_partial)

}  // namespace XS_NAMESPACE::hypergeometric::kernel
