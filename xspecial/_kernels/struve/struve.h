// The kernels: which method and number type a lane gets, and the values at the ends of the domain.
#pragma once
#include "struve/expansion.h"
#include "struve/series.h"

namespace XS_NAMESPACE::struve {

// The time of a derivative in x grows with its order.
constexpr int HIGHEST_ORDER = 256;

// For finite v and x > 0. It is NaN where no method is accurate in R.
template <class R, class D = Doubles<R>>
XS_INLINE D attempted(Request request, D v, D x, Mask<D> wanted) {
  D y = nan<D>();
  const auto take = [&](Mask<D> lanes, const Attempt<D>& attempt) {
    y = select(lanes && attempt.reliable, attempt.value, y);
  };
  const auto far = wanted && is_large_argument<R>(request, v, x);
  if (any(far))
    take(far, by_expansion<R>(request, select(far, v, D(0)), select(far, x, D(64)), far));
  // The terms of the series fall from k = (hypot(v, x) - v) / 2 on.
  const auto near =
      wanted && is_nan(y) && x * x < (v + MOST_STEPS) * (2 * MOST_STEPS) && v < 0x1p40;
  if (any(near)) {
    take(near, by_power_series<R>(request, select(near, v, D(0)), select(near, x, D(1)), near));
  }
  return y;
}

XS_ONCE(double, struve_in_big, Request request, double v, double x) {
  return attempted<Big>(request, v, x, true);
}
XS_ONCE(double, struve_order_slope_in_big, Request request, double v, double x) {
  return with_big_jets([&] { return attempted<Jet<Big, 1>>(request, v, x, true); });
}

template <class R, class D = Doubles<R>>
XS_SHARED D evaluated(Request request, D v, D x) {
  constexpr bool IN_ORDER = jet_depth<R> > 0;
  const int n = request.in_x;
  const D size = abs(x), modified = request.sign, huge = infinity<D>();
  const auto has_parity = is_integer(v) && is_finite(v) && D(IN_ORDER) == 0;
  const auto is_defined = v > -huge && (x >= 0 || (x < 0 && has_parity));
  const auto underflows = v > MOST_STEPS && size < v * 0.5;
  // The slope of L in v has the factor v, which can be subnormal.
  const auto overflows =
      is_finite(v) && (request.sign > 0 ? size > abs(v) * 2 + (IN_ORDER ? 1600 : 720) &&
                                              (v != 0 || D(IN_ORDER) == 0)
                                        : v > MOST_STEPS && size > v * (IN_ORDER ? 4 : 1));
  const auto wanted = is_defined && is_finite(v) && !underflows && !overflows;

  const D at = select(size == 0, D(0x1p-1000), select(size == huge, D(0x1p1000), size));
  D y = attempted<R>(request, v, at, wanted);
  const auto in_big = [=](double order, double t) {
    return IN_ORDER ? struve_order_slope_in_big(request, order, t)
                    : struve_in_big(request, order, t);
  };
  patch_each(y, wanted && is_nan(y), in_big, v, at);

  // At 0 and infinity, the leading power of x decides.
  patch(y, at != size && !is_nan(y), [&] {
    const D growth = select(size == 0, (n - 1 - first_term(v, n, IN_ORDER) * 2) - v, v - (n + 1));
    const auto diverges = IN_ORDER ? growth >= 0 : growth > 0;
    return select(diverges, flip_sign(huge, y),
                  select(growth < 0, select(size == 0, flip_sign(D(0), y), D(0)), y));
  });
  y = select(underflows, D(0), y);
  y = select(overflows, IN_ORDER ? flip_sign(huge, -v * modified) : huge, y);
  // Both functions are x^(v + 1) times an even one.
  const auto is_odd = has_parity && (n % 2 ? !is_integer(v * 0.5) : is_integer(v * 0.5));
  return select(is_defined, select(is_odd, flip_sign(y, x), y), nan<D>());
}

template <class V>
XS_INLINE V value_of(double sign, V v, V x) {
  return in_double([=](auto order, auto at) { return evaluated<Working<V>>({sign, 0}, order, at); },
                   v, x);
}

template <class V>
XS_INLINE V partial_of(double sign, Partial orders, V v, V x) {
  const auto code = [=](auto order, auto at) {
    using W = Wide<decltype(at)>;
    return orders.in(0) ? evaluated<Jet<W, 1>>({sign, 0}, order, at)
                        : evaluated<W>({sign, orders.in(1)}, order, at);
  };
  return in_double(code, v, x);
}

namespace kernel {

template <class V>
XS_INLINE V struve(V v, V x) {
  return value_of(-1, v, x);
}

}  // namespace kernel

template <class V>
XS_INLINE V modstruve(V v, V x) {
  return value_of(1, v, x);
}
template <class V>
XS_INLINE V struve_partial(Partial orders, V v, V x) {
  return partial_of(-1, orders, v, x);
}
template <class V>
XS_INLINE V modstruve_partial(Partial orders, V v, V x) {
  return partial_of(1, orders, v, x);
}

}  // namespace XS_NAMESPACE::struve
