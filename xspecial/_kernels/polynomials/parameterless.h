// The families with no parameter, at a real t. Their recurrences have whole coefficients (DLMF
// 18.9.1), and two of them can take longer strides.
#pragma once
#include "polynomials/kind.h"
#include "polynomials/recurrence.h"

namespace XS_NAMESPACE::polynomials {

// All four kinds have y_(k+s) = 2 T_s y_k - y_(k-s) for any stride s, and 2 T_2s = (2 T_s)^2 - 2.
// So the stride doubles, and each binary digit of n says whether to advance by it. The result is
// not finite if a term overflows.
template <class R, class V>
XS_INLINE V chebyshev(Order family, V n, const R& t) {
  R twice = times_exactly(t, V(2)), at = R(1);
  R behind = family == CHEBYSHEV_T ? t
                                   : R(family == CHEBYSHEV_U   ? 0
                                       : family == CHEBYSHEV_V ? 1
                                                               : -1);
  for (int bit = 0;; ++bit) {
    const V half = floor(n * 0.5);
    const auto advances = half + half != n;
    R next = loose_sum(twice * select(advances, at, behind), -select(advances, behind, at));
    if (bit >= 6) next = settled(next);
    at = select(advances, next, at);
    if (!any((n = half) > 0)) return rounded(at);
    behind = select(advances, behind, next);
    twice = loose_sum(twice * twice, R(-2));
    if (bit >= 6) twice = settled(twice);
  }
}

// k! P_k recurs with no division.
template <class R, class V>
XS_INLINE Ranged<R> legendre(V n, const R& t) {
  const V most = size_of(t) * (n * 2 + 1);
  const R start = on_grid(t, most), step = times_exactly(start, V(2));
  const Ranged<R> y = term_at<R>(n, [&](double k, Terms<R>& q) XS_IN_PLACE {
    q.advance(along_grid(start, step, k) * q.now[0], q.before[0] * V(k * k));
  });
  const Ranged<R> below = factorial_of<R>(n);
  return {y.factor / below.factor, {y.exponent.count - below.exponent.count}};
}

// Two steps at once: He_(k+2) = (x^2 - 2k - 1) He_k - k (k - 1) He_(k-2). H_n(x) is 2^(n/2) times
// He_n(x sqrt(2)).
template <class R, class V>
XS_INLINE Ranged<R> hermite(Order family, V n, V x) {
  const V pairs = floor(n * 0.5), odd = n - pairs * 2, lead = family == HERMITE ? x + x : x;
  const R square = product_as<R>(lead, x);
  const R start = on_grid(square, size_of(square) + n * 2 + 3);
  const V offset = odd * 2 + 1, rise = odd * 4 - 2;
  Ranged<R> y = term_at<R>(pairs, [&](double j, Terms<R>& p) XS_IN_PLACE {
    R a = start;
    if constexpr (is_wide<R>) {
      a.hi = a.hi - offset - 4 * j;
    } else {
      a = a - offset - 4 * j;
    }
    p.advance(a * p.now[0], p.before[0] * fma(rise, V(j), V(4 * j * j)));
  });
  y.factor = y.factor * select(odd == 0, V(1), lead);
  if (family == HERMITE) y.exponent.count = y.exponent.count + pairs;
  return y;
}

}  // namespace XS_NAMESPACE::polynomials
