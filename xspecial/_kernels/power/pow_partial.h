// The derivatives of x^y. With L = log x and F(y) = y (y - 1) ... (y - j + 1),
//
//   d^j/dx^j d^k/dy^k x^y = x^(y-j) (the sum over i of C(k, i) F^(i)(y) L^(k-i)),
//
// with y - j kept exact. At zeros and infinities it is the limit in x, so a term whose coefficient
// is zero never brings in a NaN.
#pragma once
#include "math/jet.h"
#include "power/pow.h"

namespace XS_NAMESPACE {

// The sum's coefficients, from that of L^k down.
template <class Z>
XS_INLINE Jet<Z> log_coefficients(Order order, Z y) {
  const int in_x = order_in(order, 0), in_y = order_in(order, 1);
  Jet<Z> jet(in_x < in_y ? in_x : in_y, from_real<Z>(1));
  for (int j = 0; j < in_x; ++j) jet.times_linear(y - double(j));
  double binomial = 1;
  XS_ROLLED
  for (int i = 1; i <= jet.degree; ++i) {
    binomial = binomial * (in_y - i + 1) / i;
    jet.d[i] = jet.d[i] * binomial;
  }
  return jet;
}

template <class Z>
XS_INLINE Z log_polynomial(Order order, Z y, Z logarithm) {
  const Jet<Z> jet = log_coefficients(order, y);
  Z sum = jet.d[0];
  for (int i = 1; i <= order_in(order, 1); ++i) {
    sum = sum * logarithm;
    if (i <= jet.degree) sum = sum + jet.d[i];
  }
  return sum;
}

// For finite x other than 0, and finite y.
template <class R, class X>
XS_OUTLINE Attempt<X> pow_partial_in(Order order, X x, X y) {
  using V = Doubles<X>;
  const auto exponent = lift<R>(y) - double(order_in(order, 0));
  const auto in_range = [](V size) { return (size > 0x1p-900 || size == 0) && size < 0x1p900; };
  if constexpr (is_complex<X>) {
    const Polar<R> polar = polar_of<R>(x);
    const Complex<R> logarithm = {polar.log_modulus, constant<R>(PI) * polar.half_turns};
    const Complex<R> factor = log_polynomial(order, lift<R>(y), logarithm);
    const Attempt<X> power = times_power(factor, polar, exponent);
    return {power.value, power.reliable && in_range(size_of(factor))};
  } else {
    const R logarithm = log(R(abs(x))), factor = log_polynomial(order, R(y), logarithm);
    const V size = times_exp(factor, reduce_exp(exponent * logarithm));
    const auto odd_y = !is_integer(y * 0.5), odd = order_in(order, 0) & 1 ? !odd_y : odd_y;
    const auto undefined = x < 0 && (!is_integer(y) || V(order_in(order, 1)) > 0);
    return {select(undefined, nan<V>(), select(x < 0 && odd, -size, size)),
            abs(y) < 0x1p60 && in_range(size_of(factor))};
  }
}

// A product in which a zero part outweighs an infinite one.
template <class X>
XS_INLINE X product_at_limits(X a, X b) {
  using V = Doubles<X>;
  const auto times = [](V s, V t) { return select(s == 0 || t == 0, V(0), s * t); };
  if constexpr (is_complex<X>) {
    return {times(a.re, b.re) - times(a.im, b.im), times(a.re, b.im) + times(a.im, b.re)};
  } else {
    return times(a, b);
  }
}

// For x = 0 or an operand that is not finite: the power times the leading term in L.
template <class X>
XS_OUTLINE X pow_partial_at_limits(Order order, X x, X y) {
  using V = Doubles<X>;
  const int in_y = order_in(order, 1);
  const V inf = infinity<V>(), size = size_of(x);
  const V logarithm = select(size == 0, -inf, select(size < inf, log(size), size));
  const Jet<X> jet = log_coefficients(order, y);
  // The subtraction below can round a fraction to an odd integer.
  X base = x;
  if constexpr (!is_complex<X>) base = select(is_integer(y), x, abs(x));
  const X zero = from_real<X>(0), power = pow(base, y - double(order_in(order, 0)));
  X leading = zero;
  XS_ROLLED
  for (int i = jet.degree; i >= 0; --i) {
    const V size_of_term = i == in_y ? V(1) : integer_power(logarithm, in_y - i);
    const X term = product_at_limits(jet.d[i], from_real<X>(size_of_term));
    leading = select(size_of(jet.d[i]) == 0, leading, term);
  }
  auto undefined = is_nan(size) || is_nan(size_of(y));
  if constexpr (!is_complex<X>) undefined = undefined || (x < 0 && V(in_y) > 0);
  return select(undefined, zero * nan<V>(), product_at_limits(power, leading));
}

template <class R, class X>
XS_INLINE X pow_partial_anywhere(Order order, X x, X y) {
  auto regular = is_finite(real_part(x)) && is_finite(real_part(y)) && size_of(x) > 0;
  if constexpr (is_complex<X>) regular = regular && is_finite(x.im) && is_finite(y.im);
  const Attempt<X> attempt = pow_partial_in<R>(order, x, y);
  X result = attempt.value;
  patch(result, !regular, [&] { return pow_partial_at_limits(order, x, y); });
  const auto exactly = [=](auto a, auto b) { return pow_partial_in<Big>(order, a, b).value; };
  patch_each(result, regular && !attempt.reliable, exactly, x, y);
  return result;
}

template <class X>
XS_INLINE X pow_partial(Order order, X x, X y) {
  return in_double([=](auto a, auto b) { return pow_partial_anywhere<Working<X>>(order, a, b); }, x,
                   y);
}

#define XS_POW_PARTIAL(T) T(Order, T, T)
XS_KERNEL(pow_partial, XS_EACH_REAL(XS_POW_PARTIAL), XS_EACH_COMPLEX(XS_POW_PARTIAL))

}  // namespace XS_NAMESPACE
