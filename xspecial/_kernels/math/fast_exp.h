// The exponential in the lanes' own precision, float or double: x = k log 2 + r with
// |r| <= log(2) / 2. Results are within an ULP. math/exp.h has more bits, for double lanes.
#pragma once
#include "math/exp.h"

namespace XS_NAMESPACE {

// Within this, exp(x) is normal.
template <class V>
constexpr int EXP_NORMAL = is_single<V> ? 86 : 707;
// Beyond this, no number times exp(x) is finite and non-zero.
template <class V>
constexpr int EXP_HOPELESS = is_single<V> ? 200 : 1500;

// exp(x) = (1 + head + tail) 2^k. The head is exact, and the tail is below 0.07.
template <class V>
struct SplitExp {
  V head, tail, shifted;  // INTEGER_SHIFT + k

  XS_INLINE V exponent() const { return shifted - INTEGER_SHIFT<V>; }
  XS_INLINE V fraction() const { return (head + tail) + 1; }
  // To a quarter of an ULP of its distance from 1.
  XS_INLINE Wide<V> wide_fraction() const {
    const auto excess = Wide<V>::ordered_sum(head, tail);
    const auto sum = Wide<V>::ordered_sum(V(1), excess.hi);
    return {sum.hi, sum.lo + excess.lo};
  }
};

// For |x| <= EXP_HOPELESS. The argument is x plus its low word, if it has one.
template <class V, class... Low>
XS_INLINE SplitExp<V> split_exp(V x, Low... low) {
  const auto& ln2 = by_precision<V>(LN2_WORDS_F32, LN2_WORDS_F64);
  const V shifted = fma(x, V(Scalar<V>(LOG2_E)), V(INTEGER_SHIFT<V>));
  const V k = shifted - INTEGER_SHIFT<V>;
  const V head = fma(k, V(-ln2[0]), x), small = ((k * -ln2[1]) + ... + low), r = head + small;
  return {head, fma(r * r, polynomial(r, by_precision<V>(EXP_CURVE_F32, EXP_CURVE_F64)), small),
          shifted};
}

// For any x.
template <class V>
XS_INLINE SplitExp<V> split_any_exp(V x) {
  return split_exp(clamp(x, -EXP_HOPELESS<V>, EXP_HOPELESS<V>));
}
template <class V>
XS_INLINE SplitExp<V> split_any_exp(Wide<V> x) {
  const V hi = clamp(x.hi, -EXP_HOPELESS<V>, EXP_HOPELESS<V>);
  return split_exp(hi, select(hi == x.hi, x.lo, V(0)));
}

// factor exp(x) for any x, plain or Wide, and any factor that is normal and below half the largest.
template <class V, class X>
XS_OUTLINE V times_any_exp(V factor, X x) {
  const SplitExp<V> e = split_any_exp(x);
  return ldexp(factor * e.fraction(), e.exponent());
}

template <class V>
XS_INLINE V fast_exp(V x) {
  const SplitExp<V> e = split_exp(x);
  V result = times_two_to_shifted(e.fraction(), e.shifted);
  patch(result, !(abs(x) < EXP_NORMAL<V>), [&] { return times_any_exp(V(1), x); });
  return result;
}

template <class V>
XS_INLINE V fast_exp(Wide<V> x) {
  const SplitExp<V> e = split_exp(x.hi, x.lo);
  V result = times_two_to_shifted(e.fraction(), e.shifted);
  patch(result, !(abs(x.hi) < EXP_NORMAL<V>), [&] { return times_any_exp(V(1), x); });
  return result;
}

// For |x| <= EXP_NORMAL, or NaN.
template <class V>
XS_INLINE V fast_expm1(V x) {
  const SplitExp<V> e = split_exp(x);
  const V power = times_two_to_shifted(V(1), e.shifted);
  return fma(power, e.tail, fma(power, e.head, power - 1));
}

}  // namespace XS_NAMESPACE
