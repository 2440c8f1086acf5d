// Elliptic integrals (DLMF 19) and Jacobi's elliptic functions (DLMF 22).
//
//   K, E, agm              Two polynomials and a logarithm (DLMF 19.12; complete.h).
//   Their derivatives      Carlson's RD, and then a recurrence (complete_partial.h).
//   RC, RD, RF, RG, RJ     Duplication and a series (Carlson, 1995; duplication.h, symmetric.h), in
//                          Big for extreme arguments and beside zeros (carlson.h).
//   Incomplete F and E     Carlson's RF and RD (DLMF 19.25(i); legendre.h).
//   sn, cn, dn, am         Landen's transformation (DLMF 22.7(i); jacobi.h).
#pragma once
#include "elliptic/carlson.h"
#include "elliptic/complete.h"
#include "elliptic/jacobi.h"

namespace XS_NAMESPACE::elliptic::kernel {

XS_KERNEL(ellipk, XS_EACH_REAL(XS_1))
XS_KERNEL(ellipkm1, XS_EACH_REAL(XS_1))
XS_KERNEL(ellipe, XS_EACH_REAL(XS_1))
XS_KERNEL(agm, XS_EACH_REAL(XS_2))
XS_KERNEL(ellipkinc, XS_EACH_REAL(XS_2))
XS_KERNEL(ellipeinc, XS_EACH_REAL(XS_2))
XS_KERNEL(ellipj, Several<f32, 4>(f32, f32), Several<f64, 4>(f64, f64))
XS_KERNEL(elliprc, XS_EACH_FLOATING(XS_2))
XS_KERNEL(elliprd, XS_EACH_FLOATING(XS_3))
XS_KERNEL(elliprf, XS_EACH_FLOATING(XS_3))
XS_KERNEL(elliprg, XS_EACH_FLOATING(XS_3))
XS_KERNEL(elliprj, XS_EACH_FLOATING(XS_4))

XS_PARTIAL(ellipk, true, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(ellipkm1, true, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(ellipe, true, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(agm, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(ellipkinc, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(ellipeinc, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(ellipj, order.is_first_in(1), Several<f32, 4>(Partial, f32, f32),
           Several<f64, 4>(Partial, f64, f64))
XS_PARTIAL(elliprc, order.total() == 1, XS_EACH_FLOATING(XS_PARTIAL_2))
XS_PARTIAL(elliprd, order.total() == 1, XS_EACH_FLOATING(XS_PARTIAL_3))
XS_PARTIAL(elliprf, order.total() == 1, XS_EACH_FLOATING(XS_PARTIAL_3))
XS_PARTIAL(elliprg, order.total() == 1, XS_EACH_FLOATING(XS_PARTIAL_3))
XS_PARTIAL(elliprj, order.total() == 1, XS_EACH_FLOATING(XS_PARTIAL_4))

XS_LONG(ellipkinc, ellipeinc, ellipj, elliprc, elliprd, elliprf, elliprg, elliprj)
XS_LONG(ellipk_partial, ellipkm1_partial, ellipe_partial, agm_partial)
XS_LONG(ellipkinc_partial, ellipeinc_partial, ellipj_partial)
XS_LONG(elliprc_partial, elliprd_partial, elliprf_partial, elliprg_partial, elliprj_partial)

}  // namespace XS_NAMESPACE::elliptic::kernel
