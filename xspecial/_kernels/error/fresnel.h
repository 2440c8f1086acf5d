// The Fresnel integrals S and C (DLMF 7.2(iii)). Their phase pi z^2 / 2 is z^2 right angles, so the
// exact square reduces it, however large z is.
//
// Up to FRESNEL_FAR they are power series in z^4 (DLMF 7.6), or fits to those. Beyond, a real x
// takes the auxiliary functions f and g (DLMF 7.5.3, 7.5.4), and a complex z takes erfcx
// (DLMF 7.5.8):
//
//   C = 1/2 + f sin - g cos,   S = 1/2 - f cos - g sin,
//   C +- i S = (1 +- i) (1 - exp(+-i pi z^2 / 2) erfcx(sqrt(pi) (1 -+ i) z / 2)) / 2.
#pragma once
#include "error/faddeeva.h"

namespace XS_NAMESPACE::error {

// x^2 less a multiple of 4, for x >= 0. The words are of any sizes up to 2. A huge x is even.
template <class V>
XS_INLINE Wide<V> square_less_turns(V x) {
  using T = Scalar<V>;
  x = min(V(T(is_single<V> ? 0x1p30 : 0x1p60)), x);
  const auto square = Wide<V>::product(x, x);
  const auto reduced = [](V t) { return fma(round(t * T(0.25)), V(-4), t); };
  return {reduced(square.hi), reduced(square.lo)};
}

template <class V>
XS_INLINE SinCos<V> of_right_angles(Wide<V> angle) {
  const V count = round(angle.hi + angle.lo), rest = (angle.hi - count) + angle.lo;
  return sincos<V>(Quadrant<V>{count, Wide<V>(rest * Scalar<V>(PI.hi / 2))});
}

template <class V>
XS_INLINE Several<V, 2> real_fresnel(V x) {
  using T = Scalar<V>;
  const V size = abs(x), far = T(FRESNEL_FAR), half = T(0.5);
  Several<V, 2> y = {{size, size}};
  patch(y, size <= far, [&] {
    const V t = min(size, far), least = max(t, V(T(0x1p-14)));  // subnormal powers would be slow
    const V z = (least * least) * (least * least);
    const auto& sine = by_precision<V>(FRESNEL_S_F32, FRESNEL_S_F64);
    const Wide<V> head = Wide<V>::product(t, t) * Wide<V>(V(sine[0]), V(sine[1]));
    const V rest = fma(t * t * z, polynomial<2>(z, sine), head.lo);
    return Several<V, 2>{
        {fma(t, head.hi, t * rest),
         fma(t * z, polynomial(z, by_precision<V>(FRESNEL_C_F32, FRESNEL_C_F64)), t)}};
  });
  patch(y, size > far, [&] {
    const auto& f = by_precision<V>(FRESNEL_F_F32, FRESNEL_F_F64);
    const auto& g = by_precision<V>(FRESNEL_G_F32, FRESNEL_G_F64);
    // Further out, the terms in u are lost beside 1/2.
    const V t = clamp(size, T(FRESNEL_FAR), T(0x1p60)), amplitude = T(INVERSE_PI.hi) / t;
    const V root = max(amplitude, V(T(is_single<V> ? 0x1p-12 : 0x1p-24))), u = root * root,
            z = u * u;
    const V f_below = horner(z, f.denominator), g_below = horner(z, g.denominator);
    const V shared = u / (f_below * g_below);
    const V f_deficit = horner(z, f.numerator) * g_below * (shared * u);  // 1 - pi x f
    const V g_scaled = horner(z, g.numerator) * f_below * shared;         // pi x g
    const auto [sin, cos] = of_right_angles(square_less_turns(t));
    return Several<V, 2>{{fma(-amplitude, cos + fma(g_scaled, sin, -f_deficit * cos), half),
                          fma(amplitude, sin - fma(g_scaled, cos, f_deficit * sin), half)}};
  });
  return {{flip_sign(y.item[0], x), flip_sign(y.item[1], x)}};
}

// The phase pi z^2 / 2, for z = x + iy in the first quadrant.
template <class D>
struct FresnelPhase {
  SinCos<D> of_real_part;
  SplitExp<D> growth;  // the exponential of its imaginary part
  D imaginary_part;
};

template <class D>
XS_OUTLINE FresnelPhase<D> fresnel_phase(D x, D y) {
  using W = Wide<D>;
  const W a = square_less_turns(x), b = square_less_turns(y);
  const W product = select(x == 0 || y == 0, W(D(0)), W::product(x, y) * constant<W>(PI));
  return {of_right_angles(W::sum(a.hi, -b.hi) + W::sum(a.lo, -b.lo)), split_any_exp(product),
          product.hi};
}

template <class D>
XS_OUTLINE Several<Complex<D>, 2> complex_fresnel(Complex<D> z, bool single) {
  using Z = Complex<D>;
  using Pair = Several<Z, 2>;
  // S(iz) = -i S(z) and C(iz) = i C(z), so one octant is enough.
  const auto steep = abs(z.im) > abs(z.re);
  const Z a = select(steep, Z{abs(z.im), abs(z.re)}, Z{abs(z.re), abs(z.im)});
  const auto near = squared_modulus(a) < FRESNEL_FAR * FRESNEL_FAR;
  Pair y = {{a, a}};
  patch(y, near, [&] {
    const Z square = a * a, fourth = square * square;
    return Pair{{square * complex_series(fourth, FRESNEL_S_TAYLOR, single ? 8 : 14) * a,
                 complex_series(fourth, FRESNEL_C_TAYLOR, single ? 8 : 14) * a}};
  });
  patch(y, !near, [&] {
    const FresnelPhase<D> phase = fresnel_phase(a.re, a.im);
    const auto [sin, cos] = phase.of_real_part;
    const Z b = a * D(SQRT_PI_WORDS_F64[0] / 2);
    const D sum = b.re + b.im, gap = b.re - b.im, size = phase.growth.fraction();
    // Each is half of (1 +- i) exp(+-i pi z^2 / 2) erfcx / 2.
    const Z falling = ldexp(right_erfcx(0, Z{sum, -gap}, single) * Z{cos - sin, cos + sin} / size,
                            -2 - phase.growth.exponent());
    const Z rising = ldexp(right_erfcx(0, Z{gap, sum}, single) * Z{cos - sin, -cos - sin} * size,
                           phase.growth.exponent() - 2);
    return Pair{{times_i(falling - rising) + 0.5, 0.5 - (falling + rising)}};
  });
  const auto is_real = a.im == 0 && a.re >= 0, has_no_limit = a.re == infinity<D>() && !is_real;
  XS_UNROLL
  for (int k = 0; k < 2; ++k) {
    Z w = {y.item[k].re, select(is_real, D(0), y.item[k].im)};
    w = select(has_no_limit, Z{nan<D>(), nan<D>()},
               select(steep, Z{w.im, w.re} * D(k ? 1 : -1), w));
    y.item[k] = {flip_sign(w.re + 0, z.re), flip_sign(w.im + 0, z.im)};
  }
  return y;
}

// The sine and cosine of pi z^2 / 2.
template <class D>
XS_OUTLINE Several<Complex<D>, 2> complex_fresnel_slope(Complex<D> z) {
  using Z = Complex<D>;
  const FresnelPhase<D> phase = fresnel_phase(abs(z.re), abs(z.im));
  const auto [sin, cos] = phase.of_real_part;
  const D gap = -fast_expm1(min(D(40), phase.imaginary_part) * -2), size = phase.growth.fraction();
  const D cosh = (2 - gap) * size, sinh = flip_sign(flip_sign(gap * size, z.re), z.im);
  const D exponent = phase.growth.exponent() - 1;
  const Several<Z, 2> y = {
      {ldexp(Z{sin * cosh, cos * sinh}, exponent), ldexp(Z{cos * cosh, -sin * sinh}, exponent)}};
  const Z none = {nan<D>(), nan<D>()};
  return select(is_finite(z.re) && is_finite(z.im), y, Several<Z, 2>{{none, none}});
}

template <class X>
XS_INLINE Several<X, 2> fresnel(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_fresnel(z, is_single<X>); }, x);
  } else {
    return real_fresnel(x);
  }
}

template <class X>
XS_INLINE Several<X, 2> fresnel_slope(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_fresnel_slope(z); }, x);
  } else {
    const auto [sin, cos] = of_right_angles(square_less_turns(abs(x)));
    return select(is_finite(x), Several<X, 2>{{sin, cos}}, Several<X, 2>{{nan<X>(), nan<X>()}});
  }
}

}  // namespace XS_NAMESPACE::error
