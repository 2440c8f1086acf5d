// The derivatives of the zeta functions. Those in q come from
//
//   d^k/dq^k zeta(s, q) = (-1)^k (s)_k zeta(s + k, q),
//
// with s + k kept exact, and those in s from running the Euler-Maclaurin sum on jets.
#pragma once
#include "zeta/zeta.h"

namespace XS_NAMESPACE::zeta {

constexpr int HIGHEST_ORDER_IN_S = 4;

// A first derivative runs in the working type R. The higher ones share one Jet over this.
template <class R>
using HigherJet = Jet<Wider<R>, HIGHEST_ORDER_IN_S>;

// zeta(s, w) w^s, in the lanes where w is far.
template <class J, class R>
XS_INNER_LOOP J far_sum(const J& s, const R& w, Mask<R> far) {
  const R inverse = reciprocal(w);
  const J series = polygamma::bernoulli_series<polygamma::ReachOf<R>>(s, s * inverse, inverse, far);
  return w / (s - 1) + 0.5 + series;
}

// zeta(s, q) q^s for s >= -1 and q > 0, with q^s held constant. The size is that of the terms of
// its derivative of order n.
template <class J, class R>
XS_OUTLINE Sum<J> zeta_sum(int n, const J& s, R w) {
  using V = Doubles<R>;
  const R log_q = log(w);
  V size = 0, second = 0;
  Mask<V> last;
  const auto term_at = [&](int k, Mask<V> wanted) {
    if (k) w = select(wanted, w + 1, w);
    const R log_w = k ? shared_log(w) : log_q, gap = log_w - log_q;
    const R ratio = exp_term(-(entry_of(s, 0) * select(approx(gap) > 0, gap, R(0))));
    J term = exp_with_value(s * -log_w, ratio);
    // The derivatives of the series converge a little later than the series.
    const auto far = wanted && polygamma::is_far<polygamma::ReachOf<R>>(w - 2, size_of(s));
    patch(term, far, [&] { return term * far_sum(s, w, far); });
    size = select(wanted, size + size_of(entry_of(term, n)), size);
    // At q = 1 the first term has no derivative, so the second is the one to compare with.
    if (k <= 1) second = approx(ratio);
    last =
        far || !(approx(ratio) * (approx(w) + 1) * 256 > second * polygamma::ReachOf<R>::tolerance);
    return term;
  };
  const auto is_last = [&](const J&, const J&) { return last; };
  const J sum = sum_series(J(0), V(0) == 0, MOST_TERMS, term_at, is_last);
  return {sum, size};
}

template <class J, class V>
XS_OUTLINE Attempt<V> zeta_partial_on(Partial order, V s, V q) {
  using R = Base<J>;
  const int in_s = order.in(0), in_q = order.in(1);
  const J shifted = variable<J>(sum_as<R>(s, V(double(in_q))));
  const Sum<J> sum = zeta_sum(in_s, shifted, R(q));
  J factor = J(in_q & 1 ? -1 : 1);
  for (int k = 0; k < in_q; ++k) factor = factor * variable<J>(sum_as<R>(s, V(double(k))));
  const R total = entry_of(factor * sum.value, in_s);
  const V size = size_of_product(factor, sum.value, in_s);
  constexpr double LIMIT = polygamma::CANCELLATION_LIMIT<R>;
  return {times_exp(total, reduce_exp(-(entry_of(shifted, 0) * shared_log(R(q))))),
          size_of(entry_of(sum.value, in_s)) > max(sum.size * LIMIT, V(0x1p-900)) &&
              size_of(total) > size * LIMIT && size < 0x1p1000};
}

template <class R, class V>
XS_INLINE Attempt<V> zeta_partial_in(Partial order, V s, V q) {
  if (order.in(0) == 0) return zeta_partial_on<R>(order, s, q);
  return order.in(0) == 1 ? zeta_partial_on<Jet<R, 1>>(order, s, q)
                          : zeta_partial_on<HigherJet<R>>(order, s, q);
}

XS_ONCE(double, zeta_partial_in_big, Partial order, double s, double q) {
  return with_big_jets([&] { return zeta_partial_in<Big>(order, s, q).value; });
}

// For double lanes. It is NaN where zeta is, at the poles, and in s for q < 0.
template <class R, class V>
XS_INLINE V zeta_partial_anywhere(Partial order, V s, V q) {
  const int in_s = order.in(0), in_q = order.in(1);
  const V inf = infinity<V>(), sign = in_q & 1 ? -1 : 1;
  const auto defined = s > 1 && q >= 0, regular = defined && s < inf && q > 0 && q < inf;
  const V limit = select(q > 1 || (q == 1 && V(in_q) == 0), V(0), sign * inf);
  V result = select(defined, limit, nan<V>());
  const auto in_range = regular && s < 0x1p20 && q > 0x1p-500 && q < 0x1p500;
  // There q^-s underflows, whatever the derivatives multiply it by.
  const auto vanishes = regular && !in_range && (s - 1) * (1 - 1 / q) > 800.0 * (in_q + 2);
  result = select(vanishes, V((in_s + in_q) % 2 ? -0.0 : 0.0), result);
  auto left = regular && !vanishes;
  if (any(in_range)) {
    const auto attempt =
        zeta_partial_in<R>(order, select(in_range, s, V(2)), select(in_range, q, V(0x1p70)));
    result = select(in_range, attempt.value, result);
    left = left && !(in_range && attempt.reliable);
  }
  patch_each(
      result, left, [=](double a, double b) { return zeta_partial_in_big(order, a, b); }, s, q);
  const auto negative = s > 1 && q < 0 && !is_integer(q) && V(in_s) == 0;
  patch(result, negative, [&] {
    V value = zeta_anywhere<R>(select(negative && is_integer(s), s + in_q, nan<V>()), q) * sign;
    for (int k = 0; k < in_q; ++k) value = value * (s + k);
    return value;
  });
  return result;
}

// For s < -1: the functional equation of zeta.h, run on Jets.
template <class J, class V>
XS_OUTLINE Attempt<V> riemann_partial_left_on(int n, V s) {
  using R = Base<J>;
  const J t = variable<J>(sum_as<R>(V(1), -s), -1.0);
  const auto [smooth, exponent] = with_constant_exponent(Scaled<J>{
      zeta_sum(n, t, R(1)).value * 2, polygamma::log_gamma(t) - t * constant<R>(LOG_TWO_PI)});
  // Every double from 2^54 on is a whole number of turns.
  const J sine = sincospi(variable<J>(max(s, V(-0x1p54)) * 0.5, 0.5)).sin;
  const R total = (smooth * sine).d[n];
  return {times_exp(total, reduce_exp(exponent)),
          size_of(total) > size_of_product(smooth, sine, n) * polygamma::CANCELLATION_LIMIT<R>};
}

template <class R, class V>
XS_INLINE Attempt<V> riemann_partial_left(Partial order, V s) {
  return order.total() == 1 ? riemann_partial_left_on<Jet<R, 1>>(1, s)
                            : riemann_partial_left_on<HigherJet<R>>(order.total(), s);
}

XS_ONCE(double, riemann_partial_in_big, Partial order, double s) {
  if (!(s < -1)) return zeta_partial_in_big(order, s, 1);
  return with_big_jets([&] { return riemann_partial_left<Big>(order, s).value; });
}

template <class R, class V>
XS_INLINE V riemann_partial_anywhere(Partial order, V s) {
  const auto right = s >= -1 && s != 1 && s < 2000, left = s < -1 && is_finite(s);
  V result = select(s >= 2000, V(0), nan<V>());
  auto doubtful = right || left;
  const auto take = [&](Mask<V> lanes, Attempt<V> attempt) {
    result = select(lanes, attempt.value, result);
    doubtful = doubtful && !(lanes && attempt.reliable);
  };
  if (any(right)) take(right, zeta_partial_in<R>(order, select(right, s, V(64)), V(1)));
  const auto near_left = left && s > -0x1p20;
  if (any(near_left)) take(near_left, riemann_partial_left<R>(order, select(near_left, s, V(-64))));
  patch_each(result, doubtful, [=](double t) { return riemann_partial_in_big(order, t); }, s);
  return result;
}

}  // namespace XS_NAMESPACE::zeta
