// x! = Gamma(1 + x) for x >= 0, and ratios of two, in every number type. A small x is moved up to
// where Stirling's series holds, and the factors that this takes stay outside the logarithm.
#pragma once
#include "gamma/euler_maclaurin.h"
#include "loggamma/log1p.h"
#include "loggamma/stirling.h"

namespace XS_NAMESPACE {

// exp(log) above / below.
template <class Z>
struct Factored {
  Z above, below, log;
};

template <class Z>
XS_INLINE Factored<Z> select(Mask<Z> mask, const Factored<Z>& yes, const Factored<Z>& no) {
  return {select(mask, yes.above, no.above), select(mask, yes.below, no.below),
          select(mask, yes.log, no.log)};
}

template <class Z>
XS_INLINE Factored<Z> inverted(const Factored<Z>& f) {
  return {f.below, f.above, -f.log};
}

template <class Z>
XS_INLINE Factored<Z> combined(const Factored<Z>& f, const Factored<Z>& g) {
  return {f.above * g.above, f.below * g.below, f.log + g.log};
}

template <class R>
constexpr int FACTORIAL_SHIFT = int(STIRLING_LEAST) * (same<R, Big> ? 3 : 1);

// x + c where neither is negative, so that a Wide sum need not be renormalised.
template <class R, class V>
XS_INLINE R plus_positive(R x, V c) {
  if constexpr (is_wide<R>) {
    const V sum = x.hi + c;
    return {sum, (max(x.hi, c) - sum) + min(x.hi, c) + x.lo};
  } else {
    return x + c;
  }
}

// (x + 1) ... (x + FACTORIAL_SHIFT), from the pairs (x + k) (x + 9 - k).
template <class R>
XS_INLINE R shift_product(R x) {
  using V = Doubles<R>;
  const auto eight = [](R t) {
    const R y = t * plus_positive(t, V(9));
    return (plus_positive(y, V(8)) * plus_positive(y, V(14))) *
           (plus_positive(y, V(18)) * plus_positive(y, V(20)));
  };
  if constexpr (same<R, Big>) {
    return eight(x) * eight(x + 8) * eight(x + 16);
  } else {
    return eight(x);
  }
}

// Stirling's correction, which in Big is right to all the bits that FACTORIAL_SHIFT allows.
template <class R>
XS_INLINE R correction_from_inverse(R inverse) {
  if constexpr (same<R, Big>) {
    return bernoulli_series<ReachOf<Big>>(Big(0), inverse, inverse, true);
  } else {
    return stirling_correction(inverse);
  }
}

XS_OUTLINE Big precise_log1p(Big u) {
  if (u.exponent > -32) return log(u + 1);
  const Big s = u / (u + 2), z = s * s;
  return s * (z * (z * 0.4 + INVERSE_FACTORIAL[3].times_two_to(2)) + 2);
}

template <class R>
XS_SHARED Factored<R> factorial_of(R x) {
  using V = Doubles<R>;
  const auto small = approx(x) < FACTORIAL_SHIFT<R>;
  const R w = plus_positive(x, select(small, V(FACTORIAL_SHIFT<R>), V(0)));
  const R rest = constant<R>(LOG_TWO_PI) * 0.5 + correction_from_inverse(R(1) / w) - w;
  return {R(1), select(small, shift_product(x), R(1)), plus_positive(w, V(0.5)) * log(w) + rest};
}

// (x + m)! / x! for m >= 0. No term is much larger than m log(x + m), however large x is.
template <class R>
XS_SHARED Factored<R> factorial_ratio(R x, R m) {
  using V = Doubles<R>;
  const auto small = approx(x) < FACTORIAL_SHIFT<R>;
  const R w = plus_positive(x, select(small, V(FACTORIAL_SHIFT<R>), V(0))), v = w + m;
  const R inverse = R(1) / w;
  const R rest = correction_from_inverse(R(1) / v) - correction_from_inverse(inverse) - m;
  return {select(small, shift_product(x), R(1)), select(small, shift_product(x + m), R(1)),
          plus_positive(w, V(0.5)) * precise_log1p(m * inverse) + (m * log(v) + rest)};
}

// Gamma(x) = pi / ((-x)! sin(pi x)), for a negative x that is not an integer.
template <class R, class V>
XS_INLINE Factored<R> reflected_gamma(V x) {
  const V n = round(x), r = x - n;
  const R sine = polynomial(product_as<R>(r, r), SINC_PI) * select(is_integer(n * 0.5), r, -r);
  const Factored<R> mirror = factorial_of(R(-x));
  return {mirror.below, sine, -mirror.log};
}

// (p + q)! / (p! q!).
template <class R>
XS_INLINE Factored<R> factorial_choice(R p, R q) {
  const auto ordered = approx(p) < approx(q);
  const R least = select(ordered, p, q);
  const Factored<R> ratio = factorial_ratio(select(ordered, q, p), least),
                    own = factorial_of(least);
  return {ratio.above * own.below, ratio.below, ratio.log - own.log};
}

}  // namespace XS_NAMESPACE
