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

template <class V>
XS_OUTLINE Complex<V> continued_factorial(int order, Complex<V> z) {
  const auto on_axis = [=](V x) {
    const V value = continued_factorial(order, x);
    return Complex<V>{value, select(is_nan(value), value, V(0))};
  };
  return by_conjugate_symmetry(z, z.im == 0, on_axis,
                               [=](auto t) { return gamma_above_axis(order, 1, 1, t); });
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
