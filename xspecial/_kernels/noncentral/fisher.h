// The noncentral chi-squared and F distributions on their whole domain: which sum each lane takes,
// and the ends.
#pragma once
#include "math/fast_exp.h"
#include "noncentral/mixture_sums.h"

namespace XS_NAMESPACE::noncentral {

template <class V>
struct Fisher {
  bool is_chi_squared;
  V first_df, second_df, nc;  // chi-squared's second is 1, and means nothing

  XS_INLINE Mask<V> is_valid() const {
    return first_df > 0 && second_df > 0 && is_finite(first_df) && is_finite(second_df) && nc >= 0;
  }
  // Whether lanes have the range for a variate within `range` of 1.
  XS_INLINE Mask<V> is_ordinary(V x, double range) const {
    return min(first_df, second_df) > 0x1p-30 && max(first_df, second_df) < 0x1p60 && is_valid() &&
           nc < 0x1p50 && x > 1 / range && x < range;
  }
  template <class R>
  XS_INLINE Mixture<R> at(const R& x, Mask<V> wanted) const {
    return mixture_of(is_chi_squared, first_df, second_df, nc, x, wanted);
  }
};

template <class R>
XS_INLINE Result<Doubles<R>> result_of(const Scaled<R>& x) {
  if constexpr (same<R, Big>) {
    const double doublings = x.factor.high ? double(x.factor.exponent) : 0;
    // The exponent takes what the factor's rounding leaves.
    const double factor = fraction(x.factor);
    const double rest = factor ? rounded(ldexp(x.factor, -doublings) - factor) / factor : 0;
    return {factor, saturated_words(x.exponent + LN2.big * doublings + rest)};
  } else {
    return {rounded(x.factor), Wide<Doubles<R>>(x.exponent)};
  }
}

// The tail on the side of the mean is computed, unless that turns out to be near 1.
template <class R, class Tails>
XS_FLATTEN Result<Doubles<R>> smaller_tail(const Mixture<R>& m, const Peak<Coarse<R>>& peak,
                                           Mask<R> wanted, Tails tail_at) {
  using V = Doubles<R>;
  auto upper = sign_carrier(m.distance) < 0;
  Result<V> tail = {select(upper, V(-1), V(1)), Wide<V>(-min(peak.depth, V(1e9)))};
  Peak<Coarse<R>> centre = peak;
  const auto is_skewed = min(approx(m.first.a), approx(m.first.b)) < 0.5;
  iterate(wanted && peak.depth < hopeless_depth(0), 2, [&](int, Mask<R> now) {
    const Result<V> found = result_of(tail_at(centre, upper, now));
    tail = select(now, Result<V>{select(upper, -found.factor, found.factor), found.exponent}, tail);
    upper = !upper, centre.at = coarse(m.mean), centre.offset = Coarse<R>(0);
    return any(now && is_skewed) ? is_skewed && rounded(found) > 0.8 : !now;
  });
  return tail;
}

template <class Lanes, class R>
XS_SHARED Result<Doubles<R>> mixture_tail(const Mixture<R>& m) {
  const Point<R> p = m.first.point();
  const auto tail_at = [&](const Peak<Coarse<R>>& peak, Mask<R> upper, Mask<R> wanted) {
    Scaled<R> tail = {R(0), R(0)};
    if constexpr (!same<R, Big>) {
      const auto near = wanted && peak.at < LONGEST_RECURRENCE_PEAK;
      patch(tail, near, [&] {
        return tail_by_recurrence<Lanes>(m, p, peak.at, upper, near,
                                         [&](const R& j) { return rung_of(m, j, j, upper, near); });
      });
      wanted = wanted && !near;
    }
    patch(tail, wanted, [&] {
      return sum_by_trapezoids<Lanes>(m, peak, 0, wanted,
                                      [&](const R& j, const R& offset, Mask<R> now) {
                                        return rung_of(m, j, offset, upper, now).tail;
                                      });
    });
    return tail;
  };
  return smaller_tail(m, peak_of(m, p), m.first.wanted, tail_at);
}

XS_ONCE(Result<double>, fisher_tail_of_extremes, bool is_chi_squared, double first_df,
        double second_df, double nc, double x) {
  const Fisher<double> law = {is_chi_squared, first_df, second_df, nc};
  // SciPy has these limits in df, and no others.
  const bool is_step = is_chi_squared && x > 0 && is_finite(x) && (nc == 0 || nc == first_df);
  if (is_step && first_df == 0) return exactly(-0.0);
  if (is_step && first_df == infinity<double>()) return exactly(0.0);
  if (!(law.is_valid() && x >= 0)) return exactly(nan<double>());
  if (!is_finite(nc)) return exactly(is_chi_squared && is_finite(x) ? 0 : nan<double>());
  if (x == 0 || !is_finite(x)) return exactly(x == 0 ? 0.0 : -0.0);
  return mixture_tail<double>(law.at<Big>(x, true));
}

// Beyond the range of lanes, the outer tail is a power of x. This carries `tail` from `inner` to x.
template <class V>
XS_OUTLINE Result<V> carried_outward(const Fisher<V>& law, const Result<V>& tail, V inner, V x) {
  using W = Wide<V>;
  const V side = select(x > inner, V(-1), V(1));
  W fall = (shared_log(W(x)) - shared_log(W(inner))) *
           (select(x > inner, -law.second_df, law.first_df) * 0.5);
  fall = select(fall.hi < -1e9, W(V(-1e9)), fall);
  const V inward = abs(rounded(tail)), outward = 1 - inward;
  const V grown = fma(outward, -fast_expm1(max(fall.hi, V(-40))), inward);
  const Result<V> turned =
      select(grown < 0.5, Result<V>{grown * -side, W(V(0))}, Result<V>{outward * side, fall});
  return select(flip_sign(side, tail.factor) > 0, Result<V>{tail.factor, tail.exponent + fall},
                turned);
}

// It stands beside the call of Big, not around it, which keeps a GPU's stack small.
template <class Lanes, class V>
XS_OUTLINE Result<V> tail_in_lanes(const Fisher<V>& law, V inner, V x, Mask<V> wanted) {
  Result<V> tail = mixture_tail<Lanes>(law.at(Working<Lanes, V>(inner), wanted));
  patch(tail, wanted && x != inner, [&] { return carried_outward(law, tail, inner, x); });
  return tail;
}

template <class Lanes, class V>
XS_INLINE Result<V> tail_at(const Fisher<V>& law, V x, Mask<V> wanted) {
  const V inner = clamp(x, 0x1p-499, law.is_chi_squared ? infinity<double>() : 0x1p499);
  const auto ordinary = x > 0 && is_finite(x) && law.is_ordinary(inner, 0x1p500);
  Result<V> tail = tail_in_lanes<Lanes>(law, inner, x, wanted && ordinary);
  const auto extreme = [&](auto... args) {
    return fisher_tail_of_extremes(law.is_chi_squared, args...);
  };
  patch_each(tail, wanted && !ordinary, extreme, law.first_df, law.second_df, law.nc, x);
  return tail;
}

template <class R>
XS_OUTLINE Scaled<R> partial_of_term(const FisherLaw<R>& law, Derivative d) {
  const bool in_nc = d.parameter == Parameter::nc;
  const int shape =
      d.in_variate || in_nc ? incomplete_beta::NO_SHAPE : d.parameter == Parameter::second_df;
  const incomplete_beta::Directions along = {shape, incomplete_beta::NO_SHAPE,
                                             in_nc ? 1 : d.in_variate};
  Scaled<R> partial;
  if constexpr (same<R, Big>) {
    partial = incomplete_beta::big_fisher_partial(law, along);
  } else {
    partial = incomplete_beta::first_partial(law, along);
  }
  if (in_nc) partial.factor = partial.factor * law.f * over_power(law, 0);
  return partial;
}

// A slope in the degrees of freedom comes from the smaller tail, by Jets.
template <class Lanes, class R, class V>
XS_OUTLINE Scaled<R> slope_by_recurrence(const Mixture<R>& m, int shape, V peak, Mask<V> wanted) {
  using Z = Jet<R, 1>;
  const auto upper = approx(m.distance) < 0;
  const auto rung_at = [&](const R& j) {
    return beta_rung(m.term(j, j, wanted).template varied<Z>(shape, shape), upper, wanted);
  };
  const Scaled<Z> tail = tail_by_recurrence<Lanes>(m, m.first.template varied<Z>(shape, shape),
                                                   peak, upper, wanted, rung_at);
  return {select(upper, -tail.factor.d[1], tail.factor.d[1]), tail.exponent.d[0]};
}

template <class R>
XS_OUTLINE Result<Doubles<R>> mixture_partial(const Mixture<R>& m, Derivative d) {
  const Point<R> p = m.first.point();
  const auto peak = peak_of(m, p);
  auto wanted = m.first.wanted && peak.depth < hopeless_depth(d.in_variate);
  Scaled<R> partial = {R(0), R(0)};
  if constexpr (!same<R, Big>) {
    const auto near = wanted && peak.at < LONGEST_RECURRENCE_PEAK;
    patch(partial, near, [&] {
      return d.in_variate || d.parameter == Parameter::nc
                 ? powers_by_recurrence<double>(m, p, peak.at, d.in_variate, near)
                 : slope_by_recurrence<double>(m, d.parameter == Parameter::second_df, peak.at,
                                               near);
    });
    wanted = wanted && !near;
  }
  patch(partial, wanted, [&] {
    return sum_by_trapezoids<double>(m, peak, d.in_variate, wanted,
                                     [&](const R& j, const R& offset, Mask<R> now) {
                                       return partial_of_term(m.term(j, offset, now), d);
                                     });
  });
  return result_of(partial);
}

XS_ONCE(Result<double>, fisher_partial_of_mixture, Derivative d, bool is_chi_squared,
        double first_df, double second_df, double nc, double x) {
  const Fisher<double> law = {is_chi_squared, first_df, second_df, nc};
  if (!(x > 0 && is_finite(x) && is_finite(nc) && law.is_valid())) {
    const double tail = fisher_tail_of_extremes(is_chi_squared, first_df, second_df, nc, x).factor;
    if (!law.is_valid() || is_nan(tail) || x > 0 || !is_finite(nc) || first_df > 2 * d.in_variate)
      return exactly(tail - tail);
  }
  if (x > 0) return mixture_partial(law.at<Big>(x, true), d);
  // Unless the power of x is whole, the first term outgrows the others, whatever its weight.
  const bool is_whole = is_integer(first_df / 2) && first_df > 1;
  const Fisher<double> nearby = {is_chi_squared, first_df, second_df, is_whole ? nc : 0};
  const Result<double> partial = mixture_partial(nearby.at(incomplete_beta::off_zero(0), true), d);
  return is_whole ? partial : exactly(flip_sign(infinity<double>(), partial.factor));
}

template <class V>
XS_OUTLINE Result<V> partial_at(const Fisher<V>& law, Derivative d, V x, Mask<V> wanted) {
  const auto ordinary = law.is_ordinary(x, 0x1p100);
  Result<V> partial = mixture_partial(law.at(Wide<V>(x), wanted && ordinary), d);
  const auto in_range = V(d.in_variate) <= 2 || is_midrange(partial.factor);
  const auto extreme = [&](auto... args) {
    return fisher_partial_of_mixture(d, law.is_chi_squared, args...);
  };
  patch_each(partial, wanted && !(ordinary && in_range), extreme, law.first_df, law.second_df,
             law.nc, x);
  return partial;
}

}  // namespace XS_NAMESPACE::noncentral
