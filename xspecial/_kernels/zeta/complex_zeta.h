// Riemann's zeta and its derivatives at s = sigma + i tau, in Wide lanes: the Euler-Maclaurin sum
// (DLMF 25.2.9) of about 0.3 |s| terms, and for sigma < -1/4 the functional equation (DLMF 25.4.2).
// J is the type of sigma, which is a Jet for the derivatives.
#pragma once
#include "math/scaled.h"
#include "zeta/zeta_partial.h"

namespace XS_NAMESPACE::zeta {

// Beyond this |tau|, a Wide logarithm leaves too few digits in the phase tau log n.
constexpr double HIGHEST_TAU = 0x1p16;
// From this sigma on, 2^-s underflows, so no phase matters.
constexpr double FLAT_SIGMA = 1100;

// The functions over J are short and side by side, which keeps a GPU's stack small (number/jet.h).
template <class Z>
XS_STEP void add(Z& z, const Z& term) {
  z = z + term;
}
template <class Z>
XS_STEP void multiply(Z& z, const Z& factor) {
  z = z * factor;
}
template <class Z>
XS_OUTLINE Z outlined_reciprocal(const Z& z) {
  return reciprocal(z);
}

// The sum of n^-s from 1 to count - 1, or until the rest is negligible. `last` is the term at
// `count`, or else stays 0.
template <class J, class V>
XS_OUTLINE Complex<J> direct_sum(const J& sigma, V tau, V count, Complex<J>& last) {
  using W = Wide<V>;
  using Z = Complex<J>;
  const W turns = constant<W>(INVERSE_PI) * -tau;
  Z sum = from_real<Z>(1.0);
  V second = 0;
  iterate(V(0) == 0, int(HIGHEST_TAU), [&](int k, Mask<V> wanted) {
    const V n = double(k + 2);
    const Wide<double> scalar_log = shared_log(Wide<double>(k + 2));
    const W log = {V(scalar_log.hi), V(scalar_log.lo)};
    const J exponent = sigma * -log;
    const J size = exp_with_value(exponent, shared_exp(entry_of(exponent, 0)));
    const SinCos<W> direction = shared_sincospi(turns * log);
    const Z term = {size * direction.cos, size * direction.sin};
    sum = select(wanted && n < count, sum + term, sum);
    patch(last, wanted && n == count, [&] { return term; });
    if (k == 0) second = approx(size);
    return n < count && approx(size) * n > second * polygamma::ReachOf<W>::tolerance;
  });
  return sum;
}

// The series is small enough for plain lanes.
template <class Z, class V>
XS_OUTLINE Z bernoulli_terms(const Z& s, V count, Mask<V> wanted) {
  using Precision = polygamma::Reach<54>;
  const Plain<Z> small = plain(s);
  const V inverse = 1 / count;
  return number_as<Z>(
      polygamma::bernoulli_series<Precision>(small, small * inverse, inverse, wanted));
}

template <class Z, class V>
XS_OUTLINE Z pole_term(const Z& s, V count) {
  return outlined_reciprocal(s - 1) * count + 0.5;
}

// For sigma >= -1/4.
template <class J, class V>
XS_OUTLINE Complex<J> complex_zeta_sum(const Complex<J>& s) {
  // The derivatives of the series converge a little later than the series.
  constexpr double OFFSET = polygamma::ReachOf<Wide<V>>::offset + 1 + 2 * jet_depth<J>;
  const V count = floor(fma(modulus(approx(s)), V(polygamma::REACH_SLOPE), V(OFFSET)));
  Complex<J> last = from_real<Complex<J>>(0.0);
  Complex<J> sum = direct_sum(s.re, approx(s.im), count, last), tail = pole_term(s, count);
  add(tail, bernoulli_terms(s, count, size_of(last) > 0));
  multiply(tail, last);
  add(sum, tail);
  return sum;
}

// Moves w out to where Stirling's series holds, and returns the product of the points it left.
template <class Z>
XS_OUTLINE Z shift_outward(Z& w) {
  Z product = from_real<Z>(1.0);
  for (Mask<Z> near; any(near = squared_modulus(approx(w)) < 100);) {
    multiply(product, select(near, w, from_real<Z>(1.0)));
    w.re = w.re + select(near, Doubles<Z>(1), Doubles<Z>(0));
  }
  return product;
}

template <class Z>
XS_OUTLINE Z complex_stirling_correction(const Z& w) {
  return stirling_correction(outlined_reciprocal(w));
}

// (w - 1/2) log w, where w falls at the rate 1.
template <class J>
XS_OUTLINE Complex<J> stirling_product(const Complex<J>& w) {
  Complex<J> log = number_as<Complex<J>>(shared_log(derivative_in(w, 0)));
  if constexpr (jet_depth<J> > 0) {
    const Complex<J> inverse = outlined_reciprocal(w);
    for (int k = 0; k < HIGHEST_ORDER_IN_S; ++k) {
      log.re.d[k + 1] = -inverse.re.d[k], log.im.d[k + 1] = -inverse.im.d[k];
    }
  }
  multiply(log, w - 0.5);
  return log;
}

// The other terms of log Gamma(w) - t log(2 pi), apart from Stirling's correction.
template <class Z>
XS_OUTLINE Z linear_terms(const Z& w, const Z& t) {
  return (t - 0.5) * -constant<Base<RealPart<Z>>>(LOG_TWO_PI) - w;
}

// 2 sin(pi s / 2) exp(-growth), where growth = pi tau / 2 >= 0.
template <class J, class V>
XS_OUTLINE Complex<J> damped_sine(V sigma, Wide<V> growth) {
  const Wide<V> e = expm1(growth * -2.0);
  const SinCos<J> angle =
      shared_sincospi(variable<J>(fma(round(sigma * 0.25), V(-2), sigma * 0.5), 0.5));
  return {angle.sin * (e + 2), angle.cos * -e};
}

// exp(z), over the exponential of the value of its real part.
template <class J>
XS_OUTLINE Complex<J> exp_of_the_rest(const Complex<J>& z) {
  const SinCos<J> phase = shared_sincospi(z.im * constant<Base<J>>(INVERSE_PI));
  const J size = exp_with_value(z.re, Base<J>(1.0));
  return {phase.cos * size, phase.sin * size};
}

// zeta(s) / zeta(t) = 2 (2 pi)^-t Gamma(t) sin(pi s / 2), where t = 1 - s and tau >= 0.
template <class J, class V>
XS_OUTLINE Scaled<Complex<J>, Wide<V>> reflection_factor(const Complex<J>& t, V sigma) {
  const Wide<V> growth = constant<Wide<V>>(PI) * (approx(t.im) * -0.5);
  Complex<J> w = t, factor = outlined_reciprocal(shift_outward(w));
  Complex<J> exponent = stirling_product(w);
  add(exponent, linear_terms(w, t));
  add(exponent, complex_stirling_correction(w));
  multiply(factor, damped_sine<J>(sigma, growth));
  multiply(factor, exp_of_the_rest(exponent));
  return {factor, entry_of(exponent.re, 0) + growth};
}

// The derivative of order n, for finite sigma and tau >= 0.
template <class J, class V>
XS_OUTLINE Scaled<Complex<Wide<V>>, Wide<V>> scaled_riemann(int n, V sigma, V tau) {
  using W = Wide<V>;
  const auto left = sigma < -0.25;
  const W mirror = W::sum(V(1), -sigma);
  const W right = select(left, select(sigma < -FLAT_SIGMA, W(FLAT_SIGMA), mirror), W(sigma));
  const V rate = select(left, V(-1), V(1));
  Complex<J> s = {variable<J>(right, rate), J(W(tau * rate))};
  Complex<J> value = complex_zeta_sum<J, V>(s);
  if (!any(left)) return {derivative_in(value, n), W(V(0))};
  const Complex<W> unreflected = derivative_in(value, n);
  s.re = variable<J>(select(left, mirror, W(V(16))), rate);
  const auto ratio = reflection_factor(s, sigma);
  multiply(value, ratio.factor);
  return {select(left, derivative_in(value, n), unreflected),
          select(left, ratio.exponent, W(V(0)))};
}

// The derivative of order n, for double lanes at any s.
template <class J, class V>
XS_OUTLINE Complex<V> complex_riemann(int n, Complex<V> s) {
  const auto flat = s.re >= FLAT_SIGMA && !is_nan(s.im), pole = s.re == 1 && s.im == 0;
  // Every term of the value but the 1 is below 2^-sigma, which hides as many bits of its phase.
  const V highest = n ? V(HIGHEST_TAU) : max(two_to(floor(clamp(s.re, 0, 48))), V(HIGHEST_TAU));
  const auto regular = s.re > -0x1p500 && abs(s.im) <= highest && !flat && !pole;
  const V sigma = select(regular, s.re, V(64));
  V tau = select(regular, abs(s.im), V(0));
  // Beside the pole and the real zeros, each part of the result is a power of a tiny tau. That is
  // raised to where it cannot underflow, and the result is scaled back.
  const auto at_zero = V(n) == 0 && sigma < 0 && is_integer(sigma * 0.5);
  const auto tiny = tau > 0 && tau < 0x1p-80 && (sigma == 1 || at_zero);
  const V lost = select(tiny, split_for_log(tau).exponent + 80, V(0));
  tau = ldexp(tau, -lost);

  const auto value = scaled_riemann<J>(n, sigma, tau);
  const ReducedExp<Wide<V>> e = reduce_exp(value.exponent);
  const Complex<V> factor = rounded(value.factor * (e.excess + 1));
  const V re_lost = lost * select(at_zero, V(2), V(n % 2 ? -(n + 1) : 0));
  const V im_lost = lost * select(at_zero, V(1), V(n % 2 ? 0 : -(n + 1)));
  Complex<V> result = {ldexp(factor.re, e.exponent + re_lost) + 0,
                       select(tau == 0, V(0), ldexp(factor.im, e.exponent + im_lost))};
  result = select(regular, result, Complex<V>{nan<V>(), nan<V>()});
  result = select(flat, from_real<Complex<V>>(n ? 0 : 1), result);
  result = select(pole && V(n) == 0, Complex<V>{infinity<V>(), V(0)}, result);
  return {result.re, flip_sign(result.im, s.im)};
}

// The real axis has a much quicker method.
template <class V>
XS_OUTLINE Complex<V> complex_riemann_value(Complex<V> s) {
  const auto real = s.im == 0 && s.re > -0x1p500;
  Complex<V> y = {V(0), s.im};
  patch(y.re, real, [&] { return riemann_anywhere<Wide<V>>(s.re); });
  patch(y, !real, [&] { return complex_riemann<Wide<V>>(0, select(real, Complex<V>{64, 0}, s)); });
  return y;
}

template <class X>
XS_INLINE X riemann_zeta(X s) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_riemann_value(z); }, s);
  } else {
    return in_double([](auto t) { return riemann_anywhere<Working<X>>(t); }, s);
  }
}

template <class X>
XS_INLINE X riemann_zeta_partial(Partial order, X s) {
  if constexpr (is_complex<X>) {
    using J = HigherJet<Doubles<X>>;
    return in_double([=](auto z) { return complex_riemann<J>(order.total(), z); }, s);
  } else {
    return in_double([=](auto t) { return riemann_partial_anywhere<Working<X>>(order, t); }, s);
  }
}

}  // namespace XS_NAMESPACE::zeta
