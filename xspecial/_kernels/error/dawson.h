// Dawson's integral F(z) = exp(-z^2) (the integral of exp(t^2) from 0 to z), and
// erfi(z) = 2 exp(z^2) F(z) / sqrt(pi) (DLMF 7.2.5, 7.5.1).
//
// A real F is x times a polynomial in x^2, or from DAWSON_FAR on 1 / x times one in 1 / x^2, each
// on several pieces. Above the real axis, F(z) = i sqrt(pi) (exp(-z^2) - wofz(z)) / 2.
#pragma once
#include "error/faddeeva.h"

namespace XS_NAMESPACE::error {

// For 0 <= x < LOG_ORDINARY. The low word is up to a tenth of the high one.
template <class V>
XS_INLINE Wide<V> wide_dawson(V x) {
  using T = Scalar<V>;
  const auto& pieces = by_precision<V>(DAWSON_PIECES_F32, DAWSON_PIECES_F64);
  const Bits<V> piece = piece_among(x, pieces[0]);
  const auto far = x >= T(DAWSON_FAR);
  const V base = select(far, 1 / x, x), missed = select(far, fma(-base, x, V(1)), V(0));
  const V root = max(base, V(T(0x1p-30)));  // a subnormal square would be slow
  const V t = fma(root, root, -lookup(pieces[1], piece)), level = lookup(pieces[2], piece);
  const V rest = piecewise(piece, t, by_precision<V>(DAWSON_F32, DAWSON_F64));
  const Wide<V> head = Wide<V>::product(base, level);
  return {head.hi, fma(base, fma(missed, level, rest), head.lo)};
}

template <class V>
XS_INLINE V real_dawson(V x) {
  const V size = abs(x);
  V result = rounded(wide_dawson(size));
  patch(result, size >= LOG_ORDINARY<V>, [&] { return Scalar<V>(0.5) / size; });
  return flip_sign(result, x);
}

template <class V>
XS_INLINE V real_erfi(V x) {
  using T = Scalar<V>;
  const V size = min(V(is_single<V> ? 10 : 27), abs(x)), least = max(size, V(T(0x1p-30)));
  const auto square = Wide<V>::product(least, least);
  const SplitExp<V> e = split_exp(square.hi, square.lo);
  const V f = rounded(wide_dawson(size)), excess = e.head + e.tail;
  // With 2 / sqrt(pi) = 1 + c. Only the last product can overflow.
  const V c = T(TWO_OVER_SQRT_PI_EXCESS), both = fma(c, excess, c) + excess;
  const V result = fma(f, both, f) * times_two_to_shifted(V(T(0x1p-32)), e.shifted) * T(0x1p32);
  return flip_sign(select(size < T(0x1p-30), fma(size, c, size), result), x);
}

// erfi(z) = -i erf(iz).
template <class D>
XS_INLINE Complex<D> complex_erfi(Complex<D> z, bool single) {
  const Complex<D> swapped = complex_erf(Complex<D>{z.im, z.re}, single);
  return {swapped.im, swapped.re};
}

// The derivative of order n of F.
template <class D>
XS_OUTLINE Complex<D> complex_dawson(int n, Complex<D> z, bool single) {
  using Z = Complex<D>;
  const Z a = {abs(z.re), abs(z.im)};
  const auto small = squared_modulus(a) < 0.5;
  Z result = a;
  // The difference would cancel. From F' = 1 - 2 z F on, the recurrence does not.
  patch(result, small, [&] {
    Z before = from_real<Z>(-0.5), f = a * complex_series(a * a, DAWSON_TAYLOR, single ? 10 : 16);
    XS_ROLLED
    for (int k = 0; k < n; ++k) {
      const Z next = (a * f + before * D(k ? k : 1)) * D(-2);
      before = f, f = next;
    }
    return f;
  });
  patch(result, !small, [&] {
    const D factor = SQRT_PI_WORDS_F64[0] / 2;
    return times_i(gaussian_derivative(n, a, -2, factor) - complex_wofz(n, a, single) * factor);
  });
  // F is odd, and real on the real axis. Its derivatives are even and odd in turn.
  const Z on_axes = n % 2
                        ? Z{result.re, select(a.re == 0 || a.im == 0, D(0), result.im)}
                        : Z{select(a.re == 0, D(0), result.re), select(a.im == 0, D(0), result.im)};
  result = select(is_nan(a.re + a.im), Z{nan<D>(), nan<D>()}, on_axes);
  const D im = flip_sign(result.im, z.im);
  return n % 2 ? Z{result.re, flip_sign(im, z.re)} : Z{flip_sign(result.re, z.re), im};
}

template <class X>
XS_INLINE X dawsn(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_dawson(0, z, is_single<X>); }, x);
  } else {
    return real_dawson(x);
  }
}

template <class X>
XS_INLINE X dawsn_partial(Partial order, X x) {
  if constexpr (is_complex<X>) {
    return in_double([&](auto z) { return complex_dawson(order.total(), z, is_single<X>); }, x);
  } else {
    return dawsn_partial(order, Complex<X>{x, X(0)}).re;
  }
}

template <class X>
XS_INLINE X erfi(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_erfi(z, is_single<X>); }, x);
  } else {
    return real_erfi(x);
  }
}

// 2 exp(x^2) / sqrt(pi).
template <class X>
XS_INLINE X erfi_slope(X x) {
  const Doubles<X> factor = 2 * INVERSE_SQRT_PI;
  return in_double([&](auto z) { return gaussian_derivative(0, z, 2, factor); }, x);
}

}  // namespace XS_NAMESPACE::error
