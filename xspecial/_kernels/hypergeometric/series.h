// A hypergeometric series in lanes, with its error. The large terms are summed in double words, and
// the small ones after them in plain lanes.
#pragma once
#include "hypergeometric/estimate.h"
#include "hypergeometric/extent.h"

namespace XS_NAMESPACE::hypergeometric {

// Relative to a sum, the terms that plain lanes may take, and those that may be left out.
template <class V>
struct Effort {
  V plain_from, negligible;

  XS_INLINE Effort times(V margin) const { return {plain_from * margin, negligible * margin}; }
  XS_INLINE bool is_all_plain() const { return any(plain_from > 1); }
};

// The first try for a result of so many bits, or else the most that lanes can do.
template <class P, class V = Doubles<P>>
XS_INLINE Effort<V> effort_for(int bits, bool is_first) {
  if (jet_depth<P> > 0) return {0, is_first ? two_to(V(-bits - 24)) : V(0x1p-104)};
  if (!is_first || bits > 64) return {0x1p-52, 0x1p-104};
  const V negligible = two_to(V(-bits - 7));
  return {bits > SINGLE_BITS + 8 ? negligible * 0x1p51 : infinity<V>(), negligible};
}

// The error that one step of a recurrence adds to a term.
template <class Z>
constexpr double STEP_ERROR = is_plain<RealPart<Z>> ? 0x1p-52 : 0x1p-103;

constexpr double MOST_TERMS = 0x1p17;

template <class Z, class V = Doubles<Z>>
struct PartialSum {
  Z term, excess;  // the sum without `lead`, which is its first term
  V lead, n, error, twos;
  V underflow;  // bounds what the term has lost below the range of a double
};

// Adds terms until one is below `floor`, or `small` times the sum.
template <class Z, class P, class X, class V>
XS_INNER_LOOP void add_terms(PartialSum<Z>& state, Shape shape, const P& a, const P& b, const P& c,
                             const X& w, const Extent<V>& extent, V small, V floor, Mask<V> active) {
  constexpr bool IS_PLAIN = is_plain<RealPart<Z>>;
  PartialSum<Z> s = state;
  const auto plus_n = [&](const P& x) {
    if constexpr (IS_PLAIN) {
      return (x.hi + s.n) + x.lo;
    } else {
      return x + s.n;
    }
  };
  using R = decltype(plus_n(a));
  const V reach = length_of(w);
  V weight = 2 * STEP_ERROR<Z>;
  while (any(active)) {
    const V next = s.n + 1;
    const R above = shape.uppers == 2 ? plus_n(a) * plus_n(b) : shape.uppers ? plus_n(a) : R(V(1));
    const R ratio = above / (shape.has_lower ? plus_n(c) * next : R(next));
    const Z term = loose_product(s.term, times(w, ratio)), added = select(active, term, from_real<Z>(0));
    s.term = select(active, term, s.term), s.n = select(active, next, s.n);
    s.excess = loose_sum(s.excess, added);
    weight = weight + STEP_ERROR<Z>;
    const V size = bulk_of(added);
    s.error = fma(size, weight, s.error);
    s.underflow = select(active, (s.underflow + 0x1p-960) * (size_of(ratio) * reach), s.underflow);
    s.error = select(active, s.error + s.underflow, s.error);
    V reference = bulk_of(s.excess);
    if constexpr (jet_depth<Z> == 0) reference = min(reference, size_of(approx(s.excess) + s.lead));
    active = active && next < extent.last && s.error < 0x1p900 &&
             (next < extent.settled || size > fma(reference, small, floor));
    if (any(size > 0x1p200)) {
      const V twos = select(size > 0x1p200, log2_size(size), V(0)), unit = two_to(-twos);
      s = {times_exactly(s.term, unit), times_exactly(s.excess, unit), s.lead * unit, s.n,
           s.error * unit, s.twos + twos, s.underflow * unit};
    }
  }
  state = s;
}

// The degree at which an upper parameter ends a series. One that moves does not end its slope.
template <class P, class V = Doubles<P>>
XS_INLINE V degree_of(const P& x) {
  const Wide<V> value = entry_of(x, 0);
  auto ends = value.hi <= 0 && is_integer(value.hi) && value.lo == 0;
  if constexpr (jet_depth<P> > 0) ends = ends && x.d[1].hi == 0;
  return select(ends, -value.hi, infinity<V>());
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_SHARED Estimate<Z> summed(Shape shape, const P& a, const P& b, const P& c, const X& w,
                                 const Effort<V>& effort, Mask<V> active) {
  V degree = shape.uppers ? degree_of(a) : infinity<V>();
  if (shape.uppers == 2) degree = min(degree, degree_of(b));
  Extent<V> extent = extent_of(shape, approx(a), approx(b), approx(c), length_of(w), degree);
  const auto usable = extent.settled < MOST_TERMS, is_whole_at_once = degree == 0;
  extent.terminates = extent.terminates && degree <= 2 * MOST_TERMS;
  extent.last = min(extent.last, V(2 * MOST_TERMS));
  active = active && usable && !is_whole_at_once;

  PartialSum<Z> s = {from_real<Z>(1), from_real<Z>(0), 1, 0, 0, 0, 0};
  V last_size;
  if constexpr (jet_depth<P> > 0) {
    add_terms(s, shape, a, b, c, w, extent, effort.negligible, V(0), active);
    last_size = bulk_of(s.term);
  } else {
    V floor = 0;
    if (!effort.is_all_plain()) {
      add_terms(s, shape, a, b, c, w, extent, effort.plain_from, V(0), active);
      s.excess = settled(s.excess);
      floor = min(size_of(s.excess), size_of(approx(s.excess) + s.lead)) * effort.negligible;
    }
    using Y = Plain<Z>;
    const V lead = effort.is_all_plain() ? V(1) : infinity<V>();
    PartialSum<Y> tail = {rounded(s.term), from_real<Y>(0), lead, s.n, s.error, 0, s.underflow};
    add_terms(tail, shape, a, b, c, rounded(w), extent, effort.negligible, floor, active && s.n < extent.last);
    s.excess = doubled(s.excess, -tail.twos) + tail.excess;
    s.lead = doubled(s.lead, -tail.twos), s.twos = s.twos + tail.twos;
    s.n = tail.n, s.error = tail.error + tail.underflow, last_size = size_of(tail.term);
  }
  const auto is_whole = extent.terminates && s.n == extent.last;
  const V error = select(is_whole, s.error, fma(last_size, V(REMAINDER_WEIGHT), s.error));
  return {s.excess + s.lead, select(usable, error, infinity<V>()), 0x1p-104, s.twos};
}

}  // namespace XS_NAMESPACE::hypergeometric
