// A value with its first few derivatives in one variable, over any number type. The kernels named
// *_partial are built on it. Their Order counts the derivatives in each argument.
#pragma once
#include "math/complex.h"

namespace XS_NAMESPACE {

// As in xspecial/_functions/rules.py.
constexpr int JET_DEGREE = 4;
XS_INLINE int order_in(Order packed, int argument) {
  return int(packed >> (16 * argument) & 0xffff);
}

// The order that a *_partial kernel of one argument is asked for, within those that exist.
XS_INLINE int jet_order(Order packed) {
  const int n = order_in(packed, 0);
  return n < 1 ? 1 : n < JET_DEGREE ? n : JET_DEGREE;
}

template <class Z>
struct Jet {
  int degree;
  Z d[JET_DEGREE + 1];

  Jet(int degree, Z value) : degree(degree < JET_DEGREE ? degree : JET_DEGREE) {
    d[0] = value;
    XS_ROLLED
    for (int i = 1; i <= JET_DEGREE; ++i) d[i] = from_real<Z>(0);
  }

  // Multiplies by the variable plus a constant, given the value of that sum.
  XS_OUTLINE void times_linear(Z value) {
    XS_ROLLED
    for (int i = degree; i > 0; --i) d[i] = d[i] * value + d[i - 1] * double(i);
    d[0] = d[0] * value;
  }

  // The n-th derivative of this times another, by Leibniz's rule, and the sizes of its terms.
  XS_OUTLINE Sum<Z> leibniz(const Z* other, int n) const {
    Sum<Z> sum = {from_real<Z>(0), 0};
    double binomial = 1;
    XS_ROLLED
    for (int i = 0; i <= n; ++i) {
      const Z term = d[i] * other[n - i] * binomial;
      sum = {sum.value + term, sum.size + size_of(term)};
      binomial = binomial * (n - i) / (i + 1);
    }
    return sum;
  }

  XS_INLINE void times(const Jet& other) {
    XS_ROLLED
    for (int n = degree; n >= 0; --n) d[n] = leibniz(other.d, n).value;
  }
};

// value exp(rate t), in t.
template <class R>
XS_INLINE Jet<R> exponential_jet(int degree, R value, R rate) {
  Jet<R> jet(degree, value);
  XS_ROLLED
  for (int i = 1; i <= jet.degree; ++i) jet.d[i] = jet.d[i - 1] * rate;
  return jet;
}

}  // namespace XS_NAMESPACE
