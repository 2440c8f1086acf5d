// rho = x^a exp(-x) / gamma(a), the gamma distribution's density in log x. Its logarithm cancels
// from terms as large as a log a, so it is carried in double words.
//
// R is the type of a: double lanes, or a Jet for the derivatives in a.
#pragma once
#include "incomplete_gamma/tables.h"
#include "lane/remembered.h"
#include "math/log1p.h"
#include "math/scaled.h"
#include "math/stirling.h"

namespace XS_NAMESPACE::incomplete_gamma {

constexpr double LARGEST = 0x1.fffffffffffffp1023, SMALLEST = 0x1p-1074;
constexpr int LARGE_SHAPE = 10;

// The inverses need more than a double for x: its distance from a huge a, and its logarithm once
// it has underflowed.
template <class R>
struct Point {
  using V = Doubles<R>;
  R a;
  Wider<R> log_a;
  Wide<V> x, log_x;

  XS_INLINE Wider<R> offset() const { return -number_as<Wider<R>>(a) + x.hi + x.lo; }

  friend XS_INLINE Point select(Mask<V> mask, const Point& yes, const Point& no) {
    return {yes.a, yes.log_a, select(mask, yes.x, no.x), select(mask, yes.log_x, no.log_x)};
  }
};

// For positive finite arguments.
template <class V>
XS_INLINE Point<V> point_at(V a, V x) {
  return {a, shared_log(Wide<V>(a)), Wide<V>(x), shared_log(Wide<V>(x))};
}

// (1 / gamma(1 + a) - 1) / a, for 0 <= a <= 1.
template <class R>
XS_INLINE R reciprocal_gamma_excess(const R& a) {
  return polynomial(a - 0.5, RECIPROCAL_GAMMA);
}

// 1 / gamma(1 + a), for 0 <= a < LARGE_SHAPE. The exponent's value is 0. It takes the derivatives
// of the product, which round less as a sum, and will cancel against those of x^a.
template <class R>
XS_INLINE Scaled<R> reciprocal_factorial(const R& a) {
  const R fraction = a - floor(approx(a));
  Base<R> product = Base<R>(1);
  R exponent = R(0);
  XS_ROLLED
  for (int n = 1; n < LARGE_SHAPE; ++n) {
    const auto needed = approx(a) >= n;
    if (!any(needed)) break;
    const R term = fraction + n;
    product = select(needed, product * entry_of(term, 0), product);
    if constexpr (jet_depth<R> > 0)
      exponent = select(needed, exponent - log_with_value(term, Base<R>(0)), exponent);
  }
  return {fma(fraction, reciprocal_gamma_excess(fraction), R(1)) / product, exponent};
}

// x - a - a log(x / a), which may overflow to NaN. With s = (x - a) / (x + a) it is
// (x - a) s - 2 a (atanh(s) - s).
template <class R>
XS_INLINE Wider<R> deviance(const Point<R>& p) {
  using V = Doubles<R>;
  using W = Wider<R>;
  const W d = p.offset(), half = times_exactly(d, V(0.5));
  W result = times_exactly(half - (p.log_x - p.log_a) * (p.a * 0.5), V(2));
  patch(result, abs(approx(half)) < approx(p.a) * 0.0625, [&] {
    const W quarter = times_exactly(d, V(0.25)), s = quarter / (quarter + p.a * 0.5);
    const R leading = number_as<R>(s);
    return times_exactly(s * (half - s * p.a * s * atanh_curve<W>(leading * leading)), V(2));
  });
  return result;
}

// Its factor is between 2^-22 and 2.
template <class R>
using Density = Scaled<R, Wider<R>>;

template <class R>
XS_SHARED Density<R> density_at(const Point<R>& p) {
  const auto large = approx(p.a) >= LARGE_SHAPE;
  Density<R> rho = {R(GAUSSIAN_PEAK), p.log_a};
  if (!all(large)) {
    const Scaled<R> reciprocal =
        remembered([](const R& a) { return reciprocal_factorial(a); }, select(large, R(0), p.a));
    rho.factor = select(large, rho.factor, reciprocal.factor);
    rho.exponent = p.log_x * p.a - p.x + p.log_a;
    if constexpr (jet_depth<R> > 0) rho.exponent = rho.exponent + reciprocal.exponent;
  }
  patch(rho.exponent, large, [&] {
    return times_exactly(p.log_a, Doubles<R>(0.5)) - stirling_correction(1 / p.a) - deviance(p);
  });
  return rho;
}

}  // namespace XS_NAMESPACE::incomplete_gamma
