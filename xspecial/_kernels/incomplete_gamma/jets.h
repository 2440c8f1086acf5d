// The derivatives in a come from running density.h and rate.h on a Jet.
//
// Its variable t moves a by one width, the distance over which the functions change much: a itself
// below 1, and the distribution's standard deviation above. Derivatives in t then stay in range
// for every a, and the width is divided out at the end.
#pragma once
#include "incomplete_gamma/gammainc.h"

namespace XS_NAMESPACE::incomplete_gamma {

// A second derivative cancels, so it has double words, and longer fractions.
template <class V>
using FirstJet = Jet<V, 1>;
template <class V>
using SecondJet = Jet<Wide<V>, 2>;
template <class J>
constexpr double JET_EFFORT = is_wide<Base<J>> ? 1.5 : 1;

template <class V>
XS_INLINE V width_of(const Point<V>& p) {
  return select(p.a < 1, p.a, sqrt(p.a));
}
template <class V>
XS_INLINE Wide<V> log_width_of(const Point<V>& p) {
  return times_exactly(p.log_a, select(p.a < 1, V(1), V(0.5)));
}

// The point, with a moving if J is a Jet.
template <class J, class V>
XS_INLINE Point<J> varied(const Point<V>& p) {
  if constexpr (jet_depth<J> > 0) {
    const Wide<V> one = Wide<V>(1), growth = select(p.a < 1, one, Wide<V>(width_of(p)) / p.a);
    const Wider<J> log_a = log_with_value(variable<Wider<J>>(one, growth), p.log_a);
    return {variable<J>(p.a, width_of(p)), log_a, p.x, p.log_x};
  } else {
    return p;
  }
}

// The derivatives of log(f), with a value that means nothing.
template <class J>
XS_INLINE Wider<J> log_slopes(const J& f) {
  return Wider<J>(log_with_value(f, Base<J>(0)));
}

// What the tail T = rho / K is made of, as Jets.
template <class J>
struct TailJets {
  Density<J> rho;
  Rate<J> rate;
  J k;
  Wider<J> log_a_in_k;  // log a where K = a `reduced`, and else 0

  XS_OUTLINE TailJets(const Point<J>& p, SeriesTail from_series)
      : rho(density_at(p)),
        rate(rate_at(p, JET_EFFORT<J>, from_series)),
        k(rate.value(p.a)),
        log_a_in_k(select(rate.divided, p.log_a, Wider<J>(0))) {}

  XS_INLINE Density<J> tail() const {
    return {rho.factor / rate.reduced, rho.exponent - log_a_in_k};
  }
  // These three have derivatives only.
  XS_INLINE Wider<J> log_density() const { return rho.exponent + log_slopes(rho.factor); }
  XS_INLINE Wider<J> log_rate() const { return log_a_in_k + log_slopes(rate.reduced); }
  XS_INLINE Wider<J> log_tail() const {
    return (rho.exponent - log_a_in_k) + (log_slopes(rho.factor) - log_slopes(rate.reduced));
  }
};

// Below this, the derivatives that stay finite as a falls to 0 have reached their limits.
constexpr double VANISHING_SHAPE = 0x1p-400;

// trigamma(1 + a), which is -d^2 log(rho / a) / da^2.
template <class V>
XS_OUTLINE V trigamma_of_successor(V a) {
  const Point<V> plain = point_at(max(a, V(VANISHING_SHAPE)), V(1));
  const auto p = varied<SecondJet<V>>(plain);
  const auto rho = density_at(p);
  const V bend = rounded(((p.log_a - rho.exponent) - log_slopes(rho.factor)).d[2]);
  return bend / width_of(plain) / width_of(plain);
}

XS_EXPORT(Density<DoubleLanes> density_at(const Point<DoubleLanes>&))
XS_EXPORT(Rate<DoubleLanes> rate_at(const Point<DoubleLanes>&, double, SeriesTail))
XS_EXPORT(Density<FirstJet<DoubleLanes>> density_at(const Point<FirstJet<DoubleLanes>>&))
XS_EXPORT(Rate<FirstJet<DoubleLanes>> rate_at(const Point<FirstJet<DoubleLanes>>&, double,
                                              SeriesTail))

}  // namespace XS_NAMESPACE::incomplete_gamma
