// x^y = exp(y log |x|) for real numbers. The error of the logarithm is multiplied by y, so its
// leading terms are double-words. The error before the last rounding is under half an ULP, which
// makes every representable power exact.
//
// The common path takes x = 2^k c (1 + z) and the result as 2^(n/16) exp(r), with c and 2^(n/16)
// from tables of 16 (Tang, 1991). It serves while y z^2 is small. Otherwise log x = k log 2 + 2 s +
// rest as in math/log.h, with the rest in double-words for doubles, and all in double for floats.
#pragma once
#include "math/log.h"
#include "power/tables.h"

namespace XS_NAMESPACE {

// For double lanes that hold floats, with x positive and both finite.
template <class V>
XS_INLINE V pow_of_singles(V x, V y) {
  const auto parts = split_binade(x, SQRT_HALF);
  const V s = (parts.fraction - 1) / (parts.fraction + 1);
  const V t = clamp(y * fma(s, polynomial(s * s, POW_LOG2), parts.exponent), -200, 200);
  const V shifted = t + INTEGER_SHIFT<V>, r = t - (shifted - INTEGER_SHIFT<V>);
  return times_two_to_shifted(fma(r, polynomial(r, POW_EXP2), V(1)), shifted);
}

// s = f / (2 + f) for the fraction 1 + f.
template <class V>
XS_INLINE Wide<V> atanh_argument(V fraction) {
  const V f = fraction - 1, inverse = 1 / (fraction + 1), q = f * inverse;
  return {q, fma(-q, f, fma(V(-2), q, f)) * inverse};
}

// y (k log 2 + 2 s_hi + rest + small).
template <class V>
XS_INLINE Wide<V> pow_exponent(V y, V k, V s_hi, V rest, V small) {
  using W = Wide<V>;
  const auto& ln2 = LN2_F64;
  const W head = W::ordered_sum(k * ln2[0], s_hi + s_hi), sum = W::ordered_sum(head.hi, rest);
  return W(sum.hi, sum.lo + (head.lo + fma(k, V(ln2[1]), small))) * y;
}

// exp(t) = fraction 2^k, with INTEGER_SHIFT + k in place of the exponent.
template <class V>
XS_INLINE Binade<V> pow_exp(Wide<V> t) {
  const auto& ln2 = LN2_F64;
  const V shifted = fma(t.hi, V(Scalar<V>(LOG2_E)), V(INTEGER_SHIFT<V>));
  const V k = shifted - INTEGER_SHIFT<V>;
  const V r_hi = fma(k, V(-ln2[0]), t.hi), r_lo = fma(k, V(-ln2[1]), t.lo), r = r_hi + r_lo;
  const auto head = Wide<V>::ordered_sum(V(1), r_hi);
  const V curve = polynomial(r, POW_EXP_F64);
  return {head.hi + fma(r * r, curve, head.lo + r_lo), shifted};
}

// For finite x > 0 and finite y.
template <class V>
XS_INLINE V pow_positive(V x, V y) {
  if constexpr (is_single<V>) {
    return in_double([](auto a, auto b) { return pow_of_singles(a, b); }, x, y);
  } else {
    const Binade<V> parts = split_for_log(x);
    const Wide<V> s = atanh_argument(parts.fraction), z = s * s;
    const Wide<V> rest = s * z * polynomial(z, POW_LOG_WIDE);
    // No logarithm but that of 1 is small enough for a larger y to matter.
    const Wide<V> t = pow_exponent(clamp(y, -0x1p70, 0x1p70), parts.exponent, s.hi, rest.hi,
                                   fma(V(2), s.lo, rest.lo));
    const V hi = clamp(t.hi, -EXP_SATURATES, EXP_SATURATES);
    const Binade<V> power = pow_exp(Wide<V>(hi, select(hi == t.hi, t.lo, V(0))));
    return ldexp(power.fraction, power.exponent - INTEGER_SHIFT<V>);
  }
}

// For any x and y, with the special cases of C99 and the array API standard.
template <class V>
XS_OUTLINE V pow_anywhere(V x, V y) {
  const V size = abs(x), inf = infinity<V>();
  const auto regular = size > 0 && size < inf && is_finite(y);
  V result = select((size > 1 && y > 0) || (size < 1 && y < 0), inf, V(0));
  patch(result, regular, [&] { return pow_positive(size, y); });
  result = select(size == 1 && !regular, V(1), result);
  const auto whole = is_integer(y), odd = whole && !is_integer(y * V(Scalar<V>(0.5)));
  result = select(odd, flip_sign(result, x), result);
  result = select(is_nan(x) || is_nan(y) || (regular && x < 0 && !whole), nan<V>(), result);
  return select(y == 0 || x == 1, V(1), result);
}

template <class V>
XS_INLINE V real_pow(V x, V y) {
  // A square is the commonest power, and should be the correctly rounded product.
  const auto square = y == 2;
  if (all(square)) return x * x;
  using T = Scalar<V>;
  using W = Wide<V>;
  const auto& ln2 = by_precision<V>(LN2_F32, LN2_F64);
  const auto& table = by_precision<V>(POW_PIECES_F32, POW_PIECES_F64);
  const auto [fraction, k] = split_binade(x, T(POW_LEAST));
  const Bits<V> piece =
      (to_bits(x) + (to_bits(T(1)) - to_bits(T(POW_LEAST)))) >> (FRACTION_BITS<V> - 4);
  const V z = fma(fraction, lookup(table[0], piece), V(-1)), z2 = z * z;
  const W head = W::ordered_sum(fma(k, V(ln2[0]), lookup(table[1], piece)), z);
  const V small = fma(k, V(ln2[1]), lookup(table[2], piece)) + head.lo;
  const W t =
      W(head.hi, fma(z2, polynomial(z, by_precision<V>(POW_LOG_F32, POW_LOG_F64)), small)) * y;

  constexpr T STEP = T(LN2.hi / 16), STEP_LOW = T((LN2.hi / 16 - STEP) + LN2.lo / 16);
  const V shifted = fma(t.hi + t.lo, V(T(16 * LOG2_E)), V(INTEGER_SHIFT<V>));
  const V n = shifted - INTEGER_SHIFT<V>, r = fma(n, V(-STEP), t.hi) + fma(n, V(-STEP_LOW), t.lo);
  const V excess = fma(r * horner(r, by_precision<V>(POW_STEP_F32, POW_STEP_F64)), r, r);
  const Bits<V> step = to_bits(shifted);
  const V power = lookup(table[3], step),
          scaled = power + fma(power, excess, lookup(table[4], step));
  V result = from_bits(to_bits(scaled) + (step >> 4 << FRACTION_BITS<V>));

  // A zero, subnormal, negative, infinite or NaN x shows in its exponent.
  const auto ordinary = abs(k) < EXPONENT_BIAS<V> - 1 && abs(n) < 16 * (EXPONENT_BIAS<V> - 3) &&
                        abs(y * z2) < T(0.0625);
  if (all(ordinary && !square)) return result;
  patch(result, !ordinary, [&] { return pow_anywhere(x, y); });
  return select(square, x * x, result);
}

}  // namespace XS_NAMESPACE
