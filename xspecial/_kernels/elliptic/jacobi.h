// Jacobi's elliptic functions and amplitude, by the descending Landen transformation
// (DLMF 22.7(i)).
//
// The arithmetic-geometric mean of a = 1 and b = sqrt(1 - m) turns u into a circular angle. From
// its cotangent, with c(n) = a(n) cs and d(n) = dn at level n, the way back has only positive terms
// (Bulirsch, 1965):
//
//   c(n) = c(n+1) d(n+1),   d(n) = (c(n+1)^2 + a(n+1) b(n)) / (c(n+1)^2 + a(n+1) a(n)).
//
// For m > 1 it starts from a = sqrt(m) and b = sqrt(m - 1). That gives the functions of the
// parameter 1 / m, whose cn and dn change places (DLMF 22.17).
#pragma once
#include "elliptic/complete_partial.h"
#include "math/fast_exp.h"
#include "math/scaled.h"

namespace XS_NAMESPACE::elliptic {

// The angle in half-turns, less whole turns. It is NaN where 192 bits leave too few for the rest.
XS_ONCE(Wide<double>, big_jacobi_phase, double u, double m) {
  Big turns, known = 0;
  if (abs(m) < 0x1p-64) {
    // The angle is u plus a small term, and u is reduced exactly.
    const Quadrant<double> q = reduce_angle<Wide<double>>(u);
    known = number_as<Big>(q.rest) * INVERSE_PI.big + q.count * 0.5;
    turns = ((Big(m) * (11.0 / 256) + 5.0 / 64) * m + 0.25) * -m;
  } else {
    turns = (m > 1 ? mean_of_roots(m, Big(m) - 1) : mean_of_roots(1, 1 - Big(m))).mean;
  }
  turns = turns * u * INVERSE_PI.big;
  if (turns.exponent > 110) return Wide<double>(nan<double>());
  turns = turns + known;
  for (int k = 0; k < 3; ++k) turns = turns - 2 * round(rounded(turns) / 2);
  return saturated_words(turns);
}

// The functions of the parameter m, or 1 / m, at an argument less `count` half-periods. `sign` is
// (-1)^count, which the sine and the cosine lack.
template <class V>
struct Descent {
  V count, sign, s, c, d;
};

// The mean is found in the type A, and the way back in R. For finite operands and m other than 1.
template <class A, class R, class V>
XS_INLINE Descent<V> descend(V u, V m) {
  constexpr bool ANYWHERE = is_wide<R>;
  constexpr int LEVELS = ANYWHERE ? 15 : 9;
  constexpr double CLOSE = ANYWHERE ? 0x1p-32 : is_wide<A> ? 0x1p-26 : 0x1p-13;
  constexpr double SCALE = 0x1p-4;  // keeps the products of the largest m in range
  A a(SCALE), b = sum_as<A>(V(SCALE * SCALE), m * -(SCALE * SCALE));
  if constexpr (ANYWHERE) {
    a = select(m > 1, sqrt(A(m * (SCALE * SCALE))), a);
    b = magnitude_of(b);
  }
  b = sqrt(b);
  const R first = number_as<R>(a);
  R above[LEVELS], below[LEVELS];
  V depth = 0;
  int deepest = 0;
  iterate(depth == 0, LEVELS, [&](int n, Mask<V> active) {
    const A mean = times_exactly(plus(a, b), V(0.5));
    const Mask<V> far = differ(approx(a), approx(b), CLOSE);
    if constexpr (ANYWHERE) {
      above[n] = mean * b, below[n] = mean * a;
    } else {
      above[n] = rounded(mean) * rounded(b), below[n] = rounded(mean) * rounded(a);
    }
    b = select(active, sqrt(a * b), b);
    a = select(active, mean, a);
    depth = select(active, depth + 1, depth);
    deepest = n;
    return far;
  });

  const A turns = plus(a, b) * (constant<A>(INVERSE_PI) * V(0.5 / SCALE)) * u;
  A rest = turns;
  if constexpr (ANYWHERE) {
    const auto scalar = [](double x, double parameter) { return big_jacobi_phase(x, parameter); };
    patch_each(rest, !(abs(turns.hi) < 0x1p28), scalar, u, m);
  }
  V whole = round(approx(rest));
  rest = rest - whole;
  const V carry = round(approx(rest));
  rest = rest - carry, whole = whole + carry;

  auto [s, c] = sincospi(number_as<R>(rest));
  const R s2 = s * s;
  R d(1);
  if constexpr (ANYWHERE) {
    c = c * a;
  } else {
    c = c * rounded(a);
  }
  XS_ROLLED
  for (int n = deepest; n >= 0; --n) {
    const R c2 = c * c, next = fma(s2, above[n], c2) / fma(s2, below[n], c2);
    c = select(depth > n, c * d, c);
    d = select(depth > n, next, d);
  }
  s = s * first;
  const R inverse = reciprocal(sqrt(fma(s, s, c * c)));
  return {round(rounded(turns) - approx(rest)), fma(floor(whole * 0.5), V(4), 1 - 2 * whole),
          rounded(s * inverse), rounded(c * inverse), rounded(d)};
}

template <class V>
XS_OUTLINE Descent<V> descend_anywhere(V u, V m) {
  const Mask<V> regular = is_finite(u) && is_finite(m) && m != 1;
  return descend<Wide<V>, Wide<V>>(select(regular, u, V(0)), select(regular, m, V(0)));
}

// The angle with a sine s and a cosine c >= 0, plus `count` half-turns.
template <class V>
XS_INLINE V amplitude_from(V count, V s, V c) {
  const Turns<V> angle = first_quadrant_angle(abs(s), c);
  return ((count + flip_sign(angle.whole, s)) + flip_sign(angle.rest, s)) * PI.hi;
}

// tanh u and sech u, which are sn and cn at m = 1.
template <class V>
XS_OUTLINE SinCos<V> hyperbolic(V u) {
  const V size = min(V(800), abs(u)), less = fast_expm1(max(size * -2, V(-80)));
  const V inverse = 1 / (less + 2);
  return {flip_sign(abs(less * inverse), u), times_any_exp(inverse * 2, -size)};
}

template <class V>
XS_OUTLINE Several<V, 4> jacobi_anywhere(V u, V m) {
  const auto [count, sign, s, c, d] = descend_anywhere(u, m);
  const Mask<V> beyond = m > 1;
  V sn = sign * select(beyond, s / sqrt(m), s), cn = select(beyond, d, sign * c);
  V dn = select(beyond, sign * c, d);
  if (any(m == 1)) {
    const auto [tanh, sech] = hyperbolic(u);
    sn = select(m == 1, tanh, sn), cn = select(m == 1, sech, cn), dn = select(m == 1, sech, dn);
  }
  const V ph =
      amplitude_from(select(m < 1, count, V(0)), select(m < 1, s, sn), select(m < 1, c, cn));
  Several<V, 4> undefined;
  make_nan(undefined);
  const Mask<V> defined = is_finite(m) && (is_finite(u) || (m == 1 && !is_nan(u)));
  const Several<V, 4> y = select(defined, Several<V, 4>{{sn, cn, dn, ph}}, undefined);
  const Mask<V> tiny = abs(u) * sqrt(abs(m) + 1) < 0x1p-30;
  return select(tiny, Several<V, 4>{{u, V(1), V(1), u}}, y);
}

template <class A, class V>
XS_OUTLINE Several<V, 4> jacobi_in(V u, V m) {
  const Mask<V> ordinary = m >= 0 && m < 1 && abs(u) < (is_wide<A> ? 0x1p36 : 0x1p18);
  const auto [count, sign, s, c, d] =
      descend<A, V>(select(ordinary, u, V(0)), select(ordinary, m, V(0)));
  Several<V, 4> y = {{sign * s, sign * c, d, amplitude_from(count, s, c)}};
  y = select(abs(u) < 0x1p-30, Several<V, 4>{{u, V(1), V(1), u}}, y);
  patch(y, !ordinary, [&] { return jacobi_anywhere(u, m); });
  y.item[3] = select(m == 0 && is_finite(u), u, y.item[3]);
  return y;
}

template <class V>
XS_INLINE Several<V, 4> ellipj(V u, V m) {
  return in_double([](auto... wide) { return jacobi_in<Working<V>>(wide...); }, u, m);
}

// The slopes in m. F(am, m) = u, so that of the amplitude is -dn dF/dm, and the others follow from
// it. For m > 1, dF/dm is that of the parameter 1 / m, at the argument u sqrt(m).
template <class V>
XS_OUTLINE Several<V, 4> jacobi_slopes(V u, V m) {
  using W = Wide<V>;
  const Descent<V> at = descend_anywhere(u, m);
  const V count = at.count, sign = at.sign, s = at.s, c = at.c, d = at.d;
  const V inverse = 1 / m, p = select(m > 1, (m - 1) * inverse, 1 - m);
  const V d2 = min(d * d, max(p, V(1)));
  V f = legendre<Legendre::f_slope, W>(V(1), s, c * c, d2, m);
  patch(f, count != 0, [&] { return f + whole_legendre<Legendre::f_slope, W>(count * 2, m, p); });
  const V sn = sign * s, cn = sign * c, ph = -d * f;
  Several<V, 4> y = {{cn * ph, -sn * ph, fma(m * f * s, c, s * s / d * -0.5), ph}};
  patch(y, m > 1, [&] {
    const V root = sqrt(m), rate = fma(f * inverse, inverse / root, u * inverse * 0.5);
    const V angle = fma(cn, rate, sn / root * inverse / d * -0.5);
    return Several<V, 4>{{d * angle, -sn / root * angle, -sn * d * root * rate, angle}};
  });
  patch(y, m == 1, [&] {
    const auto [tanh, sech] = hyperbolic(u);
    const V sinh = tanh / (sech * 4), small = clamp(u, -800, 800) * sech * 0.25;
    // The two terms cancel for a small u, where this is the series of (2u - sinh 2u) / (8 cosh u).
    V series = 1;
    XS_ROLLED
    for (int k = 26; k > 2; k -= 2) series = fma(series, u * u * (4.0 / (k * (k + 1))), V(1));
    const Mask<V> is_small = abs(u) < 1;
    const V angle = select(is_small, series * sech * (u * u / -6) * u, small - sinh);
    return Several<V, 4>{{select(is_small, angle * sech, fma(small, sech, tanh * -0.25)),
                          -tanh * angle, -tanh * (sinh + small), angle}};
  });
  Several<V, 4> undefined;
  make_nan(undefined);
  return select(is_finite(m) && (is_finite(u) || (m == 1 && !is_nan(u))), y, undefined);
}

template <class V>
XS_INLINE Several<V, 4> ellipj_partial(Partial, V u, V m) {
  return in_double([](auto... wide) { return jacobi_slopes(wide...); }, u, m);
}

}  // namespace XS_NAMESPACE::elliptic
