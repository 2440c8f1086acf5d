// Fisher's distribution and its quantile, whose logarithm is the offset of quantile.h.
#pragma once
#include "incomplete_beta/fisher_law.h"

namespace XS_NAMESPACE::incomplete_beta {

XS_INLINE bool are_degrees(double dfn, double dfd) {
  return dfn > 0 && dfd > 0 && is_finite(dfn) && is_finite(dfd);
}

template <class R, class V>
XS_INLINE FisherLaw<R> fisher_law(V dfn, V dfd, V f, Mask<V> wanted) {
  return central_law(R(dfn), R(dfd), R(f), sum_as<R>(V(1), -f), wanted);
}

XS_ONCE(double, fisher_probability_of_extremes, double dfn, double dfd, double f, bool upper) {
  if (!(are_degrees(dfn, dfd) && f >= 0)) return nan<double>();
  if (f == 0 || !is_finite(f)) return (f > 0) != upper;
  return probability(fisher_law<Big>(dfn, dfd, f, true).point(), upper, true);
}

template <class R, class V>
XS_OUTLINE V fisher_probability(V dfn, V dfd, V f, bool upper) {
  const auto ordinary = ordinary_shapes(dfn, dfd) && f > 0x1p-600 && f < 0x1p600;
  const auto at_end = ordinary_shapes(dfn, dfd) && (f == 0 || f == infinity<V>());
  V result = select(f == 0, V(upper), V(!upper));
  patch(result, ordinary,
        [&] { return probability(fisher_law<R>(dfn, dfd, f, ordinary).point(), upper, ordinary); });
  const auto extreme = [=](auto... args) { return fisher_probability_of_extremes(args..., upper); };
  patch_each(result, !ordinary && !at_end, extreme, dfn, dfd, f);
  return result;
}

// Whether x and 1 - x are far enough from 0 for Jets in lanes.
template <class V>
XS_INLINE Mask<V> can_vary(V dfn, V dfd, V f) {
  const V odds = dfn * f / dfd;
  return min(odds, f) > LEAST_VARIED && max(odds, f) < 1 / LEAST_VARIED;
}

XS_ONCE(double, fisher_partial_of_extremes, Directions along, double dfn, double dfd, double f) {
  if (!(are_degrees(dfn, dfd) && f >= 0)) return nan<double>();
  if (!is_finite(f)) return 0;
  const FisherLaw<Big> law = central_law<Big>(dfn, dfd, off_zero(f), 1 - Big(f), true);
  const double partial = with_big_jets([&] { return value_of(distribution_partial(law, along)); });
  return f == 0 ? limit_at_zero(partial, along, max(dfn, 0x1p-99) / 2) : partial;
}

template <class V>
XS_SHARED V fisher_partial(Directions along, V dfn, V dfd, V f) {
  const auto ordinary = ordinary_shapes(dfn, dfd) && can_vary(dfn, dfd, f);
  const auto partial = distribution_partial(fisher_law<Wide<V>>(dfn, dfd, f, ordinary), along);
  V result = value_of(partial);
  const auto extreme = [=](auto... args) { return fisher_partial_of_extremes(along, args...); };
  patch_each(result, !(ordinary && is_in_range(partial, along)), extreme, dfn, dfd, f);
  return result;
}

XS_ONCE(Big, any_fisher_offset, double dfn, double dfd, double p) {
  return any_quantile_offset(Big(dfn) * 0.5, Big(dfd) * 0.5, p);
}

XS_ONCE(double, fisher_quantile_of_extremes, double dfn, double dfd, double p) {
  if (!(are_degrees(dfn, dfd) && p >= 0 && p <= 1)) return nan<double>();
  return value_of(Scaled<Big>{1, any_fisher_offset(dfn, dfd, p)});
}

template <class R, class V>
XS_INLINE R fisher_offset(V dfn, V dfd, V p, Mask<V> wanted) {
  return quantile_offset<R>(Wide<V>(dfn * 0.5), Wide<V>(dfd * 0.5), p, wanted);
}

template <class R, class V>
XS_OUTLINE V fisher_quantile(V dfn, V dfd, V p) {
  const auto ordinary = ordinary_quantile(dfn, dfd, p);
  const auto at_end = ordinary_shapes(dfn, dfd) && (p == 0 || p == 1);
  const auto closed = ordinary && (dfn == 2 || dfd == 2) && p > 0x1p-800;
  V result = select(at_end, select(p == 0, V(0), infinity<V>()), nan<V>());
  patch(result, closed, [&] { return closed_fisher_quantile(dfn, dfd, p, closed); });
  const auto general = ordinary && !is_finite(result);
  patch(result, general,
        [&] { return value_of(Scaled<R>{R(1), fisher_offset<R>(dfn, dfd, p, general)}); });
  patch_each(result, !ordinary && !at_end, fisher_quantile_of_extremes, dfn, dfd, p);
  return result;
}

template <class R, class V>
XS_INLINE FisherLaw<R> law_at_offset(V dfn, V dfd, const R& offset, Mask<V> wanted) {
  const ReducedExp<R> f = outlined_exp(offset);
  return central_law(R(dfn), R(dfd), exp_term(f), -expm1(f), wanted);
}

XS_ONCE(double, fisher_quantile_partial_of_extremes, Directions along, double dfn, double dfd,
        double p) {
  if (!(are_degrees(dfn, dfd) && p >= 0 && p <= 1)) return nan<double>();
  if (p == 0 && along.in_last == 0) return 0;
  if (p == 0 && dfn == 2 && along.first == 0) return infinity<double>();
  if (p == 0) dfn = typical_shape(dfn / 2) * 2;
  const auto law = law_at_offset<Big>(dfn, dfd, any_fisher_offset(dfn, dfd, p), true);
  return with_big_jets([&] { return rounded(quantile_partial(law, along)); });
}

template <class V>
XS_SHARED V fisher_quantile_partial(Directions along, V dfn, V dfd, V p) {
  using R = Wide<V>;
  const auto solvable = ordinary_quantile(dfn, dfd, p) && p > LEAST_VARIED;
  FisherLaw<R> law =
      law_at_offset(dfn, dfd, within(fisher_offset<R>(dfn, dfd, p, solvable), REACH<R>), solvable);
  law.wanted = solvable && can_vary(dfn, dfd, law.f.hi);
  V result = rounded(quantile_partial(law, along));
  const auto extreme = [=](auto... args) {
    return fisher_quantile_partial_of_extremes(along, args...);
  };
  patch_each(result, !law.wanted, extreme, dfn, dfd, p);
  return result;
}

template <class V>
XS_INLINE V fdtr(V dfn, V dfd, V x) {
  return in_double([](auto... args) { return fisher_probability<Working<V>>(args..., false); }, dfn,
                   dfd, x);
}

template <class V>
XS_INLINE V fdtrc(V dfn, V dfd, V x) {
  return in_double([](auto... args) { return fisher_probability<Working<V>>(args..., true); }, dfn,
                   dfd, x);
}

template <class V>
XS_INLINE V fdtri(V dfn, V dfd, V p) {
  return in_double([](auto... args) { return fisher_quantile<Working<V>>(args...); }, dfn, dfd, p);
}

template <class V>
XS_INLINE V fdtr_partial(Partial order, V dfn, V dfd, V x) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return fisher_partial(along, args...); }, dfn, dfd, x);
}

template <class V>
XS_INLINE V fdtri_partial(Partial order, V dfn, V dfd, V p) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return fisher_quantile_partial(along, args...); }, dfn, dfd,
                   p);
}

}  // namespace XS_NAMESPACE::incomplete_beta
