// I_x(a, b) for a >= 1 and x below the mean, from the even part of the continued fraction
// DLMF 8.17.22. Written with the gap, its terms do not cancel however large a and b are:
//
//   I = x^a y^b / (B(a, b) F),   F = q_0 + p_1 / (q_1 + p_2 / (q_2 + ...)),
//   p_n = w_n x (a + n - 1) (a + b + n - 1) / (a + 2 n - 1),   w_n = n (b - n) x / (a + 2 n - 1),
//   q_n = n + w_n + (a + n) (gap + 1 + n (1 + y)) / (a + 2 n + 1).
#pragma once
#include "incomplete_beta/quick.h"
#include "method/fraction.h"

namespace XS_NAMESPACE::incomplete_beta {

template <class R>
XS_INNER_LOOP R continued_fraction(const Point<R>& p, Mask<R> active) {
  using S = Coarse<R>;
  const S a = coarse(p.a), b = coarse(p.b), x = coarse(p.x), c = a + b;
  const S start = coarse(p.gap) + 1, stride = coarse(p.y) + 1;
  S inverse = reciprocal(a + 1), share = a * inverse;  // 1 and a + n, over a + 2 n + 1
  const S first = share * start;
  const auto terms_at = [&](double n) {
    const S w = (b - n) * x * inverse * n, above = w * share * ((c + (n - 1)) * x);
    inverse = reciprocal(a + (2 * n + 1));
    share = (a + n) * inverse;
    return Ratio<S>{above, w + n + share * (start + stride * n)};
  };
  return R(first) + converged_fraction<SUM_BITS<R>>(first, active, MOST_TERMS, terms_at);
}

template <class R>
XS_OUTLINE Tail<R> fraction_tail(const Point<R>& p, Mask<R> active) {
  const R fraction = continued_fraction(p, active);
  Scaled<R> power;
  if constexpr (has_quick_forms<R>) {
    power = quick_power_term(p, active);
  } else {
    power = power_term(p);
  }
  return {{power.factor / fraction, power.exponent}, coarse(fraction)};
}

}  // namespace XS_NAMESPACE::incomplete_beta
