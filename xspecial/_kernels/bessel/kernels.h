// Bessel functions (DLMF 10) and Airy functions (DLMF 9).
//
// Orders 0 and 1, and real Airy functions, are piecewise polynomials (modified.h, low_orders.h,
// airy.h). Spherical functions mostly recur from sines and exponentials (spherical.h), and so do
// Y and K of low whole orders from those of 0 and 1 (ascent.h). All else is a sum of two solutions
// (basis.h), which regions.h takes from:
//
//   Large order or argument   Debye's expansions (debye.h).
//   Neither                   The same at a higher order, and a recurrence down (descent.h). The
//                             singular solution is Temme's series for |z| < 1.5 (small_argument.h).
//   z near v >= 512           Olver's expansions in Airy functions (turning_point.h).
//
// Derivatives in the order come from the same code on Jets, and those in the argument from the
// differential equation (request.h, riccati.h).
#pragma once
#include "bessel/airy.h"
#include "bessel/bessel.h"
#include "bessel/logarithms.h"
#include "bessel/low_orders.h"
#include "bessel/spherical.h"

// The order is real, also beside a complex argument.
#define XS_OF_REAL_ORDER(F) F(f32, f32, f32), F(f64, f64, f64), F(c64, f32, c64), F(c128, f64, c128)
#define XS_HANKEL(F) F(c64, f32, f32), F(c128, f64, f64), F(c64, f32, c64), F(c128, f64, c128)
#define XS_VALUE(Y, V, Z) Y(V, Z)
#define XS_IN_ARGUMENT(Y, V, Z) Y(V, Z, Order)
#define XS_IN_EITHER(Y, V, Z) Y(Partial, V, Z)
#define XS_OF_INTEGER(T) T(Integer, T)
#define XS_PARTIAL_OF_INTEGER(T) T(Partial, Integer, T)
#define XS_AIRY(T) Several<T, 4>(T)
#define XS_PARTIAL_AIRY(T) Several<T, 4>(Partial, T)

