// I0 and I1, and the same times exp(-|x|). Up to x = 4 they are polynomials in x^2 with positive
// terms. Beyond, sqrt(x) exp(-x) I(x) is a polynomial in u = (x - 12) / (x + 4), from -1 to 1.
#pragma once
#include "bessel/tables.h"
#include "math/fast_exp.h"

#define XS_BY_ORDER(name)                                   \
  pick<Nu>(by_precision<V>(I0##name##_F32, I0##name##_F64), \
           by_precision<V>(I1##name##_F32, I1##name##_F64))

namespace XS_NAMESPACE {

template <int Nu, class A, class B>
XS_INLINE constexpr const auto& pick(const A& zeroth, const B& first) {
  if constexpr (Nu == 0) {
    return zeroth;
  } else {
    return first;
  }
}

template <class V>
XS_INLINE V far_variable(V x) {
  constexpr int SHIFT = BESSEL_FAR_CENTRE - 2 * BESSEL_NEAR;
  return 1 - (BESSEL_FAR_CENTRE + SHIFT) / (x + SHIFT);
}

// I0(x), or 2 I1(x) / x. The rounding of x^2 would be magnified, and is made good.
template <int Nu, class V>
XS_INLINE V bessel_near(V x) {
  const auto z = Wide<V>::product(x, x);
  const V rest = horner(z.hi, XS_BY_ORDER(_NEAR));
  return fma(z.hi, rest, z.lo * rest * fma(z.hi, V(Scalar<V>(0.05)), V(1))) + 1;
}

// For x >= 0.
template <int Nu, bool Scaled, class V>
XS_INLINE V bessel_of_size(V x) {
  const auto near = x < BESSEL_NEAR;
  V result = bessel_near<Nu>(x);
  const SplitExp<V> e = split_exp(Scaled ? -x : x);
  const V excess = e.head + e.tail;
  if constexpr (Scaled) result = times_two_to_shifted(fma(result, excess, result), e.shifted);
  if constexpr (Nu == 1) result = result * Scalar<V>(0.5) * x;
  patch(result, !near, [&] {
    const V far = polynomial(far_variable(x), XS_BY_ORDER(_FAR));
    if constexpr (Scaled) {
      return far / sqrt(x);
    } else {
      const V size = min(V(EXP_HOPELESS<V>), x);
      const SplitExp<V> growth = split_exp(size);
      return ldexp(fma(far, growth.head + growth.tail, far) / sqrt(size), growth.exponent());
    }
  });
  return result;
}

template <int Nu, bool Scaled, class V>
XS_INLINE V bessel(V x) {
  const V result = bessel_of_size<Nu, Scaled>(abs(x));
  return Nu ? flip_sign(result, x) : result;
}

// The derivative of i0e or i1e, for x >= 0. As a difference of I0 and I1 it would lose x ULP.
template <int Nu, class V>
XS_INLINE V scaled_bessel_slope(V x) {
  V result = polynomial(x - BESSEL_NEAR / 2, XS_BY_ORDER(E_SLOPE_NEAR));
  const auto& peak = by_precision<V>(I1E_PEAK_F32, I1E_PEAK_F64);
  if constexpr (Nu == 1) result = result * ((x - peak[0]) - peak[1]);
  result = result * fast_exp(-min(x, V(BESSEL_NEAR)));
  patch(result, !(x < BESSEL_NEAR),
        [&] { return polynomial(far_variable(x), XS_BY_ORDER(E_SLOPE_FAR)) / sqrt(x) / x; });
  return result;
}

}  // namespace XS_NAMESPACE

#undef XS_BY_ORDER
