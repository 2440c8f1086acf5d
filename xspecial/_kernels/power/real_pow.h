// x^y = exp(y log |x|) for real numbers. The exponent reaches 745, so the logarithm needs 11 bits
// more than the result. The error before the last rounding is under half an ULP, which makes every
// representable power exact.
#pragma once
#include "math/log.h"
#include "power/tables.h"

namespace XS_NAMESPACE {

// For double lanes that hold floats, with x positive and both finite.
template <class V>
XS_INLINE V pow_of_singles(V x, V y) {
  const auto parts = split_binade(x, SQRT_HALF);
  const V s = (parts.fraction - 1) / (parts.fraction + 1);
  const V t = clamp(y * fma(s, polynomial(s * s, POW_LOG2_F32), parts.exponent), -200, 200);
  const V shifted = t + INTEGER_SHIFT<V>, r = t - (shifted - INTEGER_SHIFT<V>);
  return times_two_to_shifted(fma(r, polynomial(r, POW_EXP2_F32), V(1)), shifted);
}

// y log x, right to about 2^-64.
template <class V>
XS_INLINE Wide<V> pow_exponent(Binade<V> x, V y) {
  using W = Wide<V>;
  const V f = x.fraction - 1, below = x.fraction + 1, inverse = 1 / below, q = f * inverse;
  // f - q (2 + f) is the exact remainder of the division.
  const W s = {q, fma(-q, f, fma(V(-2), q, f)) * inverse};
  const V square = q * q;
  const W z = {square, fma(q + q, s.lo, fma(q, q, -square))};
  const W rest = s * z * polynomial(z, POW_LOG_F64);
  const W head = W::ordered_sum(x.exponent * LN2_SHORT, q + q);
  const W sum = W::ordered_sum(head.hi, rest.hi);
  const V small = fma(x.exponent, V(LN2_REST), fma(V(2), s.lo, rest.lo));
  return W(sum.hi, sum.lo + (head.lo + small)) * y;
}

// exp(t) = fraction 2^k for |t| < 1500, with INTEGER_SHIFT + k in place of the exponent.
template <class V>
XS_INLINE Binade<V> pow_exp(Wide<V> t) {
  const V shifted = fma(t.hi, V(LOG2_E), V(INTEGER_SHIFT<V>)), k = shifted - INTEGER_SHIFT<V>;
  const V r_hi = fma(k, V(-LN2_SHORT), t.hi), r_lo = fma(k, V(-LN2_REST), t.lo), r = r_hi + r_lo;
  const auto head = Wide<V>::ordered_sum(V(1), r_hi);
  return {head.hi + fma(r * r, polynomial(r, POW_EXP_F64), head.lo + r_lo), shifted};
}

// For finite x > 0 and finite y.
template <class V>
XS_INLINE V pow_positive(V x, V y) {
  if constexpr (is_single<V>) {
    return in_double([](auto a, auto b) XS_INLINE_LAMBDA { return pow_of_singles(a, b); }, x, y);
  } else {
    // No logarithm but that of 1 is small enough for a larger y to matter.
    const Wide<V> t = pow_exponent(split_for_log(x), clamp(y, -0x1p70, 0x1p70));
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
  V result;
  Mask<V> ordinary;
  if constexpr (is_single<V>) {
    ordinary = x > 0 && x + abs(y) < infinity<V>();
    result = pow_positive(x, y);
  } else {
    const Wide<V> t = pow_exponent(split_binade(x, SQRT_HALF), y);
    ordinary = x >= 0x1p-1022 && x < infinity<V>() && abs(t.hi) < 700;
    const Binade<V> power = pow_exp(t);
    result = times_two_to_shifted(power.fraction, power.exponent);
  }
  if (all(ordinary && !square)) return result;
  patch(result, !ordinary, [&] { return pow_anywhere(x, y); });
  return select(square, x * x, result);
}

}  // namespace XS_NAMESPACE
