// The complex error functions, in double lanes. The right half-plane maps onto the unit disc by
// u = (L - z) / (L + z), where erfcx has a quickly converging power series (Weideman, 1994). We
// expand erfcx(z) (c + z) instead, with c such that it is the same at 0 and at infinity: it then
// varies little, and the sum cancels nowhere. Each derivative has a series of its own.
#pragma once
#include "error/gaussian.h"
#include "math/complex_series.h"

namespace XS_NAMESPACE::error {

// The derivative of order n of erfcx, for Re z >= 0. `single` says that 24 bits are enough.
template <class D>
XS_OUTLINE Complex<D> right_erfcx(int n, Complex<D> z, bool single) {
  const Shrunk<D> small(z);
  const Complex<D> u = small.z * reciprocal(small.z + small.scale * FADDEEVA_L) * D(-2) + D(1);
  const Complex<D> inverse = reciprocal(small.z + small.scale * FADDEEVA_SHIFTS[n]);
  Complex<D> result =
      complex_series(u, FADDEEVA_SERIES[n], single ? FADDEEVA_TERMS_F32[n] : FADDEEVA_TERMS_F64[n]);
  XS_ROLLED
  for (int k = 0; k <= n; ++k) result = result * inverse * small.scale;
  return result;
}

// The derivative of order n of erfcx. On the left, erfcx(z) = 2 exp(z^2) - erfcx(-z).
template <class D>
XS_OUTLINE Complex<D> complex_erfcx(int n, Complex<D> z, bool single) {
  using Z = Complex<D>;
  const D x = abs(z.re), y = abs(z.im);
  const auto infinite = x + y == infinity<D>() && !(is_finite(x) && is_finite(y));
  const Z right = select(infinite, Z{D(0), D(-0.0)}, right_erfcx(n, Z{x, y}, single));
  Z result = right;
  // Beside the imaginary axis the real part, Voigt's profile, can be far below the other. There it
  // is that of exp(z^2), plus the first term of Taylor's series of the rest.
  const auto thin = x < (n ? 0 : 0x1p-20) && !infinite;
  if (any(z.re < 0 || thin)) {
    const Z doubled = gaussian_derivative(n, Z{z.re, y}, 2, D(2));
    result = select(z.re < 0, doubled + Z{-right.re, right.im} * D(n % 2 ? -1 : 1), right);
    patch(result.re, thin,
          [&] { return fma(z.re, right_erfcx(1, Z{D(0), y}, single).re, doubled.re * 0.5); });
  }
  return {result.re, flip_sign(select(y == 0, D(n % 2 ? 0.0 : -0.0), result.im), z.im)};
}

// The derivative of order n of wofz(z) = erfcx(-iz).
template <class D>
XS_INLINE Complex<D> complex_wofz(int n, Complex<D> z, bool single) {
  Complex<D> result = complex_erfcx(n, Complex<D>{z.im, -z.re}, single);
  XS_ROLLED
  for (int k = 0; k < n; ++k) result = {result.im, -result.re};
  return result;
}

// erfc(x + iy) for x, y >= 0.
template <class D>
XS_OUTLINE Complex<D> quadrant_erfc(D x, D y, bool single) {
  Gaussian<D> gaussian = complex_gaussian(y, x);
  gaussian.factor.im = -gaussian.factor.im;
  const Complex<D> result = times_gaussian(right_erfcx(0, Complex<D>{x, y}, single), gaussian);
  return {select(x == 0, D(1), result.re + 0), select(y == 0, D(-0.0), result.im)};
}

template <class D>
XS_INLINE Complex<D> complex_erfc(Complex<D> z, bool single) {
  const Complex<D> right = quadrant_erfc(abs(z.re), abs(z.im), single);
  return {select(z.re < 0, 2 - right.re, right.re), flip_sign(right.im, z.im)};
}

// Taylor's series in the unit disc, where 1 - erfc would cancel.
template <class D>
XS_OUTLINE Complex<D> complex_erf(Complex<D> z, bool single) {
  using Z = Complex<D>;
  const Z a = {abs(z.re), abs(z.im)};
  const auto small = squared_modulus(a) < 1;
  Z result = a;
  patch(result, small, [&] { return a * complex_series(a * a, ERF_TAYLOR, single ? 12 : 18); });
  patch(result, !small, [&] { return -quadrant_erfc(a.re, a.im, single) + D(1); });
  return {flip_sign(result.re + 0, z.re), flip_sign(result.im + 0, z.im)};
}

}  // namespace XS_NAMESPACE::error
