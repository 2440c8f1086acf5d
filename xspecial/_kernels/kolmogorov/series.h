// The upper tail of Kolmogorov's distribution is a theta function, with a series for each side:
//
//   K(y) = 2 (exp(-w) - exp(-4 w) + exp(-9 w) - ...),             w = 2 y^2,
//   1 - K(y) = sqrt(2 pi) / y (exp(-w) + exp(-9 w) + ...),        w = pi^2 / (8 y^2).
//
// w is a double-word, since the exponential magnifies its error.
#pragma once
#include "kolmogorov/tables.h"
#include "math/scaled.h"

namespace XS_NAMESPACE::kolmogorov {

constexpr int HIGHEST_ORDER = 4;
// The series on the left serves below this.
constexpr double SEAM = 0.8;

// A series over its first term, less 1, and the slope of that in w.
template <class V>
struct LaterTerms {
  V sum, slope;
};

// Given q = exp(-w).
template <class V>
XS_INLINE LaterTerms<V> later_terms(Mask<V> left, V q) {
  // A floor that changes no sum, and keeps the powers normal.
  q = max(q, V(Scalar<V>(is_single<V> ? 0x1p-10 : 0x1p-20)));
  const V q2 = q * q, q3 = q2 * q, q4 = q2 * q2, q8 = q4 * q4;
  V sum = q8 - q3, slope = fma(q8, V(-8), q3 * 3);
  if constexpr (!is_single<V>) {
    const V q15 = q8 * q4 * q3;
    sum = fma(q8 * q8, q8, -q15) + sum;
    slope = fma(q8 * q8, q8 * -24, q15 * 15) + slope;
  }
  return {select(left, q8, sum), select(left, q8 * -8, slope)};
}

// Outside these limits, the tails and their derivatives are far below every subnormal.
template <class V>
XS_INLINE V within_tails(V y) {
  return clamp(y, Scalar<V>(0x1p-5), 32);
}

template <class V>
XS_INLINE Wide<V> first_exponent(Mask<V> left, V y) {
  const auto& rate = by_precision<V>(LEFT_RATE_WORDS_F32, LEFT_RATE_WORDS_F64);
  const Wide<V> square = Wide<V>::product(y, y);
  return select(left, Wide<V>(rate[0], rate[1]) / square, times_exactly(square, V(2)));
}

namespace kernel {

template <class V>
XS_INLINE V kolmogorov(V y) {
  using T = Scalar<V>;
  // Below this the result is 1, and the lower tail would only be slow to compute.
  y = max(V(T(0.15)), within_tails(y));
  const auto left = y < T(SEAM);
  const Wide<V> w = first_exponent(left, y);
  const V first = fast_exp(-w), level = select(left, T(SQRT_TWO_PI) / y, V(2));
  const V tail = fma(first, later_terms(left, first).sum, first) * level;
  return select(left, 1 - tail, tail);
}

}  // namespace kernel

// The derivative of order n of y^-m exp(-w), where w is a multiple of y^s, is y^(-m-n) exp(-w)
// times a polynomial in w. This is that polynomial.
template <class D>
XS_INLINE D term_polynomial(int n, int m, int s, D w) {
  int c[HIGHEST_ORDER + 1] = {1};
  XS_ROLLED
  for (int order = 0; order < n; ++order) {
    XS_ROLLED
    for (int k = order + 1; k >= 0; --k) c[k] = (s * k - m - order) * c[k] - (k ? s * c[k - 1] : 0);
  }
  D sum = c[n];
  XS_ROLLED
  for (int k = n - 1; k >= 0; --k) sum = fma(sum, w, D(c[k]));
  return sum;
}

template <class D>
XS_OUTLINE D kolmogorov_derivative(int n, D given) {
  const D y = within_tails(given);
  const auto left = y < SEAM;
  const Wide<D> w = first_exponent(left, y);
  D sum = 0;
  XS_ROLLED
  for (int k = n == 1 ? 5 : 6; k > 0; --k) {
    const D own = w.hi * (k * k), weight = fast_exp(max(D(-200), w.hi * (1 - k * k)));
    const D on_right = term_polynomial(n, 0, 2, own) * (k % 2 ? 2 : -2);
    const D on_left = k % 2 ? term_polynomial(n, 1, -2, own) * -SQRT_TWO_PI : D(0);
    sum = fma(select(left, on_left, on_right), weight, sum);
  }
  const D power = integer_power(y, n) * select(left, y, D(1));
  return select(is_nan(given), given, rounded(Scaled{sum / power, -w}));
}

template <class V>
XS_INLINE V kolmogorov_partial(Partial order, V y) {
  return in_double([=](auto t) { return kolmogorov_derivative(order.total(), t); }, y);
}

}  // namespace XS_NAMESPACE::kolmogorov
