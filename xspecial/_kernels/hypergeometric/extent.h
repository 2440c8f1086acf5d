// How far a series must be summed before a small term means a small remainder. Terms can dip and
// rise again, most of all beside the pole at n = -c, so their size alone does not tell.
#pragma once
#include "hypergeometric/formulas.h"
#include "math/log.h"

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
  V skipped = -infinity<V>();  // the log2 of a bound on what is left out besides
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

// The numerator of the ratio of two terms, as a polynomial in n.
template <class V>
struct Numerator {
  V p, q, r;

  XS_INLINE Numerator(int uppers, V a, V b, V size)
      : p(uppers == 2 ? size : V(0)),
        q(uppers == 2 ? size * (a + b)
          : uppers    ? size
                      : V(0)),
        r(uppers == 2 ? size * a * b
          : uppers    ? size * a
                      : size) {}
};

// Where the ratio of two terms is `ratio`, or -`ratio` if the sign is 1.
template <class V>
XS_OUTLINE Roots<V> crossings(const Numerator<V>& above, V c, V ratio, int sign) {
  const V s = V(sign), square = fma(s, above.p, ratio), unit = flip_sign(V(1), square);
  return roots_of(abs(square), fma(s, above.q, ratio * (c + 1)) * unit,
                  fma(s, above.r, ratio * c) * unit);
}

// `size` is |w|, and `degree` is that of the series if it terminates, or else infinite.
template <class V>
XS_SHARED Extent<V> extent_of(Shape shape, V a, V b, V c, V size, V degree) {
  const V never = infinity<V>();
  const Numerator<V> above(shape.uppers, a, b, size);
  const V p = above.p;
  V settled, last = never;
  if (shape.has_lower) {
    // Past the pole, and past the last n at which the ratio is above `ratio` in size.
    const V ratio = max(fma(p, V(0.5), V(0.5)), V(0.875));
    settled = max(-c, V(0));
    XS_ROLLED
    for (int sign = -1; sign <= 1; sign += 2) {
      const V root = crossings(above, c, ratio, sign).greatest;
      settled = select(root <= settled, settled, root);
    }
    settled = select(p <= GAUSS_REACH && settled < never, settled, never);
  } else {
    // Once a + n and b + n are positive, the terms are the moments of a positive weight. The sum
    // can then stop anywhere between their peak and the least of them (DLMF 13.7(ii)).
    const Roots<V> turns = roots_of(p, above.q - 1, above.r - 1);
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

// log |(x)_n| by the midpoint rule. The truth is at most 2 more. It is less only by the logarithm
// of the factor that is nearest 0.
template <class V>
XS_OUTLINE V log_of_rising(V x, V n) {
  const V from = x - 0.5, to = from + n;
  return to * log(max(abs(to), V(0x1p-100))) - from * log(max(abs(from), V(0x1p-100))) - n;
}

// A large c makes the terms fall into a deep valley, where the sum can stop:
//
// - If c is negative, they rise again beside the pole. That peak is often negligible too.
// - If c is positive, Gauss's series is asymptotic for every w (DLMF 15.12.2). It is the expansion
//   of a Stieltjes transform, so what it leaves out is about its last term.
template <class V>
XS_INLINE Mask<V> may_have_valley(Shape shape, V c, V size) {
  const auto converges = (shape.uppers == 2 ? size : V(0)) <= GAUSS_REACH;
  return V(shape.has_lower) != 0 && abs(c) < 0x1p50 && size > 0 &&
         ((c < -32 && converges) || (c > 16 && !converges));
}

// The extent that ends in that valley, if that leaves out less than 2^`unseen`. Or else `whole`.
template <class V>
XS_OUTLINE Extent<V> to_the_valley(const Extent<V>& whole, Shape shape, V a, V b, V c, V size,
                                   V unseen, Mask<V> lanes) {
  const Numerator<V> above(shape.uppers, a, b, size);
  const auto has_pole = c < 0;
  const V ratio = select(has_pole, max(fma(above.p, V(0.5), V(0.5)), V(0.875)), V(0.875));
  const V end =
      floor(min(select(has_pole, c * -0.5, c * 0.7 / max(size - 0.7, V(0.35))), V(0x1p16)));
  const auto level_at = [&](V n) {
    V level = n * log(size) - log_of_rising(c, n) - log_of_rising(V(1), n);
    XS_ROLLED
    for (int k = 0; k < shape.uppers; ++k) level = level + log_of_rising(k ? b : a, n);
    return level;
  };
  V settled = 0, peak = -infinity<V>();
  XS_ROLLED
  for (int k = 0; k < 4; ++k) {
    const Roots<V> falls = crossings(above, c, ratio, k / 2 * 2 - 1),
                   turns = crossings(above, c, V(1), k / 2 * 2 - 1);
    const V root = k % 2 ? falls.greatest : falls.least;
    settled = select(root > settled && root < end, root, settled);
    const V top = (k % 2 ? turns.greatest : turns.least) + 0.5;
    const auto is_late = lanes && has_pole && top > end;
    if (any(is_late)) peak = select(is_late, max(peak, level_at(top)), peak);
  }
  // A slope has the square of the factor that is nearest the pole.
  const V gap = select(has_pole, abs(c - round(c)), V(1));
  const V count = select(has_pole, whole.settled, end) + REMAINDER_WEIGHT;
  const V level = max(peak, level_at(end)) + log(count / max(gap * gap, V(0x1p-200)));
  const V skipped = floor(fma(abs(c), V(0x1p-40), level) * LOG2_E + 14);
  const auto falls =
      abs(fma(fma(above.p, end, above.q), end, above.r)) < abs(c + end) * (end + 1) * ratio;
  const V uppers = abs(a) + abs(b);
  const auto is_regular = (has_pole && gap > 0) || (c > uppers && end > -2 * min(a, b));
  lanes = lanes && falls && is_regular && skipped < unseen && end < whole.settled;
  return {select(lanes, settled, whole.settled), select(lanes, end, whole.last),
          whole.terminates && !lanes, select(lanes, skipped, whole.skipped)};
}

}  // namespace XS_NAMESPACE::hypergeometric
