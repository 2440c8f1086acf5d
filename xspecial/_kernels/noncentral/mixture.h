// The noncentral chi-squared and F distributions are mixtures: the sum over j of Poisson's weights
// w_j times I(a + j, b), at one point of fisher_law.h. For chi-squared, b is as good as infinite.
//
// This file finds the terms that matter, and computes single ones.
#pragma once
#include "incomplete_beta/fisher_law.h"
#include "incomplete_gamma/scaled.h"
#include "noncentral/result.h"
#include "number/tier.h"
#include "polygamma/euler_maclaurin.h"

namespace XS_NAMESPACE::noncentral {

using incomplete_beta::FisherLaw;
using incomplete_beta::Point;

template <class R>
struct Mixture {
  FisherLaw<R> first;  // the term at j = 0
  R mean;              // of the weights
  R distance;          // a + mean - s, which is negative in the upper tail
  bool is_chi_squared;

  // `offset` is j - mean. Only Big's j can be too large to hold that.
  XS_OUTLINE FisherLaw<R> term(const R& j, const R& offset, Mask<R> wanted) const {
    const R excess = same<R, Big> ? distance + offset : first.excess + j;
    return {first.a + j, first.b, first.s, excess, first.f, first.rise, wanted};
  }
};

template <class R, class V>
XS_SHARED Mixture<R> mixture_of(bool is_chi_squared, V first_df, V second_df, V nc, const R& x,
                                Mask<V> wanted) {
  const R mean = R(nc) * 0.5;
  FisherLaw<R> law = incomplete_beta::central_law(R(first_df), R(second_df), x, 1 - x, wanted);
  if (!is_chi_squared) return {law, mean, law.excess + mean, false};
  law.s = x * 0.5, law.excess = law.a - law.s, law.rise = R(0);
  law.b = R(coarse(law.a + mean + law.s + 1)) * 0x1p72;
  const auto a_leads = first_df > nc;
  return {law, mean, (select(a_leads, law.a, mean) - law.s) + select(a_leads, mean, law.a), true};
}

// Where w_j times the density is largest. `depth` is a bound on minus the logarithm of the tail.
template <class S>
struct Peak {
  S at, offset;  // j and j - mean
  Doubles<S> depth;
};

// Neighbouring terms are equal where j (a + j) = mean x (a + b + j).
template <class R>
XS_SHARED Peak<Coarse<R>> peak_of(const Mixture<R>& m, const Point<R>& p) {
  using S = Coarse<R>;
  const S a = coarse(p.a), y = coarse(p.y), mean = coarse(m.mean), distance = coarse(m.distance);
  const S pull = mean * coarse(p.x), lead = a - pull, product = pull * (a + coarse(p.b));
  const S root = sqrt(lead * lead + product * 4);
  const S at = select(sign_carrier(lead) > 0, product * 2 / (root + lead), (root - lead) * 0.5);
  const S offset = mean * y * distance * -2 / (mean * (y + 1) + a + root);
  const S gap = m.is_chi_squared ? distance : offset;
  const S larger = m.is_chi_squared ? a + mean : mean + 1,
          other = m.is_chi_squared ? coarse(m.first.s) : at + 1;
  const S deviations = gap / (sqrt(larger) + sqrt(other));
  return {at, offset, approx(deviations * deviations)};
}

// The terms are no wider than Poisson's weights with their mean at the peak. This many standard
// deviations hold those, and the polynomial in a derivative takes more.
template <class Lanes>
XS_INLINE double reach_of(int in_variate) {
  return (is_single<Lanes> ? 5.6 : by_tier<Lanes>(8.2, 8.2, 12.2)) +
         1.5 * sqrt(max(in_variate - 1.0, 0.0));
}
// Beside 0 the weights are skewed, and take this many terms more.
template <class Lanes>
constexpr int SKEW_TERMS = is_single<Lanes> ? 5 : int(by_tier<Lanes>(9, 9, 20));

XS_OUTLINE Big log_of_weight(Big j, Big mean) {
  return j * log(mean) - mean - polygamma::log_gamma(j + 1);
}

template <class R, class V>
XS_OUTLINE Scaled<R> poisson_weight(const R& j, const R& offset, const R& mean, V near_j) {
  Scaled<R> weight = {R(1), -mean};
  patch(weight, near_j > 0, [&] {
    if constexpr (same<R, Big>) {
      // Stirling's short series below is not exact enough at a small j.
      if (near_j < 1000 && !is_zero(mean)) return Scaled<R>{R(1), log_of_weight(j, mean)};
      const Big b = (j + mean) * 0x1p112;
      const Scaled<Big> power =
          incomplete_beta::big_power_term(incomplete_beta::fisher_point(j, b, mean, offset));
      return Scaled<R>{power.factor / j, power.exponent};
    } else {
      const auto rho =
          incomplete_gamma::density_at(incomplete_gamma::point_at(near_j, approx(mean)));
      return Scaled<R>{R(rho.factor / near_j), number_as<R>(rho.exponent)};
    }
  });
  return weight;
}

// One tail of a term, and x^a y^b / B(a, b).
template <class Z>
struct Rung {
  Scaled<Z> tail, power;
};

template <class Z>
XS_INLINE Scaled<Z> complement_of(const Scaled<Z>& tail) {
  return {1 - tail.factor * exp_term(incomplete_beta::outlined_exp(tail.exponent)), Z(0)};
}

template <class Z>
XS_OUTLINE Rung<Z> beta_rung(const Point<Z>& p, Mask<Z> upper, Mask<Z> wanted) {
  const auto near = incomplete_beta::near_tail(p, wanted);
  Rung<Z> rung = {near.tail, {near.tail.factor * near.tail.rate, near.tail.exponent}};
  if constexpr (jet_depth<Z> > 0) rung.power = incomplete_beta::power_term(p);
  const auto other = wanted && ((upper && !near.upper) || (near.upper && !upper));
  patch(rung.tail, other && !near.from_series, [&] { return complement_of<Z>(near.tail); });
  patch(rung.tail, other && near.from_series, [&] {
    const auto power = incomplete_beta::outlined_exp(near.tail.exponent);
    return Scaled<Z>{incomplete_beta::series_complement(near, power), Z(0)};
  });
  return rung;
}

// The same as b goes to infinity, in a third of the time.
template <class R, class V>
XS_SHARED Rung<R> gamma_rung(V a, V j, V s, Mask<V> upper) {
  namespace gamma = incomplete_gamma;
  const auto shape = Wide<V>::sum(a, j);
  gamma::Point<V> p = gamma::point_at(shape.hi, s);
  if constexpr (is_wide<R>) gamma::absorb_low_word(p, shape.lo);
  const gamma::Density<V> rho = gamma::density_at(p);
  const gamma::Rate<V> rate = gamma::rate_at(p, is_wide<R> ? 1 : gamma::EFFORT<float>);
  const R exponent = number_as<R>(rho.exponent);
  Rung<R> rung = {{R(rho.factor / rate.value(p.a)), exponent}, {R(rho.factor), exponent}};
  patch(rung.tail, (upper && rate.lower) || !(upper || rate.lower),
        [&] { return complement_of(rung.tail); });
  return rung;
}

template <class R>
XS_INLINE Rung<R> rung_of(const Mixture<R>& m, const R& j, const R& offset, Mask<R> upper,
                          Mask<R> wanted) {
  if constexpr (!same<R, Big>) {
    if (m.is_chi_squared)
      return gamma_rung<R>(approx(m.first.a), approx(j), approx(m.first.s), upper);
  }
  return beta_rung(m.term(j, offset, wanted).point(), upper, wanted);
}

}  // namespace XS_NAMESPACE::noncentral
