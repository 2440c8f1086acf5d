#pragma once
#include "polynomials/whole.h"

namespace XS_NAMESPACE::polynomials {

template <class V, class X>
XS_INLINE X function_of(Request request, V n, V a, V b, X x) {
  return polynomial_of(request, n, a, b, x);
}

}  // namespace XS_NAMESPACE::polynomials
