// Angles in degrees. Whole right angles are taken out exactly, and only the rest is multiplied by
// pi / 180.
#pragma once
#include "exponential/polar.h"
#include "exponential/tables.h"

namespace XS_NAMESPACE::exponential {

// From here on, the count of right angles is too long for a Quadrant.
template <class V>
constexpr Scalar<V> MANY_DEGREES = Scalar<V>(is_single<V> ? 0x1p24 : 0x1p50);

// Each pass is exact, and shortens x by nearly the length of its fraction.
template <class V>
XS_OUTLINE V without_whole_turns(V x) {
  while (any(abs(x) > MANY_DEGREES<V>)) {
    x = select(abs(x) > MANY_DEGREES<V>, fma(round(x / 360), V(-360), x), x);
  }
  return x;
}

template <class V>
XS_INLINE SinCos<Wide<V>> sincos_of_degrees(V x) {
  if (any(abs(x) > MANY_DEGREES<V>)) x = without_whole_turns(x);
  const V count = round(x * Scalar<V>(1.0 / 90));
  return sincos<Wide<V>>(Quadrant<V>{count, in_two_words<V>(DEGREE) * fma(count, V(-90), x)});
}

template <class V>
XS_INLINE V sindg(V x) {
  return flip_sign(rounded(sincos_of_degrees(abs(x)).sin) + 0, x);
}

template <class V>
XS_INLINE V cosdg(V x) {
  return rounded(sincos_of_degrees(abs(x)).cos) + 0;
}

// An odd function of x, from its quotient at |x|. Every pole is +inf, as in SciPy.
template <class V>
XS_INLINE V odd_quotient(Wide<V> above, Wide<V> below, V x) {
  return select(below.hi == 0, infinity<V>(), flip_sign(rounded(above / below) + 0, x));
}

template <class V>
XS_INLINE V tandg(V x) {
  const auto angle = sincos_of_degrees(abs(x));
  return odd_quotient(angle.sin, angle.cos, x);
}

template <class V>
XS_INLINE V cotdg(V x) {
  const auto angle = sincos_of_degrees(abs(x));
  V result = odd_quotient(angle.cos, angle.sin, x);
  // Here the sine may be subnormal.
  patch(result, abs(x) < Scalar<V>(0x1p-60) && x != 0,
        [&] { return Scalar<V>(1 / DEGREE.hi) / x; });
  return result;
}

// The least term comes last, so that it survives if the others cancel.
XS_ONCE(double, radian_in_big, double d, double m, double s) {
  if (!(is_finite(d) && is_finite(m) && is_finite(s))) return d * 0x1p-2 + m * 0x1p-2 + s;
  const Big terms[] = {Big(d) * 3600.0, Big(m) * 60.0, Big(s)};
  const double sizes[] = {abs(d), abs(m) / 60, abs(s) / 3600};
  const int least = sizes[0] < min(sizes[1], sizes[2]) ? 0 : sizes[1] < sizes[2] ? 1 : 2;
  return rounded((terms[(least + 1) % 3] + terms[(least + 2) % 3] + terms[least]) * ARC_SECOND.big);
}

// The seconds are summed in double-words, since parts of opposite signs can cancel.
template <class V>
XS_INLINE V radian(V d, V m, V s) {
  using W = Wide<V>;
  using T = Scalar<V>;
  const W degrees = W::product(d, V(3600)), minutes = W::product(m, V(60));
  const W seconds = loose_sum(loose_sum(degrees, minutes), W(s));
  const W unit = in_two_words<V>(ARC_SECOND);
  V result = fma(seconds.hi, unit.hi, fma(seconds.hi, unit.lo, seconds.lo * unit.hi));
  const V largest = max(abs(degrees.hi), abs(minutes.hi));
  const auto reliable = abs(rounded(seconds)) * T(is_single<V> ? 0x1p18 : 0x1p46) >= largest;
  patch_each(result, !reliable, [](T a, T b, T c) { return T(radian_in_big(a, b, c)); }, d, m, s);
  return result;
}

}  // namespace XS_NAMESPACE::exponential
