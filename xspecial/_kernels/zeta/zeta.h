// Hurwitz's zeta(s, q) and Riemann's zeta(s), for real arguments.
#pragma once
#include "polygamma/polygamma.h"
#include "zeta/tables.h"

namespace XS_NAMESPACE::zeta {

// No direct sum comes near this many terms.
constexpr int MOST_TERMS = 400;

// For s > 1 and finite q > 0, in double lanes:
//
//   zeta(s, q) = q^-s (the sum of (1 + k/q)^-s up to w = q + k) + w^(1-s) (1 / (s - 1) + ...).
//
// Only the two powers need the working precision: a term of the sum that has a large logarithm, and
// so a large error, is small.
template <class R, class V>
XS_OUTLINE V zeta_positive(V s, V q) {
  using Precision = polygamma::Reach<is_wide<R> ? 54 : 26>;
  s = min(s, V(0x1p100));
  const V inverse = min(1 / q, V(0x1p1000));
  auto far = polygamma::is_far<Precision>(q, s);
  V k = select(far, V(0), V(1));
  const auto term_at = [&](int, Mask<V> wanted) {
    const V term = exp_term(-s * log1p(k * inverse));
    k = select(wanted, k + 1, k);
    return term;
  };
  const auto is_last = [&](V term, const R&) {
    return polygamma::is_far<Precision>(q + k, s) ||
           !(term * (q + k) > (s - 1) * Precision::tolerance);
  };
  const R sum = sum_series(R(k), !far && !polygamma::is_far<Precision>(q + k, s), MOST_TERMS,
                           term_at, is_last);
  far = polygamma::is_far<Precision>(q + k, s);
  V result = 0;
  patch(result, k > 0, [&] { return times_exp(sum, reduce_exp(log(R(q)) * -s)); });
  patch(result, far, [&] {
    const R w = sum_as<R>(q, k);
    const V small = 1 / approx(w);
    const V series = polygamma::bernoulli_series<Precision>(s, s * small, small, far);
    const R tail = reciprocal(R(s - 1)) + (series + 0.5) * small;
    return result + times_exp(tail, reduce_exp(log(w) * (1 - s)));
  });
  return result;
}

// For double lanes, at any s and q.
template <class R, class V>
XS_INLINE V zeta_anywhere(V s, V q) {
  const V inf = infinity<V>();
  const auto defined = s >= 1 && q > -inf;
  const auto pole = defined && (s == 1 || (q <= 0 && is_integer(q)));
  const auto regular = defined && !pole && q < inf;
  V result = select(pole, inf, select(defined && q == inf, V(0), nan<V>()));
  const auto positive = regular && q > 0;
  patch(result, positive, [&] {
    return zeta_positive<R>(select(positive, s, V(2)), select(positive, q, V(0x1p70)));
  });
  // From 2^53 on, s is even and the nearest pole's term overflows.
  auto negative = regular && q < 0 && is_integer(s) && s < inf;
  result = select(negative, inf, result);
  for (negative = negative && s < 0x1p53; any(negative);) {
    const double exponent = first_of(negative, s);
    const auto now = negative && s == exponent;
    patch(result, now, [&] {
      return polygamma::integer_zeta_anywhere<R>(Order(exponent) - 1, select(now, q, nan<V>()),
                                                 polygamma::Weight::zeta);
    });
    negative = negative && !now;
  }
  return result;
}

// It is NaN for s < 1, which is left to continued.h.
template <class V>
XS_INLINE V convergent_zeta(V s, V q) {
  const auto low = s >= 2 && s <= polygamma::LOW_ORDERS + 1 && is_integer(s) && q > 0;
  V result = q;
  auto done = low;
  if (any(!low && q > 0 && s <= polygamma::QUICK_ZETA_MOST)) {
    const auto attempt = polygamma::quick_zeta(s, q);
    result = rounded(attempt.value);
    done = low || attempt.reliable;
  }
  patch(result, !done, [&] {
    return in_double([](auto a, auto b) { return zeta_anywhere<Working<V>>(a, b); },
                     select(done, nan<V>(), s), q);
  });
  for (auto left = low; any(left);) {
    const Scalar<V> exponent = first_of(left, s);
    const auto now = left && s == exponent;
    patch(result, now, [&] {
      return polygamma::integer_zeta(Order(exponent) - 1, select(now, q, V(1)),
                                     polygamma::Weight::zeta);
    });
    left = left && !now;
  }
  return result;
}

constexpr double LEAST_UNREFLECTED = -0.01;

// From there on, zeta(s) = 1 + 2^-s (2 / (s - 1) + R(s)), with R between 1/2 and 1.
template <class R, class V>
XS_INLINE R riemann_right(R s) {
  const TabledExp<V> e = tabled_exp2(in_sixteenths(V(-1), Wide<V>(s)));
  const R power = sum_as<R>(e.power, e.power * e.excess);
  return power * (R(2) / (s - 1) + rational(approx(s), RIEMANN)) + 1;
}

// Further left, zeta(s) = 2 (2 pi)^(s-1) sin(pi s / 2) Gamma(1 - s) zeta(1 - s) (DLMF 25.4.2).
// This is zeta(s) - `less`.
template <class R, class V>
XS_OUTLINE V riemann_left(V s, double less = 0) {
  // Far enough left, every value but the zeros overflows.
  const R mirror = sum_as<R>(V(1), min(-s, V(1024)));
  const R sine = sincospi(R(s * 0.5)).sin;
  const R right = riemann_right<R, V>(select(s < -63, R(64), mirror));
  const R log_scale = polygamma::log_gamma(mirror) - mirror * constant<R>(LOG_TWO_PI);
  const ReducedExp<R> e = reduce_exp(log_scale);
  const R taken = R(two_to(clamp(-e.exponent, -1000, 1000)) * less);
  const V result = ldexp(rounded(sine * right * (e.excess + 1) * 2 - taken), e.exponent);
  return select(approx(sine) == 0, V(0) - less, result);
}

template <class R, class V>
XS_INLINE V riemann_anywhere(V s) {
  const auto right = s > LEAST_UNREFLECTED && s != 1,
             left = s <= LEAST_UNREFLECTED && s > -infinity<V>();
  V result = select(s == 1, infinity<V>(), nan<V>());
  patch(result, right, [&] { return rounded(riemann_right<R, V>(R(min(s, V(64))))); });
  patch(result, left, [&] { return riemann_left<R>(select(left, s, V(-64))); });
  return result;
}

}  // namespace XS_NAMESPACE::zeta
