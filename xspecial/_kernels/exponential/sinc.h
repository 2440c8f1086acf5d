// sinc(z) = sin(pi z) / (pi z). Differentiating z sinc(z) gives, for g_k = sinc^(k)(z) / pi^(k-1),
//
//   z g_k + (k / pi) g_(k-1) = sin(pi z + k pi / 2).
//
// That is stable upward while k < |pi z|, and downward from any start where k is larger.
#pragma once
#include "exponential/polar.h"
#include "exponential/tables.h"

namespace XS_NAMESPACE::exponential {

constexpr int HIGHEST_SINC_ORDER = 32;

template <class V>
XS_INLINE V real_sinc(V x) {
  const V n = round(x), r = x - n;
  const V even = polynomial(r * r, by_precision<V>(SINC_F32, SINC_F64));
  const V ratio = select(is_integer(n * Scalar<V>(0.5)), r, -r) / x;
  return select(x == n, select(x == 0, V(1), V(0)), even * ratio);
}

template <class V>
XS_INLINE Quadrant<V> quadrant_of_half_turns(V x) {
  x = fma(round(x * Scalar<V>(0.5)), V(-2), x);
  const V count = round(x + x);
  return {count, in_two_words<V>(PI) * fma(count, V(Scalar<V>(-0.5)), x)};
}

// The sine and cosine of pi z, short of a factor 2^exponent.
template <class Z, class V>
struct ScaledSinCos {
  Z sin, cos;
  V exponent;
};

template <class V>
XS_SHARED ScaledSinCos<Complex<Wide<V>>, V> complex_sincospi(Complex<V> z) {
  using W = Wide<V>;
  const PolarExp<V> e = polar_exp(in_two_words<V>(PI) * abs(z.im), quadrant_of_half_turns(z.re));
  const W falling = W(two_to(max(V(-120), -2 * e.exponent))) / e.fraction;
  const W sinh = flip_sign(e.fraction - falling, z.im), cosh = e.fraction + falling;
  // GCC 12 may fuse the negation of a product, and change the sign of a zero.
  return {{e.sin * cosh, e.cos * sinh}, {e.cos * cosh, e.sin * -sinh}, e.exponent - 1};
}

// The power of two that brings a large z near 1.
template <class Z>
XS_INLINE auto exponent_above_one(Z z) {
  return split_binade(clamp(size_of(z), 1, Scalar<Z>(is_single<Z> ? 0x1p120 : 0x1p1000)), 1)
      .exponent;
}

template <class V>
XS_SHARED Complex<V> complex_sinc(Complex<V> z) {
  using W = Wide<V>;
  const auto angle = complex_sincospi(z);
  const V k = exponent_above_one(z);
  const Complex<V> small = z * two_to(-k);
  const W norm =
      (W::product(small.re, small.re) + W::product(small.im, small.im)) * in_two_words<V>(PI);
  const Complex<W> quotient = angle.sin * conjugate_of(small) * reciprocal(norm);
  Complex<V> result = ldexp(rounded(quotient), angle.exponent - k);
  result = select(size_of(z) < Scalar<V>(0x1p-30),
                  Complex<V>{1, z.re * z.im * Scalar<V>(-PI.hi * PI.hi / 3)}, result);
  result = select(is_finite(z.im), result, Complex<V>{nan<V>(), nan<V>()});
  return select(z.im == 0 && abs(z.re) == infinity<V>(), from_real<Complex<V>>(0), result);
}

template <class X>
XS_INLINE X sinc(X x) {
  if constexpr (is_complex<X>) {
    return complex_sinc(x);
  } else {
    return real_sinc(x);
  }
}

template <class Z>
XS_OUTLINE Z sinc_derivative(int n, Z z) {
  using D = Doubles<Z>;
  ScaledSinCos<Z, D> angle;
  if constexpr (is_complex<Z>) {
    const auto wide = complex_sincospi(z);
    angle = {rounded(wide.sin), rounded(wide.cos), wide.exponent};
  } else {
    const SinCos<D> plain = sincos<D>(quadrant_of_half_turns(z));
    angle = {plain.sin, plain.cos, 0};
  }
  const auto turned = [&](int k) { return (k % 2 ? angle.cos : angle.sin) * D(k & 2 ? -1 : 1); };
  const D shift = exponent_above_one(z), scale = two_to(-shift);
  const Z small = z * scale, inverse = reciprocal(small), zero = from_real<Z>(0);
  Z g = zero;  // times 2^shift
  XS_ROLLED
  for (int k = 0; k <= n; ++k) g = (turned(k) - g * (scale * (k * INVERSE_PI.hi))) * inverse;
  const auto near = size_of(z) < 64 && modulus(z) < n * INVERSE_PI.hi;
  patch(g, near, [&] {
    Z lower = zero;
    XS_ROLLED
    for (int k = 3 * n + 24; k > n; --k) lower = (turned(k) - z * lower) * D(PI.hi / k);
    return lower * two_to(shift);
  });
  g = ldexp(g * D(n > 1 ? integer_power(PI.hi, n - 1) : 1.0), angle.exponent - shift);
  g = select(is_finite(imaginary_part(z)), g, zero * nan<D>());
  return select(imaginary_part(z) == 0 && abs(real_part(z)) == infinity<D>(), zero, g);
}

template <class X>
XS_INLINE X sinc_partial(Partial order, X x) {
  return in_double([=](auto z) { return sinc_derivative(order.total(), z); }, x);
}

}  // namespace XS_NAMESPACE::exponential
