// Y of a whole order, and K of a whole or a half-whole one, by the recurrence from the lowest
// orders (DLMF 10.6.1, 10.29.1, 10.39.2). Both grow with the order, so it is stable.
#pragma once
#include "bessel/low_orders.h"
#include "bessel/request.h"

namespace XS_NAMESPACE::bessel {

template <Kind Which, class R, class D>
XS_INNER_LOOP D by_ascent(bool scaled, D v, D x) {
  const D n = floor(abs(v)), start = abs(v) - n;
  const R step = R(D(2)) / x;
  R lower = step, upper = step;  // at the orders start - 1 and start
  if constexpr (Which == Kind::K) {
    patch(upper, start > 0, [&] { return sqrt(step * constant<R>(PI) * D(0.25)); });
    lower = upper;
    if (any(start == 0)) {
      lower = select(start == 0, R(k1e(x)), lower), upper = select(start == 0, R(k0e(x)), upper);
    }
  } else {
    lower = R(-y1(x)), upper = R(y0(x));
  }
  R y = upper;
  for (int k = 0; any(n > k); ++k) {
    const R next = loose_sum(upper * (step * (start + k)), Which == Kind::K ? lower : -lower);
    lower = upper, upper = next;
    y = select(n > k, next, y);
  }
  D result = rounded(y);
  if (Which == Kind::Y) return select(v < 0 && !is_integer(n * 0.5), -result, result);
  return scaled ? result : select(result < 0x1p1000, times_any_exp(result, -x), nan<D>());
}

// A result that is not finite asks for another method.
template <Kind Which, class R, class D>
XS_INLINE D by_ascent_if_any(bool scaled, D v, D x) {
  const auto ascends =
      is_integer(Which == Kind::K ? v + v : v) && abs(v) <= 64 && x > 0x1p-200 && x < 0x1p200;
  D y = nan<D>();
  patch(y, ascends, [&] {
    return by_ascent<Which, R>(scaled, select(ascends, v, D(0)), select(ascends, x, D(1)));
  });
  return y;
}

}  // namespace XS_NAMESPACE::bessel
