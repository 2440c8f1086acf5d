// x log y and x log(1 + y) for complex numbers, with their derivatives.
#pragma once
#include "algebraic/divide.h"
#include "algebraic/multiply.h"
#include "logarithm/complex_log.h"

namespace XS_NAMESPACE::logspace {

template <class V>
XS_INLINE Complex<V> zero_where_outweighed(Complex<V> x, Complex<V> y, Complex<V> result) {
  return select(size_of(x) == 0 && !is_nan(y.re) && !is_nan(y.im), from_real<Complex<V>>(0),
                result);
}

// The derivative of the given orders, which may be 0, where `shifts` says that the logarithm is of
// 1 + y.
template <class V>
XS_SHARED Complex<V> complex_times_log(int in_x, int in_y, bool shifts, Complex<V> x,
                                       Complex<V> y) {
  using Z = Complex<V>;
  if (in_x > 1) return from_real<Z>(0);
  if (in_y == 0) {
    const Z level = shifts ? logarithm::complex_log1p(y) : logarithm::complex_log(y);
    return in_x ? level : zero_where_outweighed(x, y, algebraic::kernel::multiply(x, level));
  }
  if (in_x) x = from_real<Z>(1);
  if (shifts) y.re = y.re + 1;
  // Only the last step may leave the range, or a small part would be lost beside an infinite one.
  const auto exponent_of = [](Z z) {
    const V size = max(abs(z.re), abs(z.im));
    return select(size > 0 && is_finite(size), split_for_log(size).exponent, V(0));
  };
  const V above = exponent_of(x), below = exponent_of(y);
  const Z divisor = ldexp(y, -below);
  Z result = ldexp(x, -above);
  XS_ROLLED
  for (int k = 0; k < in_y; ++k)
    result = algebraic::kernel::divide(result, divisor) * V(k ? -k : 1);
  return zero_where_outweighed(x, y, ldexp(result, above - below * V(in_y)));
}

template <class V>
XS_INLINE Complex<V> xlogy(Complex<V> x, Complex<V> y) {
  return complex_times_log(0, 0, false, x, y);
}
template <class V>
XS_INLINE Complex<V> xlog1py(Complex<V> x, Complex<V> y) {
  return complex_times_log(0, 0, true, x, y);
}
template <class V>
XS_INLINE Complex<V> xlogy_partial(Partial order, Complex<V> x, Complex<V> y) {
  return complex_times_log(order.in(0), order.in(1), false, x, y);
}
template <class V>
XS_INLINE Complex<V> xlog1py_partial(Partial order, Complex<V> x, Complex<V> y) {
  return complex_times_log(order.in(0), order.in(1), true, x, y);
}

}  // namespace XS_NAMESPACE::logspace
