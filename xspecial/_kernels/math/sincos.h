// Sine and cosine of any number of radians, in the lanes' own precision: y = k pi/2 + r with
// |r| <= pi/4. Three words of pi/2 reduce a moderate y, and the bits of 2/pi a huge one (Payne and
// Hanek, 1983). No double is nearer than 2^-62 to a multiple of pi/2, nor any float than 2^-30.
#pragma once
#include "math/trig.h"

namespace XS_NAMESPACE {

template <class V>
struct Quadrant {
  V count;  // k, or any integer that differs from it by a multiple of 4
  Wide<V> rest;
};

// x y 2^doublings in right angles, less whole turns, for finite x, y > 0 and an angle from 2^15 on.
// The rest is a fraction of a right angle. If the angle is m 2^e, the bits of 2/pi before place
// e - 1 add whole turns. With y = 1 the rest has a relative error, and otherwise one near 2^-84.
XS_ONCE(Quadrant<double>, huge_angle_in_quadrants, double x, double y, int doublings) {
  const double factors[] = {x, y};
  const int count = y == 1 ? 1 : 2;
  int place = 126 + doublings;
  for (int k = 0; k < count; ++k) place += int(to_bits(factors[k]) >> 52) - 1075;
  const auto window = [&](int k) {
    const u64* word = TWO_OVER_PI + place / 64 + k;
    return word[0] << place % 64 | word[1] >> 1 >> (63 - place % 64);
  };
  u64 high = window(0), middle = window(1), low = window(2);
  for (int k = 0; k < count; ++k) {
    const u64 m = to_bits(factors[k]) << 12 >> 12 | 1ull << 52;
    const u64 partial = m * middle, sum = partial + multiply_high(m, low);
    high = m * high + multiply_high(m, middle) + (sum < partial);
    middle = sum;
    low = m * low;
  }
  // The fraction, or its distance from 1, in pieces that doubles hold exactly.
  const u64 past_half = high >> 61 & 1, flip = 0 - past_half;
  const u64 upper = (high << 2 | middle >> 62) ^ flip, lower = (middle << 2 | low >> 62) ^ flip;
  const Wide<double> fraction =
      Wide<double>::sum(double(upper >> 21) * 0x1p-43,
                        double(upper << 43 >> 21 | lower >> 42) * 0x1p-86) +
      double(lower << 22 >> 22) * 0x1p-128;
  return {double((high >> 62) + past_half), past_half ? -fraction : fraction};
}

template <class V>
XS_OUTLINE Quadrant<V> with_huge_angles(Quadrant<V> q, V y, Mask<V> huge) {
  using T = Scalar<V>;
  if constexpr (is_single<V>) {
    // Double lanes reduce a float up to 2^40 with bits to spare.
    const auto reduced = [](auto t) {
      using D = decltype(t);
      const D k = round(t * (2 * INVERSE_PI.hi));
      const D rest = fma(k, D(-HALF_PI_WORDS_F64[1]), fma(k, D(-HALF_PI_WORDS_F64[0]), t));
      const D spread = rest * (0x1p29 + 1), head = spread - (spread - rest);  // its first 24 bits
      return Several<D, 3>{{fma(floor(k * 0.25), D(-4), k), head, rest - head}};
    };
    const auto moderate = huge && abs(y) < T(0x1p40);
    const Several<V, 3> parts = in_double(reduced, select(moderate, y, V(1)));
    q = {select(moderate, parts.item[0], q.count),
         select(moderate, Wide<V>(parts.item[1], parts.item[2]), q.rest)};
    huge = huge && !moderate;
    if (!any(huge)) return q;
  }
  // As arrays, or each lane's store would stall the next load of its whole register.
  struct Each {
    T at[LaneTraits<V>::count];
  };
  Each counts = bit_cast<Each>(q.count), highs = bit_cast<Each>(q.rest.hi);
  Each lows = bit_cast<Each>(q.rest.lo);
  huge = huge && is_finite(y);
  XS_ROLLED
  for (int lane = 0; lane < LaneTraits<V>::count; ++lane) {
    if (!get_lane(huge, lane)) continue;
    const T angle = get_lane(y, lane);
    const Quadrant<double> one = huge_angle_in_quadrants(abs(angle), 1, 0);
    Wide<double> rest = one.rest * Wide<double>(HALF_PI_WORDS_F64[0], HALF_PI_WORDS_F64[1]);
    rest = Wide<double>::ordered_sum(rest.hi, rest.lo);
    const T hi = T(rest.hi), lo = T((rest.hi - double(hi)) + rest.lo);
    counts.at[lane] = flip_sign(T(one.count), angle);
    highs.at[lane] = flip_sign(hi, angle);
    lows.at[lane] = flip_sign(lo, angle);
  }
  return {bit_cast<V>(counts), {bit_cast<V>(highs), bit_cast<V>(lows)}};
}

// The rest is NaN if y is not finite. Unless R is Wide, it has no low word to rely on.
template <class R, class V>
XS_INLINE Quadrant<V> reduce_angle(V y) {
  using T = Scalar<V>;
  using W = Wide<V>;
  const auto& half_pi = by_precision<V>(HALF_PI_WORDS_F32, HALF_PI_WORDS_F64);
  const V k = fma(y, V(T(2 * INVERSE_PI.hi)), V(INTEGER_SHIFT<V>)) - INTEGER_SHIFT<V>;
  const V exact = fma(k, V(-half_pi[0]), y);
  Quadrant<V> q = {k, W(fma(k, V(-half_pi[2]), fma(k, V(-half_pi[1]), exact)))};
  if constexpr (is_wide<R>) {
    const W second = W::product(k, V(-half_pi[1])), sum = W::sum(exact, second.hi);
    q.rest = W::ordered_sum(sum.hi, fma(k, V(-half_pi[2]), sum.lo + second.lo));
  }
  const auto huge = abs(y) > T(is_single<V> ? 0x1p15 : 0x1p40);
  return any(huge) ? with_huge_angles(q, y, huge) : q;
}

template <class V>
XS_INLINE Quadrant<V> operator-(Quadrant<V> a) {
  return {-a.count, -a.rest};
}

template <class V>
XS_INLINE Quadrant<V> operator+(Quadrant<V> a, Quadrant<V> b) {
  const auto& half_pi = by_precision<V>(HALF_PI_WORDS_F32, HALF_PI_WORDS_F64);
  const Wide<V> sum = a.rest + b.rest;
  const V carry = round(sum.hi * Scalar<V>(2 * INVERSE_PI.hi));
  return {a.count + b.count + carry, sum - Wide<V>(carry * half_pi[0], carry * half_pi[1])};
}

// Within 2 ULP in plain lanes. In Wide lanes, within half an ULP, and the cosine also within an ULP
// of its distance from 1 or -1.
template <class R, class V>
XS_INLINE SinCos<R> sincos(const Quadrant<V>& q) {
  using W = Wide<V>;
  const V r = q.rest.hi, z = r * r, half = Scalar<V>(0.5);
  const V sin_curve = polynomial(z, by_precision<V>(SIN_CURVE_F32, SIN_CURVE_F64));
  const V cos_curve = polynomial(z, by_precision<V>(COS_CURVE_F32, COS_CURVE_F64));
  SinCos<R> near;
  if constexpr (is_wide<R>) {
    const W head = W::ordered_sum(V(1), -half * z);
    const V missed = fma(r, q.rest.lo, half * fma(r, r, -z));
    near = {W::ordered_sum(r, fma(r * z, sin_curve, q.rest.lo * head.hi)),
            W::ordered_sum(head.hi, head.lo + fma(z * z, cos_curve, -missed))};
  } else {
    near = {fma(r * z, sin_curve, r), fma(z, fma(z, cos_curve, -half), V(1))};
  }
  // The count's last two bits, moved to the place of the sign.
  constexpr int SIGN = 8 * sizeof(Scalar<V>) - 1;
  const auto count = to_bits(q.count + INTEGER_SHIFT<V>);
  const auto odd = from_bits((count << SIGN) ^ to_bits(V(1))) < 0;
  return {flip_sign(select(odd, near.cos, near.sin), from_bits(count << (SIGN - 1))),
          flip_sign(select(odd, near.sin, near.cos), from_bits((count + 1) << (SIGN - 1)))};
}

// The sign of a zero y is lost.
template <class R, class V>
XS_INLINE SinCos<R> sincos(V y) {
  return sincos<R>(reduce_angle<R>(y));
}

}  // namespace XS_NAMESPACE
