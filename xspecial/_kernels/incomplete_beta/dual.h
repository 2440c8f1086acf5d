// A value and its slope in one direction. A Dual of Duals has two directions, and so any second
// derivative. The operations are out of line, which keeps the code that uses them quick to build.
//
// NVRTC gives every temporary Dual a place of its own in its function's frame, and the driver
// reserves the deepest stack for each thread. So keep functions over Duals short and side by side.
#pragma once
#include "incomplete_beta/numbers.h"

namespace XS_NAMESPACE {
namespace ibeta {

template <class R>
struct Dual {
  using V = Doubles<R>;
  R value, slope;

  Dual() = default;
#ifdef __CUDACC_RTC__
  // With this spelled out, results are built in place. NVRTC would otherwise return them word by
  // word, and take four times as long to compile. On a CPU it only costs time.
  XS_OUTLINE Dual(const Dual& x) : value(x.value), slope(x.slope) {}
#endif
  XS_INLINE Dual(const R& value, const R& slope) : value(value), slope(slope) {}
  XS_OUTLINE explicit Dual(V x) : value(x), slope(V(0)) {}

  friend XS_OUTLINE Dual operator-(const Dual& a) { return {-a.value, -a.slope}; }
  friend XS_OUTLINE Dual operator+(const Dual& a, const Dual& b) {
    return {a.value + b.value, a.slope + b.slope};
  }
  friend XS_OUTLINE Dual operator-(const Dual& a, const Dual& b) {
    return {a.value - b.value, a.slope - b.slope};
  }
  friend XS_OUTLINE Dual operator*(const Dual& a, const Dual& b) {
    return {a.value * b.value, a.value * b.slope + a.slope * b.value};
  }
  friend XS_OUTLINE Dual operator/(const Dual& a, const Dual& b) {
    const R quotient = a.value / b.value;
    return {quotient, (a.slope - quotient * b.slope) / b.value};
  }
  friend XS_OUTLINE Dual operator+(const Dual& a, double b) { return {a.value + b, a.slope}; }
  friend XS_INLINE Dual operator-(const Dual& a, double b) { return a + -b; }
  friend XS_OUTLINE Dual operator*(const Dual& a, double b) { return {a.value * b, a.slope * b}; }

  friend XS_INLINE V approx(const Dual& x) { return approx(x.value); }
  friend XS_OUTLINE Dual select(Mask<R> mask, const Dual& yes, const Dual& no) {
    return {select(mask, yes.value, no.value), select(mask, yes.slope, no.slope)};
  }
  friend XS_OUTLINE Dual sqrt(const Dual& x) {
    const R root = sqrt(x.value);
    return {root, x.slope / (root * 2)};
  }
  friend XS_INLINE Dual log(const Dual& x) { return {logarithm(x.value), x.slope / x.value}; }
  friend XS_OUTLINE Dual exp_term(const Dual& x) {
    const R power = exp_term(x.value);
    return {power, power * x.slope};
  }
};

}  // namespace ibeta

template <class R>
struct LaneTraits<ibeta::Dual<R>> : LaneTraits<R> {};

namespace ibeta {

// A sum can end in its value and go on in its slope, as at a whole b.
template <int Bits, class R>
XS_OUTLINE Mask<R> negligible(const Dual<R>& term, const Dual<R>& sum) {
  return negligible<Bits>(term.value, sum.value) && negligible<Bits>(term.slope, sum.slope);
}

// A linear function as a Z, which is R or has one or both of the directions.
template <class Z, class R>
XS_INLINE Z linear(const R& value, const R& first_slope, const R& second_slope) {
  if constexpr (same<Z, R>) {
    return value;
  } else if constexpr (same<Z, Dual<R>>) {
    return {value, first_slope};
  } else {
    return {{value, first_slope}, {second_slope, number<R>(0)}};
  }
}

// The derivative in all of the directions.
template <class R>
XS_INLINE Scaled<R> derivative_of(const Scaled<Dual<R>>& x) {
  return {x.factor.slope + x.factor.value * x.exponent.slope, x.exponent.value};
}
template <class R>
XS_INLINE Scaled<R> derivative_of(const Scaled<Dual<Dual<R>>>& x) {
  return derivative_of(
      Scaled<Dual<R>>{x.factor.slope + x.factor.value * x.exponent.slope, x.exponent.value});
}

}  // namespace ibeta
}  // namespace XS_NAMESPACE
