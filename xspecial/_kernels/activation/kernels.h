// The activation functions of neural networks, real and complex.
//
//   expit, silu                      From exp(-|x|), which cannot overflow (logistic.h).
//   softplus, log_expit, logaddexp   The larger operand plus log1p of a small term (softplus.h).
//   stanh                            tanh (DLMF 4.28) of an exact product (stanh.h).
//   tanhshrink                       Below 1, a fit in the form of tanh's continued fraction
//                                    (DLMF 4.39.1). Beside its complex zeros, Big (tanhshrink.h).
//   hardswish                        Three polynomial pieces (Howard and others, 2019).
//   huber, pseudo_huber              Losses for robust fitting (Huber, 1964), in forms that neither
//                                    cancel nor overflow early (huber.h).
#pragma once
#include "activation/hardswish.h"
#include "activation/huber.h"
#include "activation/softplus.h"
#include "activation/stanh.h"
#include "activation/tanhshrink.h"

namespace XS_NAMESPACE::activation::kernel {

XS_KERNEL(expit, XS_EACH_FLOATING(XS_1))
XS_KERNEL(log_expit, XS_EACH_FLOATING(XS_1))
XS_KERNEL(softplus, XS_EACH_FLOATING(XS_1))
XS_KERNEL(silu, XS_EACH_FLOATING(XS_1))
XS_KERNEL(tanhshrink, XS_EACH_FLOATING(XS_1))
XS_KERNEL(hardswish, XS_EACH_FLOATING(XS_1))
XS_KERNEL(logaddexp, XS_EACH_FLOATING(XS_2))
XS_KERNEL(stanh, XS_EACH_FLOATING(XS_3))
XS_KERNEL(huber, XS_EACH_REAL(XS_2))
XS_KERNEL(pseudo_huber, XS_EACH_REAL(XS_2))

XS_KERNEL(expit_slope, XS_EACH_FLOATING(XS_1))
XS_KERNEL(silu_slope, XS_EACH_FLOATING(XS_1))
XS_KERNEL(logaddexp_slope, XS_EACH_FLOATING(XS_2))
XS_KERNEL(stanh_slope, XS_EACH_FLOATING(XS_4))
XS_PARTIAL(hardswish, true, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(huber, true, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(pseudo_huber, order.in(0) == 0 || order.total() <= 3, XS_EACH_REAL(XS_PARTIAL_2))

}  // namespace XS_NAMESPACE::activation::kernel
