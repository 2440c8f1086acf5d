// The kernels: which number type a lane gets, and the values at the ends of the domain.
#pragma once
#include "wright/results.h"

namespace XS_NAMESPACE::wright {

template <bool Differentiates, class R, class D = Doubles<R>>
XS_INLINE Outcome<D> attempted(bool of_log, Request request, D a, D b, D x, Mask<D> wanted) {
  if (!of_log) return function_or_derivative<R>(request, a, b, x, wanted);
  if constexpr (Differentiates) {
    if (request.in_x || request.slope != Slope::none)
      return log_derivative<R>(request, a, b, x, wanted);
  }
  return logarithm<R>(a, b, x, wanted);
}

XS_ONCE(double, wright_in_big, bool of_log, Request request, double a, double b, double x) {
  const Outcome<double> outcome = attempted<true, Big>(of_log, request, a, b, x, true);
  return outcome.reliable ? outcome.value : nan<double>();
}

template <class R, class D = Doubles<R>>
XS_SHARED D evaluated(bool of_log, Request request, D a, D b, D x) {
  // The series diverges for a <= -1.
  const auto has_parameters = a > -1 && is_finite(a) && b > -0x1p40 && is_finite(b);
  // bell_of caps b, which would move a peak that counts.
  const auto wanted = has_parameters && is_finite(x) && (b < 0x1p1000 || x < 0x1p900);
  // Beyond these the exponents of the terms can overflow. x^(1 / (1 + a)) is about the peak.
  const auto in_lanes = wanted && max(a, b) < 0x1p800 && (abs(x) < 0x1p900 || a > 0.125);
  Outcome<D> outcome = {nan<D>(), in_lanes, wanted};
  if (any(in_lanes)) {
    outcome =
        attempted<is_wide<R>, R>(of_log, request, select(in_lanes, a, D(1)),
                                 select(in_lanes, b, D(1)), select(in_lanes, x, D(1)), in_lanes);
  }
  const auto is_done = in_lanes && outcome.reliable;
  D y = select(is_done, outcome.value, nan<D>());
  const auto in_big = [=](double p, double q, double t) {
    return wright_in_big(of_log, request, p, q, t);
  };
  patch_each(y, wanted && !is_done && (!in_lanes || outcome.has_ended), in_big, a, b, x);
  const bool grows = request.slope == Slope::none && !(of_log && request.in_x);
  const auto is_endless = has_parameters && x == infinity<D>() && (a > 0 || (a == 0 && b >= 0));
  return select(is_endless && D(grows) > 0, infinity<D>(), y);
}

template <class V>
XS_INLINE V value_of(bool of_log, V a, V b, V x) {
  const auto code = [=](auto p, auto q, auto t) {
    return evaluated<Working<V>>(of_log, {0, Slope::none}, p, q, t);
  };
  return in_double(code, a, b, x);
}

template <class V>
XS_INLINE V partial_of(bool of_log, Partial orders, V a, V b, V x) {
  const Request request = {orders.in(2), orders.in(0)   ? Slope::in_a
                                         : orders.in(1) ? Slope::in_b
                                                        : Slope::none};
  const auto code = [=](auto p, auto q, auto t) {
    return evaluated<Wide<decltype(t)>>(of_log, request, p, q, t);
  };
  return in_double(code, a, b, x);
}

template <class V>
XS_INLINE V wright_bessel(V a, V b, V x) {
  return value_of(false, a, b, x);
}
template <class V>
XS_INLINE V log_wright_bessel(V a, V b, V x) {
  return value_of(true, a, b, x);
}
template <class V>
XS_INLINE V wright_bessel_partial(Partial orders, V a, V b, V x) {
  return partial_of(false, orders, a, b, x);
}
template <class V>
XS_INLINE V log_wright_bessel_partial(Partial orders, V a, V b, V x) {
  return partial_of(true, orders, a, b, x);
}

}  // namespace XS_NAMESPACE::wright
