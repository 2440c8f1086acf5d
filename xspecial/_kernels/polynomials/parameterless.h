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

// Legendre's polynomials on [-1, 1], at half the cost of double-words. There |P_k| <= 1. So t and
// each P_k are split into a multiple of 2^-22 and a rest. The products and sums of the first parts
// are exact, and the rests are so small that their rounding errors do not show.
template <class V>
struct BoundedLegendre {
  // 2k + 1 times two such multiples must fit a double.
  static constexpr double HIGHEST = 200, FAR = 0x3p29;
  V t, t_rest, twice_t_high, odd_t_high;
  V high = V(1), rest = V(0), high_before = V(0), rest_before = V(0);

  XS_INLINE explicit BoundedLegendre(const Wide<V>& at) : t(at.hi), odd_t_high((t + FAR) - FAR) {
    t_rest = (t - odd_t_high) + at.lo;
    twice_t_high = odd_t_high + odd_t_high;
  }

  XS_INLINE void step(double k) {
    const double inverse = 1 / (k + 1);
    const V exact = fma(odd_t_high, high, high_before * -k);
    const V small = fma(fma(t, rest, t_rest * high), V(2 * k + 1), rest_before * -k);
    high_before = high, rest_before = rest, odd_t_high = odd_t_high + twice_t_high;
    high = fma(exact, V(inverse), V(FAR)) - FAR;
    rest = (fma(high, V(-1 - k), exact) + small) * inverse;
  }
  XS_INLINE V value() const { return high + rest; }
  XS_INLINE void rescale() {}
};

// Anywhere else, k! P_k recurs with no division.
template <class R, class V>
XS_SHARED V scaled_legendre(V n, const R& t) {
  const Ranged<R> y = term_at<R>(n, [&](double k, Terms<R>& q) XS_IN_PLACE {
    q.advance(t * V(2 * k + 1) * q.now[0], q.before[0] * V(k * k));
  });
  const Ranged<R> below = factorial_of<R>(n);
  return nearest(Ranged<R>{y.factor / below.factor, {y.exponent.count - below.exponent.count}});
}

template <class R, class V>
XS_INLINE V legendre(V n, const R& t) {
  if constexpr (is_wide<R>) {
    // A small t would be all rest, which has no bits to spare.
    const auto is_bounded =
        abs(t.hi) > 0x1p-18 && abs(t.hi) <= 1 && n <= BoundedLegendre<V>::HIGHEST;
    const V steps = select(is_bounded, n, V(0));
    BoundedLegendre<V> p(t);
    V y = V(1);
    Mask<V> active;
    const auto step_and_keep = [&](double k) XS_IN_PLACE {
      p.step(k);
      y = select(active, p.value(), y);
    };
    recur(p, [&](double k) XS_IN_PLACE { return any(active = steps > k); }, step_and_keep);
    patch(y, !is_bounded, [&] { return scaled_legendre(select(is_bounded, V(0), n), t); });
    return y;
  } else {
    return scaled_legendre(n, t);
  }
}

// The limits of `short_term_at`: its steps, and the size of A_0.
constexpr double SHORT_STEPS = 32, SHORT_REACH = 1024;

// y_n where A_k = first + k step, and the step and each B_k = b(k) are small whole numbers. It has
// half the cost of double-words. The high word of a term has 22 bits, and that of A_k is a multiple
// of 2^-17. So their products are exact, and so is the sum, unless a term is next to a zero.
template <class R, class V, class B>
XS_FLATTEN R short_term_at(V n, const R& first, double step, B b) {
  constexpr double FAR = 0x3p34;
  R now = R(1), before = R(0), found = now;
  V a = approx(first), a_rest = V(0);
  if constexpr (is_wide<R>) a = (a + FAR) - FAR, a_rest = (first.hi - a) + first.lo;
  Mask<V> active;
  for (double k = 0; any(active = n > k); k += 1, a = a + step) {
    const V down = -b(k), sum = fma(a, approx(now), approx(before) * down);
    R next = R(sum);
    if constexpr (is_wide<R>) {
      next.hi = from_bits(to_bits(sum) & ~u64(0) << 31);
      next.lo = fma(a + a_rest, now.lo, fma(a_rest, now.hi, fma(down, before.lo, sum - next.hi)));
    }
    before = now, now = next, found = select(active, next, found);
  }
  return settled(found);
}

// k! L_k(x) has A_k = 2k + 1 - x and B_k = k^2.
template <class R, class V>
XS_INLINE V short_laguerre(V n, V x) {
  const R scaled = short_term_at(n, sum_as<R>(V(1), -x), 2, [](double k) { return V(k * k); });
  return rounded(scaled / factorial_of<R>(n).factor);
}

// Two steps at once: He_(k+2) = (x^2 - 2k - 1) He_k - k (k - 1) He_(k-2). H_n(x) is 2^(n/2) times
// He_n(x sqrt(2)).
template <class R, class V>
XS_SHARED V long_hermite(V pairs, V odd, const R& square, V lead, V doublings) {
  const R gridded = on_grid(square, size_of(square) + pairs * 4 + 5);
  const auto lowered = [](const R& a, V by) XS_IN_PLACE {
    if constexpr (is_wide<R>) {
      return R(a.hi - by, a.lo);
    } else {
      return a - by;
    }
  };
  const R start = lowered(gridded, odd * 2 + 1);
  const V rise = odd * 4 - 2;
  const Ranged<R> y = term_at<R>(pairs, [&](double j, Terms<R>& p) XS_IN_PLACE {
    p.advance(lowered(start, 4 * j) * p.now[0], p.before[0] * fma(rise, V(j), V(4 * j * j)));
  });
  return nearest(Ranged<R>{y.factor * lead, {y.exponent.count + doublings}});
}

template <class R, class V>
XS_INLINE V hermite(Order family, V n, V x) {
  const V pairs = floor(n * 0.5), odd = n - pairs * 2, scaled = family == HERMITE ? x + x : x;
  const V lead = select(odd == 0, V(1), scaled), doublings = family == HERMITE ? pairs : V(0);
  const R square = product_as<R>(scaled, x);
  const auto is_short = pairs <= SHORT_STEPS && approx(square) < SHORT_REACH;
  const V rise = odd * 4 - 2;
  const R even = short_term_at(select(is_short, pairs, V(0)), square - (odd * 2 + 1), -4,
                               [&](double j) { return fma(rise, V(j), V(4 * j * j)); });
  V y = rounded(even * lead) * two_to(doublings);
  patch(y, !is_short,
        [&] { return long_hermite(select(is_short, V(0), pairs), odd, square, lead, doublings); });
  return y;
}

}  // namespace XS_NAMESPACE::polynomials
