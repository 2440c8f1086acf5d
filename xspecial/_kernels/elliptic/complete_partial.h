// The derivatives of K and E in m, to any order. The first are Carlson's RD (legendre.h). The
// others follow, in Big, from the hypergeometric equation (DLMF 19.5.1 and 15.10.1). With p = 1 -
// m,
//
//   m p K^(n+2) + (n + 1) (p - m) K^(n+1) = (n + 1/2)^2 K^(n),   E^(n) = p K^(n) - (n - 1/2)
//   K^(n-1).
//
// Each step upwards magnifies errors by p / |m|. Where that would lose too much, the ratios of
// successive derivatives come downwards instead, as a continued fraction.
#pragma once
#include "elliptic/legendre.h"

namespace XS_NAMESPACE::elliptic {

// The arithmetic-geometric mean of the roots of two numbers, and the sum of 2^(n-1) c(n)^2 from n =
// 1 on, where c(n) is half of the gap before step n (DLMF 19.8.6).
struct BigMean {
  Big mean, sum;
};

XS_OUTLINE BigMean mean_of_roots(Big a, Big b) {
  a = sqrt(a), b = sqrt(b);
  Big sum = 0;
  for (int n = 0; n < MOST_STEPS; ++n) {
    const Big gap = (a - b).times_two_to(-1), product = a * b;
    sum = sum + (gap * gap).times_two_to(n);
    a = (a + b).times_two_to(-1);
    if (gap.exponent < a.exponent - 100) break;
    b = sqrt(product);
  }
  return {a, sum};
}

// For finite p > 0 and n >= 2. Of m and p, the one that is smaller in size must be exact.
XS_ONCE(double, higher_complete_derivative, bool second, int n, double given_m, double given_p) {
  const bool from_p = given_p < 0.5;
  const Big m = from_p ? 1 - Big(given_p) : Big(given_m), p = from_p ? Big(given_p) : 1 - m;
  const BigMean start = mean_of_roots(1, p);
  const Big k = (PI.big / start.mean).times_two_to(-1), mp = m * p, gap = p - m;
  const double loss = log(given_p) - log(max(abs(given_m), 0x1p-200));
  Big lower = k, upper = k;  // the derivatives of orders n - 1 and n
  if (loss * n < 70) {
    upper = k * (m * 0.5 - start.sum) / (mp * 2);
    for (int j = 0; j + 2 <= n; ++j) {
      const Big next = (lower * ((j + 0.5) * (j + 0.5)) - upper * gap * (j + 1)) / mp;
      lower = upper, upper = next;
    }
  } else {
    Big ratio = 0;
    for (int j = n + 2 + int(60 / loss); j >= 0; --j) {
      ratio = Big((j + 0.5) * (j + 0.5)) / (gap * (j + 1) + mp * ratio);
      if (j < n) upper = upper * ratio;
      if (j < n - 1) lower = lower * ratio;
    }
  }
  return rounded(second ? p * upper - lower * (n - 0.5) : upper);
}

template <bool Second, class R, class V>
XS_OUTLINE V complete_derivative(int n, V m, V p) {
  V y = whole_legendre<Second ? Legendre::e_slope : Legendre::f_slope, R>(V(1), m, p);
  const auto higher = [=](double a, double b) {
    return higher_complete_derivative(Second, n, a, b);
  };
  if (n > 1) patch_each(y, p > 0 && is_finite(p), higher, m, p);
  return select(p >= 0, select(is_finite(p), y, V(Second ? -0.0 : 0.0)), nan<V>());
}

template <bool Second, class V>
XS_INLINE V derivative_in_parameter(int n, V m) {
  return in_double([=](auto t) { return complete_derivative<Second, Working<V>>(n, t, 1 - t); }, m);
}

template <class V>
XS_INLINE V ellipk_partial(Partial order, V m) {
  return derivative_in_parameter<false>(order.total(), m);
}
template <class V>
XS_INLINE V ellipe_partial(Partial order, V m) {
  return derivative_in_parameter<true>(order.total(), m);
}
template <class V>
XS_INLINE V ellipkm1_partial(Partial order, V p) {
  const int n = order.total();
  const V y =
      in_double([=](auto t) { return complete_derivative<false, Working<V>>(n, 1 - t, t); }, p);
  return n % 2 ? -y : y;
}

}  // namespace XS_NAMESPACE::elliptic
