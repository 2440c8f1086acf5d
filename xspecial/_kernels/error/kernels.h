// The error functions, Faddeeva's function, their relatives and the inverses
// (DLMF 7.2, 7.17, 7.19).
//
//   Real erf             1 - exp(-t), with a polynomial for t (core.h).
//   Real erfc, erfcx     A line plus a rational function for 1 / erfcx (core.h).
//   Complex erf, |z| < 1 Taylor's series (DLMF 7.6.1).
//   Other complex        A series on the unit disc (Weideman, 1994; faddeeva.h), and exp(z^2).
//   Inverses             A polynomial in log(1 - y^2), and in the tails Newton's method (core.h).
//   Real dawsn, erfi     Polynomials on 16 pieces (dawson.h).
//   Real fresnel         Polynomials, and further out the auxiliary functions (fresnel.h).
//   voigt_profile        A trapezoid rule with the residue of its pole (voigt.h).
//   Derivatives          Hermite polynomials (DLMF 7.10), and ratios from a continued fraction
//                        (real_derivatives.h).
#pragma once
#include "error/dawson.h"
#include "error/erf.h"
#include "error/fresnel.h"
#include "error/quantiles.h"
#include "error/voigt.h"

namespace XS_NAMESPACE::error::kernel {

#define XS_PAIR(T) Several<T, 2>(T)

XS_KERNEL(erf, XS_EACH_FLOATING(XS_1))
XS_KERNEL(erfc, XS_EACH_FLOATING(XS_1))
XS_KERNEL(erfcx, XS_EACH_FLOATING(XS_1))
XS_KERNEL(wofz, c64(f32), c128(f64), c64(c64), c128(c128))
XS_KERNEL(erfinv, XS_EACH_REAL(XS_1))
XS_KERNEL(erfcinv, XS_EACH_REAL(XS_1))
XS_KERNEL(erfi, XS_EACH_FLOATING(XS_1))
XS_KERNEL(dawsn, XS_EACH_FLOATING(XS_1))
XS_KERNEL(fresnel, XS_EACH_FLOATING(XS_PAIR))
XS_KERNEL(voigt_profile, XS_EACH_REAL(XS_3))

XS_PARTIAL(erf, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(erfcx, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(wofz, order.total() <= HIGHEST_ORDER, c64(Partial, f32), c128(Partial, f64),
           c64(Partial, c64), c128(Partial, c128))
XS_KERNEL(erfinv_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(erfcinv_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(erfi_slope, XS_EACH_FLOATING(XS_1))
XS_PARTIAL(dawsn, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_KERNEL(fresnel_slope, XS_EACH_FLOATING(XS_PAIR))
XS_PARTIAL(voigt_profile, order.total() + order.in(1) <= HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_3))

XS_LONG(wofz, voigt_profile, erf_partial, erfcx_partial, wofz_partial, erfi_slope, dawsn_partial)
XS_LONG(voigt_profile_partial)
XS_LONG_IF_COMPLEX(erf, erfc, erfcx, erfi, dawsn, fresnel, fresnel_slope)

}  // namespace XS_NAMESPACE::error::kernel
