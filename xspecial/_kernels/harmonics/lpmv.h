#pragma once
#include "harmonics/column.h"
#include "polynomials/fractional.h"

namespace XS_NAMESPACE::harmonics {

template <class V>
XS_SHARED V ferrers(int in_degree, int in_x, V m, V v, V x) {
  const V n = max(v, -1 - v);
  return nearest(legendre_function(point_at(x, V(2)), Norm::none, in_x + in_degree, n, m));
}

template <class V>
XS_INLINE V lpmv_partial(Partial order, V m, V v, V x) {
  const auto code = [=](auto... operands) { return ferrers(order.in(1), order.in(2), operands...); };
  return in_double(code, m, v, x);
}
template <class V>
XS_INLINE V lpmv(V m, V v, V x) {
  return lpmv_partial(Partial(0, 3), m, v, x);
}

}  // namespace XS_NAMESPACE::harmonics
