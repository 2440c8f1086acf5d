// The exponential, hyperbolic and circular integrals of a complex z, in double lanes. Near 0 they
// are power series (DLMF 6.6). Elsewhere all come from
//
//   exp(z) E1(z) = the integral of exp(-t) / (z + t) dt from 0 to infinity (DLMF 6.2.2).
//
// For Im z >= 0 the pole -z is not above the real axis. So the path can turn up by 45 degrees,
// which keeps it clear of the pole even on the cut, and one fixed trapezoid rule serves every z.
#pragma once
#include "algebraic/range.h"
#include "integrals/tables.h"
#include "logarithm/shared_log.h"
#include "math/complex_series.h"
#include "math/fast_exp.h"
#include "math/sincos.h"

namespace XS_NAMESPACE::integrals {

constexpr double LARGEST = 0x1.fffffffffffffp1023;

// factor 2^doublings exp(z), with no overflow or underflow on the way.
template <class D>
XS_SHARED Complex<D> times_complex_exp(Complex<D> factor, D doublings, Complex<D> z) {
  const SplitExp<D> e = split_any_exp(z.re);
  const auto [sin, cos] = sincos<D>(z.im);
  return ldexp(factor * Complex<D>{cos, sin} * e.fraction(), e.exponent() + doublings);
}

// E1(z) 2^doublings for Im z >= 0, outside the disc of the series. `single` asks for 24 bits only.
template <class D>
XS_SHARED Complex<D> exp1_by_quadrature(Complex<D> z, int doublings, bool single) {
  using Z = Complex<D>;
  const Z finite = {clamp(z.re, -LARGEST, LARGEST), min(D(LARGEST), z.im)};
  const D halvings = select(size_of(finite) > 0x1p400, D(624), D(0)), scale = two_to(-halvings);
  const Z point = finite * scale;
  const auto* rule = single ? EXP1_RULE_F32 : EXP1_RULE_F64;
  const int count = single ? length(EXP1_RULE_F32) : length(EXP1_RULE_F64);
  Z sum = from_real<Z>(0);
  XS_ROLLED
  for (int k = 0; k < count; ++k) {
    const D x = fma(scale, D(rule[k][0]), point.re), y = fma(scale, D(rule[k][1]), point.im);
    const D inverse = 1 / fma(x, x, y * y);
    sum = {fma(fma(x, D(rule[k][2]), y * rule[k][3]), inverse, sum.re),
           fma(fma(x, D(rule[k][3]), y * -rule[k][2]), inverse, sum.im)};
  }
  const Z value = times_complex_exp(sum, doublings - halvings, -finite);
  const D limit = select(z.re > -infinity<D>(), D(0), nan<D>());
  return select(z.im == infinity<D>(), Z{limit, -limit}, value);
}

// For Im z >= 0.
template <class D>
XS_OUTLINE Complex<D> upper_exp1(Complex<D> z, bool single) {
  // The series would cancel on the right, so its disc is off centre.
  const auto near = squared_modulus(z + 0.5) < 2.25;
  Complex<D> result = z;
  patch(result, near, [&] {
    return z * complex_series(z, EXP1_TAYLOR, single ? 14 : 22) - EULER_WORDS_F64[0] -
           logarithm::shared_complex_log(z);
  });
  patch(result, !near, [&] { return exp1_by_quadrature(z, 0, single); });
  result.im = select(z.im == 0 && z.re >= 0, D(-0.0), result.im);
  result.im = select(z.im == 0 && z.re < 0, D(-PI.hi), result.im);
  return result;
}

template <class D>
XS_INLINE Complex<D> complex_exp1(Complex<D> z, bool single) {
  const Complex<D> e = upper_exp1(Complex<D>{z.re, abs(z.im)}, single);
  return {e.re, flip_sign(e.im, z.im)};
}

// Ei(z) = -E1(-z) + i pi above the real axis. On it, Ei is real.
template <class D>
XS_INLINE Complex<D> complex_expi(Complex<D> z, bool single) {
  const Complex<D> e = upper_exp1(Complex<D>{-z.re, abs(z.im)}, single);
  const auto is_real = z.im == 0 && !is_nan(z.re);
  return {-e.re, flip_sign(select(is_real, D(0), (e.im + PI.hi) + PI.lo), z.im)};
}

// Shi and Chi, or if `circular` Si and Ci (DLMF 6.2.15, 6.2.16 and 6.4).
template <class D>
XS_OUTLINE Several<Complex<D>, 2> complex_pair(Complex<D> z, bool circular, bool single) {
  using Z = Complex<D>;
  using Pair = Several<Z, 2>;
  // At the point a of the first quadrant, Si(a) is Shi(w) with its parts swapped.
  const Z a = {abs(z.re), abs(z.im)}, w = circular ? Z{a.im, a.re} : a;
  const auto near = squared_modulus(w) < 4;
  Pair y = {{z, z}};
  patch(y, near, [&] {
    const Z square = w * w, even = square * complex_series(square, CHI_TAYLOR, single ? 8 : 12);
    const Z head = logarithm::shared_complex_log(a) + EULER_WORDS_F64[0];
    return Pair{{w * complex_series(square, SHI_TAYLOR, single ? 8 : 12),
                 head + (circular ? conjugate_of(even) : even)}};
  });
  patch(y, !near, [&] {
    const Z falling = exp1_by_quadrature(w, -1, single);
    const Z rising = -conjugate_of(exp1_by_quadrature(Z{-w.re, w.im}, -1, single));
    const Z quarter_turn = {D(0), D(PI.hi / 2)}, difference = rising - falling;
    return Pair{{rising + falling + quarter_turn,
                 circular ? conjugate_of(difference) : difference + quarter_turn}};
  });
  Z odd = circular ? Z{y.item[0].im, y.item[0].re} : y.item[0], even = y.item[1];
  const auto is_real = a.im == 0 && a.re >= 0, is_imaginary = a.re == 0 && a.im > 0;
  odd = {select(is_imaginary, D(0), odd.re), select(is_real, D(0), odd.im)};
  even.im = select(is_real, D(0), select(is_imaginary, D(PI.hi / 2), even.im));
  even.im = select(z.re < 0, (PI.hi - even.im) + PI.lo, even.im);
  return {
      {{flip_sign(odd.re, z.re), flip_sign(odd.im, z.im)}, {even.re, flip_sign(even.im, z.im)}}};
}

}  // namespace XS_NAMESPACE::integrals
