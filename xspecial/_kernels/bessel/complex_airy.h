// Ai, Ai', Bi and Bi' in the upper half-plane, in double words.
//
// Up to AIRY_FAR they are Maclaurin's series (DLMF 9.4), which there cancel by up to 50 of their
// 104 bits. Beyond, they are sums of two expansions in zeta = 2 t^(3/2) / 3 (DLMF 9.7.5 to 9.7.14).
#pragma once
#include "bessel/airy_phase.h"
#include "bessel/basis.h"

namespace XS_NAMESPACE::bessel {

constexpr double AIRY_FAR = 8.75;

// The functions are falling exp(-zeta) + rising exp(zeta). Near 0 all is in the first, with a zeta
// of 0.
template <class W>
struct AiryParts {
  Several<Complex<W>, 4> falling, rising;
};

template <class Z>
XS_SHARED Several<Z, 4> airy_series(const Z& t) {
  using W = RealPart<Z>;
  using D = Doubles<Z>;
  const Z square = t * t, cube = square * t;
  const D terms = fma(modulus(approx(t)), D(4.2), D(5.5));
  int longest = 6;
  while (longest < 41 && any(terms > longest)) ++longest;
  // 1 + t^3 / (a b) (1 + t^3 / ((a + 3) (b + 3)) (1 + ...
  const auto series = [&](int a, int b) {
    const Z one = from_real<Z>(1);
    Z sum = one;
    XS_ROLLED
    for (int k = longest - 1; k >= 0; --k) {
      const Wide<double> ratio = reciprocal(Wide<double>((3 * k + a) * (3 * k + b)));
      sum = select(terms > k, fma(sum * cube, W(D(ratio.hi), D(ratio.lo)), one), one);
    }
    return sum;
  };
  const Z even[] = {series(2, 3), series(3, 5) * times_exactly(square, D(0.5))};
  const Z odd[] = {series(3, 4) * t, series(1, 3)};
  Several<Z, 4> y;
  XS_ROLLED
  for (int k = 0; k < 2; ++k) {
    const Z f = even[k] * constant<W>(AI_AT_ZERO), g = odd[k] * constant<W>(AI_SLOPE_AT_ZERO);
    y.item[k] = f + g, y.item[k + 2] = (f - g) * constant<W>(ROOT_THREE);
  }
  return y;
}

// For any finite t but 0.
template <class Z>
XS_SHARED Z root_of(const Z& t) {
  const auto half = round(binade_of(extent_of(t)) * 0.5);
  return ldexp(sqrt(ldexp(t, half * -2)), half);
}

XS_ONCE(Complex<Wide<double>>, exact_airy_exponent, Complex<Wide<double>> argument) {
  if (argument.im.hi == 0 && argument.re.hi < -0x1p60)
    return {Wide<double>(0.0), -huge_airy_phase(-argument.re.hi)};
  const auto t = number_as<Complex<Big>>(argument);
  return saturated_and_reduced(t * sqrt(t) / Big(1.5));
}

// zeta, perhaps less whole turns. The real part saturates. Off the real axis, a phase beyond 2^120
// is NaN.
template <class W>
XS_SHARED Complex<W> airy_exponent(const Complex<W>& t) {
  using D = Doubles<W>;
  Complex<W> zeta = t * root_of(t) * (W(D(2)) / D(3));
  zeta = select(extent_of(t) == 0, t, zeta);
  patch_each(zeta, extent_of(t) > 0x1p28, exact_airy_exponent, t);
  return zeta;
}

template <class W>
XS_SHARED AiryParts<W> airy_expansions(const Complex<W>& t) {
  using D = Doubles<W>;
  using Z = Complex<W>;
  const Z root = root_of(t), fourth_root = root_of(root), inverse = reciprocal(fourth_root);
  const Complex<D> cube = integer_power(plain(inverse), 3), u = cube * cube * D(1.5),
                   square = u * u;
  const Z amplitudes[] = {inverse * constant<W>(AIRY_AMPLITUDE),
                          fourth_root * constant<W>(AIRY_AMPLITUDE)};
  // Beyond the ray at 120 degrees, Ai has a second term and Bi half its first.
  const auto is_left = approx(t.re) * -ROOT_THREE.hi > approx(t.im);
  AiryParts<W> parts;
  XS_ROLLED
  for (int k = 0; k < 2; ++k) {
    const Z even = from_real<Z>(1) + polynomial(square, AIRY_EXPANSIONS[k][0]) * square;
    const Complex<D> odd = polynomial(square, AIRY_EXPANSIONS[k][1]) * u;
    const Z falling = times_exactly(amplitudes[k], D(1 - 2 * k)) * (even - odd);
    const Z rising = amplitudes[k] * (even + odd);
    parts.falling.item[k] = falling;
    parts.rising.item[k] = select(is_left, times_i(rising), from_real<Z>(0));
    parts.falling.item[k + 2] = times_i(falling);
    parts.rising.item[k + 2] = select(is_left, rising, rising + rising);
  }
  return parts;
}

// Scaled, Ai and Ai' gain exp(zeta), and Bi and Bi' exp(-|Re zeta|).
template <class W>
XS_SHARED Several<Scaled<Complex<W>, W>, 4> airy_above_axis(const Complex<W>& t, bool scaled) {
  using D = Doubles<W>;
  using Z = Complex<W>;
  const auto is_far = !(squared_modulus(approx(t)) < AIRY_FAR * AIRY_FAR);
  const Z zero = from_real<Z>(0), zeta = scaled || any(is_far) ? airy_exponent(t) : zero;
  AiryParts<W> parts = {{{zero, zero, zero, zero}}, {{zero, zero, zero, zero}}};
  if (any(is_far)) parts = airy_expansions(select(is_far, t, from_real<Z>(AIRY_FAR)));
  patch(parts.falling, !is_far, [&] { return airy_series(select(is_far, zero, t)); });
  Several<Scaled<Z, W>, 4> y;
  XS_ROLLED
  for (int k = 0; k < 4; ++k) {
    // Multiples of zeta's parts, of which 0 also hides a phase that is NaN.
    const D sign = select(approx(zeta.re) < 0, D(1), D(-1)), far = select(is_far, D(1), D(0));
    const Complex<D> scale = !scaled ? Complex<D>{0, 0}
                             : k < 2 ? Complex<D>{1, 1}
                                     : Complex<D>{sign, 0};
    const auto term = [&](const Z& factor, D count) {
      const D turning = scale.im + count;
      Scaled<Z, W> product = {factor, zeta.re * (scale.re + count)};
      patch(product, turning != 0 && !is_zero(zeta.im),
            [&] { return with_real_exponent(factor, Z{product.exponent, zeta.im * turning}); });
      return product;
    };
    y.item[k] =
        term(parts.falling.item[k], -far) + term(select(is_far, parts.rising.item[k], zero), far);
  }
  return y;
}

}  // namespace XS_NAMESPACE::bessel
