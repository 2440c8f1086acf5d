// Any family's polynomial or derivative in x, over any number type.
//
// A derivative is a polynomial of lower degree and higher parameters (DLMF 18.9(iii)). Times k!,
// the polynomials of Laguerre and Gegenbauer have recurrences in the degree with no division (DLMF
// 18.9.1). That of Jacobi's divides by sums of the parameters, which can be 0. So we step through
// k! P_k^(alpha + n - k, beta + n - k) instead, which are the derivatives of P_n from the highest
// down. The differential equation (DLMF 18.8.1), differentiated, relates any three of those.
#pragma once
#include "polynomials/kind.h"
#include "polynomials/recurrence.h"

namespace XS_NAMESPACE::polynomials {

// A_k = a + k a_step, and B_k = k (b + (k - 1) b_step) b_factor.
template <class Z>
struct Coefficients {
  Z a, a_step, b, b_factor;
  double b_step;
};

// From -4 to 4: the size of an error that is put into step k on purpose, to see how much the result
// would show of it. It must be no polynomial in k, since the recurrence can act as a difference.
XS_INLINE double irregular(double k) {
  constexpr u64 GOLDEN = 0x9E3779B97F4A7C15ull;  // 2^64 over the golden ratio
  u64 bits = u64(k + 1) * GOLDEN;
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * GOLDEN;
  return double(i64(bits)) * 0x1p-61;
}

template <class Z, class V>
XS_INLINE Ranged<Z> term_of(const Coefficients<Z>& c, V n, double wobble) {
  return term_at<Z>(n, [&](double k, Terms<Z>& y) XS_IN_PLACE {
    Z a = settled(loose_sum(c.a, c.a_step * V(k)));
    Z b = (c.b + V((k - 1) * c.b_step)) * V(k) * c.b_factor;
    if (wobble != 0) {
      // A_k may be small, and yet have the rounding error of A_0.
      a = a + (a * V(irregular(k)) + c.a * V(irregular(k + 0x1p20))) * V(wobble);
      b = b + b * V(wobble * irregular(k + 0x1p21));
    }
    y.advance(loose_product(a, y.now[0]), loose_product(b, y.before[0]));
    // Where it is unstable, a loose low word would soon be as large as the high one.
    y.now[0] = settled(y.now[0]);
  });
}

// The same in half the time, if no coefficient is much smaller than the last ones.
template <class R, class V>
XS_INLINE Ranged<R> term_on_grids(const Coefficients<R>& c, V n) {
  const R linear = c.b * c.b_factor, quadratic = c.b_factor * V(c.b_step);
  const V most_a = size_of(c.a) + size_of(c.a_step) * n;
  const V most_b = (size_of(linear) + size_of(quadratic) * n) * n;
  const R a = on_grid(c.a, most_a), a_step = on_grid(c.a_step, most_a);
  const R b = on_grid(linear, most_b), b_step = on_grid(quadratic, most_b);
  return term_at<R>(n, [&](double k, Terms<R>& y) XS_IN_PLACE {
    R now_b = along_grid(b, b_step, k - 1);
    now_b = times_exactly(now_b, V(k));  // the high word stays on its grid
    y.advance(along_grid(a, a_step, k) * y.now[0], now_b * y.before[0]);
  });
}

// The sum over j of binom(n, j) (top)_j (bottom + j)_(n-j) z^j, or the same without (top)_j. It is
// n! times Jacobi's or Laguerre's polynomial (DLMF 18.5.7, 18.5.12).
template <class Z>
XS_OUTLINE Z finite_series(double n, const Z* top, const Z& bottom, const Z& z, double wobble) {
  Z term = from_real<Z>(1), total = term;
  for (double j = 0; j < n; ++j) {
    term = term * z * (Big(n - j) / Big(j + 1));
    if (top) term = term * (*top + j);
    total = total * (bottom + j) + term * (Big(1) + wobble * irregular(j));
  }
  return total;
}

// (2 lambda)_n / (lambda + 1/2)_n, which is C_n over Jacobi's P_n (DLMF 18.7.1). A nudge takes the
// limit where both products have a zero.
template <class Z>
XS_OUTLINE Z gegenbauer_over_jacobi(double n, Z lambda) {
  if (!lambda.im.high && !(lambda.re - (floor(approx(lambda.re)) + 0.5)).high) {
    lambda = lambda + 0x1p-160;
  }
  return rising<Z>(lambda * 2.0, n).factor / rising<Z>(lambda + 0.5, n).factor;
}

// alpha + beta, in which the monic family's second parameter would cancel.
template <class Z>
XS_INLINE Z sum_of_exponents(Order family, const Exponents<Z>& e, const Z& a) {
  return family == MONIC_JACOBI ? a - Doubles<Z>(1) : e.alpha + e.beta;
}

// n! times the polynomial with parameters raised by r, as a series about the nearer end.
template <class Z>
XS_OUTLINE Z term_by_series(Order family, int r, double n, const Z& a, const Z& b, const Z& t,
                            double wobble) {
  if (family == LAGUERRE) return finite_series<Z>(n, nullptr, a + (r + 1.0), -t, wobble);
  const Exponents<Z> e = jacobi_exponents(family, a, b);
  const bool left = t.re.negative;
  const Z top = sum_of_exponents(family, e, a) + (n + 2 * r + 1), z = ((left ? -t : t) - 1.0) * 0.5;
  Z total = finite_series(n, &top, (left ? e.beta : e.alpha) + (r + 1.0), z, wobble);
  if (family == GEGENBAUER) total = total * gegenbauer_over_jacobi(n, a + double(r));
  return left && !is_integer(n / 2) ? -total : total;
}

enum class Method { on_grids, exact_sums };

// For a whole n from 0 to HIGHEST_DEGREE. Only Big has the series.
template <Method How, class Z, class V>
XS_SHARED Ranged<Z> general(Request request, V n, const Z& a, const Z& b, const Z& x,
                            [[maybe_unused]] double wobble = 0,
                            [[maybe_unused]] bool by_series = false) {
  const Order family = request.family();
  const V r = double(request.in_x), steps = max(n - r, V(0));
  const Z one = from_real<Z>(1), t = request.variable(x);
  // Each derivative brings a factor 2^doublings, and the next factor of (top)_r.
  double doublings = 0;
  Z top = one;
  Coefficients<Z> c = {t, from_real<Z>(0), one, one, 0};
  if (family == HERMITE) {
    c.a = t * V(2), c.b = from_real<Z>(2), doublings = 1;
  } else if (family == LAGUERRE) {
    c.b = a + (r + 1), c.a = c.b - t, c.a_step = from_real<Z>(2), c.b_step = 1;
  } else if (family == GEGENBAUER || family == CHEBYSHEV_U) {
    top = family == GEGENBAUER ? a : one, doublings = 1;
    c.b = (top + r) * V(2), c.a = c.b * t, c.a_step = t * V(2), c.b_step = 1;
  } else if (family != HERMITE_NORM) {
    const Exponents<Z> e = jacobi_exponents(family, a, b);
    const Z right = (t + V(1)) * V(0.5), left = (-t + V(1)) * V(0.5);
    const Z both = sum_of_exponents(family, e, a);
    c = {(e.alpha + n) * right - (e.beta + n) * left, -t, both + n * 2, right * left, -1};
    top = both + (n + 1), doublings = -1;
  }

  Ranged<Z> y;
  if constexpr (How == Method::on_grids) {
    y = term_on_grids(c, steps);
  } else if constexpr (is_big<Z>) {
    y = by_series ? ranged(term_by_series(family, request.in_x, steps, a, b, t, wobble))
                  : term_of(c, steps, wobble);
  } else {
    y = normalised(term_of(c, steps, wobble));
  }
  if (request.in_x) {
    y = product(y, rising<RealPart<Z>>(steps + 1, r));
    if (family == LAGUERRE) {
      y.factor = request.in_x % 2 ? -y.factor : y.factor;
    } else if (!request.is_hermite()) {
      y = product(y, rising<Z>(top, r));
    }
    y.factor = select(n < r, from_real<Z>(0), y.factor);
  }
  y.exponent.count = y.exponent.count + (doublings * request.in_x + request.doublings());
  if (request.is_hermite()) return y;
  if (family == MONIC_JACOBI) return quotient(y, rising<Z>(a + n, n));
  const bool by_halves = family <= CHEBYSHEV_W && family != CHEBYSHEV_U;
  const auto below = by_halves ? rising<RealPart<Z>>(V(0.5), n) : factorial_of<RealPart<Z>>(n);
  return {y.factor / below.factor, {y.exponent.count - below.exponent.count}};
}

}  // namespace XS_NAMESPACE::polynomials
