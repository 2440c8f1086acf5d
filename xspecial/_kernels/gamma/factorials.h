// factorial and factorial2, which are 0 for negative numbers, and the continuation Gamma(1 + z), in
// which the sum is not rounded.
#pragma once
#include "gamma/gamma.h"
#include "gamma/whole_factorial.h"

namespace XS_NAMESPACE::gamma {

XS_TABLE GammaQuotient FACTORIAL_QUOTIENT = {1, true, {1}, {{1, 0}}};

template <class D>
XS_SHARED D factorial_in(D n) {
  D result =
      select(n < 0, D(0), select(n < length(FACTORIALS), whole_factorial<D>(n), n * infinity<D>()));
  patch(result, n > 0 && n < length(FACTORIALS) && !is_integer(n),
        [&] { return select(n < 0x1p-60, D(1), quick_gamma_power(1, max(n, D(0x1p-60))) * n); });
  return result;
}

template <class V>
XS_INLINE V factorial(V n) {
  return in_double([](auto t) { return factorial_in(t); }, n);
}

template <class V>
XS_INLINE V factorial2(V n) {
  const V tabled = in_double([](auto t) { return entry_at(DOUBLE_FACTORIALS, t); }, n);
  const V whole = select(n < length(DOUBLE_FACTORIALS), tabled, infinity<V>());
  return select(n < 0, V(0), select(is_integer(n), whole, nan<V>()));
}

// A derivative of Gamma(1 + x), or at order 0 its value.
template <class V>
XS_OUTLINE V continued_factorial(int order, V x) {
  const V finite = min(V(GAMMA_SATURATES), x);
  const V result = order ? gamma_quotient_partial(FACTORIAL_QUOTIENT, QuotientForm::value,
                                                  Partial(order, 1), finite, V(0))
                         : gamma_quotient(FACTORIAL_QUOTIENT, QuotientForm::value, finite, V(0));
  return select(x < 0 && is_integer(x), nan<V>(), result);
}

// What the rounded w = 1 + z misses is put back by Gamma(w + e) = Gamma(w) (1 + e log w).
template <class V>
XS_OUTLINE Complex<V> continued_factorial(int order, Complex<V> z) {
  const Wide<V> sum = Wide<V>::sum(V(1), z.re);
  const Complex<V> w = {sum.hi, z.im}, rough = gamma_power_derivative(order, 1, w);
  Complex<V> result = rough;
  patch(result, sum.lo != 0 && z.re > 0 && is_finite(size_of(rough)), [&] {
    const Complex<V> logarithm = in_double([](auto t) { return shared_log(t); }, w);
    return select(size_of(w) < Scalar<V>(0x1p100), rough + rough * (logarithm * sum.lo), rough);
  });
  // A derivative has zeros. Where those lie, the line to the next float is used.
  patch(result, V(order) > 0 && sum.lo != 0 && abs(z.re) < 2 && abs(z.im) < 8, [&] {
    const V spacing = flip_sign(V(Scalar<V>(is_single<V> ? 0x1p-22 : 0x1p-51)), sum.lo);
    const Complex<V> next = gamma_power_derivative(order, 1, Complex<V>{sum.hi + spacing, z.im});
    return rough + (next - rough) * (sum.lo / ((sum.hi + spacing) - sum.hi));
  });
  return result;
}

template <class X>
XS_INLINE X factorial_step(X z) {
  return continued_factorial(0, z);
}

template <class X>
XS_INLINE X factorial_step_partial(Partial order, X z) {
  return continued_factorial(order.total(), z);
}

template <class V>
XS_INLINE V factorial_partial(Partial order, V n) {
  return select(n < 0, V(0), continued_factorial(order.total(), abs(n)));
}

}  // namespace XS_NAMESPACE::gamma
