// The principal value of z^w = exp(w log z). With w = a + ib and log z = L + i pi t,
//
//   z^w = exp(a L - pi b t) (cos + i sin)(pi (a t + b L / pi)).
//
// The angle is kept in half-turns, so that it is exact on the axes and diagonals and reduces
// exactly. An error in log z is multiplied by |w|: the working precision serves while |w log z| is
// moderate, and Big beyond. Small integer exponents are multiplied out, which is exact wherever the
// result is representable.
#pragma once
#include "math/complex.h"

namespace XS_NAMESPACE::power {

// Off the axes and diagonals, no higher power has few enough digits to be representable.
constexpr double MULTIPLIED_POWERS = 64;

// The exponent of the larger part of a finite z other than 0.
template <class V>
XS_INLINE V exponent_of(Complex<V> z) {
  return split_for_log(max(abs(z.re), abs(z.im))).exponent;
}

// For finite z other than 0, and an integer 0 < |n| <= MULTIPLIED_POWERS.
template <class R, class V>
XS_OUTLINE Complex<V> multiplied_power(Complex<V> z, V n) {
  const V exponent = same<R, Big> ? V(0) : exponent_of(z);
  Complex<R> square = lift<R>(ldexp(z, -exponent)), product = from_real<Complex<R>>(1);
  for (V rest = abs(n);; square = square * square) {
    const V half = floor(rest * 0.5);
    patch(product, rest != half + half, [&] { return product * square; });
    rest = half;
    if (!any(rest > 0)) break;
  }
  patch(product, n < 0, [&] { return reciprocal(product); });
  return select(n == 1, z, ldexp(rounded(product), exponent * n));
}

// x modulo 2, exactly. A Big of 2^200 or more has only even integers left.
template <class R>
XS_INLINE R within_a_turn(R x) {
  if constexpr (same<R, Big>) {
    if (x.exponent > 200) return 0;
    for (int step = 0; step < 4; ++step) x = x - 2 * round(approx(x) / 2);
    return x;
  } else {
    return x - round(approx(x) * 0.5) * 2;
  }
}

template <class R>
struct Polar {
  R log_modulus, half_turns;
  Doubles<R> inexact;  // the size of what in log z was rounded
};

// For finite z other than 0.
template <class R, class V>
XS_INLINE Polar<R> polar_of(Complex<V> z) {
  Complex<R> unit = lift<R>(z);
  V exponent = 0;
  if constexpr (is_wide<R>) {
    // Floats' squares fit a double, and any square fits a Big.
    const V size = size_of(z);
    const auto extreme = size < 0x1p-200 || size > 0x1p200;
    patch(exponent, extreme, [&] { return exponent_of(z); });
    patch(unit, extreme, [&] { return lift<R>(ldexp(z, -exponent)); });
  }
  R log_modulus = log(squared_modulus(unit)) * 0.5;
  if constexpr (same<R, Big>) {
    // Beside the unit circle that error is absolute, and a huge w would magnify it.
    const Big most = max(abs(z.re), abs(z.im)), least = min(abs(z.re), abs(z.im));
    const Big excess = (most * most - 1) + least * least;
    if (abs(approx(excess)) < 0x1p-64) log_modulus = excess * (0.5 - excess * 0.25);
  }
  patch(log_modulus, exponent != 0, [&] { return log_modulus + constant<R>(LN2) * exponent; });
  const Turns<R> angle = angle_of(unit, z);
  // A Wide logarithm has its multiple of log 2 to far more bits than the rest.
  const V size = size_of(log_modulus),
          rough = is_wide<R> ? fma(size, V(0x1p-30), min(size, V(0.25))) : size;
  return {log_modulus, angle.rest + angle.whole, rough + size_of(angle.rest) * PI.hi};
}

// z^w times the factor, if there is one, for finite w in plain lanes or in R.
template <class R, class W, class... Factor>
XS_INLINE auto power_of(const Polar<R>& z, Complex<W> w, Factor... factor) {
  const R growth = z.log_modulus * w.re - constant<R>(PI) * z.half_turns * w.im;
  const R phase = z.half_turns * w.re + z.log_modulus * constant<R>(INVERSE_PI) * w.im;
  const SinCos<R> direction = sincospi(within_a_turn(phase));
  // Far out of range only the signs of the parts count.
  using V = Doubles<R>;
  const V most =
      sizeof...(Factor) ? V(0x1p14) : select(size_of(growth) > 900, V(0x1p34), V(0x1p14));
  const auto reliable = is_wide<R> ? size_of(w) * z.inexact < most && size_of(w) < 0x1p40
                                   : size_of(w) * (z.inexact + 4) < 0x1p24;
  const auto value =
      times_exp((Complex<R>{direction.cos, direction.sin} * ... * factor), reduce_exp(growth));
  return Attempt<Complex<Doubles<R>>>{value, reliable};
}

template <class R, class V>
XS_OUTLINE Attempt<Complex<V>> pow_by_logarithm(Complex<V> z, Complex<V> w) {
  return power_of(polar_of<R>(z), w);
}

XS_ONCE(Complex<double>, multiplied_power_in_big, Complex<double> z, double n) {
  return multiplied_power<Big>(z, n);
}
XS_ONCE(Complex<double>, pow_in_big, Complex<double> z, Complex<double> w) {
  return pow_by_logarithm<Big>(z, w).value;
}

// For z = 0 or a part that is not finite: the same formula in IEEE arithmetic, except that a zero
// factor outweighs an infinite one.
template <class V>
XS_OUTLINE Complex<V> pow_at_limits(Complex<V> z, Complex<V> w) {
  const V inf = infinity<V>();
  const auto times = [](V a, V b) { return select(a == 0 || b == 0, V(0), a * b); };
  const auto zero = z.re == 0 && z.im == 0, infinite = abs(z.re) == inf || abs(z.im) == inf;
  const auto direction = [&](V part) {
    return flip_sign(select(abs(part) == inf, V(1), V(0)), part);
  };
  Complex<V> unit = select(infinite, Complex<V>{direction(z.re), direction(z.im)}, z);
  unit.re = select(zero, flip_sign(V(1), z.re), unit.re);
  const V exponent = exponent_of(unit);
  unit = ldexp(unit, -exponent);
  const V finite_log = fma(exponent, V(LN2.hi), log(squared_modulus(unit)) * 0.5);
  const V log_modulus = select(zero, -inf, select(infinite, inf, finite_log));
  const Turns<V> angle = angle_of(unit, z);
  const V t = angle.rest + angle.whole;
  const V growth = times(w.re, log_modulus) - times(w.im, t * PI.hi);
  const V phase = times(w.re, t) + times(w.im, log_modulus * INVERSE_PI.hi);
  const SinCos<V> turned = sincospi(within_a_turn(phase));
  const V modulus =
      select(is_finite(growth), times_exp(V(1), reduce_exp(growth)), max(V(0), growth));
  Complex<V> result = {times(modulus, turned.cos), times(modulus, turned.sin)};
  result.re = select(modulus == inf && !is_finite(phase), inf, result.re);
  const auto undefined = is_nan(z.re) || is_nan(z.im) || is_nan(w.re) || is_nan(w.im);
  result = select(undefined, Complex<V>{nan<V>(), nan<V>()}, result);
  return select(zero && w.re > 0, from_real<Complex<V>>(0), result);
}

// For double lanes.
template <class R, class V>
XS_OUTLINE Complex<V> complex_pow(Complex<V> z, Complex<V> w) {
  const auto regular = is_finite(z.re) && is_finite(z.im) && is_finite(w.re) && is_finite(w.im) &&
                       (z.re != 0 || z.im != 0);
  const auto zeroth = w.re == 0 && w.im == 0;
  const auto multiplied = w.im == 0 && is_integer(w.re) && abs(w.re) <= MULTIPLIED_POWERS;
  Complex<V> result = from_real<Complex<V>>(1);
  patch(result, !regular && !zeroth, [&] { return pow_at_limits(z, w); });
  patch(result, regular && multiplied && !zeroth,
        [&] { return multiplied_power<R>(z, select(multiplied, w.re, V(1))); });
  if (is_wide<R> && any(multiplied)) {
    // One scale cannot serve parts that are this far apart.
    const V least = min(abs(z.re), abs(z.im));
    const auto lopsided =
        regular && multiplied && !zeroth && least > 0 && least * 0x1p800 < size_of(z);
    patch_each(result, lopsided, multiplied_power_in_big, z, w.re);
  }
  const auto general = regular && !multiplied;
  if (!any(general)) return result;
  const auto attempt = pow_by_logarithm<R>(z, w);
  result = select(general, attempt.value, result);
  patch_each(result, general && !attempt.reliable, pow_in_big, z, w);
  return result;
}

}  // namespace XS_NAMESPACE::power
