// Gamma and its logarithm above the real axis, in every number type. On the right, the recurrence
// moves z out to Stirling's series. On the left, DLMF 5.5.3 becomes
//
//   Gamma(z) = 2 pi exp(i pi z) / (i (1 - exp(2 pi i z)) Gamma(1 - z)),
//
// where no factor overflows, and the principal logarithms of the factors add up to loggamma.
#pragma once
#include "gamma/polygamma_gap.h"
#include "gamma/quotient.h"
#include "math/scaled.h"
#include "polygamma/general_order.h"

namespace XS_NAMESPACE::gamma {

// `parts` times exp(i pi half_turns). The logarithms of its factors miss `windings` whole turns.
template <class R>
struct ComplexGamma {
  Factored<Complex<R>> parts;
  Doubles<R> half_turns, windings;
};

// Here and below the argument is z + shift, for a shift of 0 or 1. That sum is never rounded.
template <class R, class V>
XS_OUTLINE ComplexGamma<R> complex_gamma_parts(Complex<V> z, int shift = 0) {
  using Z = Complex<R>;
  const auto left = z.re < -shift;
  Z w = {sum_as<R>(select(left, -z.re, z.re), select(left, V(1 - shift), V(shift))), R(z.im)};
  Z product = from_real<Z>(1);
  V windings = 0;
  for (;;) {
    const auto near = squared_modulus(approx(w)) < (STIRLING_FROM<R> + 2) * (STIRLING_FROM<R> + 2);
    if (!any(near)) break;
    const Z next = product * w;
    const auto wraps = flip_sign(V(1), approx(next.im)) < flip_sign(V(1), approx(product.im));
    windings = select(near && wraps, windings + 1, windings);
    product = select(near, next, product);
    w.re = select(near, w.re + 1, w.re);
  }
  const Z rest = stirling_correction(reciprocal(w)) + constant<R>(LOG_TWO_PI) * 0.5;
  Factored<Z> parts = {{from_real<Z>(1), product}, (w - 0.5) * shared_log(w) - w + rest};
  patch(parts, left, [&] {
    const R decay = constant<R>(PI) * z.im, e = expm1(decay * -2.0);
    const SinCos<R> angle = shared_sincospi(R(z.re - round(z.re)));
    const R damped = (e + 1) * angle.sin * 2.0;
    return Factored<Z>{
        {conjugate_of(shift ? -product : product), {damped * angle.cos, damped * angle.sin - e}},
        {constant<R>(LOG_TWO_PI) - decay - parts.exponent.re, parts.exponent.im}};
  });
  return {parts, select(left, z.re, V(0)), windings};
}

template <class R, class V>
XS_INLINE Complex<V> complex_loggamma_in(Complex<V> z) {
  const ComplexGamma<R> g = complex_gamma_parts<R>(z);
  Complex<R> sum = g.parts.exponent - shared_log(g.parts.factor.below);
  patch(sum, z.re < 0, [&] { return sum + shared_log(g.parts.factor.above); });
  return rounded(
      Complex<R>{sum.re, sum.im + constant<R>(PI) * sum_as<R>(g.half_turns, g.windings * -2)});
}

template <class R, class V>
XS_OUTLINE Sum<Complex<R>> complex_polygamma(int n, Complex<V> z, int shift) {
  const auto left = z.re < -shift;
  const Complex<R> w = select(left, -lift<R>(z) + (1 - shift), lift<R>(z) + shift);
  Sum<Complex<R>> sum = polygamma_gap(n, w, w, true);
  sum.value = n == 1 ? select(left, sum.value, -sum.value) : -sum.value;
  if (any(left)) {
    const Complex<R> c = polygamma::pi_cotpi_anywhere<R>(z), part = cotangent_derivative(n, c);
    sum = {select(left, sum.value - part, sum.value),
           select(left, sum.size + size_of(part) + size_of(c), sum.size)};
  }
  return sum;
}

// A derivative of Gamma^power, of order 0 to 3, for a power of 1 or -1.
template <class R, class V>
XS_OUTLINE Attempt<Complex<V>> complex_gamma_in(int order, int power, int shift, Complex<V> z) {
  using Z = Complex<R>;
  const ComplexGamma<R> g = complex_gamma_parts<R>(z, shift);
  const Factored<Z> f = power > 0 ? g.parts : reciprocal(g.parts);
  R turns = f.exponent.im * constant<R>(INVERSE_PI);
  if constexpr (same<R, Big>) {
    // Each pass takes off 52 bits of whole turns.
    for (int pass = 0; pass < 3 && turns.exponent < 192; ++pass)
      turns = turns - 2 * round(approx(turns) / 2);
    if (turns.exponent >= 192) turns = 0.25;
  }
  const SinCos<R> phase =
      shared_sincospi(turns + (g.half_turns - 2 * round(g.half_turns * 0.5)) * power);
  Z factor = f.factor.above * reciprocal(f.factor.below) * Z{phase.cos, phase.sin};
  auto reliable = size_of(g.parts.exponent) + z.im < 0x1p16;
  if (!order) {
    // Out of range, only the signs of the parts show.
    const V least = min(size_of(factor.re), size_of(factor.im));
    reliable =
        reliable || (abs(approx(f.exponent.re)) > 1400 && least > size_of(factor) * 0x1p-20 &&
                     size_of(g.parts.exponent) + z.im < 0x1p40);
  } else {
    const Sum<Z> sum = exponential_derivative<Z>(order, [&](int set) {
      const Sum<Z> slope = complex_polygamma<R>(members_of(set) - 1, z, shift);
      return Sum<Z>{power > 0 ? slope.value : -slope.value, slope.size};
    });
    factor = factor * sum.value;
    reliable = reliable && has_survived(sum);
  }
  const auto vanishes = approx(f.exponent.re) < -4000 - z.im * 0x1p-40;
  return {select(vanishes, from_real<Complex<V>>(0), times_exp(factor, reduce_exp(f.exponent.re))),
          reliable || vanishes};
}

XS_ONCE(c128, complex_gamma_in_big, int order, int power, int shift, c128 z) {
  return complex_gamma_in<Big>(order, power, shift, z).value;
}
XS_ONCE(c128, complex_loggamma_in_big, c128 z) { return complex_loggamma_in<Big>(z); }

// Whether lanes can hold the squares of z and of its distance from a pole.
template <class V>
XS_INLINE Mask<V> suits_gamma_lanes(Complex<V> z) {
  return size_of(select(z.re < 0, polygamma::from_nearest_integer(z), z)) > 0x1p-200 &&
         size_of(z) < 0x1p200;
}

// These two are for double lanes with Im z > 0, and give NaN where z is not finite. Wide
// lanes serve both precisions, which halves the code.
template <class V>
XS_OUTLINE Complex<V> gamma_above_axis(int order, int power, int shift, Complex<V> z) {
  const auto finite = is_finite(z.re) && is_finite(z.im), suited = suits_gamma_lanes(z);
  auto found = complex_gamma_in<Wide<V>>(order, power, shift, select(suited, z, Complex<V>{16, 1}));
  patch_each(
      found.value, finite && !(suited && found.reliable),
      [=](Complex<double> s) { return complex_gamma_in_big(order, power, shift, s); }, z);
  return select(finite, found.value, Complex<V>{nan<V>(), nan<V>()});
}

template <class V>
XS_OUTLINE Complex<V> loggamma_above_axis(Complex<V> z) {
  const auto finite = is_finite(z.re) && is_finite(z.im), suited = suits_gamma_lanes(z);
  Complex<V> result = complex_loggamma_in<Wide<V>>(select(suited, z, Complex<V>{16, 1}));
  // The zeros at 1 and 2 have Taylor series.
  const auto first = z.re < 1.5;
  const Complex<V> t = z - select(first, V(1), V(2));
  patch(result, size_of(t) < 0x1p-9, [&] {
    Complex<V> sum = from_real<Complex<V>>(0);
    XS_ROLLED
    for (int k = length(LOGGAMMA_AT_ONE) - 1; k >= 0; --k) {
      sum = (sum + select(first, V(LOGGAMMA_AT_ONE[k]), V(LOGGAMMA_AT_TWO[k]))) * t;
    }
    return sum;
  });
  patch_each(result, finite && !suited, complex_loggamma_in_big, z);
  return select(finite, result, Complex<V>{nan<V>(), nan<V>()});
}

}  // namespace XS_NAMESPACE::gamma
