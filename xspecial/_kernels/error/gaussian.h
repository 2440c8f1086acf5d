// exp(z^2) on the whole plane, in double lanes. Its angle 2 x y is reduced as an exact product,
// even one that overflows: the modulus is 1 all along the diagonals.
#pragma once
#include "error/real_derivatives.h"
#include "math/sincos.h"

namespace XS_NAMESPACE {

// 2 x y in right angles, less whole turns, for finite x, y > 0 with x y > 2^30. With x y = m 2^e,
// the bits of 1 / pi before place e add whole turns (Payne and Hanek, 1983).
XS_OUTLINE double huge_product_in_quadrants(double x, double y) {
  const int place = int(to_bits(x) >> 52) + int(to_bits(y) >> 52) - 2 * 1075 + 128;
  const auto window = [&](int k) {
    const u64* word = INVERSE_PI_BITS + place / 64 + k;
    return word[0] << place % 64 | word[1] >> 1 >> (63 - place % 64);
  };
  u64 high = window(0), middle = window(1), low = window(2);
  for (int k = 0; k < 2; ++k) {
    const u64 m = to_bits(k ? x : y) << 12 >> 12 | 1ull << 52;
    const u64 partial = m * middle, sum = partial + multiply_high(m, low);
    high = m * high + multiply_high(m, middle) + (sum < partial);
    middle = sum;
    low = m * low;
  }
  return double(i64(high)) * 0x1p-62;
}

// value 2^exponent.
template <class D>
struct Gaussian {
  Complex<D> value;
  D exponent;

  XS_INLINE Complex<D> times(Complex<D> factor) const {
    const Complex<D> product = value * factor;
    return {ldexp(product.re, exponent), ldexp(product.im, exponent)};
  }
};

// exp((x + iy)^2) for x, y >= 0.
template <class D>
XS_OUTLINE Gaussian<D> complex_gaussian(D x, D y) {
  using W = Wide<D>;
  // Where the clamp acts, the difference is 0 or the product far out of range.
  const W growth = W::sum(x, -y) * W::sum(min(D(0x1p1000), x), min(D(0x1p1000), y));
  const SplitExp<D> e = split_any_exp(growth);
  const auto vanishes = growth.hi < -EXP_HOPELESS<D>;
  W quadrants = W::product(x, y) * W(4 * INVERSE_PI.hi, 4 * INVERSE_PI.lo);
  const auto huge = quadrants.hi > 0x1p40 && is_finite(x) && is_finite(y) && !vanishes;
  patch_each(quadrants.hi, huge, huge_product_in_quadrants, x, y);
  quadrants = select(x == 0 || y == 0, W(D(0)), select(huge, W(quadrants.hi), quadrants));
  const D count = round(quadrants.hi);
  const D rest = rounded(W(quadrants.hi - count, quadrants.lo) * W(PI.hi / 2, PI.lo / 2));
  const SinCos<D> direction = sincos<D>(Quadrant<D>{count, W(rest)});
  const Complex<D> value = Complex<D>{direction.cos, direction.sin} * e.fraction();
  return {select(vanishes, from_real<Complex<D>>(0), value), e.exponent()};
}

// z 2^-exponent, with parts below 2^24. An infinite part counts as the largest finite number.
template <class D>
struct Shrunk {
  Complex<D> z;
  D exponent, scale;

  XS_INLINE explicit Shrunk(Complex<D> given) {
    constexpr double LARGEST = 0x1.fffffffffffffp1023;
    exponent = split_binade(clamp(size_of(given), 1, 0x1p1000), 1).exponent;
    scale = two_to(-exponent);
    z = {clamp(given.re, -LARGEST, LARGEST) * scale, clamp(given.im, -LARGEST, LARGEST) * scale};
  }
};

// factor times the derivative of order n of exp(rate z^2 / 2), for a rate of 2 or -2.
template <class D>
XS_OUTLINE Complex<D> gaussian_derivative(int n, Complex<D> z, double rate, D factor) {
  const D x = abs(z.re), y = abs(z.im);
  Gaussian<D> gaussian = rate > 0 ? complex_gaussian(x, y) : complex_gaussian(y, x);
  gaussian.value.im = flip_sign(flip_sign(gaussian.value.im, z.re * rate), z.im);
  const Shrunk<D> small(z);
  gaussian.exponent = gaussian.exponent + small.exponent * n;
  return gaussian.times(gaussian_factor(n, small.z, rate, small.scale) * factor);
}

}  // namespace XS_NAMESPACE
