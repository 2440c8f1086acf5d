// The classical orthogonal polynomials (DLMF 18), and their continuation to any real degree.
//
//   A whole degree         A three-term recurrence in double-words (recurrence.h). whole.h has
//   those
//                          without parameters, and general.h the others and every derivative.
//   Parameters below -1    The same, run twice to measure its loss. Then Big, and then the finite
//                          series in Big (whole.h).
//   A huge or tiny operand The recurrence in Big.
//   A fractional degree    The hypergeometric function (fractional.h).
#pragma once
#include "polynomials/named.h"

// The degree and the parameters are real, also beside a complex argument.
#define XS_EACH_ARGUMENT(F) F(f32, f32), F(f64, f64), F(f32, c64), F(f64, c128)
#define XS_NO_PARAMETER(V, X) X(V, X)
#define XS_ONE_PARAMETER(V, X) X(V, V, X)
#define XS_TWO_PARAMETERS(V, X) X(V, V, V, X)
#define XS_WHOLE_DEGREE(T) T(Integer, T)
#define XS_OF_KIND(V, X) X(Order, Integer, V, V, X)
#define XS_PARTIAL_OF_KIND(V, X) X(Partial, Order, Integer, V, V, X)
#define XS_PARTIAL_OF_ANY_DEGREE(V, X) X(Partial, Order, V, V, V, X)

namespace XS_NAMESPACE::polynomials::kernel {

// Any order in x, beside at most the first in one other operand.
XS_INLINE bool has_derivative(Partial order) {
  return !order.in(0) && order.total() - order.in(4) <= 1;
}

XS_KERNEL(eval_legendre, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_sh_legendre, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebyc, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebys, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_laguerre, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebyt, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_sh_chebyt, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebyu, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_sh_chebyu, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebyv, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_sh_chebyv, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_chebyw, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_sh_chebyw, XS_EACH_ARGUMENT(XS_NO_PARAMETER))
XS_KERNEL(eval_genlaguerre, XS_EACH_ARGUMENT(XS_ONE_PARAMETER))
XS_KERNEL(eval_gegenbauer, XS_EACH_ARGUMENT(XS_ONE_PARAMETER))
XS_KERNEL(eval_jacobi, XS_EACH_ARGUMENT(XS_TWO_PARAMETERS))
XS_KERNEL(eval_sh_jacobi, XS_EACH_ARGUMENT(XS_TWO_PARAMETERS))
XS_KERNEL(eval_hermite, XS_EACH_REAL(XS_WHOLE_DEGREE))
XS_KERNEL(eval_hermitenorm, XS_EACH_REAL(XS_WHOLE_DEGREE))

XS_KERNEL(polynomial_step, XS_EACH_ARGUMENT(XS_OF_KIND))
XS_PARTIAL(polynomial_step, has_derivative(order) && !order.in(1),
           XS_EACH_ARGUMENT(XS_PARTIAL_OF_KIND))
XS_PARTIAL(polynomial, has_derivative(order), XS_EACH_ARGUMENT(XS_PARTIAL_OF_ANY_DEGREE))

XS_LONG(eval_legendre, eval_sh_legendre, eval_chebyc, eval_chebys, eval_laguerre, eval_chebyt,
        eval_sh_chebyt, eval_chebyu, eval_sh_chebyu, eval_chebyv, eval_sh_chebyv, eval_chebyw,
        eval_sh_chebyw, eval_genlaguerre, eval_gegenbauer, eval_jacobi, eval_sh_jacobi,
        eval_hermite, eval_hermitenorm, polynomial_step, polynomial_step_partial,
        polynomial_partial)

}  // namespace XS_NAMESPACE::polynomials::kernel
