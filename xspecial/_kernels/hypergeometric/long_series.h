// Hypergeometric series in Long, to any accuracy.
#pragma once
#include "hypergeometric/extent.h"
#include "hypergeometric/long.h"

namespace XS_NAMESPACE::hypergeometric {

// A number within 2^error of the truth. An infinite error says that there is none.
struct Bounded {
  LongComplex value;
  double error = NO_SIZE;

  XS_INLINE bool has_failed() const { return error == infinity<double>(); }
  // Its correct bits.
  XS_INLINE double accuracy() const {
    return error <= NO_SIZE / 2 ? infinity<double>() : log2_size(value) - error;
  }
};

XS_INLINE Bounded failure() { return {{}, infinity<double>()}; }

// What a number loses to the precision of its parts.
XS_OUTLINE double rounding_of(const LongComplex& x) {
  const int re = x.re.is_zero() ? MOST_LIMBS : (*x.re).precision;
  const int im = x.im.is_zero() ? MOST_LIMBS : (*x.im).precision;
  return log2_size(x) - 64 * ((re < im ? re : im) - 1) + 3;
}

XS_OUTLINE Bounded operator+(const Bounded& x, const Bounded& y) {
  // In the greatest precision, since a huge exponent needs the small ones beside it in full.
  const double rounding = max(log2_size(x.value), log2_size(y.value)) - 64 * (MOST_LIMBS - 1);
  return {copied(x.value, MOST_LIMBS) + copied(y.value, MOST_LIMBS),
          max(max(x.error, y.error), rounding) + 1};
}

XS_OUTLINE Bounded operator*(const Bounded& x, const Bounded& y) {
  const LongComplex product = x.value * y.value;
  const double carried =
      max(x.error + max(log2_size(y.value), y.error), y.error + log2_size(x.value));
  return {product, max(carried, rounding_of(product)) + 1};
}

// The precision to try next, when `bits` gave only `reached` of the `wanted` bits.
XS_INLINE double more_bits(double bits, double reached, double wanted) {
  return bits + (reached > 8 ? wanted - reached + 8 : max(bits, wanted));
}

// The series in w = above / below. Keeping those apart keeps every factor of a term short. All its
// numbers must have the greatest precision.
struct LongSeries {
  Shape shape;
  Long a, b, c;
  LongComplex above;
  Long below;
  bool lopez_temme = false;
};

XS_INLINE bool is_pole(const Long& x) { return x.is_zero() || (x.is_negative() && is_whole(x)); }

// The degree at which an upper parameter ends a series.
XS_OUTLINE double degree_of(const Long& x) {
  return is_pole(x) ? -as_double(x) : infinity<double>();
}

struct LongSum {
  LongComplex value;
  double rounding, remainder;  // the two errors
};

// The terms share a denominator, so that only their sum is divided.
XS_OUTLINE LongSum sum_in(Workspace& space, const LongSeries& s, const Extent<double>& extent,
                          int precision, double bits) {
  const Long one = exact(space, 1);
  Long a = s.a, b = s.b, c = s.c, count = one, denominator = copied(one, precision);
  LongComplex term = {denominator}, sum = term, earlier;
  // In Lopez and Temme's series, errors grow no faster than `majorant`.
  const Long slope = s.lopez_temme ? c - b - b : Long();
  Big majorant = 1;
  const Big size = s.lopez_temme ? modulus_of(s.above) : Big(0);
  double n = 0, last = 0, peak = 0;
  XS_ROLLED
  while (n < extent.last) {
    const Long lower = s.shape.has_lower ? c * count : count, fall = lower * s.below;
    if (space.work_left < 0 || fall.is_zero()) return {{}, NO_SIZE, infinity<double>()};
    if (s.lopez_temme) {
      // (c + n) F(-n - 1, b; c; 2) = (c - 2 b) F(-n, b; c; 2) + n F(1 - n, b; c; 2) (DLMF 15.5.11)
      const LongComplex rise = s.above * a, mixed = term * slope + earlier;
      earlier = term * (rise * lower), term = mixed * rise;
      const Big spread = magnitude_of(as_big(slope)) + n, own = magnitude_of(as_big(c));
      majorant =
          majorant * size * magnitude_of(as_big(a)) * (own.smaller_than(spread) ? spread : own);
    } else {
      term = term * (s.shape.uppers ? s.above * (s.shape.uppers == 2 ? a * b : a) : s.above);
    }
    denominator = denominator * fall;
    sum = sum * fall + term;
    count = count + one, ++n;
    if (s.shape.uppers) a = a + one;
    if (s.shape.uppers == 2) b = b + one;
    if (s.shape.has_lower) c = c + one;
    const double unit = log2_size(denominator) - 1;
    last = (s.lopez_temme ? double(majorant.exponent) : log2_size(term)) - unit;
    peak = max(peak, last);
    if (n >= extent.settled && last < max(log2_size(sum) - unit - bits - 8, peak - 64 * precision))
      break;
  }
  const double steps = 64 - leading_zeros(u64(n) + 1);
  return {sum * inverse_of(denominator, precision), peak - 64 * (precision - 1) + 2 * steps + 4,
          extent.terminates && n == extent.last ? NO_SIZE : last + 6};
}

XS_OUTLINE Extent<double> extent_for(const LongSeries& s, double degree, bool may_stop_early,
                                     double bits) {
  const double size = rounded(modulus_of(s.above) / magnitude_of(as_big(s.below)));
  const double b = as_double(s.b), c = as_double(s.c);
  const double upper = s.lopez_temme ? max(abs(c - 2 * b), c) : b;
  const auto whole = extent_of(s.shape, as_double(s.a), upper, c, size, degree);
  if (!(may_stop_early && may_have_valley(s.shape, c, size))) return whole;
  return to_the_valley(whole, s.shape, as_double(s.a), b, c, size, -bits, true);
}

// To a relative accuracy of `bits`, if any precision can give that.
XS_INLINE Bounded sum_over(Workspace& space, const LongSeries& s, const Extent<double>& extent,
                           double bits) {
  if (!(extent.settled * 100 < double(space.work_left))) return failure();
  // A long series is likely to cancel, and a second run costs more than two limbs.
  for (double carried = bits + (extent.settled > 16 ? 160 : 24);;) {
    const int precision = limbs_for(carried);
    const LongSum sum = sum_in(space, s, extent, precision, bits);
    const double reached = log2_size(sum.value) - sum.rounding;
    if (reached >= bits || sum.remainder > sum.rounding || precision == MOST_LIMBS) {
      return {sum.value, max(max(sum.rounding, sum.remainder), extent.skipped) + 1};
    }
    carried = more_bits(64 * (precision - 1), reached, bits);
  }
}

XS_OUTLINE Bounded sum_of(Workspace& space, const LongSeries& s, double bits) {
  double degree = s.shape.uppers ? degree_of(s.a) : infinity<double>();
  if (s.shape.uppers == 2 && !s.lopez_temme) degree = min(degree, degree_of(s.b));
  if (degree == 0 || s.above.is_zero()) return {{exact(space, 1)}};
  // What a valley leaves out may show beside a small sum. Then the whole series is summed.
  for (bool may_stop_early = !s.lopez_temme;; may_stop_early = false) {
    const Extent<double> extent = extent_for(s, degree, may_stop_early, bits);
    const Bounded sum = sum_over(space, s, extent, bits);
    if (!is_finite(extent.skipped) || sum.accuracy() >= bits - 4) return sum;
  }
}

}  // namespace XS_NAMESPACE::hypergeometric