namespace XS_NAMESPACE::bessel::kernel {

XS_INLINE bool has_plain_derivative(Partial order) {
  return order.in(0) <= 2 && order.in(1) <= HIGHEST_ORDER;
}

// Of those that would cancel as sums, only the first in z has derivatives in the order too.
XS_INLINE bool has_scaled_derivative(Partial order, int highest = HIGHEST_SCALED_ORDER) {
  return order.in(0) <= 2 && order.in(1) <= (order.in(0) ? 1 : highest);
}

XS_KERNEL(i0, XS_EACH_REAL(XS_1))
XS_KERNEL(i1, XS_EACH_REAL(XS_1))
XS_KERNEL(i0e, XS_EACH_REAL(XS_1))
XS_KERNEL(i1e, XS_EACH_REAL(XS_1))
XS_KERNEL(j0, XS_EACH_REAL(XS_1))
XS_KERNEL(j1, XS_EACH_REAL(XS_1))
XS_KERNEL(y0, XS_EACH_REAL(XS_1))
XS_KERNEL(y1, XS_EACH_REAL(XS_1))
XS_KERNEL(k0, XS_EACH_REAL(XS_1))
XS_KERNEL(k1, XS_EACH_REAL(XS_1))
XS_KERNEL(k0e, XS_EACH_REAL(XS_1))
XS_KERNEL(k1e, XS_EACH_REAL(XS_1))

XS_KERNEL(jv, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(yv, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(iv, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(kv, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(jve, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(yve, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(ive, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(kve, XS_OF_REAL_ORDER(XS_VALUE))
XS_KERNEL(hankel1, XS_HANKEL(XS_VALUE))
XS_KERNEL(hankel2, XS_HANKEL(XS_VALUE))
XS_KERNEL(hankel1e, XS_HANKEL(XS_VALUE))
XS_KERNEL(hankel2e, XS_HANKEL(XS_VALUE))
XS_KERNEL(jvp, XS_OF_REAL_ORDER(XS_IN_ARGUMENT))
XS_KERNEL(yvp, XS_OF_REAL_ORDER(XS_IN_ARGUMENT))
XS_KERNEL(ivp, XS_OF_REAL_ORDER(XS_IN_ARGUMENT))
XS_KERNEL(kvp, XS_OF_REAL_ORDER(XS_IN_ARGUMENT))
XS_KERNEL(h1vp, XS_HANKEL(XS_IN_ARGUMENT))
XS_KERNEL(h2vp, XS_HANKEL(XS_IN_ARGUMENT))
XS_KERNEL(log_iv, XS_EACH_REAL(XS_2))
XS_KERNEL(log_kv, XS_EACH_REAL(XS_2))
XS_KERNEL(iv_ratio, XS_EACH_REAL(XS_2))
XS_KERNEL(spherical_jn, XS_EACH_FLOATING(XS_OF_INTEGER))
XS_KERNEL(spherical_yn, XS_EACH_FLOATING(XS_OF_INTEGER))
XS_KERNEL(spherical_in, XS_EACH_FLOATING(XS_OF_INTEGER))
XS_KERNEL(spherical_kn, XS_EACH_FLOATING(XS_OF_INTEGER))
XS_KERNEL(airy, XS_EACH_FLOATING(XS_AIRY))
XS_KERNEL(airye, XS_EACH_FLOATING(XS_AIRY))

XS_PARTIAL(i1, order.total() <= 4, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(i0e, order.total() <= 4, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(i1e, order.total() <= 4, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(jv, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(yv, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(iv, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(kv, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(jve, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(yve, has_plain_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(ive, has_scaled_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(kve, has_scaled_derivative(order), XS_OF_REAL_ORDER(XS_IN_EITHER))
XS_PARTIAL(hankel1, has_plain_derivative(order), XS_HANKEL(XS_IN_EITHER))
XS_PARTIAL(hankel2, has_plain_derivative(order), XS_HANKEL(XS_IN_EITHER))
XS_PARTIAL(hankel1e, has_scaled_derivative(order), XS_HANKEL(XS_IN_EITHER))
XS_PARTIAL(hankel2e, has_scaled_derivative(order), XS_HANKEL(XS_IN_EITHER))
XS_PARTIAL(log_iv, has_scaled_derivative(order, HIGHEST_LOG_ORDER), XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(log_kv, has_scaled_derivative(order, HIGHEST_LOG_ORDER), XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(iv_ratio, has_scaled_derivative(order, HIGHEST_LOG_ORDER), XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(spherical_jn, !order.in(0) && order.in(1) <= HIGHEST_SAFE_ORDER,
           XS_EACH_FLOATING(XS_PARTIAL_OF_INTEGER))
XS_PARTIAL(spherical_yn, !order.in(0) && order.in(1) <= HIGHEST_SAFE_ORDER,
           XS_EACH_FLOATING(XS_PARTIAL_OF_INTEGER))
XS_PARTIAL(spherical_in, !order.in(0) && order.in(1) <= HIGHEST_SAFE_ORDER,
           XS_EACH_FLOATING(XS_PARTIAL_OF_INTEGER))
XS_PARTIAL(spherical_kn, !order.in(0) && order.in(1) <= HIGHEST_SAFE_ORDER,
           XS_EACH_FLOATING(XS_PARTIAL_OF_INTEGER))
XS_PARTIAL(airye, order.total() <= 2, XS_EACH_REAL(XS_PARTIAL_AIRY))
XS_KERNEL(airy_slope, XS_EACH_FLOATING(XS_AIRY))
XS_KERNEL(j1_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(y1_slope, XS_EACH_REAL(XS_1))
XS_KERNEL(k1_slope, XS_EACH_REAL(XS_1))

XS_LONG(i1_partial, airye_partial, jvp, yvp, ivp, kvp, h1vp, h2vp, jv, jv_partial, yv, yv_partial,
        iv, iv_partial, kv, kv_partial, jve, jve_partial, yve, yve_partial, ive, ive_partial, kve,
        kve_partial, hankel1, hankel1_partial, hankel2, hankel2_partial, hankel1e, hankel1e_partial,
        hankel2e, hankel2e_partial, log_iv, log_iv_partial, log_kv, log_kv_partial, iv_ratio,
        iv_ratio_partial, spherical_jn, spherical_jn_partial, spherical_yn, spherical_yn_partial,
        spherical_in, spherical_in_partial, spherical_kn, spherical_kn_partial)
XS_LONG_IF_COMPLEX(airy, airye, airy_slope)

}  // namespace XS_NAMESPACE::bessel::kernel
