// Legendre's integrals F and E and their slopes, through Carlson's (DLMF 19.25(i)). With s and c
// the sine and cosine of an amplitude up to pi / 2, d^2 = 1 - m s^2 and p = 1 - m,
//
//   F = s RF(c^2, d^2, 1)           dF/dm = s^3 RD(c^2, 1, d^2) / 6
//                                   dE/dm = -s^3 RD(c^2, d^2, 1) / 6
//   E = s RF - m s^3 RD(c^2, d^2, 1) / 3                     for m <= 0,
//       p s RF + m p s^3 RD(c^2, 1, d^2) / 3 + m s c / d     for 0 < m <= 1,
//       -p s^3 RD(d^2, 1, c^2) / 3 + s d / c                 for m > 1.
//
// No terms cancel. Each half-turn of a larger amplitude adds twice the complete integral.
#pragma once
#include "elliptic/complete.h"
#include "elliptic/duplication.h"
#include "math/sincos.h"

namespace XS_NAMESPACE::elliptic {

enum class Legendre { f, e, f_slope, e_slope };

// `weight` times the integral, for finite m. c^2 and d^2 must not both be 0.
template <Legendre L, class R, class V>
XS_INLINE V legendre(V weight, V s, V c2, V d2, V m) {
  // A power of two that keeps every term in range, and then the same for the results.
  const V root = select(d2 > 0x1p400, V(0x1p-256), select(d2 < 0x1p-400, V(0x1p128), V(1)));
  const V scale = root * root;
  V x = c2, y = d2, z = 1;
  if constexpr (L == Legendre::f_slope) y = 1, z = d2;
  if constexpr (L == Legendre::e) {
    x = select(m > 1, d2, c2);
    y = select(m > 0, V(1), d2);
    z = select(m > 1, c2, select(m > 0, d2, V(1)));
  }
  const R last(z * scale);
  const Carlson<R> both = duplicate(L == Legendre::f ? Kind::first : Kind::second, R(x * scale),
                                    R(y * scale), last, last, USUAL_TOLERANCE<R>);
  if constexpr (L == Legendre::f) {
    return rounded(both.first * s) * root * weight;
  } else if constexpr (L == Legendre::e) {
    const V p = 1 - m, inside = clamp(m, 0, 1), rd = rounded(both.other) * scale * root;
    const V of_rd = select(m > 1, -p, select(m > 0, m * p, -m)) * s * s * THIRD.hi;
    const V sum = fma(clamp(p, 0, 1) * root, rounded(both.first), of_rd * rd);
    return fma(inside, sqrt(x / z), sum) * s * weight;
  } else {
    const V sixth = THIRD.hi * (L == Legendre::f_slope ? 0.5 : -0.5);
    return rounded(both.other) * (weight * sixth * scale * root) * s * s * s;
  }
}

// The same at pi / 2, given p too.
template <Legendre L, class R, class V>
XS_OUTLINE V whole_legendre(V weight, V m, V p) {
  if constexpr (L == Legendre::f || L == Legendre::e) {
    return weight * complete<L == Legendre::e>(p);
  } else {
    const V slope = legendre<L, R>(weight, V(1), V(0), select(p > 0 && is_finite(p), p, V(1)), m);
    return select(p == 0, weight * (L == Legendre::e_slope ? -infinity<V>() : infinity<V>()),
                  slope);
  }
}

XS_ONCE(double, big_delta_squared, double phi, double m) {
  const Big sin = sincospi(INVERSE_PI.big * phi).sin;
  return rounded(1 - sin * sin * m);
}

// d^2 for m > 1, where it cancels as the amplitude nears its limit.
template <class V>
XS_OUTLINE V delta_squared_beyond_one(V phi, V m, Mask<V> wanted) {
  const auto [sin, cos] = sincospi(constant<Wide<V>>(INVERSE_PI) * phi);
  const Wide<V> c2 = cos * cos;
  V d2 = rounded(c2 + Wide<V>::sum(V(1), -m) * sin * sin);
  const auto scalar = [](double angle, double parameter) {
    return big_delta_squared(angle, parameter);
  };
  patch_each(d2, wanted && abs(d2) < c2.hi * 0x1p-12, scalar, phi, m);
  return d2;
}

// An amplitude as a count of half-turns and the rest.
template <class V>
struct Amplitude {
  V count, s, c2, d2;
  Mask<V> real;  // whether the operands are finite and the integrals real
};

template <class R, class V>
XS_OUTLINE Amplitude<V> amplitude_of(V phi, V m) {
  const auto [sin, cos] = sincos<R>(phi);
  const V s = flip_sign(rounded(sin), approx(cos)), c2 = rounded(cos * cos);
  // The sign of s says on which side of a multiple of pi the amplitude lies.
  const V count = round(fma(phi, V(INVERSE_PI.hi), flip_sign(V(-0.25), s)));
  V d2 = fma((1 - m) * s, s, c2);
  const Mask<V> finite = is_finite(phi) && is_finite(m), beyond = finite && m > 1 && count == 0;
  patch(d2, beyond, [&] { return delta_squared_beyond_one(phi, m, beyond); });
  const Mask<V> real = finite && (m <= 1 || (beyond && d2 > 0));
  return {select(real, count, V(0)), s, select(real, c2, V(1)), select(real, d2, V(1)), real};
}

// For phi >= 0, where it is not both real and of finite operands.
template <Legendre L, class V>
XS_OUTLINE V legendre_limit(V phi, V m) {
  const V infinite = infinity<V>();
  const V far_left = L == Legendre::e ? infinite : select(is_finite(phi), V(0), nan<V>());
  const V limit = select(m == -infinite, far_left, infinite);
  const V size = select(phi == 0 && m == m, V(0), select(phi == phi && m <= 1, limit, nan<V>()));
  return L == Legendre::e_slope ? -size : size;
}

template <Legendre L, class R, class V>
XS_OUTLINE V incomplete_in(V phi, V m) {
  const V size = abs(phi);
  const Amplitude<V> a = amplitude_of<R>(size, m);
  V y = legendre<L, R>(V(1), a.s, a.c2, a.d2, m);
  patch(y, a.count > 0, [&] { return y + whole_legendre<L, R>(a.count * 2, m, 1 - m); });
  patch(y, !a.real, [&] { return legendre_limit<L>(size, m); });
  if constexpr (L == Legendre::f || L == Legendre::e) y = select(m == 0, size, y);
  return flip_sign(y, phi);
}

template <Legendre L, class V>
XS_INLINE V incomplete(V phi, V m) {
  return in_double([](auto... wide) { return incomplete_in<L, Working<V>>(wide...); }, phi, m);
}

// d, which is the slope of E in the amplitude, or its inverse.
template <class R, class V>
XS_OUTLINE V integrand_in(bool inverse, V phi, V m) {
  const Amplitude<V> a = amplitude_of<R>(abs(phi), m);
  const V limit = select(m < 0 && is_finite(phi), -m, nan<V>());
  const V d = sqrt(select(a.real, a.d2, select(phi == 0 && !is_nan(m), V(1), limit)));
  return inverse ? 1 / d : d;
}

template <bool Inverse, class V>
XS_INLINE V integrand(V phi, V m) {
  return in_double([](auto... wide) { return integrand_in<Working<V>>(Inverse, wide...); }, phi, m);
}

template <Legendre Which, class V>
XS_INLINE V integral_unless_circular(V phi, V m) {
  patch(phi, m != 0, [&] { return incomplete<Which>(phi, m); });
  return phi;
}

template <class V>
XS_INLINE V ellipkinc(V phi, V m) {
  return integral_unless_circular<Legendre::f>(phi, m);
}
template <class V>
XS_INLINE V ellipeinc(V phi, V m) {
  return integral_unless_circular<Legendre::e>(phi, m);
}
template <class V>
XS_INLINE V ellipkinc_partial(Partial order, V phi, V m) {
  return order.in(0) ? integrand<true>(phi, m) : incomplete<Legendre::f_slope>(phi, m);
}
template <class V>
XS_INLINE V ellipeinc_partial(Partial order, V phi, V m) {
  return order.in(0) ? integrand<false>(phi, m) : incomplete<Legendre::e_slope>(phi, m);
}

}  // namespace XS_NAMESPACE::elliptic
