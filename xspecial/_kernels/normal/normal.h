// The normal distribution function, its logarithm, and their derivatives.
#pragma once
#include "normal/complex_normal.h"

namespace XS_NAMESPACE::normal {

template <class V>
XS_INLINE V ndtr(V x) {
  return error::real_erfc<true>(-x);
}

// -x^2 / 2 - log(2 D) on the left and log1p(-tail) on the right, through one logarithm.
template <class V>
XS_INLINE V log_ndtr(V x) {
  const auto left = x < 0;
  const V a = min(V(1 << 30), abs(x));
  const Wide<V> divisor = error::erfc_divisor<true>(a);
  // A subnormal tail that no lane selects would still be slow.
  const V tail = error::upper_tail<true>(select(left, V(0), a), divisor);
  const V logarithm = ordinary_log1p(select(left, fma(rounded(divisor), V(2), V(-1)), -tail));
  return -select(left, fma(x * Scalar<V>(0.5), x, logarithm), abs(logarithm));
}

template <class V>
XS_INLINE V ndtr_partial(Partial order, V x) {
  const Doubles<V> peak = error::NORMAL_PEAK;
  return in_double(
      [&](auto t) { return error::gaussian_derivative(order.total() - 1, t, -1, peak); }, x);
}

// The slope is h = ndtr' / ndtr, and h' = -h (x + h). On the left that sum cancels, but it is the
// first of Mills's ratios a_k at -x, and a_k' = a_k (a_(k+1) - a_k).
template <class D>
XS_INLINE D left_log_ndtr_derivative(int n, D t) {
  const D finite = min(D(0x1p1000), t);
  const error::MillsRatios<D> ratios = error::mills_ratios<true>(finite);
  const D* a = ratios.of_order;
  if (n == 1) return t + a[1];
  const D second = (finite + a[1]) / (finite + a[2]), gap = a[3] - a[2];
  if (n == 2) return -second;
  return second * a[1] * a[2] * (n == 3 ? gap : gap * (a[3] - a[1] * 3) + a[3] * (a[4] - a[3]));
}

// Each is h times a polynomial in h and x + h. The density comes in last, as it may be subnormal.
template <class D>
XS_INLINE D right_log_ndtr_derivative(int n, D x) {
  x = min(D(64), x);
  const D peak = error::NORMAL_PEAK / ndtr(x), h = error::gaussian_derivative(0, x, -1, peak),
          a = x + h;
  if (n == 1) return h;
  const D third = fma(a, a + h, D(-1));
  const D factor = n == 2 ? -a : n == 3 ? third : a * (2 - third) + h * (1 - a * (a * 3 + h));
  return error::gaussian_derivative(0, x, -1, peak * factor);
}

template <class D>
XS_OUTLINE D log_ndtr_derivative(int n, D x) {
  D result = x;
  patch(result, x < 0, [&] { return left_log_ndtr_derivative(n, abs(x)); });
  patch(result, x >= 0, [&] { return right_log_ndtr_derivative(n, abs(x)); });
  return result;
}

template <class V>
XS_INLINE V log_ndtr_partial(Partial order, V x) {
  return in_double([&](auto t) { return log_ndtr_derivative(order.total(), t); }, x);
}

template <class V>
XS_INLINE Complex<V> ndtr(Complex<V> z) {
  return in_double([](auto t) { return complex_ndtr(t, is_single<V>); }, z);
}
template <class V>
XS_INLINE Complex<V> log_ndtr(Complex<V> z) {
  return in_double([](auto t) { return complex_log_ndtr(t, is_single<V>); }, z);
}
template <class V>
XS_INLINE Complex<V> log_ndtr_partial(Partial order, Complex<V> z) {
  return in_double([&](auto t) { return complex_log_ndtr_derivative(order.total(), t, false); }, z);
}

}  // namespace XS_NAMESPACE::normal
