// How far a series must be summed before a small term means a small remainder. Terms can dip and
// rise again, most of all beside the pole at n = -c, so their size alone does not tell.
#pragma once
#include "hypergeometric/formulas.h"
#include "number/wide.h"

namespace XS_NAMESPACE::hypergeometric {

// Gauss's series is summed up to this |w|.
constexpr double GAUSS_REACH = 0.9;
// From the settled term on, a remainder is below so many times the last term.
constexpr double REMAINDER_WEIGHT = 20;

// A sum may stop from the term `settled` on, and must stop at `last`, where it is whole if it
// terminates. If `settled` is beyond `last` or infinite, the series is of no use.
template <class V>
struct Extent {
  V settled, last;
  Mask<V> terminates;
};

template <class V>
struct Roots {
  V least, greatest;
};

// Of p n^2 + q n + r, for p >= 0. Both are -1 if there are none.
template <class V>
XS_INLINE Roots<V> roots_of(V p, V q, V r) {
  const V unit = max(max(abs(q), sqrt(p) * sqrt(abs(r))), V(0x1p-900)), inverse = 1 / unit;
  const V square = (q * inverse) * (q * inverse) - 4 * (p * inverse) * (r * inverse);
  const V mean = (q + flip_sign(sqrt(abs(square)) * unit, q)) * -0.5;
  const V one = mean / p, other = select(r == 0, V(0), r / mean);
  return {select(square < 0, V(-1), min(one, other)), select(square < 0, V(-1), max(one, other))};
}

// `size` is |w|, and `degree` is that of the series if it terminates, or else infinite.
template <class V>
XS_SHARED Extent<V> extent_of(Shape shape, V a, V b, V c, V size, V degree) {
  const V never = infinity<V>();
  // The numerator of the ratio of two terms, as a polynomial in n.
  const V p = shape.uppers == 2 ? size : V(0);
  const V q = shape.uppers == 2 ? size * (a + b) : shape.uppers ? size : V(0);
  const V r = shape.uppers == 2 ? size * a * b : shape.uppers ? size * a : size;
  V settled, last = never;
  if (shape.has_lower) {
    // Past the pole, and past the last n at which the ratio is above `ratio` in size.
    const V ratio = max(fma(p, V(0.5), V(0.5)), V(0.875));
    settled = max(-c, V(0));
    XS_ROLLED
    for (int sign = -1; sign <= 1; sign += 2) {
      const V s = V(sign);
      const V root =
          roots_of(fma(s, p, ratio), fma(s, q, ratio * (c + 1)), fma(s, r, ratio * c)).greatest;
      settled = select(root <= settled, settled, root);
    }
    settled = select(p <= GAUSS_REACH && settled < never, settled, never);
  } else {
    // Once a + n and b + n are positive, the terms are the moments of a positive weight. The sum
    // can then stop anywhere between their peak and the least of them (DLMF 13.7(ii)).
    const Roots<V> turns = roots_of(p, q - 1, r - 1);
    const V positive = max(max(-a, -b), V(0));
    const auto falls_at_once = size * (min(abs(a), abs(b)) + 1) * (max(abs(a), abs(b)) + 1) < 0.25;
    settled = select(falls_at_once, V(0), max(positive, turns.least));
    last = floor(turns.greatest);
    settled = select(settled < last, settled, never);
  }
  const auto terminates = degree < never;
  const auto outlasts = terminates && !(degree <= last);
  return {select(outlasts, degree, min(settled, degree)), select(terminates, degree, last),
          terminates};
}

}  // namespace XS_NAMESPACE::hypergeometric
