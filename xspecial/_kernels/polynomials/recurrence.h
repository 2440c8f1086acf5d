// The recurrence engine: y_(k+1) = A_k y_k - B_k y_(k-1), with no division.
//
// In double-words the high words are the plain recurrence, and the low words carry its rounding
// errors along. Every few steps the two are added up, and a power of two is taken out.
#pragma once
#include "gamma/whole_factorial.h"
#include "polynomials/ranged.h"

namespace XS_NAMESPACE::polynomials {

// Beyond this degree a single value is NaN, which bounds its time.
constexpr double HIGHEST_DEGREE = 65536;
// A step may grow by 2^56 without overflow before the next rescaling.
constexpr int STEPS_IN_RANGE = 16;

XS_INLINE bool ends_a_run(Order k) { return k % STEPS_IN_RANGE == STEPS_IN_RANGE - 1; }

// Two neighbouring terms, each with its first `highest` derivatives, times 2^exponent.
template <class Z, int Most = 0>
struct Terms {
  Z before[Most + 1], now[Most + 1];
  Doubles<Z> exponent;
  int highest;

  XS_INLINE Terms(const Z& first, int highest = 0) : exponent(0), highest(highest) {
    each_order([&](int i) XS_IN_PLACE { before[i] = now[i] = from_real<Z>(0); });
    now[0] = first;
  }

  // From the highest down, since a derivative's step reads the lower ones.
  template <class F>
  XS_FLATTEN void each_order(F visit) const {
    if constexpr (Most > 0) {
      XS_ROLLED
      for (int i = highest; i >= 0; --i) visit(i);
    } else {
      visit(0);
    }
  }

  XS_INLINE void advance(const Z& with_a, const Z& with_b, int i = 0) {
    const Z after = loose_sum(with_a, -with_b);
    before[i] = now[i];
    now[i] = after;
  }

  XS_INLINE void rescale() {
    if constexpr (!is_big<Z>) {
      const auto count = binade_of(size_of(now[0]) + size_of(before[0])), unit = two_to(-count);
      each_order([&](int i) XS_IN_PLACE {
        before[i] = times_exactly(settled(before[i]), unit);
        now[i] = times_exactly(settled(now[i]), unit);
      });
      exponent = exponent + count;
    }
  }
};

// Calls step(k), which advances the terms, for k = 0, 1, ... while `goes_on(k)`.
template <class T, class Test, class Step>
XS_FLATTEN void recur(T& terms, Test goes_on, Step step) {
  double k = 0;
  for (Order count = 0; goes_on(k); ++count, k += 1) {
    step(k);
    if (ends_a_run(count)) terms.rescale();
  }
}

// y_n for a whole n >= 0 in each lane, from y_0 = 1 and y_(-1) = 0.
template <class Z, class V, class Step>
XS_FLATTEN Ranged<Z> term_at(V n, Step step) {
  Terms<Z> terms(from_real<Z>(1));
  Ranged<Z> found = ranged(terms.now[0]);
  Mask<V> active;
  const auto step_and_keep = [&](double k) XS_IN_PLACE {
    step(k, terms);
    found.factor = select(active, terms.now[0], found.factor);
    if (k >= STEPS_IN_RANGE) {
      found.exponent.count = select(active, terms.exponent, found.exponent.count);
    }
  };
  recur(terms, [&](double k) XS_IN_PLACE { return any(active = n > k); }, step_and_keep);
  found.factor = settled(found.factor);
  return found;
}

// x with its high word on a grid so coarse that sums up to `most` are exact there. A coefficient
// that moves by whole multiples of such numbers then needs no double-word sum.
template <class R, class V>
XS_INLINE R on_grid(const R& x, V most) {
  if constexpr (is_wide<R>) {
    // Beside this, doubles are one grid step apart.
    const V far = two_to(binade_of(most)) * 12, high = (x.hi + far) - far;
    return {high, (x.hi - high) + x.lo};
  } else {
    return x;
  }
}

// start + k step, for numbers on one grid and a whole k.
template <class R>
XS_INLINE R along_grid(const R& start, const R& step, double k) {
  if constexpr (is_wide<R>) {
    return {fma(step.hi, Doubles<R>(k), start.hi), fma(step.lo, Doubles<R>(k), start.lo)};
  } else {
    return fma(step, R(k), start);
  }
}

// Pochhammer's a (a + 1) ... (a + n - 1), in Z. An `a` in plain lanes must make exact sums.
template <class Z, class A, class V>
XS_SHARED Ranged<Z> rising(const A& a, V n) {
  Ranged<Z> total = ranged(from_real<Z>(1));
  for (Order k = 0; any(n > double(k)); ++k) {
    total.factor = select(n > double(k), total.factor * (a + V(double(k))), total.factor);
    if (ends_a_run(k)) total = normalised(total);
  }
  return normalised(total);
}

XS_EXPORT(Ranged<Wide<DoubleLanes>> rising<Wide<DoubleLanes>>(const DoubleLanes&, DoubleLanes))
XS_EXPORT(Ranged<Wide<DoubleLanes>> rising<Wide<DoubleLanes>>(const Wide<DoubleLanes>&,
                                                              DoubleLanes))
XS_EXPORT(Ranged<Complex<Wide<DoubleLanes>>> rising<Complex<Wide<DoubleLanes>>>(
    const Complex<Wide<DoubleLanes>>&, DoubleLanes))

// n!, with a factor below 2^220.
template <class R, class V>
XS_INLINE Ranged<R> factorial_of(V n) {
  // A double holds the first ones exactly.
  Ranged<R> y = ranged(R(gamma::entry_at(gamma::FACTORIALS, n)));
  if (any(n > 22)) {
    y = select(n > 22, ranged(gamma::whole_factorial<R>(n)), y);
    if (any(n > 50)) y = select(n > 50, rising<R>(V(1), n), y);
  }
  return y;
}

}  // namespace XS_NAMESPACE::polynomials
