// The complete integrals K and E of the complementary parameter p = 1 - m, and the
// arithmetic-geometric mean, in the lanes' own precision.
//
// Up to p = 1 each integral is A(p) - B(p) log p, the form of DLMF 19.12, in which no terms cancel
// (Cody, 1965). Beyond, K(p) = K(1 / p) / sqrt(p) and E(p) = E(1 / p) sqrt(p) (DLMF 19.7.2).
#pragma once
#include "elliptic/tables.h"
#include "math/real_log.h"

namespace XS_NAMESPACE::elliptic {

template <class V, int N>
XS_INLINE V with_logarithm(V p, V minus_log, const Scalar<V> (&fit)[2][N]) {
  // A smaller p changes neither polynomial, and its powers would be subnormal, which is slow.
  p = max(p, V(Scalar<V>(is_single<V> ? 0x1p-40 : 0x1p-80)));
  const V rest = fma(polynomial<1>(p, fit[1]), minus_log, polynomial<1>(p, fit[0]));
  return fma(V(fit[1][0]), minus_log, fma(rest, p, V(fit[0][0])));
}

template <bool Second, class V>
XS_INLINE V complete_up_to_one(V p, V minus_log) {
  const V y = Second ? with_logarithm(p, minus_log, by_precision<V>(SECOND_F32, SECOND_F64))
                     : with_logarithm(p, minus_log, by_precision<V>(FIRST_F32, FIRST_F64));
  return select(p == 1, V(Scalar<V>(PI.hi / 2)), y);
}

template <bool Second, class V>
XS_OUTLINE V complete_of_any(V p) {
  const V logarithm = real_log(p), infinite = infinity<V>();
  const V near = complete_up_to_one<Second>(min(p, 1 / p), abs(logarithm));
  const Wide<V> root = sqrt(Wide<V>(p));
  const V y = select(p > 1, rounded(Second ? near * root : near / root), near);
  return select(p == 0, Second ? V(1) : infinite,
                select(p == infinite, Second ? infinite : V(0), y));
}

template <bool Second, class V>
XS_INLINE V complete(V p) {
  const auto [fraction, exponent] = split_binade(p, Scalar<V>(SQRT_HALF));
  V y = complete_up_to_one<Second>(p, -log_from_parts<LogBase::e>(fraction - 1, exponent));
  patch(y, !(p > 1 / LOG_ORDINARY<V> && p <= 1), [&] { return complete_of_any<Second>(p); });
  return y;
}

template <class V>
XS_INLINE V ellipk(V m) {
  return complete<false>(1 - m);
}
template <class V>
XS_INLINE V ellipkm1(V p) {
  return complete<false>(p);
}
template <class V>
XS_INLINE V ellipe(V m) {
  return complete<true>(1 - m);
}

// pi (a + b) / (4 K), given K at p = 4 a b / (a + b)^2 (DLMF 19.8.5, after one step).
template <class V>
XS_INLINE V mean_from_integral(V larger, V smaller, V integral) {
  const auto& half_pi = by_precision<V>(HALF_PI_WORDS_F32, HALF_PI_WORDS_F64);
  const Wide<V> sum = Wide<V>::ordered_sum(larger, smaller);
  return rounded(sum * Wide<V>(half_pi[0] / 2, half_pi[1] / 2) / integral);
}

// For positive operands whose products are normal.
template <class V>
XS_INLINE V ordinary_mean(V larger, V smaller) {
  const V sum = larger + smaller, p = min(4 * larger * smaller / (sum * sum), V(1));
  const auto [fraction, exponent] = split_binade(p, Scalar<V>(SQRT_HALF));
  const V integral =
      complete_up_to_one<false>(p, -log_from_parts<LogBase::e>(fraction - 1, exponent));
  return select(larger == smaller, larger, mean_from_integral(larger, smaller, integral));
}

template <class V>
XS_OUTLINE V mean_of_any(V a, V b) {
  const auto large = split_for_log(max(abs(a), abs(b))), small = split_for_log(min(abs(a), abs(b)));
  const V gap = large.exponent - small.exponent;
  V mean = ordinary_mean(large.fraction, small.fraction * two_to(-min(gap, V(64))));
  // Here K = log(4 / sqrt(p)), and p may be out of range.
  const auto ratio = split_binade(large.fraction / small.fraction, Scalar<V>(SQRT_HALF));
  const V twice = log_from_parts<LogBase::e>(ratio.fraction - 1, ratio.exponent + gap + 2);
  mean = select(gap > 64, mean_from_integral(large.fraction * 2, V(0), twice), mean);
  const V size = select(is_finite(a) && is_finite(b), ldexp(mean, large.exponent), infinity<V>());
  const auto same_sign = (a > 0 && b > 0) || (a < 0 && b < 0);
  const auto vanishes = (a == 0 && is_finite(b)) || (b == 0 && is_finite(a));
  return select(same_sign, flip_sign(size, a), select(vanishes, V(0), nan<V>()));
}

template <class V>
XS_INLINE V agm(V a, V b) {
  constexpr Scalar<V> LIMIT = is_single<V> ? 0x1p40 : 0x1p400;
  V mean = ordinary_mean(max(a, b), min(a, b));
  const auto ordinary = a > 1 / LIMIT && a < LIMIT && b > 1 / LIMIT && b < LIMIT;
  patch(mean, !ordinary, [&] { return mean_of_any(a, b); });
  return mean;
}

}  // namespace XS_NAMESPACE::elliptic
