// Spence's function S(z) = Li2(1 - z), where Li2 is the dilogarithm (DLMF 25.12(i)).
//
// As a function of u = -log z it is the integral of u / (exp(u) - 1), whose series has Bernoulli's
// numbers and converges for |u| < 2 pi ('t Hooft and Veltman, 1979):
//
//   S = B(u) = u - u^2 / 4 + u^3 P(u^2).
//
// That serves a ring about the unit circle. Inside and outside it (DLMF 25.12.6, 25.12.3),
//
//   S(z) = pi^2 / 6 - log z log(1 - z) - B(-log(1 - z)),   S(z) = -(log z)^2 / 2 - S(1 / z).
#pragma once
#include "integrals/expi_partial.h"
#include "math/tabled.h"

namespace XS_NAMESPACE::integrals {

template <class V>
XS_INLINE V real_spence(V x) {
  using T = Scalar<V>;
  using W = Wide<V>;
  const auto& ln2 = by_precision<V>(LN2_WORDS_F32, LN2_WORDS_F64);
  const auto& zeta_2 = by_precision<V>(ZETA_2_WORDS_F32, ZETA_2_WORDS_F64);
  // A smaller x changes nothing, and its powers would be subnormal, which is slow.
  constexpr T LEAST = T(is_single<V> ? 0x1p-36 : 0x1p-70);
  const V t = max(x, V(LEAST));
  const W loose = tabled_log2(t).value * W(ln2[0], ln2[1]), log = W::sum(loose.hi, loose.lo);
  const auto inside = x < T(0.25), outside = x > 4;
  V u = -log.hi;
  patch(u, inside || outside,
        [&] { return -ordinary_log1p(-clamp(min(t, 1 / t), LEAST, T(0.25))); });
  const V z = u * u;
  const V rest = z * fma(u, polynomial(z, by_precision<V>(SPENCE_F32, SPENCE_F64)), V(T(-0.25)));
  // S at the smaller of x and 1 / x is pi^2 / 6 less this.
  const V deficit = fma(abs(log.hi), u, u + rest);
  const V mirrored =
      fma(log.hi * T(-0.5), log.hi, fma(-log.hi, log.lo, deficit - zeta_2[1]) - zeta_2[0]);
  const V between = u + fma(log.lo, fma(u, V(T(0.5)), V(-1)), rest);
  const V result =
      select(inside, zeta_2[0] - (deficit - zeta_2[1]), select(outside, mirrored, between + 0));
  return select(x >= 0, select(x < infinity<V>(), result, -x), nan<V>());
}

template <class D>
XS_OUTLINE Complex<D> complex_spence(Complex<D> given, bool single) {
  using Z = Complex<D>;
  const Z z = {given.re, abs(given.im)}, log = logarithm::shared_complex_log(z);
  const auto inside = log.re < -1, outside = log.re > 1;
  Z u = -log;
  patch(u, inside || outside, [&] {
    // Where the square of z overflows, its reciprocal is lost beside the other terms.
    const Z t = select(inside, z, select(log.re > 300, from_real<Z>(0), reciprocal(z)));
    // The second term is the rounding error of 1 - t, which log z would magnify.
    return -logarithm::shared_complex_log(1 - t) - ((1 - (1 - t.re)) - t.re);
  });
  const Z square = u * u;
  const Z series =
      u + square * (u * complex_series(square, SPENCE_TAYLOR, single ? 12 : 28) - 0.25);
  const Z product = select(size_of(u) == 0, from_real<Z>(0), log * u);
  Z result = select(inside, product - series + ZETA_2_WORDS_F64[0], series);
  result = select(outside, log * log * D(-0.5) + (product + series - ZETA_2_WORDS_F64[0]), result);
  result.im = select(z.im == 0 && z.re >= 0, D(-0.0), result.im);
  return {result.re, flip_sign(result.im, given.im)};
}

// The derivative of order m + 1. With w = 1 - 1 / z it is -(-1)^m m! / z^(m+1) times
//
//   F_m = the sum of w^k / (m + 1 + k) over k >= 0,   F_0 = log(z) / w,   w F_m = F_(m-1) - 1 / m.
//
// The recurrence magnifies errors by |w|^-m, so the sum takes over where that exceeds 4.
template <class D>
XS_OUTLINE Complex<D> spence_derivative(int m, Complex<D> z) {
  using Z = Complex<D>;
  const auto inverse = scaled_inverse(z), over_gap = scaled_inverse(z - 1);
  const Z fraction = rounded(over_gap.factor);
  const Z over_w = ldexp(z, over_gap.exponent.count) * fraction;
  const auto zero = size_of(z) == 0;
  Z sum = select(zero, from_real<Z>(-1), logarithm::shared_complex_log(z));  // w F
  // Where w is near 1, its rounding error would count m times.
  const auto large = size_of(z) > 2;
  const Z rate = select(large, ldexp(fraction, over_gap.exponent.count), over_w);
  XS_ROLLED
  for (int k = 1; k <= m; ++k) sum = select(large, sum, from_real<Z>(0)) + (sum * rate - 1.0 / k);
  sum = sum * fraction;
  const double reach = m ? fast_exp(-4 * LN2.hi / m) : 0x1p-120;
  const auto near = squared_modulus(z - 1) < squared_modulus(z) * reach && size_of(z) < 0x1p400;
  patch(sum, near, [&] {
    const Z over_z = ldexp(rounded(inverse.factor), inverse.exponent.count), w = (z - 1) * over_z;
    Z series = from_real<Z>(0);
    XS_ROLLED
    for (int k = 28 * m; k >= 0; --k) series = series_step(series, w, 1.0 / (m + 1 + k));
    return series * over_z;
  });
  const auto powers = falling_powers(m, inverse);
  const D exponent = select(near, D(0), select(zero, D(4000), over_gap.exponent.count));
  return select(size_of(z) == infinity<D>() && !(is_finite(z.re) && is_finite(z.im)),
                from_real<Z>(0), ldexp(-(powers.factor * sum), powers.exponent.count + exponent));
}

template <class X>
XS_INLINE X spence_partial(Partial order, X x) {
  const int m = order.total() - 1;
  if constexpr (!is_complex<X>) {
    x = select(x < 0, nan<X>(), abs(x));
    if (m == 0) {
      return select(x == 1, X(-1),
                    select(x == infinity<X>(), X(Scalar<X>(-0.0)), real_log(x) / (1 - x)));
    }
  }
  return like_the_operand<X>(
      in_double([=](auto z) { return spence_derivative(m, z); }, in_the_plane(x)));
}

}  // namespace XS_NAMESPACE::integrals
