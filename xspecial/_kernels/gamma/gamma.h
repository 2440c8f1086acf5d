// gamma, its reciprocal and its principal logarithm. This file picks the method for each lane and
// settles the special values.
#pragma once
#include "gamma/complex_gamma.h"
#include "gamma/gammaln.h"
#include "gamma/quick_gamma.h"
#include "gamma/quotient_partial.h"
#include "gamma/whole_factorial.h"

namespace XS_NAMESPACE::gamma {

template <class V>
XS_OUTLINE V gamma_power_elsewhere(int power, V x) {
  const auto tiny = abs(x) <= Scalar<V>(0x1p-100), reflected = x < 0 && !tiny && !is_integer(x);
  V result = power > 0 ? select(tiny, 1 / x, nan<V>()) : select(tiny || is_nan(x), x, V(0));
  patch(result, reflected, [&] {
    return in_double(
        [=](auto t) { return negative_gamma_power<Working<V>>(power, QuotientForm::value, t); }, x);
  });
  return result;
}

// Gamma(x)^power, for a power of 1 or -1.
template <class V>
XS_SHARED V gamma_power(int power, V x) {
  const auto ordinary = x > -1 && abs(x) > Scalar<V>(0x1p-100);
  const auto tabled = [=](auto t) {
    const auto whole = entry_at(FACTORIALS, t - 1);
    return power > 0 ? whole : 1 / whole;
  };
  // Beyond 22! an entry is rounded, and its reciprocal would be rounded twice.
  const auto is_tabled = is_integer(x) && x >= 1 && x <= (power > 0 ? length(FACTORIALS) : 23);
  V result = x;
  if (any(ordinary && !is_tabled)) result = quick_gamma_power(power, select(ordinary, x, V(1)));
  patch(result, is_tabled, [&] { return in_double(tabled, x); });
  patch(result, !ordinary, [&] { return gamma_power_elsewhere(power, x); });
  return result;
}

// Beyond this, the derivatives of Gamma have long overflowed.
constexpr int GAMMA_SATURATES = 1000;

template <class V>
XS_OUTLINE V gamma_power_partial(Partial order, int power, V x) {
  return gamma_quotient_partial(power > 0 ? GAMMA_QUOTIENT : RGAMMA_QUOTIENT, QuotientForm::value,
                                order, min(V(GAMMA_SATURATES), x), V(0));
}

// A function that is real on the real axis, from its values on that axis and above it.
template <class V, class Axis, class Above>
XS_INLINE Complex<V> by_conjugate_symmetry(Complex<V> z, Mask<V> real, Axis on_axis, Above above) {
  Complex<V> result = z;
  patch(result, !real, [&] {
    return in_double(above, select(real, Complex<V>{16, 1}, Complex<V>{z.re, abs(z.im)}));
  });
  patch(result, real, [&] { return on_axis(select(real, z.re, V(4))); });
  return {result.re, flip_sign(result.im, z.im)};
}

template <class V>
XS_OUTLINE Complex<V> gamma_power_derivative(int order, int power, Complex<V> z) {
  auto real = z.im == 0;
  // So near a zero of 1 / Gamma, its derivatives are those at the zero, and would cancel.
  if (order && power < 0) {
    real = real || (z.re < Scalar<V>(0.5) &&
                    size_of(polygamma::from_nearest_integer(z)) < Scalar<V>(0x1p-64));
  }
  const auto on_axis = [=](V x) {
    V value = order ? gamma_power_partial(Partial(order, 1), power, x) : gamma_power(power, x);
    if (power > 0) value = select(x == 0, nan<V>(), value);
    return Complex<V>{value, select(is_nan(value), value, V(0))};
  };
  return by_conjugate_symmetry(z, real, on_axis,
                               [=](auto t) { return gamma_above_axis(order, power, 0, t); });
}

template <class V>
XS_INLINE Complex<V> gamma_power(int power, Complex<V> z) {
  return gamma_power_derivative(0, power, z);
}

template <class V>
XS_INLINE Complex<V> gamma_power_partial(Partial order, int power, Complex<V> z) {
  return gamma_power_derivative(order.total(), power, z);
}

namespace kernel {

template <class X>
XS_INLINE X gamma(X x) {
  return gamma_power(1, x);
}

}  // namespace kernel

template <class X>
XS_INLINE X rgamma(X x) {
  return gamma_power(-1, x);
}

template <class X>
XS_INLINE X gamma_partial(Partial order, X x) {
  return gamma_power_partial(order, 1, x);
}

template <class X>
XS_INLINE X rgamma_partial(Partial order, X x) {
  return gamma_power_partial(order, -1, x);
}

// The first step of real loggamma and of its slopes: NaN below the domain, and +0 at its end.
template <class V>
XS_INLINE V loggamma_domain_step(V x) {
  return select(x < 0, nan<V>(), abs(x));
}

template <class V>
XS_INLINE V loggamma(V x) {
  return shared_gammaln(loggamma_domain_step(x));
}

template <class V>
XS_INLINE Complex<V> loggamma(Complex<V> z) {
  const auto on_axis = [](V x) {
    const V value = select(is_gamma_pole(x), nan<V>(), shared_gammaln(x));
    return Complex<V>{value, select(is_nan(value), value, min(floor(x), V(0)) * constant<V>(PI))};
  };
  return by_conjugate_symmetry(z, z.im == 0, on_axis,
                               [](auto t) { return loggamma_above_axis(t); });
}

}  // namespace XS_NAMESPACE::gamma
