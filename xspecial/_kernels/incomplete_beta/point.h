// The arguments of I_x(a, b), and the factor x^a y^b / B(a, b), where y = 1 - x.
#pragma once
#include "incomplete_beta/numbers.h"
#include "math/stirling.h"

namespace XS_NAMESPACE::incomplete_beta {

// x, y and gap = a y - b x = (a + b) (mean - x) each have their own relative accuracy.
template <class R>
struct Point {
  R a, b, x, y, gap;

  // I_x(a, b) = 1 - I_y(b, a).
  XS_OUTLINE Point mirrored(Mask<R> where) const {
    return {select(where, b, a), select(where, a, b), select(where, y, x), select(where, x, y),
            select(where, -gap, gap)};
  }
};

// y may have lost the last bits of a small x, so the gap does without it there.
template <class R>
XS_OUTLINE Point<R> point_at(const R& a, const R& b, const R& x, const R& y) {
  const R bx = b * x;
  return {a, b, x, y, select(approx(x) < 0.0625, (a - bx) - a * x, a * y - bx)};
}

static_assert(STIRLING_LEAST == 8, "the products below raise an argument by 8");

// (z + 1) ... (z + 7), from the pairs (z + k) (z + 7 - k).
template <class R>
XS_OUTLINE R next_seven(const R& z) {
  const R last = z + 7, ends = z * last;
  return last * (ends + 6) * ((ends + 10) * (ends + 12));
}

template <class R>
XS_OUTLINE R eighth_power(const R& z) {
  const R square = z * z, fourth = square * square;
  return fourth * fourth;
}

// x^a y^b / B(a, b). A and B are a and b, raised by 8 if Stirling's series needs it, and C = A + B.
// The exponent is a log(x C / A) + b log(y C / B), whose linear terms cancel on paper.
template <class R>
XS_OUTLINE Scaled<R> power_term(const Point<R>& p) {
  const auto low_a = approx(p.a) < STIRLING_LEAST, low_b = approx(p.b) < STIRLING_LEAST;
  const R zero = R(0), one = R(1), eight = R(STIRLING_LEAST);
  const R lift_a = select(low_a, eight, zero), lift_b = select(low_b, eight, zero);
  const R A = p.a + lift_a, B = p.b + lift_b, C = A + B;
  const R over_A = reciprocal(A), over_B = reciprocal(B), over_C = reciprocal(C);
  const R gap = p.gap + (p.y * lift_a - p.x * lift_b), u = -gap * over_A, v = gap * over_B;
  const R scale_x = C * over_A, scale_y = C * over_B;

  const Coarse<R> correction = stirling_correction<SHORT_STIRLING_TERMS>(coarse(over_C)) -
                               stirling_correction<SHORT_STIRLING_TERMS>(coarse(over_A)) -
                               stirling_correction<SHORT_STIRLING_TERMS>(coarse(over_B));
  R exponent = p.a * log1p_given(p.x * scale_x, u, true) +
               p.b * log1p_given(p.y * scale_y, v, true) - (u * lift_a + v * lift_b);
  if constexpr (jet_depth<R> > 0) {
    // Far beyond underflow it is the slopes of the linear terms that would cancel.
    patch(exponent, max(approx(u), approx(v)) > 0x1p16, [&] {
      return p.a * log1p_given(p.x * scale_x, u, false) +
             p.b * log1p_given(p.y * scale_y, v, false);
    });
  }

  R factor = sqrt(A * over_C * B);
  patch(factor, low_a || low_b, [&] {
    const auto both = low_a && low_b;
    const R c = p.a + p.b, least = select(approx(p.a) < approx(p.b), p.a, p.b), share = least / c;
    // The first factors of the three products, a b / c, in a form whose slopes do not cancel.
    const R above = select(both, least * (-share + 1), share) *
                    select(low_a, next_seven(p.a) * eighth_power(scale_x), one) *
                    select(low_b, next_seven(p.b) * eighth_power(scale_y), one);
    return factor * (above / (next_seven(c) * select(both, next_seven(c + 8) * (c + 8), one)));
  });
  return {factor, exponent + correction - log_root_two_pi<R>()};
}

// A tail of the distribution, and the slope of its logarithm in log(x / y), to a few digits less.
template <class R>
struct Tail : Scaled<R> {
  Coarse<R> rate;
};

template <class R>
XS_INLINE void patch_tail(Tail<R>& tail, Mask<R> where, const Tail<R>& other) {
  tail.factor = select(where, other.factor, tail.factor);
  tail.exponent = select(where, other.exponent, tail.exponent);
  tail.rate = select(where, other.rate, tail.rate);
}

}  // namespace XS_NAMESPACE::incomplete_beta
