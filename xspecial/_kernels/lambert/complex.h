// Every branch of W, and omega on the plane, in double lanes. Both solve w + log w = c, where
// c = log z + 2 pi i k for W. By symmetry Im c >= 0, and then Im w >= 0.
//
// The guess is the series at the branch point c = -1 + i pi, that in exp(c), or that at infinity
// (Lawrence, Corless and Jeffrey, 2012). The root jumps across the ray to the left of the branch
// point, and `principal` says that c is on its lower side, which a rounded c cannot.
#pragma once
#include "lambert/real.h"
#include "logarithm/shared_log.h"
#include "math/complex.h"
#include "math/complex_series.h"
#include "math/sincos.h"

namespace XS_NAMESPACE::lambert {

// Within this distance of the branch point, its series is the result.
constexpr double SERIES_REACH = 0.125;

template <class D>
struct Equation {
  Complex<D> c, gap;          // the gap is c + 1 - i pi, with a small relative error
  Complex<D> factor, offset;  // exp(c) is exactly factor exp(offset)
  Complex<D> power;           // exp(c), where that is small
  Mask<D> principal;
};

// A logarithm that is continuous across the negative axis, which an estimate may have crossed.
template <class D>
XS_INLINE Complex<D> upper_log(Complex<D> w) {
  const Complex<D> log = logarithm::shared_complex_log(w);
  return {log.re, select(log.im < -PI.hi / 2, log.im + 2 * PI.hi, log.im)};
}

template <class D>
XS_OUTLINE Complex<D> complex_step(Complex<D> w, Complex<D> residual) {
  return refined(w, residual);
}

// For a finite c. `single` asks for 24 bits only.
template <class D>
XS_OUTLINE Root<Complex<D>> solve(const Equation<D>& equation, bool single) {
  using Z = Complex<D>;
  const Z &c = equation.c, &gap = equation.gap, &power = equation.power;
  const auto principal = equation.principal;
  const Z log = upper_log(c);
  const auto huge = size_of(c) > 0x1p30, small = principal && c.re < -2;
  Z w = c - (log - log * select(size_of(c) > 0x1p100, from_real<Z>(0), reciprocal(c))), above = w;
  const D distance = squared_modulus(gap);
  if (any(distance < 20)) {
    const Z sided = {gap.re, select(principal, -abs(gap.im), abs(gap.im))};
    const Z p = times_i(sqrt(sided * D(2)));
    above = p * complex_series(p, BRANCH_TAYLOR, length(BRANCH_TAYLOR));
    w = select(distance < 20, above - 1, w);
  }
  w = select(small, power - power * power * (1 - power * D(1.5)), w);
  const auto at_branch_point = distance < SERIES_REACH * SERIES_REACH;
  const auto settled = at_branch_point || huge || (small && c.re < -20);
  XS_ROLLED
  for (int steps = single ? 2 : 1; steps > 0; --steps) {
    patch(w, !settled, [&] { return complex_step(w, (c - w) - upper_log(w)); });
  }
  // The last step needs a residual with more digits, unless w is large enough to hide its error.
  patch(w, !settled && size_of(w) < (single ? 0 : 64), [&] {
    const Z e = rounded(exp(lift<Wide<D>>(equation.offset) - w) * equation.factor - w) / w;
    return complex_step(w, e - e * e * (0.5 - e * D(1.0 / 3)));
  });
  return {{w, select(at_branch_point, above, w + 1)}};
}

template <class D>
XS_INLINE Root<Complex<D>> mirrored_by(Root<Complex<D>> root, D sign) {
  for (Complex<D>& z : root.item) z.im = flip_sign(z.im, sign);
  return root;
}

template <class D>
XS_INLINE Root<Complex<D>> limit_root(Complex<D> w) {
  w = select(is_nan(w.re) || is_nan(w.im), Complex<D>{nan<D>(), nan<D>()}, w);
  return {{w, w + 1}};
}

template <class D>
XS_OUTLINE Root<Complex<D>> complex_lambert(Complex<D> z, D k, bool single) {
  using Z = Complex<D>;
  const D sign = select(k == 0, z.im, k);
  z.im = flip_sign(z.im, sign), k = abs(k);
  const Z log = logarithm::shared_complex_log(z);
  const Z c = {log.re, fma(k, D(2 * PI.hi), fma(k, D(2 * PI.lo), log.im))};
  Z gap = c + Z{D(1), D(-PI.hi)};
  patch(gap, squared_modulus(gap) < 4 * SERIES_REACH * SERIES_REACH, [&] {
    return logarithm::complex_log1p(Z{from_branch_point(z.re), z.im} *
                                    D(-1 / INVERSE_E_WORDS_F64[0]));
  });
  Root<Z> root = solve(Equation<D>{c, gap, z, from_real<Z>(0), z, k == 0}, single);
  const auto on_real_branch = z.im == 0 && from_branch_point(z.re) > 0 &&
                              (k == 0 || (k == 1 && z.re < 0 && flip_sign(D(1), z.im) < 0));
  for (Z& w : root.item) w.im = select(on_real_branch, D(0), w.im);
  root = mirrored_by(select(is_finite(c.re), root, limit_root(c)), sign);
  const Z at_zero = select(k == 0, Z{z.re, flip_sign(z.im, sign)}, Z{-infinity<D>(), D(0)});
  return select(size_of(z) == 0, limit_root(at_zero), root);
}

template <class D>
XS_OUTLINE Root<Complex<D>> complex_omega(Complex<D> z, bool single) {
  using Z = Complex<D>;
  const Z c = {z.re, abs(z.im)}, gap = {c.re + 1, (c.im - PI.hi) - PI.lo};
  const auto principal = gap.im < 0, small = principal && c.re < -2;
  Z power = c;
  patch(power, small, [&] {
    const auto [sin, cos] = sincos<Wide<D>>(min(c.im, D(4)));
    const SplitExp<D> e = split_any_exp(c.re);
    return ldexp(rounded(Complex<Wide<D>>{cos, sin} * e.wide_fraction()), e.exponent());
  });
  Root<Z> root = solve(Equation<D>{c, gap, from_real<Z>(1), c, power, principal}, single);
  for (Z& w : root.item) w.im = select(c.im == 0, D(0), w.im);
  return mirrored_by(select(small || (is_finite(c.re) && is_finite(c.im)), root, limit_root(c)),
                     z.im);
}

}  // namespace XS_NAMESPACE::lambert
