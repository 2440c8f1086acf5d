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
  bool is_all_plain = false;

  XS_INLINE Effort times(V margin) const {
    return {plain_from * margin, negligible * margin, is_all_plain};
  }
};

// A method is tried at rising levels of effort. The first is for single precision, and the last is
// the most that lanes can do.
enum Level { PLAIN, QUICK, CAREFUL };

template <class P>
XS_INLINE int first_level(int bits) {
  return bits > 64 ? CAREFUL : jet_depth<P> > 0 || bits > SINGLE_BITS + 8 ? QUICK : PLAIN;
}

template <class P, class V = Doubles<P>>
XS_INLINE Effort<V> effort_for(int bits, int level) {
  if (level == CAREFUL) return {0x1p-53, 0x1p-104};
  const V negligible = two_to(V(-bits - (jet_depth<P> > 0 ? 20 : 7)));
  return {min(negligible * 0x1p51, V(0.25)), negligible, level == PLAIN};
}

// The error that one step of a recurrence adds to a term.
template <class Z>
constexpr double STEP_ERROR = is_plain<RealPart<Z>> ? 0x1p-52 : 0x1p-103;

constexpr double MOST_TERMS = 0x1p17;

// A parameter as a whole number and the rest, which makes x + n quick and keeps it accurate at 0.
template <class P, class V = Doubles<P>>
struct Shifting {
  V whole;
  P rest;

  XS_INLINE explicit Shifting(const P& x) : whole(round(approx(x))), rest(x - whole) {}

  // In the number type R, which is P or plain lanes.
  template <class R>
  XS_INLINE R plus(V n) const {
    if constexpr (is_plain<R>) {
      return (whole + n) + rest.hi;
    } else if constexpr (is_wide<R>) {
      const R sum = R::ordered_sum(whole + n, rest.hi);
      return {sum.hi, sum.lo + rest.lo};
    } else {
      return rest + (whole + n);
    }
  }
};

template <class P>
struct SeriesParameters {
  Shape shape;
  Shifting<P> a, b, c;

  template <class R, class V>
  XS_INLINE R above(V n) const {
    if (shape.uppers == 2) return a.template plus<R>(n) * b.template plus<R>(n);
    return shape.uppers ? a.template plus<R>(n) : R(V(1));
  }
  template <class R, class V>
  XS_INLINE R below(V n) const {
    return shape.has_lower ? c.template plus<R>(n) * (n + 1) : R(n + 1);
  }
};

template <class Z, class V = Doubles<Z>>
struct PartialSum {
  Z term, excess;  // the sum without `lead`, which is its first term
  V lead, n, error, twos;
  V underflow;  // bounds what the term has lost below the range of a double
};

