// g_v = F(k - v, k + v + 1; k + 1; (1 - x) / 2), the hypergeometric factor of Ferrers' function. A
// high degree comes from two low ones (DLMF 14.10.3):
//
//   (v + k + 1) g_(v+1) = (2 v + 1) x g_v - (v - k) g_(v-1).
//
// That is stable where g oscillates, and before that too if x >= 0.
#pragma once
#include "harmonics/point.h"
#include "polynomials/fractional.h"

namespace XS_NAMESPACE::harmonics {

// A value, and its slope in the degree if that is wanted.
template <class V>
using WithSlope = Several<Ranged<Wide<V>>, 2>;

// The derivative of an order in F's argument, from the hypergeometric family.
template <class V>
XS_OUTLINE WithSlope<V> by_series(bool in_degree, int order, int bits, V k, V v, V x,
                                  Mask<V> lanes) {
  using W = Wide<V>;
  const hypergeometric::Parameters<V> p = {{W::sum(k, -v), W::sum(k + 1, v), W(k + 1)}};
  WithSlope<V> g = {{polynomials::ranged(W(0)), polynomials::ranged(W(0))}};
  if (!any(lanes)) return g;
  XS_ROLLED
  for (int slope = 0; slope <= in_degree; ++slope) {
    g.item[slope] = polynomials::series_or_slope<hypergeometric::Kind::gauss>(
        {bits, order, {-1, 1, 0}}, slope, p, W::sum(V(0.5), x * -0.5), lanes);
  }
  return g;
}

// g and its slope at two degrees in a row, times 2^count.
template <class V>
struct Ladder {
  Wide<V> older[2], old[2];
  V count;
};

// Takes the newer degree from v up to `top`.
template <class V>
XS_INNER_LOOP void climb(Ladder<V>& state, bool in_degree, V k, V v, V top, V x) {
  using W = Wide<V>;
  Ladder<V> g = state;
  for (Mask<V> now; any(now = v < top); v = v + 1) {
    const V twos = select(now, polynomials::binade_of(abs(g.old[0].hi) + abs(g.older[0].hi)), V(0)),
            unit = two_to(-twos);
    const W inverse = reciprocal(W::sum(v, k + 1)), near = W::sum(v + v, V(1)) * x,
            far = W::sum(k, -v);
    W next[2] = {(near * g.old[0] + far * g.older[0]) * inverse, W(0)};
    if (in_degree) {
      const W moved = g.old[0] * (x + x) - g.older[0] - next[0];
      next[1] = (near * g.old[1] + far * g.older[1] + moved) * inverse;
    }
    XS_UNROLL
    for (int i = 0; i < 2; ++i) {
      g.older[i] = select(now, times_exactly(g.old[i], unit), g.older[i]);
      g.old[i] = select(now, times_exactly(next[i], unit), g.old[i]);
    }
    g.count = g.count + twos;
  }
  state = g;
}

// Fewer steps than this save nothing.
constexpr double LEAST_CLIMB = 16;

template <class V>
XS_OUTLINE WithSlope<V> gauss_part(bool in_degree, int order, int bits, V k, V v, V x,
                                   Mask<V> lanes) {
  using W = Wide<V>;
  // A derivative of F is the g of a higher order, times rising factorials.
  const V top = max(v, -1 - v), raised = k + double(order);
  const V first = select(x < 0, (raised + 1) / sqrt((1 - x) * (1 + x)), raised + 1);
  const auto climbs = lanes && abs(x) < 1 && top - first > LEAST_CLIMB;
  // The two terms of a slope may cancel, but not at a high degree.
  const int spare = in_degree ? polynomials::BITS_FOR_CANCELLING : 0;
  WithSlope<V> g = by_series(in_degree, order, bits + spare, k, v, x, lanes && !climbs);
  if (!any(climbs)) return g;

  const V start = select(climbs, top - floor(top - first), top);
  const WithSlope<V> older = by_series(in_degree, 0, bits + 3, raised, start - 1, x, climbs),
                     old = by_series(in_degree, 0, bits + 3, raised, start, x, climbs);
  Ladder<V> ladder;
  ladder.count = max(polynomials::rank_of(older.item[0]), polynomials::rank_of(old.item[0]));
  XS_ROLLED
  for (int i = 0; i < 2; ++i) {
    ladder.older[i] = polynomials::factor_beside(older.item[i], ladder.count);
    ladder.old[i] = polynomials::factor_beside(old.item[i], ladder.count);
  }
  climb(ladder, in_degree, raised, start, select(climbs, top, start), x);
  W value = ladder.old[0], slope = ladder.old[1];
  XS_ROLLED
  for (int i = 0; i < order; ++i) {
    const V lower = k + double(i + 1);
    const W rise = W::sum(lower - 1, -top) * W::sum(lower, top) / lower;
    slope = slope * rise - value * W::sum(top + top, V(1)) / lower, value = value * rise;
  }
  const Ranged<W> climbed[] = {{value, {ladder.count}},
                               {flip_sign(slope, v + 0.5), {ladder.count}}};
  for (int i = 0; i < 2; ++i) g.item[i] = select(climbs, climbed[i], g.item[i]);
  return g;
}

}  // namespace XS_NAMESPACE::harmonics
