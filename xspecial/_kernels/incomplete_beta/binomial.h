// The binomial distribution, 1 - I_p(k + 1, n - k), the negative binomial one, I_p(n, k + 1)
// (DLMF 8.17.5, 8.17.24), and their inverses in p. Counts are made whole as in SciPy.
#pragma once
#include "incomplete_beta/betainc_partial.h"

namespace XS_NAMESPACE::incomplete_beta {

enum class Trials { fixed, until_success };

template <class V>
struct Counts {
  V k, n;
  V a, b;  // rounded, if a count is beyond 2^53
  Mask<V> valid;
  Mask<V> has_both_tails;  // whether it is valid, and some outcomes are up to k and some are above
};

template <class V>
XS_INLINE Counts<V> counts_of(Trials trials, V k, V n) {
  const auto truncated = [](V count) { return flip_sign(floor(abs(count)), count); };
  const bool fixed = trials == Trials::fixed;
  k = fixed ? floor(k) : truncated(k), n = truncated(n);
  const auto valid = is_finite(n) && (fixed ? k <= n : k >= 0 && is_finite(k) && n > 0);
  const auto both = fixed ? valid && k >= 0 && k < n : valid;
  return {
      k,     n,   select(both, fixed ? k + 1 : n, V(2)), select(both, fixed ? n - k : k + 1, V(2)),
      valid, both};
}

template <class V>
XS_INLINE Mask<V> has_rounded_shapes(const Counts<V>& c, V p) {
  return c.has_both_tails && max(c.k, c.n) >= 0x1p53 && p > 0 && p < 1;
}

XS_ONCE(Point<Big>, point_of_counts, Trials trials, double k, double n, double p) {
  const Big x = p, y = 1 - x;
  if (trials == Trials::fixed) return {Big(k) + 1, Big(n) - k, x, y, (k - x * n) + y};
  return {n, Big(k) + 1, x, y, point_at<Big>(n, k, x, y).gap - x};
}

XS_ONCE(double, probability_of_huge_counts, Trials trials, bool upper, double k, double n,
        double p) {
  return probability(point_of_counts(trials, k, n, p), upper, true);
}

// Of more than k if `above`, and otherwise of at most k.
template <class R, class V>
XS_OUTLINE V count_probability(Trials trials, bool above, V k, V n, V p) {
  const Counts<V> c = counts_of(trials, k, n);
  const bool upper = above != (trials == Trials::fixed);
  const auto rounds = has_rounded_shapes(c, p);
  // At x = 0, lanes that need no sum cost nothing.
  const V x = select((c.has_both_tails && !rounds) || !(p >= 0 && p <= 1), p, V(0));
  V result = beta_probability<R>(c.a, c.b, x, upper);
  const auto huge = [=](auto... args) {
    return probability_of_huge_counts(trials, upper, args...);
  };
  patch_each(result, rounds, huge, c.k, c.n, p);
  const V certain = select(c.k < 0, above ? V(1) : nan<V>(), V(!above));
  return select(c.valid && !is_nan(result), select(c.has_both_tails, result, certain), nan<V>());
}

XS_ONCE(double, partial_of_huge_counts, Trials trials, int order, double k, double n, double p) {
  return value_of(variate_partial(BetaLaw<Big>{point_of_counts(trials, k, n, p), true}, order));
}

// The function is constant between whole counts.
template <class V>
XS_OUTLINE V count_partial(Trials trials, Partial order, V k, V n, V p) {
  const Counts<V> c = counts_of(trials, k, n);
  V result = 0;
  if (const int in_p = order.in(2); in_p == order.total()) {
    const auto rounds = has_rounded_shapes(c, p);
    result = beta_partial({NO_SHAPE, NO_SHAPE, in_p}, select(rounds, V(2), c.a),
                          select(rounds, V(2), c.b), p);
    const auto huge = [=](auto... args) { return partial_of_huge_counts(trials, in_p, args...); };
    patch_each(result, rounds, huge, c.k, c.n, p);
    result = select(c.has_both_tails, trials == Trials::fixed ? 0 - result : result, V(0));
  }
  return select(c.valid && p >= 0 && p <= 1, result, nan<V>());
}

// A quantile hardly feels the rounding of a shape.
template <class R, class V>
XS_OUTLINE V count_quantile(Trials trials, V k, V n, V y) {
  const Counts<V> c = counts_of(trials, k, n);
  const V level = select(c.has_both_tails, y, V(0));
  return select(c.has_both_tails, beta_quantile<R>(c.a, c.b, level, trials == Trials::fixed),
                nan<V>());
}

template <class V>
XS_OUTLINE V count_quantile_partial(Trials trials, Partial order, V k, V n, V y) {
  const Counts<V> c = counts_of(trials, k, n);
  V result = select(y >= 0 && y <= 1, V(0), nan<V>());
  if (const int in_y = order.in(2); in_y == order.total()) {
    result =
        beta_quantile_partial({NO_SHAPE, NO_SHAPE, in_y}, c.a, c.b, y, trials == Trials::fixed);
  }
  return select(c.has_both_tails, result, nan<V>());
}

#define XS_COUNT_FUNCTIONS(name, trials)                                                           \
  template <class V>                                                                               \
  XS_INLINE V name(V k, V n, V p) {                                                                \
    return in_double([](auto... x) { return count_probability<Working<V>>(trials, false, x...); }, \
                     k, n, p);                                                                     \
  }                                                                                                \
  template <class V>                                                                               \
  XS_INLINE V name##c(V k, V n, V p) {                                                             \
    return in_double([](auto... x) { return count_probability<Working<V>>(trials, true, x...); },  \
                     k, n, p);                                                                     \
  }                                                                                                \
  template <class V>                                                                               \
  XS_INLINE V name##i(V k, V n, V y) {                                                             \
    return in_double([](auto... x) { return count_quantile<Working<V>>(trials, x...); }, k, n, y); \
  }                                                                                                \
  template <class V>                                                                               \
  XS_INLINE V name##_partial(Partial order, V k, V n, V p) {                                       \
    return in_double([=](auto... x) { return count_partial(trials, order, x...); }, k, n, p);      \
  }                                                                                                \
  template <class V>                                                                               \
  XS_INLINE V name##i_partial(Partial order, V k, V n, V y) {                                      \
    return in_double([=](auto... x) { return count_quantile_partial(trials, order, x...); }, k, n, \
                     y);                                                                           \
  }
XS_COUNT_FUNCTIONS(bdtr, Trials::fixed)
XS_COUNT_FUNCTIONS(nbdtr, Trials::until_success)
#undef XS_COUNT_FUNCTIONS

}  // namespace XS_NAMESPACE::incomplete_beta