// Adds terms, a few at a time, until one is below `floor` or `small` times the sum.
template <class Z, class P, class X, class V>
XS_INNER_LOOP void add_terms(PartialSum<Z>& state, const SeriesParameters<P>& p, const X& w,
                             const Extent<V>& extent, V small, V floor, Mask<V> active) {
  using R = RealPart<Z>;
  const Z zero = from_real<Z>(0);
  PartialSum<Z> s = state;
  const V reach = length_of(w);
  V n = s.n, weight = STEP_ERROR<Z>;
  while (any(active)) {
    Z term = select(active, s.term, zero), added = zero;
    V size = 0, growth = 1;
    if constexpr (is_plain<R>) {
      XS_UNROLL
      for (int pair = 0; pair < 2; ++pair) {
        // Two terms share a division.
        const V first = p.template above<V>(n), below = p.template below<V>(n + 1);
        const V share = first / (p.template below<V>(n) * below),
                both = share * p.template above<V>(n + 1);
        const Z moved = term * w, between = moved * (share * below);
        term = moved * (w * both), added = added + (between + term);
        size = size + (size_of(between) + size_of(term)),
        growth = growth * (abs(both) * (reach * reach));
        n = n + 2;
      }
      weight = weight + 4 * STEP_ERROR<Z>;
    } else {
      constexpr int TERMS = jet_depth<Z> ? 1 : 2;
      XS_UNROLL
      for (int k = 0; k < TERMS; ++k) {
        const R ratio = p.template above<R>(n) / p.template below<R>(n);
        term = loose_product(term, times(w, ratio)), added = k ? loose_sum(added, term) : term;
        size = size + bulk_of(term), growth = growth * (size_of(ratio) * reach);
        n = n + 1;
      }
      weight = weight + TERMS * STEP_ERROR<Z>;
    }
    s.term = select(active, term, s.term), s.n = select(active, n, s.n);
    s.excess = loose_sum(s.excess, select(active, added, zero));
    s.underflow = select(active, (s.underflow + 0x1p-800) * growth, s.underflow);
    s.error = select(active, fma(size, weight, s.error + s.underflow), s.error);
    V reference = bulk_of(s.excess);
    if constexpr (jet_depth<Z> == 0) reference = min(reference, size_of(approx(s.excess) + s.lead));
    const auto is_large = active && size > 0x1p200;
    active = active && n < extent.last && s.error < 0x1p900 &&
             (n < extent.settled || bulk_of(term) > fma(reference, small, floor));
    if (any(is_large)) {
      const V twos = select(is_large, min(log2_size(size), V(1000)), V(0)), unit = two_to(-twos);
      s = {times_exactly(s.term, unit),
           times_exactly(s.excess, unit),
           s.lead * unit,
           s.n,
           s.error * unit,
           s.twos + twos,
           s.underflow * unit};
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
  const auto may_stop_early = active && may_have_valley(shape, approx(c), length_of(w));
  if (any(may_stop_early)) {
    extent = to_the_valley(extent, shape, approx(a), approx(b), approx(c), length_of(w),
                           log2_size(effort.negligible), may_stop_early);
  }
  const auto usable = extent.settled < MOST_TERMS, is_whole_at_once = degree == 0;
  extent.terminates = extent.terminates && degree <= 2 * MOST_TERMS;
  extent.last = min(extent.last, V(2 * MOST_TERMS));
  active = active && usable && !is_whole_at_once;

  // The loops may run a little past the end of a polynomial, and must not divide 0 by 0 there.
  SeriesParameters<P> p = {shape, Shifting<P>(a), Shifting<P>(b), Shifting<P>(c)};
  if constexpr (jet_depth<P> == 0)
    p.c.rest.hi = select(is_finite(degree_of(c)), V(0x1p-200), p.c.rest.hi);
  PartialSum<Z> s = {from_real<Z>(1), from_real<Z>(0), 1, 0, 0, 0, 0};
  V last_size;
  if constexpr (jet_depth<P> > 0) {
    add_terms(s, p, w, extent, effort.negligible, V(0), active);
    last_size = bulk_of(s.term);
  } else {
    V floor = 0;
    if (!effort.is_all_plain) {
      add_terms(s, p, w, extent, effort.plain_from, V(0), active);
      s.excess = settled(s.excess);
      floor = min(size_of(s.excess), size_of(approx(s.excess) + s.lead)) * effort.negligible;
    }
    using Y = Plain<Z>;
    active = active && s.n < extent.last && (s.n < extent.settled || size_of(s.term) > floor);
    const V lead = effort.is_all_plain ? V(1) : infinity<V>();
    PartialSum<Y> tail = {rounded(s.term), from_real<Y>(0), lead, s.n, s.error, 0, s.underflow};
    add_terms(tail, p, rounded(w), extent, effort.negligible, floor, active);
    s.excess = doubled(s.excess, -tail.twos) + tail.excess;
    s.lead = doubled(s.lead, -tail.twos), s.twos = s.twos + tail.twos;
    s.n = tail.n, s.error = tail.error + tail.underflow, last_size = size_of(tail.term);
  }
  const auto is_whole = extent.terminates && s.n >= extent.last;
  const V error = select(is_whole, s.error, fma(last_size, V(REMAINDER_WEIGHT), s.error)) +
                  two_to(max(extent.skipped - s.twos, V(-1023)));
  return {s.excess + s.lead, select(usable, error, infinity<V>()), 0x1p-104, s.twos};
}

}  // namespace XS_NAMESPACE::hypergeometric
