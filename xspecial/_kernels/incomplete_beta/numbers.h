// What the incomplete beta function needs of a number type R. It runs on double lanes, Wide lanes,
// Big, and the Duals of the last two.
#pragma once
#include "incomplete_beta/tables.h"
#include "math/log.h"
#include "math/power_sum.h"

namespace XS_NAMESPACE {
namespace ibeta {

// The type of the sums whose rounding errors nothing magnifies.
template <class R>
using Coarse = decltype(coarse(R()));

// Sums for a result in R stop at terms this many bits down.
template <class R>
constexpr int SUM_BITS = same<R, Doubles<R>> ? 29
                         : is_wide<R>        ? 54
                                             : 64;

// No sum comes near this many terms.
constexpr int MOST_TERMS = 400;

template <int Bits, class R>
XS_INLINE Mask<R> negligible(const R& term, const R& sum) {
  if constexpr (same<R, Big>) {
    return !term.high || term.exponent + Bits < sum.exponent;
  } else {
    return abs(approx(term)) <= abs(approx(sum)) * (0.5 / double(1ull << (Bits - 1)));
  }
}

template <class R>
XS_INLINE R number(double x) {
  return R(Doubles<R>(x));
}

template <class R>
XS_INLINE R one_over(const R& x) {
  return number<R>(1) / x;
}

template <class R>
XS_INLINE R log_root_two_pi() {
  return number<R>(LOG_TWO_PI.hi / 2) + LOG_TWO_PI.lo / 2;
}

template <class R>
XS_OUTLINE R logarithm(const R& x) {
  return log(x);
}

template <class R>
XS_OUTLINE ReducedExp<R> exponential(const R& x) {
  return reduce_exp(x);
}

template <class R>
XS_INLINE R whole(const ReducedExp<R>& e) {
  return scale_down(e.excess + 1, e.exponent);
}

template <class R>
XS_INLINE R less_one(const ReducedExp<R>& e) {
  return scale_down(e.excess, e.exponent) + (scale_down(number<R>(1), e.exponent) - 1);
}

// factor exp(exponent), which need not be in the range of a double.
template <class R>
struct Scaled {
  R factor, exponent;

  XS_INLINE Doubles<R> value() const { return times_exp(factor, exponential(exponent)); }
};

// (log(1 + u) - u) / u^2 for |u| <= 1/8, from log(1 + u) = 2 atanh(u / (2 + u)).
template <class R>
XS_OUTLINE R log_curve(const R& u) {
  const R inverse = one_over(u + 2), s = u * inverse;
  const Coarse<R> square = coarse(s) * coarse(s);
  const R two_thirds = number<R>(BETA_TWO_THIRDS[0]) + BETA_TWO_THIRDS[1];
  const R odd_terms = s * (two_thirds + square * power_sum(square, BETA_ATANH));
  return inverse * (odd_terms * inverse - 1);
}

// log(1 + u), less u if asked. `ratio` is 1 + u, with its own relative accuracy.
template <class R>
XS_OUTLINE R log_of_ratio(const R& ratio, const R& u, bool less_u) {
  const auto small = abs(approx(u)) < 0.125;
  const R dropped = less_u ? u : number<R>(0);
  R result = u;
  patch(result, small, [&] { return u * u * log_curve(u) + (u - dropped); });
  patch(result, !small, [&] { return logarithm(ratio) - dropped; });
  return result;
}

}  // namespace ibeta
}  // namespace XS_NAMESPACE
