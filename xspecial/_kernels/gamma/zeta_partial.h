// The derivatives of the zeta functions. Those in q come from
//
//   d^k/dq^k zeta(s, q) = (-1)^k (s)_k zeta(s + k, q),
//
// with s + k kept exact, and those in s from running the Euler-Maclaurin sum on jets.
#pragma once
#include "gamma/zeta.h"
#include "math/jet.h"

namespace XS_NAMESPACE {

// zeta(s, w) w^s as a jet in s, for the `wanted` lanes, in which w is far.
template <class R, class V>
XS_INLINE Jet<R> tail_jet(int degree, R s, R w, Mask<V> wanted) {
  const R pole = reciprocal(s - 1), inverse = reciprocal(w), square = inverse * inverse;
  Jet<R> tail(degree, w * pole), rising(degree, inverse);
  XS_ROLLED
  for (int i = 1; i <= tail.degree; ++i) tail.d[i] = tail.d[i - 1] * pole * double(-i);
  tail.d[0] = tail.d[0] + 0.5;
  rising.times_linear(s);
  for (int j = 0; j < length(BERNOULLI) && any(wanted); ++j) {
    V size = 0;
    XS_ROLLED
    for (int i = 0; i <= tail.degree; ++i) {
      const R term = rising.d[i] * bernoulli_weight<R>(j);
      tail.d[i] = select(wanted, tail.d[i] + term, tail.d[i]);
      size = size + size_of(term);
      rising.d[i] = rising.d[i] * square;
    }
    wanted = wanted && size > ReachOf<R>::tolerance;
    rising.times_linear(s + (2 * j + 1));
    rising.times_linear(s + (2 * j + 2));
  }
  return tail;
}

// zeta(s, q) q^s, as a jet in s in which q^s is a constant, for s >= -1 and q > 0. `size` sums the
// terms of its last derivative.
template <class R, class V>
XS_OUTLINE Jet<R> zeta_jet(int degree, R s, R w, V& size) {
  const R log_q = log(w);
  Jet<R> sum(degree, R(0));
  V second = 0;
  size = 0;
  auto wanted = V(0) == 0;
  for (int k = 0; k < 400 && any(wanted); ++k) {
    const R log_w = log(w), gap = log_w - log_q;
    const R ratio = exp_term(-(s * select(approx(gap) > 0, gap, R(0))));
    Jet<R> term = exponential_jet(degree, ratio, -log_w);
    // The derivatives of the series converge a little later than the series.
    const auto far = wanted && is_far<ReachOf<R>>(w - 2, size_of(s));
    if (any(far)) {
      Jet<R> tail = tail_jet<R, V>(degree, s, w, far);
      tail.times(term);
      XS_ROLLED
      for (int i = 0; i <= sum.degree; ++i) term.d[i] = select(far, tail.d[i], term.d[i]);
    }
    XS_ROLLED
    for (int i = 0; i <= sum.degree; ++i) sum.d[i] = select(wanted, sum.d[i] + term.d[i], sum.d[i]);
    size = select(wanted, size + size_of(term.d[sum.degree]), size);
    // At q = 1 the first term has no derivative, so the second is the one to compare with.
    if (k <= 1) second = approx(ratio);
    const V rest = approx(ratio) * (approx(w) + 1) * 256;
    wanted = wanted && !far && (rest > second * ReachOf<R>::tolerance);
    w = select(wanted, w + 1, w);
  }
  return sum;
}

template <class R, class V>
XS_OUTLINE Attempt<V> zeta_partial_in(Order order, V s, V q) {
  const int in_s = order_in(order, 0), in_q = order_in(order, 1);
  const R shifted = sum_as<R>(s, V(double(in_q)));
  V size;
  const Jet<R> sum = zeta_jet(in_s, shifted, R(q), size);
  Jet<R> factor(in_s, R(in_q & 1 ? -1 : 1));
  for (int k = 0; k < in_q; ++k) factor.times_linear(sum_as<R>(s, V(double(k))));
  const Sum<R> total = factor.leibniz(sum.d, sum.degree);
  constexpr double LIMIT = CANCELLATION_LIMIT<R>;
  return {times_exp(total.value, reduce_exp(-(shifted * log(R(q))))),
          size_of(sum.d[sum.degree]) > max(size * LIMIT, V(0x1p-900)) &&
              size_of(total.value) > total.size * LIMIT && total.size < 0x1p1000};
}

// For double lanes. It is NaN where zeta is, at the poles, and in s for q < 0.
template <class R, class V>
XS_INLINE V zeta_partial_anywhere(Order order, V s, V q) {
  const int in_s = order_in(order, 0), in_q = order_in(order, 1);
  const V inf = infinity<V>(), sign = in_q & 1 ? -1 : 1;
  const auto defined = s > 1 && q >= 0, regular = defined && s < inf && q > 0 && q < inf;
  const V limit = select(q > 1 || (q == 1 && V(in_q) == 0), V(0), sign * inf);
  V result = select(defined, limit, nan<V>());
  const auto in_range = regular && s < 0x1p20 && q > 0x1p-500 && q < 0x1p500;
  auto left = regular;
  if (any(in_range)) {
    const auto attempt =
        zeta_partial_in<R>(order, select(in_range, s, V(2)), select(in_range, q, V(0x1p70)));
    result = select(in_range, attempt.value, result);
    left = left && !(in_range && attempt.reliable);
  }
  patch_each(
      result, left, [=](double a, double b) { return zeta_partial_in<Big>(order, a, b).value; }, s,
      q);
  const auto negative = s > 1 && q < 0 && !is_integer(q) && V(in_s) == 0;
  patch(result, negative, [&] {
    V value = zeta_anywhere<R>(select(negative && is_integer(s), s + in_q, nan<V>()), q) * sign;
    for (int k = 0; k < in_q; ++k) value = value * (s + k);
    return value;
  });
  return result;
}

template <class V>
XS_INLINE V zeta_partial(Order order, V s, V q) {
  return in_double([=](auto a, auto b) { return zeta_partial_anywhere<Working<V>>(order, a, b); },
                   s, q);
}

// For s < -1: the functional equation on jets, with t = 1 - s. The derivatives of log Gamma(t) in s
// are -digamma(t), then (i - 1)! zeta(i, t).
template <class R, class V>
XS_OUTLINE Attempt<V> riemann_partial_left(Order order, V s) {
  const int degree = order_in(order, 0);
  const R t = sum_as<R>(V(1), -s), quarter_turn = constant<R>(PI) * 0.5;
  V size;
  Jet<R> right = zeta_jet(degree, t, R(1), size), scale(degree, R(2)), sine(degree, R(0));
  Jet<R> slopes(degree, constant<R>(LOG_TWO_PI) - digamma_sum(t).value);
  // Every double from 2^54 on is a whole number of turns.
  SinCos<R> angle = sincospi(R(max(s, V(-0x1p54)) * 0.5));
  double factorial = 1;
  XS_ROLLED
  for (int i = 0; i <= right.degree; ++i) {
    sine.d[i] = angle.sin;
    angle = {angle.cos * quarter_turn, -(angle.sin * quarter_turn)};
    if (i & 1) right.d[i] = -right.d[i];
    if (i == 0) continue;
    scale.d[i] = scale.leibniz(slopes.d, i - 1).value;
    if (i == right.degree) break;
    factorial *= i;
    slopes.d[i] = power_sum(i, t, t).value * integer_power(reciprocal(t), i + 1) * factorial;
  }
  scale.times(right);
  const Sum<R> total = scale.leibniz(sine.d, scale.degree);
  return {times_exp(total.value, reduce_exp(log_gamma(t) - t * constant<R>(LOG_TWO_PI))),
          size_of(total.value) > total.size * CANCELLATION_LIMIT<R>};
}

template <class R, class V>
XS_INLINE V riemann_partial_anywhere(Order order, V s) {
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
  const auto exactly = [=](double t) {
    return (t < -1 ? riemann_partial_left<Big>(order, t) : zeta_partial_in<Big>(order, t, 1.0))
        .value;
  };
  patch_each(result, doubtful, exactly, s);
  return result;
}

template <class V>
XS_INLINE V riemann_zeta_partial(Order order, V s) {
  return in_double([=](auto t) { return riemann_partial_anywhere<Working<V>>(order, t); }, s);
}

XS_KERNEL(zeta_partial, f32(Order, f32, f32), f64(Order, f64, f64))
XS_KERNEL(riemann_zeta_partial, f32(Order, f32), f64(Order, f64))

}  // namespace XS_NAMESPACE
