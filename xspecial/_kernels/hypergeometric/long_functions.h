// The exponential, the logarithm and the gamma function in Long. Each is a hypergeometric series,
// and so needs no table.
#pragma once
#include "hypergeometric/long_series.h"
#include "hypergeometric/request.h"
#include "math/complex.h"
#include "polygamma/euler_maclaurin.h"

namespace XS_NAMESPACE::hypergeometric {

// Up to this accuracy they are Big's, which are many times quicker. Those are functions of their
// own, so that a GPU's stack does not hold both ways at once.
constexpr double BIG_BITS = 120;

XS_OUTLINE Long short_copy(Workspace& space, const Big& x) { return copied(exact(space, x), 5); }

XS_OUTLINE LongComplex exp_in_big(Workspace& space, const LongComplex& x) {
  if (x.im.is_zero()) return {short_copy(space, exp(as_big(x.re)))};
  const Complex<Big> y = exp(Complex<Big>{as_big(x.re), as_big(x.im)});
  return {short_copy(space, y.re), short_copy(space, y.im)};
}

// By squaring the series at a fraction of x.
XS_OUTLINE Bounded exp_of(Workspace& space, const Bounded& exponent, double bits) {
  const LongComplex x = copied(exponent.value, MOST_LIMBS);
  const double doubt = exponent.error, size = log2_size(x);
  if (doubt > -8 || abs(as_double(x.re)) > 2 * LARGEST_EXPONENT) return failure();
  if (x.is_zero()) return {{exact(space, 1)}, doubt};
  if (bits <= BIG_BITS && size < 38) {
    const LongComplex y = exp_in_big(space, x);
    return {y, log2_size(y) + max(doubt, -140.0) + 1};
  }
  const double halvings = max(floor(size + sqrt(bits)), 0.0);
  const LongSeries series = {{0, false}, {}, {}, {}, x, exact(space, 1, i64(halvings))};
  const LongSum sum = sum_in(space, series, {0, infinity<double>(), false},
                             limbs_for(bits + halvings + 24), bits + halvings);
  LongComplex y = sum.value;
  XS_ROLLED
  for (int k = 0; k < halvings; ++k) y = y * y;
  return {y, log2_size(y) + max(doubt, max(sum.rounding, sum.remainder) + halvings + 1) + 1};
}

XS_OUTLINE LongComplex log_in_big(Workspace& space, const LongComplex& x, double side) {
  const i64 twos = i64(log2_size(x));
  const Complex<Big> near = {as_big(x.re).times_two_to(-twos), as_big(x.im).times_two_to(-twos)};
  const Long level =
      exact(space, log(squared_modulus(near)).times_two_to(-1) + LN2.big * double(twos));
  if (x.im.is_zero() && !x.re.is_negative()) return {level};
  const Turns<Big> turns = angle_of(near, Complex<double>{fraction(near.re), side});
  return {level, exact(space, PI.big * (turns.rest + turns.whole))};
}

// To an absolute accuracy, for x other than 0. `side` has the sign of the imaginary part.
XS_OUTLINE Bounded log_of(Workspace& space, const LongComplex& x, double side, double bits) {
  const Bounded guess = {log_in_big(space, x, side)};
  if (bits <= BIG_BITS + 20) return {guess.value, -150};
  // log(1 - d) = -d 2F1(1, 1; 2; d)
  const Bounded back = exp_of(space, {LongComplex{} - guess.value}, bits + 8) * Bounded{x};
  const Long one = exact(space, 1);
  const LongComplex d = LongComplex{one} - copied(back.value, MOST_LIMBS);
  const Bounded rest = sum_of(space, {{2, true}, one, one, one + one, d, one}, bits - 100);
  return guess + Bounded{LongComplex{} - d, back.error + 1} * rest;
}

// Gamma(x) = exp(exponent) factor. The exponent's error covers both.
struct LongGamma {
  Bounded exponent;
  Long factor;
};

// On the left it is DLMF 5.5.3.
XS_OUTLINE LongGamma gamma_in_big(Workspace& space, const Long& x) {
  const Big level =
      x.is_negative() ? -polygamma::log_gamma(1 - as_big(x)) : polygamma::log_gamma(as_big(x));
  const Bounded exponent = {{exact(space, level)}, -126};
  if (!x.is_negative()) return {exponent, exact(space, 1)};
  const Long part = fractional_part(x);
  const double sign = is_integer(as_double(x - part) / 2) ? 1 : -1;
  return {exponent, short_copy(space, PI.big / sincospi(as_big(part)).sin * sign)};
}

// It fails at a pole, which a parameter is left on if its move off it is beyond all the limbs.
XS_OUTLINE LongGamma gamma_of(Workspace& space, const Long& x, double bits) {
  if (is_pole(x)) return {failure(), exact(space, 1)};
  const double size = abs(as_double(x));
  if (bits <= BIG_BITS && size < 0x1p48) return gamma_in_big(space, x);
  if (!(size * 100 < double(space.work_left))) return {failure(), exact(space, 1)};
  // Euler's integral, up to a limit beyond which it has nothing to add (DLMF 8.5.1).
  const double depth = 0.7 * bits + 8;
  const Long one = exact(space, 1),
             limit = exact(space, floor(depth + size + sqrt(2 * depth * size)));
  const Bounded sum = sum_of(space, {{1, true}, one, {}, x + one, {limit}, one}, bits + 8);
  if (!(sum.accuracy() > 8)) return {failure(), one};
  const double needed = bits + 12 + max(log2_size(x), 0.0);
  Bounded exponent = log_of(space, {limit}, 1, needed) * Bounded{{x}} + Bounded{{-limit}};
  exponent.error = max(exponent.error, max(-sum.accuracy(), -bits - 8)) + 1;
  return {exponent, sum.value.re * inverse_of(x, limbs_for(bits + 16))};
}

}  // namespace XS_NAMESPACE::hypergeometric
