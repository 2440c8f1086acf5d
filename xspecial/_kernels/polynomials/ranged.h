// Numbers with a separate power of two. Factorials and powers of degree 2000 leave a double's range
// long before the polynomials that they make do.
#pragma once
#include "number/scaled.h"

namespace XS_NAMESPACE::polynomials {

template <class Z>
using Ranged = Scaled<Z, Binary<Doubles<Z>>>;

// Big has the range by itself.
template <class Z>
constexpr bool is_big = same<RealPart<Z>, Big>;

template <class Z>
XS_INLINE Ranged<Z> ranged(const Z& z) {
  return {z, {Doubles<Z>(0)}};
}

// The power of two to take out of a number of this size.
template <class V>
XS_INLINE V binade_of(V size) {
  return clamp(split_binade(size, 1).exponent, -1000, 1000);
}

template <class Z>
XS_INLINE Ranged<Z> normalised(const Ranged<Z>& x) {
  if constexpr (is_big<Z>) {
    return x;
  } else {
    const auto count = binade_of(size_of(x.factor));
    return {times_exactly(x.factor, two_to(-count)), {x.exponent.count + count}};
  }
}

template <class Z, class S>
XS_SHARED Ranged<Z> product(const Ranged<Z>& a, const Ranged<S>& b) {
  return normalised(Ranged<Z>{a.factor * b.factor, {a.exponent.count + b.exponent.count}});
}

template <class Z>
XS_SHARED Ranged<Z> quotient(const Ranged<Z>& a, const Ranged<Z>& b) {
  const Ranged<Z> below = normalised(b);
  return {a.factor / below.factor, {a.exponent.count - below.exponent.count}};
}

// The factor that x has beside a power of two that is no smaller than its own, unless x is 0.
template <class Z, class V>
XS_SHARED Z factor_beside(const Ranged<Z>& x, V count) {
  const V gap = x.exponent.count - count;
  return times_exactly(x.factor, select(gap < -500, V(0), two_to(clamp(gap, -500, 0))));
}

// The power of two of a normalised x, by which a sum finds its leading term.
template <class Z>
XS_INLINE Doubles<Z> rank_of(const Ranged<Z>& x) {
  return select(size_of(x.factor) == 0, Doubles<Z>(-0x1p50), x.exponent.count);
}

// For normalised terms.
template <class Z>
XS_OUTLINE Ranged<Z> sum(const Ranged<Z>& a, const Ranged<Z>& b) {
  const auto count = max(rank_of(a), rank_of(b));
  return normalised(Ranged<Z>{factor_beside(a, count) + factor_beside(b, count), {count}});
}

// For x > 0.
template <class R>
XS_INLINE Ranged<R> square_root(const Ranged<R>& x) {
  const auto half = floor(x.exponent.count * 0.5);
  return {sqrt(times_exactly(x.factor, x.exponent.count - half * 2 + 1)), {half}};
}

// x^n for a normalised x and a whole n >= 0 in each lane. The factor is below 2^32.
template <class Z, class V>
XS_SHARED Ranged<Z> power(Ranged<Z> x, V n) {
  Ranged<Z> total = {from_real<Z>(1), {x.exponent.count * n}};
  x.exponent.count = 0;
  for (int bit = 0; any(n > 0); ++bit) {
    const V half = floor(n * 0.5);
    const auto is_odd = half + half != n;
    total.factor = select(is_odd, total.factor * x.factor, total.factor);
    x.factor = x.factor * x.factor;
    if (bit >= 5) {
      total.exponent.count = total.exponent.count + select(is_odd, x.exponent.count, V(0));
      total = select(n > 0, normalised(total), total);
      x = normalised(Ranged<Z>{settled(x.factor), {x.exponent.count * 2}});
    }
    n = half;
  }
  return total;
}

template <class Z>
XS_INLINE auto nearest(const Ranged<Z>& x) {
  const auto factor = rounded(x.factor);
  const auto count = x.exponent.count;
  auto result = factor * two_to(clamp(count, -1000, 1000));
  patch(result, !(abs(count) < 1000), [&] { return ldexp(factor, count); });
  return result;
}

#define XS_IN_LANES(Z)                                              \
  XS_EXPORT(Ranged<Z> product(const Ranged<Z>&, const Ranged<Z>&))  \
  XS_EXPORT(Ranged<Z> quotient(const Ranged<Z>&, const Ranged<Z>&)) \
  XS_EXPORT(Z factor_beside(const Ranged<Z>&, DoubleLanes))         \
  XS_EXPORT(Ranged<Z> sum(const Ranged<Z>&, const Ranged<Z>&))
XS_IN_LANES(Wide<DoubleLanes>)
XS_IN_LANES(Complex<Wide<DoubleLanes>>)
#undef XS_IN_LANES

}  // namespace XS_NAMESPACE::polynomials
