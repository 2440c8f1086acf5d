// What the methods share: the request, and a result that knows its error.
//
// They are written over a number type R. It is a Jet for the slope in the order, and the `result`
// of a number is then its derivative.
#pragma once
#include "gamma/reciprocal.h"
#include "number/tier.h"

namespace XS_NAMESPACE::struve {

// It is the same in every lane.
struct Request {
  double sign;  // of x^2 in the power series: -1 for H, and 1 for L
  int in_x;     // the order of a derivative
};

// Relative errors: of a sum's terms, of an elementary function, and of a result that is accepted.
template <class R>
constexpr double ROUNDING = by_tier<R>(0x1p-51, 0x1p-104, 0x1p-184);
template <class R>
constexpr double ELEMENTARY = by_tier<R>(0x1p-44, 0x1p-68, 0x1p-126);
template <class R>
constexpr double TOLERANCE = by_tier<R>(0x1p-23, 0x1p-50, 0x1p-50);
// A sum ends at a term this far below it. That leaves room for two sums to cancel.
template <class R>
constexpr double NEGLIGIBLE = by_tier<R>(0x1p-40, 0x1p-68, 0x1p-126);

// The most terms of a series, or steps of a recurrence.
constexpr int MOST_STEPS = 4096;

// value exp(exponent), with its errors in the same unit.
template <class B>
struct Estimate {
  B value, exponent;
  Doubles<B> rounding, truncation;
};

// The size of a number, and of its derivative. Products of these bound the terms of a product.
template <class R>
using Sizes = Choose<jet_depth<R> == 0, Doubles<R>, Jet<Doubles<R>, 1>>;

template <class R>
XS_INLINE Sizes<R> sizes_of(const R& x) {
  if constexpr (jet_depth<R> == 0) {
    return size_of(x);
  } else {
    return variable<Sizes<R>>(size_of(x.d[0]), size_of(x.d[1]));
  }
}

template <class R>
XS_INLINE const auto& result_of(const R& x) {
  return entry_of(x, jet_depth<R>);
}

// power (power - 1) ... (power - n + 1) unit^n, which n derivatives of x^power bring down.
// The power is v + offset.
template <class B, class D>
XS_OUTLINE B falling_factorial(D v, D offset, int n, D unit) {
  B product = B(1);
  XS_ROLLED
  for (int j = 0; j < n; ++j) product = product * (sum_as<B>(v, offset - j) * unit);
  return product;
}

// The exponent of the power of two that keeps those products in range.
template <class D>
XS_INLINE D falling_twos(D v, int n) {
  return split_binade(abs(v) + (n + 1), 1).exponent;
}

// A sum over powers of x, before its first power and its gamma function are multiplied in.
template <class R>
struct PowerSum {
  R sum;
  Sizes<R> size, truncation;
};

// series (x / 2)^power 2^twos / (Gamma(v + above) Gamma(half)), where power - v is constant.
template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE Estimate<B> with_prefactor(const PowerSum<R>& series, D v, D x, D power_less_v, D twos,
                                      D above, D half) {
  const auto of_order = gamma::reciprocal_gamma<B>(D(0), sum_as<B>(v, above), jet_depth<R> > 0);
  const auto fixed = gamma::reciprocal_gamma<B>(D(0), B(half), false);
  const B log_half_x = shared_log(B(x)) - constant<B>(LN2), power = sum_as<B>(v, power_less_v);
  const B exponent =
      power * log_half_x + (of_order.exponent + fixed.exponent) + constant<B>(LN2) * twos;
  const D roundings = size_of(power) + abs(v + above) + half + 8, weight = size_of(fixed.value);
  B value = entry_of(series.sum, 0) * of_order.value;
  Sizes<R> factor = Sizes<R>(size_of(of_order.value) * weight);
  if constexpr (jet_depth<R> > 0) {
    value =
        value * log_half_x + series.sum.d[0] * of_order.slope + series.sum.d[1] * of_order.value;
    factor.d[1] = factor.d[0] * (size_of(log_half_x) + 1) + size_of(of_order.slope) * weight;
  }
  const Sizes<R> error = series.size * ROUNDING<R> + sizes_of(series.sum) * (ELEMENTARY<R> * 4);
  value = value * fixed.value;
  return {value, exponent, result_of(error * factor) + size_of(value) * roundings * ELEMENTARY<R>,
          result_of(series.truncation * factor)};
}

// `amplitude` is that of an oscillation, in the estimate's unit, or 0. Beside its zeros a divergent
// expansion cannot be made more accurate, but rounding errors can.
template <class B, class D>
XS_OUTLINE Attempt<D> judged(const Estimate<B>& y, D amplitude) {
  const D size = size_of(y.value);
  const auto is_accurate = y.rounding <= max(size, amplitude * 0x1p-50) * TOLERANCE<B> &&
                           y.truncation <= max(size, amplitude) * TOLERANCE<B>;
  const auto in_range = same<B, Big> ? is_finite(y.rounding) : is_midrange(size);
  return {rounded(Scaled{y.value, y.exponent}), is_accurate && in_range};
}

}  // namespace XS_NAMESPACE::struve
