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

// For sigma >= -1/4.
template <class J, class V>
XS_OUTLINE Complex<J> complex_zeta_sum(const J& sigma, V tau) {
  using W = Wide<V>;
  using Z = Complex<J>;
  using Precision = polygamma::ReachOf<W>;
  const Z s = {sigma, J(W(tau))};
  // The derivatives of the series converge a little later than the series.
  const V count = floor(fma(modulus(approx(s)), V(polygamma::REACH_SLOPE),
                            V(Precision::offset + 1 + 2 * jet_depth<J>)));
  const W turns = constant<W>(INVERSE_PI) * -tau;
  Z sum = from_real<Z>(0.0), last = sum;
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
    return n < count && approx(size) * n > second * Precision::tolerance;
  });
  const auto small = coarse(s);
  const auto inverse = coarse(reciprocal(W(count)));
  const auto series = polygamma::bernoulli_series<Precision>(
      small, small * inverse, Choose<jet_depth<J> == 0, V, W>(inverse), size_of(last) > 0);
  return sum + last * (reciprocal(s - 1) * count + 0.5 + series) + 1;
}

// zeta(s) / zeta(t) = 2 (2 pi)^-t Gamma(t) sin(pi s / 2), where t = 1 - s and tau >= 0.
template <class J, class V>
XS_OUTLINE Scaled<Complex<J>, Wide<V>> reflection_factor(const Complex<J>& t, V sigma, V tau) {
  using W = Wide<V>;
  using Z = Complex<J>;
  Z w = t, product = from_real<Z>(1.0);
  for (Mask<V> near; any(near = squared_modulus(approx(w)) < 100);) {
    product = select(near, product * w, product);
    w.re = select(near, w.re + 1, w.re);
  }
  const W log_two_pi = constant<W>(LOG_TWO_PI), growth = constant<W>(PI) * (tau * 0.5);
  const Z exponent = (w - 0.5) * shared_log(w) - w + stirling_correction(reciprocal(w)) -
                     (t - 0.5) * log_two_pi + growth;
  // Twice the sine, less its exp(growth).
  const W e = expm1(growth * -2.0);
  const SinCos<J> angle =
      shared_sincospi(variable<J>(fma(round(sigma * 0.25), V(-2), sigma * 0.5), 0.5));
  const SinCos<J> phase = shared_sincospi(exponent.im * constant<W>(INVERSE_PI));
  const Z factor = Z{angle.sin * (e + 2), angle.cos * -e} * Z{phase.cos, phase.sin} / product;
  return {factor * exp_with_value(exponent.re, W(V(1))), entry_of(exponent.re, 0)};
}

// The derivative of order n, for double lanes at any s.
template <class J, class V>
XS_OUTLINE Complex<V> complex_riemann(int n, Complex<V> s) {
  using W = Wide<V>;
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

  const auto left = sigma < -0.25;
  const J mirror = variable<J>(W::sum(V(1), -sigma), -1.0);
  const J right =
      select(left, select(sigma < -FLAT_SIGMA, J(W(V(FLAT_SIGMA))), mirror), variable<J>(sigma));
  Complex<J> value = complex_zeta_sum(right, select(left, -tau, tau));
  W exponent = W(V(0));
  if (any(left)) {
    const auto ratio =
        reflection_factor(Complex<J>{select(left, mirror, J(W(V(16)))), J(W(-tau))}, sigma, tau);
    value = select(left, value * ratio.factor, value);
    exponent = select(left, ratio.exponent, exponent);
  }
  const ReducedExp<W> e = reduce_exp(exponent);
  const Complex<V> factor = rounded(derivative_in(value, n) * (e.excess + 1));
  const V re_lost = lost * select(at_zero, V(2), V(n % 2 ? -(n + 1) : 0));
  const V im_lost = lost * select(at_zero, V(1), V(n % 2 ? 0 : -(n + 1)));
  Complex<V> result = {ldexp(factor.re, e.exponent + re_lost) + 0,
                       select(tau == 0, V(0), ldexp(factor.im, e.exponent + im_lost))};
  result = select(regular, result, Complex<V>{nan<V>(), nan<V>()});
  result = select(flat, from_real<Complex<V>>(n ? 0 : 1), result);
  result = select(pole && V(n) == 0, Complex<V>{infinity<V>(), V(0)}, result);
  return {result.re, flip_sign(result.im, s.im)};
}

template <class X>
XS_INLINE X riemann_zeta(X s) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_riemann<Wide<Doubles<X>>>(0, z); }, s);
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
