// exp(z^2) on the whole plane, in double lanes. Its angle 2 x y is reduced as an exact product,
// even one that overflows: the modulus is 1 all along the diagonals.
#pragma once
#include "error/real_derivatives.h"
#include "math/scaled.h"
#include "math/sincos.h"

namespace XS_NAMESPACE::error {

template <class D>
using Gaussian = Scaled<Complex<D>, Binary<D>>;

template <class D>
XS_INLINE Complex<D> times_gaussian(Complex<D> factor, const Gaussian<D>& gaussian) {
  return rounded(Gaussian<D>{gaussian.factor * factor, gaussian.exponent});
}

// exp(2^doublings i x y) for x, y >= 0, where that is wanted.
template <class D>
XS_INLINE Complex<D> gaussian_direction(D x, D y, int doublings, Mask<D> wanted) {
  using W = Wide<D>;
  const double turns = 2 << doublings;
  W quadrants = W::product(x, y) * W(turns * INVERSE_PI.hi, turns * INVERSE_PI.lo);
  const auto huge = quadrants.hi > 0x1p40 && is_finite(x) && is_finite(y) && wanted;
  const auto reduced = [=](double a, double b) {
    const Quadrant<double> q = huge_angle_in_quadrants(a, b, doublings);
    return q.rest + q.count;
  };
  patch_each(quadrants, huge, reduced, x, y);
  quadrants = select(x == 0 || y == 0, W(D(0)), quadrants);
  const D count = round(quadrants.hi);
  const D rest = rounded(W(quadrants.hi - count, quadrants.lo) * W(PI.hi / 2, PI.lo / 2));
  const SinCos<D> direction = sincos<D>(Quadrant<D>{count, W(rest)});
  return {direction.cos, direction.sin};
}

// exp((x + iy)^2) for x, y >= 0, or with `halved` its square root.
template <class D>
XS_OUTLINE Gaussian<D> complex_gaussian(D x, D y, bool halved = false) {
  using W = Wide<D>;
  // Where the clamp acts, the difference is 0 or the product far out of range.
  const W square = W::sum(x, -y) * W::sum(min(D(0x1p1000), x), min(D(0x1p1000), y));
  const W growth = times_exactly(square, D(halved ? 0.5 : 1.0));
  const SplitExp<D> e = split_any_exp(growth);
  const auto vanishes = growth.hi < -EXP_HOPELESS<D>;
  const Complex<D> value = gaussian_direction(x, y, !halved, !vanishes) * e.fraction();
  return {select(vanishes, from_real<Complex<D>>(0), value), {e.exponent()}};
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

// factor times the derivative of order n of exp(rate z^2 / 2), for a rate of 2, -2 or -1.
template <class D>
XS_OUTLINE Complex<D> gaussian_derivative(int n, Complex<D> z, double rate, D factor) {
  const D x = abs(z.re), y = abs(z.im);
  Gaussian<D> gaussian = rate > 0 ? complex_gaussian(x, y) : complex_gaussian(y, x, rate == -1);
  gaussian.factor.im = flip_sign(flip_sign(gaussian.factor.im, z.re * rate), z.im);
  const Shrunk<D> small(z);
  gaussian.exponent.count = gaussian.exponent.count + small.exponent * n;
  return times_gaussian(gaussian_factor(n, small.z, rate, small.scale) * factor, gaussian);
}

}  // namespace XS_NAMESPACE::error
