// A value with a separate exponent, for what leaves the range of a double on the way to a result
// that does not. math/scaled.h rounds it.
#pragma once
#include "number/attempt.h"
#include "number/jet.h"

namespace XS_NAMESPACE {

// factor exp(exponent). The factor may be any number, a Sum or a Ratio.
template <class Factor, class Exponent = Factor>
struct Scaled {
  Factor factor;
  Exponent exponent;
};

template <class Factor, class Exponent>
Scaled(Factor, Exponent) -> Scaled<Factor, Exponent>;

template <class F, class E>
struct LaneTraits<Scaled<F, E>> : LaneTraits<E> {};

// The exponent of a factor 2^count, which scales exactly.
template <class V>
struct Binary {
  V count;
};

template <class V>
struct LaneTraits<Binary<V>> : LaneTraits<V> {};

template <class V>
XS_INLINE Binary<V> select(Mask<V> mask, const Binary<V>& yes, const Binary<V>& no) {
  return {select(mask, yes.count, no.count)};
}

// A quotient that has not been taken yet.
template <class Z>
struct Ratio {
  Z above, below;
};

template <class Z>
XS_INLINE Ratio<Z> operator*(const Ratio<Z>& a, const Ratio<Z>& b) {
  return {a.above * b.above, a.below * b.below};
}
template <class Z>
XS_INLINE Ratio<Z> reciprocal(const Ratio<Z>& x) {
  return {x.below, x.above};
}
template <class Z>
XS_INLINE Ratio<Z> select(Mask<Z> mask, const Ratio<Z>& yes, const Ratio<Z>& no) {
  return {select(mask, yes.above, no.above), select(mask, yes.below, no.below)};
}

template <class F, class E>
XS_INLINE Scaled<F, E> operator*(const Scaled<F, E>& a, const Scaled<F, E>& b) {
  return {a.factor * b.factor, a.exponent + b.exponent};
}
template <class F, class E>
XS_INLINE Scaled<F, E> reciprocal(const Scaled<F, E>& x) {
  return {reciprocal(x.factor), -x.exponent};
}
template <class F, class E>
XS_INLINE Scaled<F, E> select(Mask<E> mask, const Scaled<F, E>& yes, const Scaled<F, E>& no) {
  return {select(mask, yes.factor, no.factor), select(mask, yes.exponent, no.exponent)};
}

template <class F, class E, class G, class H>
XS_INLINE void set_lane(Scaled<F, E>& x, int lane, const Scaled<G, H>& value) {
  set_lane(x.factor, lane, value.factor);
  set_lane(x.exponent, lane, value.exponent);
}

// The same number with a constant exponent, so that its factor has all of its derivatives.
template <class F, class E, int N>
XS_INLINE Scaled<Jet<F, N>, E> with_constant_exponent(const Scaled<Jet<F, N>, Jet<E, N>>& x) {
  return {x.factor * Jet<F, N>(exp_with_value(x.exponent, E(1))), x.exponent.d[0]};
}
template <class F, class E, If<jet_depth<E> == 0> = 0>
XS_INLINE Scaled<F, E> with_constant_exponent(const Scaled<F, E>& x) {
  return x;
}

// The derivative of order n in the outermost variable.
template <class F, class E>
XS_INLINE auto derivative_of(const Scaled<F, E>& x, int n) {
  const auto [factor, exponent] = with_constant_exponent(x);
  const auto derivative = entry_of(factor, n);
  return Scaled{derivative, exponent};
}

}  // namespace XS_NAMESPACE
