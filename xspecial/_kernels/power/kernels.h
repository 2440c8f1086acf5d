// x^y = exp(y log x), the principal value (DLMF 4.2(iv)).
//
//   Integers                        Repeated squaring, which wraps (pow.h).
//   Moderate real and complex       The logarithm and exponential from tables of 16 (Tang, 1991;
//                                   real_pow.h, quick_complex_pow.h).
//   Other real                      A double-word logarithm (real_pow.h).
//   Complex, small whole exponent   Multiplied out, which is exact where it can be (complex_pow.h).
//   Other complex                   The polar form in the working type, or in Big for a large
//                                   |y log x| (complex_pow.h).
//   powm1, boxcox, its inverse      expm1 of a double-word exponent (Box and Cox, 1964; boxcox.h,
//                                   inverse_boxcox.h).
#pragma once
#include "power/inverse_boxcox.h"
#include "power/pow_partial.h"

namespace XS_NAMESPACE::power::kernel {

XS_KERNEL(pow, XS_EACH_INTEGER(XS_2), XS_EACH_FLOATING(XS_2))
XS_KERNEL(powm1, XS_EACH_REAL(XS_2))
XS_KERNEL(boxcox, XS_EACH_REAL(XS_2))
XS_KERNEL(boxcox1p, XS_EACH_REAL(XS_2))
XS_KERNEL(inv_boxcox, XS_EACH_REAL(XS_2))
XS_KERNEL(inv_boxcox1p, XS_EACH_REAL(XS_2))

XS_PARTIAL(pow, order.in(0) <= HIGHEST_LOWER_ORDER || order.in(1) <= HIGHEST_LOWER_ORDER,
           XS_EACH_FLOATING(XS_PARTIAL_2))
XS_PARTIAL(boxcox, order.in(1) <= HIGHEST_LOWER_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(boxcox1p, order.in(1) <= HIGHEST_LOWER_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(inv_boxcox, order.in(1) <= 2, XS_EACH_REAL(XS_PARTIAL_2))

XS_LONG(pow_partial, boxcox_partial, boxcox1p_partial, inv_boxcox_partial)

}  // namespace XS_NAMESPACE::power::kernel
