// The derivatives of Si and Ci, to any order. Those of order m + 1 are the imaginary and the real
// part of E_m, the m-th derivative of exp(ix) / x. Leibniz's rule gives
//
//   E_m = (i^m exp(ix) - m E_(m-1)) / x,
//
// which cancels for x < m. There the pole is taken out, and the rest is a series:
//
//   E_m = (-1)^m m! / x^(m+1) + i^(m+1) exp(ix) / (m + 1) (1 - ix / (m + 2) (1 - ix / (m + 3) (...
#pragma once
#include "math/scaled.h"
#include "math/sincos.h"
#include "method/series.h"

namespace XS_NAMESPACE::integrals {

// (-1)^m m! / x^(m+1). A long product passes far out of range before it comes back.
template <class V>
XS_INLINE V pole_derivative(int m, V x) {
  const auto [fraction, exponent] = split_for_log(x);
  Scaled<Wide<V>, Binary<V>> product = {reciprocal(Wide<V>(fraction)), {-exponent * (m + 1)}};
  XS_ROLLED
  for (int k = 1; k <= m; ++k) {
    const Wide<V> next = product.factor * V(k) / fraction;
    const V shift = split_binade(next.hi, 1).exponent;
    product = {times_exactly(next, two_to(-shift)), {product.exponent.count + shift}};
  }
  const V size =
      select(x == 0, infinity<V>(), ldexp(rounded(product.factor), product.exponent.count));
  return m % 2 ? -size : size;
}

// For double lanes and finite x >= 0.
template <class V>
XS_OUTLINE Complex<V> wave_over_x_derivative(int m, V x) {
  const auto [sin, cos] = sincos<Wide<V>>(x);
  Complex<V> wave = {rounded(cos), rounded(sin)}, result = wave / x;
  XS_ROLLED
  for (int k = 1; k <= m; ++k) {
    wave = times_i(wave);
    result = (wave - result * V(k)) / x;
  }
  patch(result, x <= m, [&] {
    const int last = m + 22 + int(9 * sqrt(double(m)));
    const auto ratio_at = [&](int k) { return Complex<V>{V(0), -x / k}; };
    const Complex<V> rest = times_i(wave * nested_series<Complex<V>>(m + 2, last, ratio_at));
    return rest / V(m + 1) + pole_derivative(m, x);
  });
  return result;
}

template <class V>
XS_INLINE Several<V, 2> real_sici_partial(Partial order, V x) {
  const int n = order.total();
  const auto derivative = [=](auto t) { return wave_over_x_derivative(n - 1, t); };
  const Complex<V> e =
      select(abs(x) == infinity<V>(), from_real<Complex<V>>(0), in_double(derivative, abs(x)));
  return {{n % 2 ? e.im : flip_sign(e.im, x), n % 2 ? flip_sign(e.re, x) : e.re}};
}

}  // namespace XS_NAMESPACE::integrals
