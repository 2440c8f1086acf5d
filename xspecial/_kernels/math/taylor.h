// A value with its first two derivatives in one variable, over lanes of any kind. Code written over
// a type R, with constants of the lane type, gives its own derivatives when R is Taylor.
#pragma once
#include "math/polynomial.h"

namespace XS_NAMESPACE {

template <class V>
struct Taylor {
  V value, first, second;

  Taylor() = default;
  XS_INLINE Taylor(V value, V first, V second) : value(value), first(first), second(second) {}
  XS_INLINE explicit Taylor(V x) : value(x), first(V(0)), second(V(0)) {}

  using T = Taylor;
  friend XS_INLINE T operator-(T a) { return {-a.value, -a.first, -a.second}; }
  friend XS_INLINE T operator+(T a, V b) { return {a.value + b, a.first, a.second}; }
  friend XS_INLINE T operator-(T a, V b) { return {a.value - b, a.first, a.second}; }
  friend XS_INLINE T operator*(T a, V b) { return {a.value * b, a.first * b, a.second * b}; }
  friend XS_INLINE T operator+(T a, T b) {
    return {a.value + b.value, a.first + b.first, a.second + b.second};
  }
  friend XS_INLINE T operator-(T a, T b) {
    return {a.value - b.value, a.first - b.first, a.second - b.second};
  }
  friend XS_INLINE T operator*(T a, T b) {
    return {a.value * b.value, a.first * b.value + a.value * b.first,
            a.second * b.value + a.value * b.second + (a.first + a.first) * b.first};
  }
  friend XS_INLINE T operator/(T a, T b) {
    const V q = a.value / b.value, slope = (a.first - q * b.first) / b.value;
    return {q, slope, (a.second - q * b.second - (slope + slope) * b.first) / b.value};
  }
  friend XS_INLINE T fma(T a, T b, T c) { return a * b + c; }
};

template <class R>
constexpr bool is_taylor = false;
template <class V>
constexpr bool is_taylor<Taylor<V>> = true;

// A quantity that moves with the variable at the given rate.
template <class R, class V>
XS_INLINE R varying(V value, V rate) {
  if constexpr (is_taylor<R>) {
    return {value, rate, V(0)};
  } else {
    return value;
  }
}

template <class V>
XS_INLINE V value_of(V x) {
  return x;
}
template <class V>
XS_INLINE V value_of(Taylor<V> x) {
  return x.value;
}

template <class V>
XS_INLINE Taylor<V> select(Mask<V> mask, Taylor<V> yes, Taylor<V> no) {
  return {select(mask, yes.value, no.value), select(mask, yes.first, no.first),
          select(mask, yes.second, no.second)};
}

// f(x), given f and its derivatives at the value of x.
template <class V>
XS_INLINE Taylor<V> compose(Taylor<V> f, Taylor<V> x) {
  return {f.value, f.first * x.first, f.second * x.first * x.first + f.first * x.second};
}

// log(x), given its value, which a caller that wants only the derivatives need not compute.
template <class V>
XS_INLINE Taylor<V> log_with_value(Taylor<V> x, V value) {
  const V slope = x.first / x.value;
  return {value, slope, x.second / x.value - slope * slope};
}

template <class V>
XS_INLINE Taylor<V> sqrt(Taylor<V> x) {
  const V root = sqrt(x.value), slope = x.first / (root + root);
  return {root, slope, (x.second - (slope + slope) * slope) / (root + root)};
}

template <class V, int N>
XS_INLINE Taylor<V> polynomial(Taylor<V> x, const Scalar<V> (&c)[N]) {
  V value = V(c[N - 1]), first = V(0), half_second = V(0);
  XS_ROLLED
  for (int k = N - 2; k >= 0; --k) {
    half_second = fma(half_second, x.value, first);
    first = fma(first, x.value, value);
    value = fma(value, x.value, V(c[k]));
  }
  return compose(Taylor<V>(value, first, half_second + half_second), x);
}

}  // namespace XS_NAMESPACE
