// A power series with real coefficients, at a complex point in double lanes.
#pragma once
#include "number/complex.h"

namespace XS_NAMESPACE {

// a b + c.
template <class D>
XS_INLINE Complex<D> series_step(Complex<D> a, Complex<D> b, double c) {
  return {fma(a.re, b.re, fma(-a.im, b.im, D(c))), fma(a.re, b.im, a.im * b.re)};
}

// The first `count` terms, an even number, as two chains.
template <class D>
XS_OUTLINE Complex<D> complex_series(Complex<D> z, const double* coefficients, int count) {
  const Complex<D> square = series_step(z, z, 0);
  Complex<D> even = from_real<Complex<D>>(0), odd = even;
  XS_ROLLED
  for (int k = count - 2; k >= 0; k -= 2) {
    even = series_step(even, square, coefficients[k]);
    odd = series_step(odd, square, coefficients[k + 1]);
  }
  return even + series_step(odd, z, 0);
}

}  // namespace XS_NAMESPACE
