// Sums of Scaled numbers, and the nearest lane value to one, with no overflow or underflow on the
// way.
#pragma once
#include "math/complex.h"
#include "math/fast_exp.h"
#include "number/scaled.h"

namespace XS_NAMESPACE {

// For a kernel that takes several.
template <class Z>
XS_SHARED Z shared_exp(const Z& z) {
  return exp(z);
}
template <class R>
XS_SHARED SinCos<R> shared_sincospi(const R& x) {
  return sincospi(x);
}

template <class F>
XS_INLINE Mask<F> is_zero(const F& x) {
  if constexpr (same<F, Big>) {
    return !x.high;
  } else {
    return size_of(x) == 0;
  }
}

// For real exponents. Adding a factor of 0 changes no bit.
template <class F, class E>
XS_SHARED Scaled<F, E> operator+(const Scaled<F, E>& a, const Scaled<F, E>& b) {
  const auto lacks_a = is_zero(a.factor), lacks_b = is_zero(b.factor);
  const auto a_leads = lacks_b || (!lacks_a && approx(a.exponent - b.exponent) >= 0);
  Scaled<F, E> sum = select(a_leads, a, b);
  patch(sum.factor, !lacks_a && !lacks_b, [&] {
    const Scaled<F, E> other = select(a_leads, b, a);
    return sum.factor + other.factor * exp(other.exponent - sum.exponent);
  });
  return sum;
}

// factor exp(exponent), with the phase moved into the factor. A number that is 0 for every purpose
// needs no phase, which may then be NaN.
template <class Z>
XS_INLINE Scaled<Z, RealPart<Z>> with_real_exponent(const Z& factor, const Z& exponent) {
  if constexpr (is_complex<Z>) {
    const auto [sin, cos] = shared_sincospi(exponent.im * constant<RealPart<Z>>(INVERSE_PI));
    const auto vanishes = size_of(factor) == 0 || approx(exponent.re) < -2 * EXP_SATURATES;
    return {select(vanishes, from_real<Z>(0), factor * Z{cos, sin}), exponent.re};
  } else {
    return {factor, exponent};
  }
}

XS_ONCE(Wide<double>, saturated_words, Big x) {
  const double hi = rounded(x);
  return abs(hi) < 0x1p1000 ? Wide<double>(hi, rounded(x - hi))
                            : Wide<double>(flip_sign(0x1p1000, hi));
}

// An exponent in double words. Its real part saturates. Its imaginary part loses whole turns, and
// is NaN where 192 bits leave too few for the rest.
XS_ONCE(Complex<Wide<double>>, saturated_and_reduced, Complex<Big> z) {
  Big turns = (z.im * INVERSE_PI.big).times_two_to(-1);
  if (turns.exponent > 120) return {saturated_words(z.re), Wide<double>(nan<double>())};
  for (int k = 0; k < 3; ++k) turns = turns - round(rounded(turns));
  return {saturated_words(z.re), saturated_words((turns * PI.big).times_two_to(1))};
}

// In lanes, the factor must be normal.
template <class F, class E>
XS_INLINE auto rounded(const Scaled<F, E>& x) {
  return times_exp(x.factor, reduce_exp(number_as<decltype(real_part(x.factor))>(x.exponent)));
}

template <class F, class V>
XS_INLINE F rounded(const Scaled<F, Binary<V>>& x) {
  return ldexp(x.factor, x.exponent.count);
}

// For any finite factor in plain lanes. An exponent that overflowed to NaN gives zero.
template <class V>
XS_SHARED V rounded(const Scaled<V, Wide<V>>& x) {
  const auto parts = split_for_log(abs(x.factor));
  const SplitExp<V> e = split_any_exp(x.exponent);
  const V size = ldexp(parts.fraction * e.fraction(), parts.exponent + e.exponent());
  return flip_sign(select(x.factor != 0 && x.exponent.hi > -EXP_HOPELESS<V>, size, V(0)), x.factor);
}

}  // namespace XS_NAMESPACE
