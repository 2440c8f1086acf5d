// log |Gamma(x)|, and the sign that it drops.
//
// For x > 0, with A = max(1, x - 1/2),
//
//   log Gamma(x) = A log(1 + u),   u = (x - 1) (x - 2) / (x - c) R(x).
//
// u has both zeros, and on each side of 3/2 there is a c for which R is nearly constant, from 0 to
// infinity. So one logarithm and a small rational function serve, and nothing cancels.
#pragma once
#include "logarithm/real_log.h"
#include "loggamma/quotient.h"

namespace XS_NAMESPACE {

template <class V>
XS_INLINE V gammaln_positive(V x) {
  using T = Scalar<V>;
  const auto& low = by_precision<V>(GAMMALN_BELOW_F32, GAMMALN_BELOW_F64);
  const auto& high = by_precision<V>(GAMMALN_ABOVE_F32, GAMMALN_ABOVE_F64);
  const V t = x - T(1.5);
  const auto below = t < 0;
  const V top = select(below, horner(x, low.rest.numerator), horner(t, high.rest.numerator));
  const V bottom = select(below, horner(x, low.rest.denominator), horner(t, high.rest.denominator));
  const V level = select(below, V(low.level), V(high.level));
  const V d = x - select(below, V(low.pole), V(high.pole)), w = x - 1, v = x - 2, p = w * v;
  // One division serves both p / d and the rational function; the residual repairs the former.
  const V shared = 1 / (bottom * d), inverse = shared * bottom, ratio = p * inverse;
  const V p_low = fma(v, x - (w + 1), fma(w, x - (v + 2), fma(w, v, -p)));
  const V residual = fma(-ratio, d, p) + p_low;
  const V small = fma(residual * inverse, level, top * shared * p), u = fma(ratio, level, small);
  // 1 + u = (1 + f) 2^k. What u lost in rounding joins the logarithm's small terms.
  const auto [k, factor] = log_scale(u + 1);
  const V f = fma(u, factor, factor - 1), lost = (fma(ratio, level, -u) + small) * factor;
  V tail = fma(-lost, f, lost);
  if constexpr (is_single<V>) {
    tail = fma(f * f, polynomial(f, LOG1P_F32), tail);
  } else {
    const V s = f / (f + 2), z = s * s;
    tail = fma(s, fma(z, polynomial(z, LOG_F64), -f), fma(k, V(LN2.lo), tail));
  }
  const V weight = max(x - T(0.5), V(1));
  return fma(weight, fma(k, constant<V>(LN2), f), weight * tail);
}

template <class V>
XS_OUTLINE V gammaln_elsewhere(V x) {
  const V size = abs(x);
  const auto tiny = size <= Scalar<V>(0x1p-100), huge = x > 1;
  const auto reflected = x < 0 && !tiny && !is_integer(x);
  V result = select(is_nan(x), x, infinity<V>());
  patch(result, tiny, [&] { return -real_log(size); });
  patch(result, huge, [&] {
    return in_double(
        [](auto t) { return fma(t - 0.5, real_log(t) - 1, decltype(t)(LOG_TWO_PI.hi / 2 - 0.5)); },
        x);
  });
  patch(result, reflected, [&] {
    return in_double(
        [](auto t) { return negative_gamma_power<Working<V>>(1, QuotientForm::log, t); },
        select(reflected, x, V(Scalar<V>(-0.5))));
  });
  return result;
}

template <class V>
XS_INLINE V gammaln(V x) {
  const auto ordinary =
      x > Scalar<V>(0x1p-100) && x < by_precision<V>(GAMMALN_ORDINARY_F32, GAMMALN_ORDINARY_F64);
  V result = gammaln_positive(x);
  patch(result, !ordinary, [&] { return gammaln_elsewhere(select(ordinary, nan<V>(), x)); });
  return result;
}

template <class V>
XS_SHARED V shared_gammaln(V x) {
  return gammaln(x);
}

template <class V>
XS_INLINE V gammasgn(V x) {
  const V whole = floor(x), half = whole * Scalar<V>(0.5);
  const V negative = select(whole < x, select(is_integer(half), V(1), V(-1)), nan<V>());
  return select(x >= 0, flip_sign(V(1), x), negative);
}

XS_KERNEL(gammaln, f32(f32), f64(f64))
XS_KERNEL(gammasgn, f32(f32), f64(f64))

}  // namespace XS_NAMESPACE
