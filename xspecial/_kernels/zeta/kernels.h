// Hurwitz's zeta(s, q) and Riemann's zeta(s) (DLMF 25.11, 25.2).
//
//   zeta(s, q), whole s to 9, or q < 0   The methods of polygamma/.
//   zeta(s, q), 1 < s <= 33              A short Euler-Maclaurin sum (polygamma/quick_zeta.h).
//   zeta(s, q), larger s                 That sum (DLMF 25.11.43), to convergence.
//   zeta(s, q), s < 1                    That sum, an integral or a Fourier series (continued.h).
//   zeta(s), s > -0.01                   One rational function, and another for zeta - 1 (zetac.h).
//   zeta(s), further left                The functional equation (DLMF 25.4.2).
//   zeta(s), complex s                   The sum and the functional equation (complex_zeta.h).
//   Derivatives                          The sum and the functional equation, run on Jets.
#pragma once
#include "zeta/complex_zeta.h"
#include "zeta/continued.h"
#include "zeta/zetac.h"

namespace XS_NAMESPACE::zeta::kernel {

XS_KERNEL(zeta, XS_EACH_REAL(XS_2))
XS_KERNEL(riemann_zeta, XS_EACH_FLOATING(XS_1))
XS_KERNEL(zetac, XS_EACH_REAL(XS_1))

XS_PARTIAL(zeta, order.in(0) <= HIGHEST_ORDER_IN_S, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(riemann_zeta, order.in(0) <= HIGHEST_ORDER_IN_S, XS_EACH_FLOATING(XS_PARTIAL_1))

XS_LONG(zeta_partial, riemann_zeta_partial)
XS_LONG_IF_COMPLEX(riemann_zeta)

}  // namespace XS_NAMESPACE::zeta::kernel
