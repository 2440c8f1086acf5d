// 1 / Gamma(z) and its slope for any real z, as the terms of a series need them: the poles of Gamma
// are ordinary points, and the size stays in an exponent.
#pragma once
#include "gamma/factorial.h"
#include "math/scaled.h"

namespace XS_NAMESPACE::gamma {

// The value and the slope are each times exp(exponent).
template <class R>
struct Reciprocal {
  R value, slope, exponent;
  Doubles<R> envelope;  // about the value's size, but without its zeros
};

// At z = whole + rest, for an integer whole <= 0, which lets z be nearer to a pole than R resolves.
// A negative z must be above -2^50. The slope is 0 unless it is asked for.
template <class R>
XS_OUTLINE Reciprocal<R> reciprocal_gamma(Doubles<R> whole, Passed<R> rest, bool with_slope) {
  using D = Doubles<R>;
  const R z = rest + whole;
  const auto reflected = approx(z) < 0, large = approx(z) > 2;
  // 1 / Gamma(z) is z / z!, or 1 / (z - 1)!, or (-z)! sin(pi z) / pi (DLMF 5.5.3).
  const R w = select(reflected, -z, z - select(large, D(1), D(0)));
  const Factored<R> factorial = factorial_of(w);
  R zero = select(large, R(1), z), turn = select(large, R(0), R(1));
  R factor = factorial.factor.below, exponent = -factorial.exponent;
  if (any(reflected)) {
    const auto [sin, cos] = shared_sincospi(select(reflected, rest, R(0)));
    const R sine = select(size_of(rest) < 0x1p-300, rest, sin * constant<R>(INVERSE_PI));
    zero = select(reflected, sine, zero), turn = select(reflected, cos, turn);
    factor = select(reflected, R(select(is_integer(whole * 0.5), D(1), D(-1))) / factor, factor);
    exponent = select(reflected, -exponent, exponent);
  }

  // So near a zero, the value would be subnormal.
  if (const auto tiny = size_of(zero) < 0x1p-800; any(tiny)) {
    factor = factor * select(tiny, D(0x1p300), D(1));
    exponent = exponent - constant<R>(LN2) * select(tiny, D(300), D(0));
  }
  R slope = R(0);
  if (with_slope) slope = (turn - zero * polygamma::digamma_sum(w + 1).value) * factor;
  return {zero * factor, slope, exponent, size_of(factor)};
}

XS_EXPORT(Reciprocal<DoubleLanes> reciprocal_gamma(DoubleLanes, Passed<DoubleLanes>, bool))
XS_EXPORT(Reciprocal<Wide<DoubleLanes>> reciprocal_gamma(DoubleLanes, Passed<Wide<DoubleLanes>>,
                                                         bool))

}  // namespace XS_NAMESPACE::gamma
