// The exponential, and the circular and hyperbolic functions (DLMF 4.2, 4.14, 4.28).
//
//   Real exp, sinh, cosh   A multiple of log 2 is taken out, then a polynomial (math/fast_exp.h).
//   Real sin, cos, tan     A multiple of pi / 2 is taken out, for huge angles by Payne and Hanek's
//                          method (1983), then a polynomial (math/sincos.h).
//   Complex arguments      The real and imaginary parts of DLMF 4.21(iv) and 4.35(iv), from
//                          exp(x + iy) as a modulus and a direction in double-words (polar.h).
//   tanh and complex tan   A quotient by a sum of positive terms (tangent.h).
//   exprel                 expm1(x) / x; its derivatives from a recurrence, or near 0 a series.
//   exp2, exp10            A table of 16 powers of two (Tang, 1991; exp2.h).
//   sinc                   A polynomial about the nearest integer; its derivatives from a
//                          recurrence (sinc.h).
//   Degrees                An exact reduction, then the sine and cosine of radians (degrees.h).
#pragma once
#include "exponential/degrees.h"
#include "exponential/exp.h"
#include "exponential/exp2.h"
#include "exponential/exprel.h"
#include "exponential/sin.h"
#include "exponential/sinc.h"
#include "exponential/tan.h"

namespace XS_NAMESPACE::exponential::kernel {

XS_KERNEL(exp, XS_EACH_FLOATING(XS_1))
XS_KERNEL(expm1, XS_EACH_FLOATING(XS_1))
XS_KERNEL(sin, XS_EACH_FLOATING(XS_1))
XS_KERNEL(cos, XS_EACH_FLOATING(XS_1))
XS_KERNEL(tan, XS_EACH_FLOATING(XS_1))
XS_KERNEL(sinh, XS_EACH_FLOATING(XS_1))
XS_KERNEL(cosh, XS_EACH_FLOATING(XS_1))
XS_KERNEL(tanh, XS_EACH_FLOATING(XS_1))
XS_KERNEL(exprel, XS_EACH_REAL(XS_1))
XS_KERNEL(exp2, XS_EACH_REAL(XS_1))
XS_KERNEL(exp10, XS_EACH_REAL(XS_1))
XS_KERNEL(cosm1, XS_EACH_REAL(XS_1))
XS_KERNEL(sindg, XS_EACH_REAL(XS_1))
XS_KERNEL(cosdg, XS_EACH_REAL(XS_1))
XS_KERNEL(tandg, XS_EACH_REAL(XS_1))
XS_KERNEL(cotdg, XS_EACH_REAL(XS_1))
XS_KERNEL(radian, XS_EACH_REAL(XS_3))
XS_KERNEL(sinc, XS_EACH_FLOATING(XS_1))

XS_KERNEL(tan_slope, XS_EACH_FLOATING(XS_1))
XS_KERNEL(tanh_slope, XS_EACH_FLOATING(XS_1))
XS_PARTIAL(exprel, order.total() <= 4, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(sinc, order.total() <= HIGHEST_SINC_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))

XS_LONG(sinc_partial)

}  // namespace XS_NAMESPACE::exponential::kernel
