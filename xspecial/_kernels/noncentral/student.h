// The noncentral t distribution and its derivatives, as integrals over student_bell.h's G.
//
// A tail is the integral of 2 rho Phi(+-z). Where Phi is a sharp step beside the width of rho, or
// rho has a long plateau, it is integrated by parts: the upper tail is then that of m phi(z) P(a,
// x). A negative t is mirrored, with nc.
#pragma once
#include "error/real_derivatives.h"
#include "incomplete_gamma/jets.h"
#include "noncentral/student_bell.h"

namespace XS_NAMESPACE::noncentral {

template <class V>
struct Student {
  V df, nc;

  XS_INLINE Mask<V> is_valid() const { return df > 0 && is_finite(nc); }
};

// The same distribution with t >= 0, and with operands whose products are in range.
template <class V>
struct Mirrored {
  V df, nc, t, sign;
  V halvings;  // of t and nc, whose ratio alone matters when they are huge

  XS_INLINE Mirrored(const Student<V>& law, V given, Mask<V> interior) {
    sign = select(given < 0, V(-1), V(1));
    nc = select(interior, law.nc * sign, V(1)), t = select(interior, abs(given), V(1));
    if (any(law.df == infinity<V>())) {
      const auto level = law.df == infinity<V>() && t == nc;
      nc = select(level, V(1), nc), t = select(level, V(1), t);
    }
    halvings = max(split_binade(abs(nc) + 1, 1).exponent - 600, V(0));
    nc = nc * two_to(-halvings), t = t * two_to(-halvings);
    df = select(interior, min(law.df, V(0x1p1000)), V(2));
  }
};

// Below this df, the mean of a function that falls with S has reached its limit.
constexpr double VANISHING_DF = 0x1p-80;

template <class V>
XS_INLINE Mask<V> matters(const Bell<V>& bell, int in_variate) {
  return bell.height.exponent.hi > -hopeless_depth(in_variate) - 750;
}

// The root of the curvature that phi(z) adds to the bell.
template <class V>
XS_INLINE V sharpness_of(V m, V nc) {
  return sqrt(m) * sqrt(max(nc, V(0)));
}

template <class Lanes, class V>
XS_SHARED V mean_of_normal_tail(const Bell<V>& bell, V nc, Mask<V> upper, Mask<V> wanted) {
  constexpr double ROOT_HALF_PI = incomplete_gamma::MILLS_AT_ZERO;
  const V side = select(upper, V(-1), V(1)), lift = bell.z * bell.z * 0.5;
  const V step = step_for<Lanes>(bell.df, sharpness_of(min(bell.m + 9, abs(nc)), nc));
  return integrate<Lanes>(
             bell, nc, step, wanted,
             [&](const Node<V>& node) {
               V term = exp_of_term(node.exponent) / error::erfc_divisor<true>(abs(node.z)).hi;
               patch(term, node.z * side > 0, [&] {
                 return fma(exp_of_term(fma(-bell.excess, node.rise, node.curved) + lift), V(2),
                            -term);
               });
               return Term<V>{term, term};
             }) *
         ROOT_HALF_PI;
}

template <class V>
XS_INLINE incomplete_gamma::Point<V> gamma_point(const Bell<V>& bell, const Node<V>& node) {
  using W = Wide<V>;
  const V a = max(bell.df * 0.5, V(incomplete_gamma::SMALLEST)),
          x = bell.square * 0.5 * node.growth * node.growth;
  const V offset = fma(bell.square * node.rise, node.rise + 2, bell.excess) * 0.5;
  return {a, bell.log_a, select(abs(offset) < a * 0.5, W::sum(a, offset), W(x)),
          bell.log_a + times_exactly(bell.log_s + node.s, V(2))};
}

template <class Lanes, class V>
XS_OUTLINE V mean_of_gamma_tail(const Bell<V>& bell, V nc, Mask<V> upper, Mask<V> wanted) {
  const V over_rho = min(rounded(reciprocal(bell.rho)), V(0x1p400));
  const V step = step_for<Lanes>(bell.df + 1, sharpness_of(bell.m, nc));
  return integrate<Lanes>(bell, nc, step, wanted,
                          [&](const Node<V>& node) {
                            const auto p = gamma_point(bell, node);
                            const auto rate =
                                incomplete_gamma::rate_at(p, incomplete_gamma::EFFORT<Lanes>);
                            V term = exp_of_term(node.exponent) / rate.value(p.a);
                            patch(term, (upper && !rate.lower) || (rate.lower && !upper), [&] {
                              return fma(exp_of_term(bell.m * node.rise * (bell.z + node.z) * -0.5),
                                         over_rho, -term);
                            });
                            return Term<V>{term * node.growth, term * node.growth};
                          }) *
         (bell.m * 0.5);
}

// Phi(-x) for x >= 0, or phi(x) for any x.
template <class V>
XS_INLINE Result<V> normal_at(V x, bool is_tail) {
  x = min(abs(x), V(0x1p20));
  const V factor = is_tail ? 0.5 / rounded(error::erfc_divisor<true>(x)) : V(error::NORMAL_PEAK);
  return {factor, Wide<V>::product(x, x * -0.5)};
}

template <class V>
XS_OUTLINE Result<V> sum_of(const Result<V>& x, const Result<V>& y) {
  const Scaled<Wide<V>> sum =
      Scaled{Wide<V>(x.factor), x.exponent} + Scaled{Wide<V>(y.factor), y.exponent};
  return {rounded(sum.factor), sum.exponent};
}

template <class Lanes, class V>
XS_OUTLINE Result<V> tail_at(const Student<V>& law, V t, Mask<V> wanted) {
  const auto interior = law.is_valid() && is_finite(t);
  const Mirrored<V> s(law, t, interior);
  const auto direct = s.nc <= 0 || (s.df >= 1 && s.nc < sqrt(s.df + 25) * 8);
  const Bell<V> bell = bell_of(select(s.nc <= 0, max(s.df, V(VANISHING_DF)), s.df), s.nc, s.t, 1);
  auto upper = s.t >= s.nc;
  if (any(s.df < 1)) {
    const V log_x = bell.log_a.hi + (real_log(max(s.nc, V(1))) - real_log(s.t)) * 2;
    upper = (upper && (s.df >= 1 || s.nc <= 0)) || (s.df < 1 && s.df * log_x < -1.4);
  }
  const auto summed = wanted && interior && t != 0 && matters(bell, 0);
  V integral = 1;
  patch(integral, summed && direct,
        [&] { return mean_of_normal_tail<Lanes>(bell, s.nc, upper, summed && direct); });
  patch(integral, summed && !direct,
        [&] { return mean_of_gamma_tail<Lanes>(bell, s.nc, upper, summed && !direct); });
  Result<V> tail = {bell.height.factor * integral,
                    select(summed, bell.height.exponent, Wide<V>(V(-1e6)))};
  patch(tail, !direct && !upper, [&] { return sum_of(tail, normal_at(s.nc, true)); });
  patch(tail, t == 0, [&] { return normal_at(s.nc, true); });
  tail.factor = tail.factor * select(upper, -s.sign, s.sign);
  return select(interior, tail,
                exactly(select(law.is_valid() && !is_nan(t), flip_sign(V(0), -t), nan<V>())));
}

// Minus the mean of phi(z). With a tiny df, most of that comes from the plateau where S is tiny. It
// is then taken out, as phi(nc) exp(-m^2 / 2), whose mean is phi(nc) (1 + t^2 / df)^(-df / 2).
template <class V>
XS_OUTLINE Result<V> slope_in_nc(const Mirrored<V>& s, Mask<V> wanted) {
  const auto split = s.df < 0x1p-10 && s.nc > 0;
  const Bell<V> bell = bell_of(select(split, s.df, max(s.df, V(VANISHING_DF))), s.nc, s.t, 1);
  const V step = step_for<double>(bell.df, sharpness_of(bell.m, s.nc)),
          plateau = max(1 / (bell.df * step), V(1));
  wanted = wanted && matters(bell, 0);
  const V integral = integrate<double>(bell, s.nc, step, wanted, [&](const Node<V>& node) {
    V term = exp_of_term(node.exponent);
    patch(term, split,
          [&] { return term * -fast_expm1(max(-bell.m * node.growth * s.nc, V(-100))); });
    return Term<V>{term, select(split || node.s > 0, term,
                                term * min(plateau, 1 / (1 + abs(node.s)) * 0x1p14))};
  });
  Result<V> mean =
      select(wanted, Result<V>{bell.height.factor * integral, bell.height.exponent}, exactly(V(0)));
  patch(mean, split, [&] {
    Result<V> flat = normal_at(s.nc, false);
    flat.exponent =
        flat.exponent - s.df * (real_log(length_of(sqrt(s.df), s.t)) - real_log(s.df) * 0.5);
    return sum_of(mean, flat);
  });
  return {-mean.factor, mean.exponent};
}

// From the upper tail by parts. With x / a fixed, P has the slope P_a + rho / a.
template <class V>
XS_OUTLINE Result<V> slope_in_df(const Mirrored<V>& s, Mask<V> wanted) {
  namespace gamma = incomplete_gamma;
  using J = gamma::FirstJet<V>;
  const Bell<V> bell = bell_of(s.df, s.nc, s.t, 1);
  const gamma::Point<V> top = gamma_point(bell, Node<V>(bell, V(0)));
  const V step = step_for<double>(s.df + 1, sharpness_of(bell.m, s.nc)),
          share = gamma::width_of(top) / top.a;
  wanted = wanted && matters(bell, 0);
  const V integral = integrate<double>(bell, s.nc, step, wanted, [&](const Node<V>& node) {
    const gamma::TailJets<J> t(gamma::varied<J>(gamma_point(bell, node)),
                               gamma::SeriesTail::smaller);
    const V own = rounded(t.log_tail().d[1]) * t.rate.sign() / t.k.d[0],
            weight = exp_of_term(node.exponent) * node.growth;
    return Term<V>{(own + share) * weight, (abs(own) + share) * weight};
  });
  const Result<V> slope = {bell.height.factor * integral * bell.m * -0.25,
                           bell.height.exponent - gamma::log_width_of(top)};
  return select(wanted, slope, exactly(V(0)));
}

// The derivatives fall on phi(z), or by parts on rho, whichever is the wider: there they do not
// cancel. The second kind are those of rho / t, from its equation t f' = (2 x - df - 1) f.
template <class V>
XS_OUTLINE Result<V> derivative_in_t(const Mirrored<V>& s, int n, Mask<V> wanted) {
  using W = Wide<V>;
  const Bell<V> plain = bell_of(s.df, s.nc, s.t, 1);
  const auto on_rho = plain.m * s.nc > s.df * 2 + 8 && V(n) > 1;
  const V unit = 1 / sqrt(s.df + 1);
  Result<V> result = exactly(V(0));
  XS_ROLLED
  for (int by_parts = 0; by_parts < 2; ++by_parts) {
    const int tilt = by_parts ? 1 : n;
    auto now = wanted && (by_parts ? on_rho : !on_rho);
    if (!any(now)) continue;
    const Bell<V> bell = tilt == 1 ? plain : bell_of(s.df, s.nc, s.t, tilt);
    const V step = step_for<double>(s.df + n, sharpness_of(bell.m, s.nc)) / (1 + sqrt(n - 1.0) / 3);
    now = now && matters(bell, n);
    const V integral = integrate<double>(bell, s.nc, step, now, [&](const Node<V>& node) {
      V factor = 1, before = 0, earlier = 0;
      if (!by_parts) factor = error::gaussian_factor(n - 1, node.z, -1, V(1));
      const V excess = fma(bell.square * node.rise, node.rise + 2, bell.excess);
      for (int k = 0; by_parts && k < n - 1; ++k) {
        const V older =
            fma((s.df + (k - 1)) * unit * (k - 1), earlier, (s.df * 2 + (3 * k - 1)) * before);
        const V next = fma(excess - (3 * k + 1), factor, older * unit * -k) * unit;
        earlier = before, before = factor, factor = next;
      }
      const V weight = exp_of_term(fma(node.s, V(tilt), node.exponent));
      return Term<V>{factor * weight, (abs(factor) + 1) * weight};
    });
    W exponent = bell.height.exponent + bell.log_s * V(tilt);
    if (by_parts) exponent = exponent - (shared_log(W(s.t)) + shared_log(W(unit))) * V(n - 1);
    result = select(now, Result<V>{bell.height.factor * integral, exponent}, result);
  }
  return result;
}

template <class V>
XS_OUTLINE Result<V> partial_at(const Student<V>& law, Derivative d, V t, Mask<V> wanted) {
  const auto interior = law.is_valid() && is_finite(t);
  const Mirrored<V> s(law, t, interior);
  const bool in_df = d.parameter == Parameter::first_df;
  Result<V> partial = d.in_variate ? derivative_in_t(s, d.in_variate, wanted && interior)
                      : in_df      ? slope_in_df(s, wanted && interior)
                                   : slope_in_nc(s, wanted && interior);
  const int scaled = d.in_variate ? d.in_variate : !in_df;
  partial.exponent = partial.exponent - constant<Wide<V>>(LN2) * (s.halvings * scaled);
  if (scaled % 2 == 0) partial.factor = partial.factor * s.sign;
  const auto is_flat = !interior || (V(in_df) != 0 && (law.df > s.df || t == 0));
  return select(is_flat, exactly(select(law.is_valid() && !is_nan(t), V(0), nan<V>())), partial);
}

}  // namespace XS_NAMESPACE::noncentral
