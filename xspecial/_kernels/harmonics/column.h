// The Legendre functions of one order m, degree by degree.
//
// With k = n - m, the m-th derivative of P_n is (2m - 1)!! q_k / k!, where q_k is k! times
// Gegenbauer's polynomial of parameter m + 1/2 (DLMF 14.6.1, 18.9.19). Its recurrence has whole
// coefficients: q_(k+1) = (2k + 2m + 1) x q_k - k (k + 2m) q_(k-1). Its derivatives recur beside
// it.
#pragma once
#include "harmonics/weights.h"

namespace XS_NAMESPACE::harmonics {

enum class Norm { none, interval, sphere };

template <class Z, int Most>
struct Column {
  using V = Doubles<Z>;
  polynomials::Terms<Z, Most> q;
  Z x;
  V twice_m, shift, damping;  // x has the power 2^shift, which q_k leaves out k times

  XS_INLINE Column(const Point<Z>& at, V m, int highest)
      : q(from_real<Z>(1), highest),
        x(at.x.factor),
        twice_m(m * 2),
        shift(at.x.exponent.count),
        damping(select(shift > 200, V(0), two_to(min(shift, V(200)) * -2))) {}

  XS_INLINE void step(double k) {
    const V a = twice_m + (2 * k + 1), b = (twice_m + k) * k * damping;
    q.each_order([&](int i) XS_IN_PLACE {
      Z moved = loose_product(x, q.now[i]);
      if (i) moved = loose_sum(moved, q.now[i - 1] * V(i));
      q.advance(moved * a, q.before[i] * b, i);
    });
  }
};

// A derivative of root^m q_k.
template <class Z, int Most>
XS_INLINE Ranged<Z> weighted(const polynomials::Terms<Z, Most>& q, const Weights<Z, Most>& weights,
                             int order) {
  Z total = settled(q.now[0]) * weights.of[0];
  if constexpr (Most > 0) {
    XS_ROLLED
    for (int i = 1; i <= order; ++i) total = total + settled(q.now[i]) * weights.of[i];
  }
  return {total, {q.exponent + weights.exponent}};
}

// What takes root^m q_k to a function of degree n, from `odd` = (2m - 1)!!, `lower` = (n - m)! and
// `upper` = (n + m)!. Without a norm, a negative order swaps the factorials (DLMF 14.9.3, 14.9.13).
template <class R, class V>
XS_INLINE Ranged<R> scale_of(Norm norm, V n, const Ranged<R>& odd, const Ranged<R>& lower,
                             const Ranged<R>& upper) {
  Ranged<R> below = lower;
  if (norm != Norm::none) {
    const R measure = norm == Norm::sphere ? constant<R>(PI) * V(2) : R(1);
    below = polynomials::square_root(Ranged<R>{lower.factor * upper.factor * measure / (n + 0.5),
                                               {lower.exponent.count + upper.exponent.count}});
  }
  return {odd.factor / below.factor, {odd.exponent.count - below.exponent.count}};
}

// (2m - 1)!!, with a factor below 2^53.
template <class R, class V>
XS_INLINE Ranged<R> odd_factorial(V m) {
  const Ranged<R> exact = ranged(R(gamma::entry_at(gamma::DOUBLE_FACTORIALS, m * 2 - 1)));
  if (!any(m > 15)) return exact;
  const Ranged<R> halves = polynomials::rising<R>(V(0.5), m);
  return select(m > 15, Ranged<R>{halves.factor, {halves.exponent.count + m}}, exact);
}

// The same for whole n and m with |m| <= n, and with the sign of a negative order.
template <class V>
XS_SHARED Ranged<Wide<V>> scale_at(Norm norm, V n, V m, V side) {
  using R = Wide<V>;
  const Ranged<R> lower = polynomials::factorial_of<R>(n - m);
  const Ranged<R> upper = norm == Norm::none ? lower : polynomials::factorial_of<R>(n + m);
  Ranged<R> y = scale_of(norm, n, odd_factorial<R>(abs(m)), lower, upper);
  y.factor = flip_sign(y.factor, select(m < 0 && !is_integer(m * 0.5), side, V(1)));
  return y;
}

// One function or derivative, for whole n and m. It is 0 unless |m| <= n.
template <int Most, class Z, class V>
XS_SHARED Ranged<Like<V, Z>> legendre_at(const Point<Z>& at, Norm norm, int order, V degree,
                                         V any_m) {
  using X = Like<V, Z>;
  const auto exists = abs(any_m) <= degree, is_low = degree <= polynomials::HIGHEST_DEGREE;
  const V n = select(exists && is_low, degree, V(0));
  const V signed_m = select(exists && is_low, any_m, V(0)), m = abs(signed_m), steps = n - m;
  Weights<Z, Most> weights;
  set_weights(weights, at, order, m);
  Column<Z, Most> column(at, m, order);
  auto kept = column.q;
  Mask<V> active;
  const auto step_and_keep = [&](double k) XS_IN_PLACE {
    column.step(k);
    kept.each_order(
        [&](int i) XS_IN_PLACE { kept.now[i] = select(active, column.q.now[i], kept.now[i]); });
    kept.exponent = select(active, column.q.exponent, kept.exponent);
  };
  polynomials::recur(
      column.q, [&](double k) XS_IN_PLACE { return any(active = steps > k); }, step_and_keep);
  const Ranged<Z> y = weighted(kept, weights, order);
  const Ranged<Wide<V>> scale = scale_at(norm, n, signed_m, at.side);
  V valid = select(is_low, size_of(at.x.factor) * 0 + 1, nan<V>());
  if (Most && order > 2) valid = valid * unless_cancelled(at, order, n, m);
  return {select(exists, rounded(y.factor * scale.factor) * valid, from_real<X>(0)),
          {y.exponent.count + scale.exponent.count + column.shift * steps}};
}

// Real values have a copy of their own, which keeps its terms in registers.
template <class Z, class V>
XS_INLINE auto legendre_function(const Point<Z>& at, Norm norm, int order, V n, V m) {
  if constexpr (!is_complex<Z>) {
    if (!order) return legendre_at<0>(at, norm, 0, n, m);
  }
  return legendre_at<HIGHEST_ORDER>(at, norm, order, n, m);
}

}  // namespace XS_NAMESPACE::harmonics
