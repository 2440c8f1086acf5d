// Each public function as a kind, and the kernels that take the kind as an operand.
#pragma once
#include "polynomials/fractional.h"

namespace XS_NAMESPACE::polynomials {

// The degree and the parameters that follow it are real. Those that a family lacks are 0.
#define XS_POLYNOMIAL(name, kind)                 \
  template <class V, class X>                     \
  XS_INLINE X name(V n, X x) {                    \
    return function_of({kind}, n, V(0), V(0), x); \
  }                                               \
  template <class V, class X>                     \
  XS_INLINE X name(V n, V a, X x) {               \
    return function_of({kind}, n, a, V(0), x);    \
  }                                               \
  template <class V, class X>                     \
  XS_INLINE X name(V n, V a, V b, X x) {          \
    return function_of({kind}, n, a, b, x);       \
  }
XS_POLYNOMIAL(eval_legendre, LEGENDRE)
XS_POLYNOMIAL(eval_sh_legendre, LEGENDRE + SHIFTED)
XS_POLYNOMIAL(eval_chebyc, CHEBYSHEV_T + HALVED)
XS_POLYNOMIAL(eval_chebys, CHEBYSHEV_U + HALVED)
XS_POLYNOMIAL(eval_laguerre, LAGUERRE)
XS_POLYNOMIAL(eval_chebyt, CHEBYSHEV_T)
XS_POLYNOMIAL(eval_sh_chebyt, CHEBYSHEV_T + SHIFTED)
XS_POLYNOMIAL(eval_chebyu, CHEBYSHEV_U)
XS_POLYNOMIAL(eval_sh_chebyu, CHEBYSHEV_U + SHIFTED)
XS_POLYNOMIAL(eval_chebyv, CHEBYSHEV_V)
XS_POLYNOMIAL(eval_sh_chebyv, CHEBYSHEV_V + SHIFTED)
XS_POLYNOMIAL(eval_chebyw, CHEBYSHEV_W)
XS_POLYNOMIAL(eval_sh_chebyw, CHEBYSHEV_W + SHIFTED)
XS_POLYNOMIAL(eval_genlaguerre, LAGUERRE)
XS_POLYNOMIAL(eval_gegenbauer, GEGENBAUER)
XS_POLYNOMIAL(eval_jacobi, JACOBI)
XS_POLYNOMIAL(eval_sh_jacobi, MONIC_JACOBI + SHIFTED)
#undef XS_POLYNOMIAL

template <class N, class V>
XS_INLINE V eval_hermite(N n, V x) {
  return polynomial_of({HERMITE}, n, V(0), V(0), x);
}
template <class N, class V>
XS_INLINE V eval_hermitenorm(N n, V x) {
  return polynomial_of({HERMITE_NORM}, n, V(0), V(0), x);
}

// A degree of an integer dtype comes here, which spares NVRTC the hypergeometric functions.
template <class N, class V, class X>
XS_INLINE X polynomial_step(Order kind, N n, V a, V b, X x) {
  return polynomial_of({kind}, n, a, b, x);
}
template <class N, class V, class X>
XS_INLINE X polynomial_step_partial(Partial order, Order kind, N n, V a, V b, X x) {
  return polynomial_of(request_for(kind, order), n, a, b, x);
}

template <class V, class X>
XS_INLINE X polynomial_partial(Partial order, Order kind, V n, V a, V b, X x) {
  return function_of(request_for(kind, order), n, a, b, x);
}

}  // namespace XS_NAMESPACE::polynomials
