// The gamma function, its logarithms and reciprocal, and the inverse of digamma (DLMF 5.2).
//
//   gammaln, x > 0        Stirling's formula (DLMF 5.11.1) with a rational remainder (gammaln.h).
//   gamma, x > -1         The same, as a power of two (quick_gamma.h).
//   Complex, Re z >= 0    The recurrence (DLMF 5.5.1) up to Stirling's series (complex_gamma.h).
//   The left half-plane   Reflection (DLMF 5.5.3).
//   Derivatives           Polygammas, as derivatives of the logarithm (quotient_partial.h).
//   multigammaln          A direct sum, or for long ones Barnes's G (DLMF 5.17; multigammaln.h).
//   digammainv            Newton's method from the asymptotes (digammainv.h).
//   The factorials        Tables for whole numbers, and otherwise as gamma (factorials.h).
#pragma once
#include "gamma/digammainv.h"
#include "gamma/factorials.h"
#include "gamma/gamma.h"
#include "gamma/multigammaln.h"

namespace XS_NAMESPACE::gamma::kernel {

XS_KERNEL(gamma, XS_EACH_FLOATING(XS_1))
XS_KERNEL(rgamma, XS_EACH_FLOATING(XS_1))
XS_KERNEL(loggamma, XS_EACH_FLOATING(XS_1))
XS_KERNEL(gammaln, XS_EACH_REAL(XS_1))
XS_KERNEL(gammasgn, XS_EACH_REAL(XS_1))
XS_KERNEL(digammainv, XS_EACH_REAL(XS_1))
XS_KERNEL(multigammaln, f32(f32, Order), f64(f64, Order))
XS_KERNEL(factorial, XS_EACH_REAL(XS_1))
XS_KERNEL(factorial2, XS_EACH_REAL(XS_1))

XS_KERNEL(loggamma_domain_step, XS_EACH_REAL(XS_1))
XS_KERNEL(factorial_step, XS_EACH_FLOATING(XS_1))
XS_PARTIAL(factorial, order.total() <= HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(factorial_step, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(gamma, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(rgamma, order.total() <= HIGHEST_ORDER, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(digammainv, order.total() <= 3, XS_EACH_REAL(XS_PARTIAL_1))
XS_PARTIAL(multigammaln, order.in(1) == 0 && order.in(0) <= 3, f32(Partial, f32, Order),
           f64(Partial, f64, Order))

XS_LONG(digammainv, gamma_partial, rgamma_partial, digammainv_partial, multigammaln_partial)
XS_LONG(factorial_step, factorial_partial, factorial_step_partial)
XS_LONG_IF_COMPLEX(gamma, rgamma, loggamma)

}  // namespace XS_NAMESPACE::gamma::kernel
