// The normal distribution function of a complex number, its principal logarithm, and their
// derivatives, in double lanes. With z = x + iy for x, y >= 0, all come from the tail
//
//   T = ndtr(-z) = exp(-z^2 / 2) erfcx(z / sqrt(2)) / 2,
//
// whose exponent is taken from z itself, and not from the rounded z / sqrt(2).
#pragma once
#include "error/faddeeva.h"
#include "logarithm/shared_log.h"

namespace XS_NAMESPACE::normal {

// The derivative of order n of erfcx(z / sqrt(2)) / 2.
template <class D>
XS_INLINE Complex<D> half_mills(int n, Complex<D> z, bool single) {
  return error::right_erfcx(n, z * D(SQRT_HALF), single) *
         D((n % 2 ? SQRT_HALF : 1.0) / (2 << n / 2));
}

template <class D>
XS_OUTLINE Complex<D> complex_tail(Complex<D> z, Complex<D> mills) {
  error::Gaussian<D> gaussian = error::complex_gaussian(z.im, z.re, true);
  gaussian.factor.im = -gaussian.factor.im;
  const Complex<D> tail = error::times_gaussian(mills, gaussian);
  return {select(z.re == 0, D(0.5), tail.re + 0), select(z.im == 0, D(-0.0), tail.im)};
}

template <class D>
XS_INLINE Complex<D> in_first_quadrant(Complex<D> z) {
  return {abs(z.re), abs(z.im)};
}

template <class D>
XS_INLINE Complex<D> complex_ndtr(Complex<D> z, bool single) {
  const Complex<D> w = in_first_quadrant(z), tail = complex_tail(w, half_mills(0, w, single));
  return {select(z.re < 0, tail.re, 1 - tail.re), flip_sign(-tail.im, z.im)};
}

template <class D>
XS_OUTLINE Complex<D> complex_log_ndtr(Complex<D> z, bool single) {
  const Complex<D> w = in_first_quadrant(z), mills = half_mills(0, w, single);
  const Complex<D> tail = complex_tail(w, mills);
  const auto left = z.re < 0, moderate = !left && size_of(tail) < 0x1p60;
  Complex<D> result = z;
  patch(result, moderate, [&] { return logarithm::complex_log1p(-tail); });
  // The tail alone, whose size may be out of range.
  patch(result, !moderate, [&] {
    const Complex<D> turned =
        conjugate_of(mills) * error::gaussian_direction(w.re, w.im, 0, !moderate);
    const Complex<D> rest =
        logarithm::shared_complex_log(Complex<D>{select(left, turned.re, -turned.re), turned.im});
    const D growth = (w.im - w.re) * fma(w.im, D(0.5), w.re * 0.5);
    return Complex<D>{growth + rest.re, select(w.im == 0, D(0), rest.im)};
  });
  return {result.re, flip_sign(result.im, z.im)};
}

// The derivative of order n of log T, less that of -z^2 / 2. r[k] is that of order k + 1 of the
// other factor, over the factor.
template <class D>
XS_INLINE Complex<D> log_mills_derivative(int n, const Complex<D> (&r)[4]) {
  const Complex<D> second = r[1] - r[0] * r[0], third = r[2] - r[0] * (r[1] + second * D(2));
  if (n < 4) return n == 1 ? r[0] : n == 2 ? second : third;
  return r[3] - r[0] * (r[2] + third * D(3)) - r[1] * second * D(3);
}

// As for a real argument, the derivatives on the right are polynomials in the slope h.
template <class D>
XS_OUTLINE Complex<D> complex_log_ndtr_derivative(int n, Complex<D> z, bool single) {
  using Z = Complex<D>;
  const Z w = in_first_quadrant(z), mills = half_mills(0, w, single), tail = complex_tail(w, mills);
  const auto left = z.re < 0, moderate = !left && size_of(tail) < 0x1p100;
  Z result = z;
  patch(result, moderate, [&] {
    const Z density = error::gaussian_derivative(0, w, -1, D(error::NORMAL_PEAK));
    const Z h = density / (1 - tail);
    Z a = select(size_of(h) == 0, h, w + h);
    // Beside a large tail, h is nearly -w.
    if (n > 1) {
      patch(a, moderate && size_of(tail) > 4,
            [&] { return half_mills(1, w, single) / mills + h / tail; });
    }
    const Z third = a * (a + h) - D(1);
    return h * (n == 1   ? from_real<Z>(1)
                : n == 2 ? -a
                : n == 3 ? third
                         : a * (2 - third) + h * (1 - a * (a * D(3) + h)));
  });
  patch(result, !moderate, [&] {
    const error::Shrunk<D> small(w);
    const Z inverse = reciprocal(ldexp(mills, small.exponent));
    Z r[4] = {};
    XS_ROLLED
    for (int k = 0; k < n; ++k)
      r[k] = ldexp(half_mills(k + 1, w, single), small.exponent) * inverse;
    const Z own = log_mills_derivative(n, r) - (n == 1 ? w : from_real<Z>(n == 2));
    // On the left the argument is the mirror image of w.
    return select(left, n % 2 ? Z{-own.re, own.im} : conjugate_of(own), own);
  });
  return {result.re, flip_sign(result.im, z.im)};
}

}  // namespace XS_NAMESPACE::normal
