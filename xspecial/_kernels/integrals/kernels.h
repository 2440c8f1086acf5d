// The exponential, hyperbolic and circular integrals (DLMF 6.2, 8.19), and Spence's (DLMF 25.12).
//
//   Real Si and Ci          To |x| = 2, fits to the power series (DLMF 6.6). Beyond, the auxiliary
//                           functions (DLMF 6.2(iii)), as rational functions of 1 / x^2 (sici.h).
//   Real E1, Ei, Shi, Chi   A logarithm and a polynomial, and further out an exponential and a
//                           fit (expi.h).
//   Complex                 The power series, and further out a trapezoid rule (complex_expi.h).
//   Their derivatives       A recurrence, or below its order a series (sici_partial.h,
//                           expi_partial.h).
//   E_n                     A continued fraction, or a series and a recurrence (expn.h).
//   Spence's                A series in log z, after a reflection or an inversion (spence.h).
#pragma once
#include "integrals/expi.h"
#include "integrals/expn.h"
#include "integrals/sici_partial.h"
#include "integrals/spence.h"

namespace XS_NAMESPACE::integrals::kernel {

// A function of real lanes, or of complex ones in double precision.
#define XS_REAL_OR_COMPLEX(name, of_complex)                  \
  template <class X>                                          \
  XS_INLINE auto name(X x) {                                  \
    if constexpr (is_complex<X>) {                            \
      return in_double([](auto z) { return of_complex; }, x); \
    } else {                                                  \
      return real_##name(x);                                  \
    }                                                         \
  }
XS_REAL_OR_COMPLEX(exp1, complex_exp1(z, is_single<X>))
XS_REAL_OR_COMPLEX(expi, complex_expi(z, is_single<X>))
XS_REAL_OR_COMPLEX(shichi, complex_pair(z, false, is_single<X>))
XS_REAL_OR_COMPLEX(sici, complex_pair(z, true, is_single<X>))
XS_REAL_OR_COMPLEX(spence, complex_spence(z, is_single<X>))
#undef XS_REAL_OR_COMPLEX

template <class X>
XS_INLINE Several<X, 2> sici_partial(Partial order, X x) {
  if constexpr (is_complex<X>) {
    return in_double([=](auto z) { return circular_derivatives(order.total(), z); }, x);
  } else {
    return real_sici_partial(order, x);
  }
}

#define XS_PAIR(T) Several<T, 2>(T)
#define XS_PARTIAL_PAIR(T) Several<T, 2>(Partial, T)

XS_KERNEL(exp1, XS_EACH_FLOATING(XS_1))
XS_KERNEL(expi, XS_EACH_FLOATING(XS_1))
XS_KERNEL(expn, XS_EACH_REAL(XS_2))
XS_KERNEL(shichi, XS_EACH_FLOATING(XS_PAIR))
XS_KERNEL(sici, XS_EACH_FLOATING(XS_PAIR))
XS_KERNEL(spence, XS_EACH_FLOATING(XS_1))

XS_PARTIAL(exp1, true, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(expi, true, XS_EACH_FLOATING(XS_PARTIAL_1))
XS_PARTIAL(expn, order.in(0) <= 1, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(shichi, true, XS_EACH_FLOATING(XS_PARTIAL_PAIR))
XS_PARTIAL(sici, true, XS_EACH_FLOATING(XS_PARTIAL_PAIR))
XS_PARTIAL(spence, true, XS_EACH_FLOATING(XS_PARTIAL_1))

XS_LONG(expn, exp1_partial, expi_partial, expn_partial, shichi_partial, sici_partial)
XS_LONG(spence_partial)
XS_LONG_IF_COMPLEX(exp1, expi, shichi, sici, spence)

}  // namespace XS_NAMESPACE::integrals::kernel
