// The noncentral distributions, with SciPy's operands.
#pragma once
#include "noncentral/quantile.h"

namespace XS_NAMESPACE::noncentral {

// The highest derivative of Student's distribution in t.
constexpr int HIGHEST_ORDER = 32;

template <class Lanes, class Law, class V>
XS_INLINE V probability(const Law& law, V x) {
  const Result<V> tail = tail_at<Lanes>(law, x, V(0) == 0);
  const V value = value_of(tail);
  return select(is_upper(tail), value + 1, value);
}

template <class Law, class V>
XS_INLINE V partial(const Law& law, Derivative d, V x) {
  return value_of(partial_at(law, d, x, V(0) == 0));
}

// The positions are those of the operands. That of a missing one is NONE.
constexpr int NONE = -1;
XS_INLINE Derivative derivative_at(Partial order, int variate, int first_df, int second_df) {
  if (order.in(variate)) return {order.in(variate), Parameter::none};
  if (second_df != NONE && order.in(second_df)) return {0, Parameter::second_df};
  return {0, order.in(first_df) ? Parameter::first_df : Parameter::nc};
}

// Each distribution has its function, its quantile and their derivatives. `law` makes the law from
// the operands, of which x is the variate or the level.
#define XS_UNPACKED(...) __VA_ARGS__
#define XS_DISTRIBUTION(name, inverse, operands, law, positions)                                  \
  template <class V, class... More>                                                               \
  XS_INLINE V name(V first, More... more) {                                                       \
    return in_double([] operands { return probability<V>(XS_UNPACKED law, x); }, first, more...); \
  }                                                                                               \
  template <class V, class... More>                                                               \
  XS_INLINE V inverse(V first, More... more) {                                                    \
    return in_double([] operands { return quantile_at<V>(XS_UNPACKED law, x); }, first, more...); \
  }                                                                                               \
  template <class... All>                                                                         \
  XS_INLINE auto name##_partial(Partial order, All... all) {                                      \
    const Derivative d = derivative_at(order, XS_UNPACKED positions);                             \
    return in_double([=] operands { return partial(XS_UNPACKED law, d, x); }, all...);            \
  }                                                                                               \
  template <class... All>                                                                         \
  XS_INLINE auto inverse##_partial(Partial order, All... all) {                                   \
    const Parameter in = derivative_at(order, XS_UNPACKED positions).parameter;                   \
    return in_double([=] operands { return quantile_slope(XS_UNPACKED law, in, x); }, all...);    \
  }
XS_DISTRIBUTION(chndtr, chndtrix, (auto x, auto df, auto nc),
                (Fisher<decltype(x)>{true, df, 1, nc}), (0, 1, NONE))
XS_DISTRIBUTION(ncfdtr, ncfdtri, (auto dfn, auto dfd, auto nc, auto x),
                (Fisher<decltype(x)>{false, dfn, dfd, nc}), (3, 0, 1))
XS_DISTRIBUTION(nctdtr, nctdtrit, (auto df, auto nc, auto x), (Student<decltype(x)>{df, nc}),
                (2, 0, NONE))
#undef XS_DISTRIBUTION
#undef XS_UNPACKED

}  // namespace XS_NAMESPACE::noncentral
