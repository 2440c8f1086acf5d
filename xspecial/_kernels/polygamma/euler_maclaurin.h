// Sums of (q + k)^-s over k >= 0, the machinery under digamma, polygamma and zeta. Terms are added
// until w = q + k is far enough out for the Euler-Maclaurin formula (DLMF 25.11.43) to give the
// rest:
//
//   zeta(s, w) = w^-s (w / (s - 1) + 1/2 + sum over j >= 1 of B(2j) / (2j)! (s)_(2j-1) w^(1-2j))
#pragma once
#include "math/complex.h"
#include "math/stirling.h"
#include "method/series.h"
#include "polygamma/tables.h"

namespace XS_NAMESPACE::polygamma {

// How far to take sums in the number type R: well past the result's precision, as they may cancel.
template <class R>
using ReachOf = Reach<same<Base<R>, Big> ? 130
                      : is_wide<Base<R>> ? 66
                                         : 40>;

// A sum in R is good for the result while it is no smaller than this, relative to its terms.
template <class R>
constexpr double CANCELLATION_LIMIT = is_wide<Base<R>> ? 0x1p-13 : 0x1p-16;

template <class R>
XS_INLINE R bernoulli_weight(int j) {
  if constexpr (same<R, Big>) {
    return BERNOULLI_BIG[j];
  } else if constexpr (is_wide<R>) {
    return R(BERNOULLI[j], BERNOULLI_LOW[j]);
  } else {
    return R(BERNOULLI[j]);
  }
}

// The sum over j > Skipped above, in the `wanted` lanes, given 1 / w and `first` = s / w.
template <class Precision, int Skipped = 0, class Z, class R, class W>
XS_INLINE Z bernoulli_series(const R& s, const Z& first, const W& inverse, Mask<R> wanted) {
  const W square = inverse * inverse;
  Z rising = first;
  const auto term_at = [&](int n, Mask<R>) {
    const int j = n + Skipped;
    if (j > 0) rising = rising * (square * (s + (2 * j - 1)) * (s + 2 * j));
    return rising * bernoulli_weight<Base<RealPart<R>>>(j);
  };
  const auto is_last = [](const Z& term, const Z&) {
    if constexpr (is_complex<Z>) {
      return !(whole_size_of(term.re) + whole_size_of(term.im) > Precision::tolerance);
    } else {
      return !(whole_size_of(term) > Precision::tolerance);
    }
  };
  static_assert(Skipped <= 1);
  return sum_series(from_real<Z>(0), wanted, length(BERNOULLI) - Skipped, term_at, is_last);
}

template <class Precision, class Z>
XS_INLINE Mask<Z> is_far(Z w, Doubles<Z> s) {
  const auto reach = s * REACH_SLOPE + Precision::offset;
  if constexpr (is_complex<Z>) {
    return !(squared_modulus(approx(w)) < reach * reach);
  } else {
    return !(approx(w) < reach);
  }
}

// digamma(q) = log w - 1 / (2 w) - ... - the sum of 1 / (q + k), for Re q >= 0.
template <class Z>
XS_OUTLINE Sum<Z> digamma_sum(Z w) {
  using R = decltype(real_part(w));
  using V = Doubles<R>;
  Z sum = from_real<Z>(0), inverse;
  for (;;) {
    inverse = reciprocal(w);
    const auto far = is_far<ReachOf<R>>(w, V(1));
    if (all(far)) break;
    sum = select(far, sum, sum + inverse);
    w = select(far, w, w + 1);
  }
  const auto small = coarse(inverse);
  const auto series = bernoulli_series<ReachOf<R>, 1>(coarse(R(1)), small, small, V(0) == 0);
  // The series' first term, 1 / (12 w^2), is too large for a plain double's error.
  const Z head = inverse * (inverse * bernoulli_weight<R>(0) + 0.5);
  const Z leading = log(w);
  return {leading - sum - (head + lift<R>(series * small)), size_of(leading) + size_of(sum)};
}

// w^s zeta(s, w) for s in the thousands or more: by DLMF 25.11.25, the mean of 1 / (1 - exp(-t /
// w)) over a gamma distribution of t with shape s. The trapezoid rule runs two deviations off the
// real axis, on the side away from the poles.
XS_ONCE(Complex<Big>, zeta_by_quadrature, Big s, Complex<Big> w) {
  const double deviation = 1 / sqrt(approx(s));
  const Complex<Big> rate = reciprocal(w) * s;
  Complex<Big> sum = from_real<Complex<Big>>(0), mass = sum;
  XS_ROLLED
  for (int node = -40; node <= 40; ++node) {
    const Complex<Big> excess = {Big(deviation) * (node * 0.25),
                                 Big(flip_sign(2 * deviation, approx(w.im)))};
    const Complex<Big> density = exp(log(excess + 1) * (s - 1) - excess * s);
    sum = sum + density * reciprocal(-exp(-rate * (excess + 1)) + 1);
    mass = mass + density;
  }
  return sum * reciprocal(mass);
}

// The sum of (unit / (q + k))^(n + 1), for n >= 1, Re q >= 0 and a real 0 < unit <= |q|.
template <class Z, class R>
XS_OUTLINE Sum<Z> power_sum(Order n, Z w, R unit) {
  using V = Doubles<R>;
  const u64 s = u64(n) + 1;
  Z sum = from_real<Z>(0), inverse, term;
  V size = 0;
  Mask<V> far;
  for (int k = 0;; ++k) {
    inverse = reciprocal(w);
    term = integer_power(inverse * unit, s);
    far = is_far<ReachOf<R>>(w, V(double(s)));
    const auto done = far || !(size_of(term) * (size_of(w) + 1) > ReachOf<R>::tolerance);
    if (all(done)) break;
    // Only beside the imaginary axis, at orders that lanes never take, do terms shrink this slowly.
    if constexpr (same<Z, Complex<Big>>) {
      if (n > LOW_ORDERS && k == 400)
        return {sum + term * zeta_by_quadrature(from_order<Big>(n) + 1, w), size};
    }
    sum = select(done, sum, sum + term);
    size = select(done, size, size + size_of(term));
    w = select(done, w, w + 1);
  }
  if (!any(far)) return {sum, size};
  const R order = from_order<R>(n);
  const auto small = coarse(inverse);
  const auto exponent = coarse(order + 1);
  const auto series = bernoulli_series<ReachOf<R>>(exponent, small * exponent, small, far);
  const Z tail = term * (w * reciprocal(order) + 0.5 + lift<R>(series));
  // Beside a Wide sum the series has the error of a few plain doubles.
  const V series_size = size_of(term) * size_of(series) * (is_wide<R> ? 0x1p15 : 1.0);
  return {select(far, sum + tail, sum), select(far, size + size_of(tail) + series_size, size)};
}

// log Gamma(x) for x >= 1, to an absolute error, by Stirling's formula (DLMF 5.11.1).
template <class R>
XS_OUTLINE R log_gamma(R x) {
  R product = R(1);
  for (;;) {
    const auto near = approx(x) < STIRLING_FROM<R>;
    if (!any(near)) break;
    product = select(near, product * x, product);
    x = select(near, x + 1, x);
  }
  const R rest = constant<R>(LOG_TWO_PI) * 0.5 + stirling_correction(reciprocal(x));
  return (x - 0.5) * log(x) - x + rest - log(product);
}
XS_EXPORT(DoubleLanes log_gamma(DoubleLanes))
XS_EXPORT(Wide<DoubleLanes> log_gamma(Wide<DoubleLanes>))

}  // namespace XS_NAMESPACE::polygamma
