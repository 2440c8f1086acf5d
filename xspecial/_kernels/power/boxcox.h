// x^y - 1 = expm1(t) with t = y log x, and Box and Cox's transform, which is that over y. The base
// is a double-word, so that it can be an unrounded 1 + x. t is one too, since exp magnifies its
// error.
//
// With L = log x and I_j the derivatives of exprel, the transform's derivative of order j in y is
// L^(j+1) I_j(t). Those in x are derivatives of the power x^(y-1).
#pragma once
#include "exponential/exprel.h"
#include "math/scaled.h"
#include "power/pow_partial.h"

namespace XS_NAMESPACE::power {

// The logarithm from the tables. Its error is about an ULP of z^2, and of the base's low word.
template <class V, class X>
XS_INLINE TabledLog<V> tabled_log(X base) {
  const auto& ln2 = by_precision<V>(LN2_WORDS_F32, LN2_WORDS_F64);
  TabledLog<V> log = tabled_log2(base);
  log.value = Wide<V>::ordered_sum(log.value.hi, log.value.lo) * Wide<V>(ln2[0], ln2[1]);
  return log;
}

// For |t| <= EXP_NORMAL.
template <class V>
XS_INLINE V expm1_of_words(Wide<V> t) {
  const SplitExp<V> e = split_exp(t.hi, t.lo);
  const V power = times_two_to_shifted(V(1), e.shifted);
  return fma(power, e.tail, fma(power, e.head, power - 1));
}

// For any t.
template <class D>
XS_OUTLINE D any_expm1(Wide<D> t) {
  D result = select(t.hi < -64, D(-1), expm1_of_words(t));
  patch(result, t.hi > 64, [&] { return times_any_exp(D(1), t); });
  return result;
}

// For any base. An infinite or NaN logarithm has a low word of 0.
template <class D>
XS_OUTLINE Wide<D> any_log(Wide<D> base) {
  using W = Wide<D>;
  const D limit = select(base.hi == 0, -infinity<D>(), select(base.hi > 0, base.hi, nan<D>()));
  const W finite = select(base.hi == 1 && abs(base.lo) < 0x1p-100, W(base.lo), log(base));
  return select(base.hi > 0 && is_finite(base.hi), finite, W(limit));
}

// a b, in which a zero outweighs an infinity.
template <class D>
XS_INLINE Wide<D> any_product(Wide<D> a, Wide<D> b) {
  const Wide<D> product = a * b;
  const auto vanishes = (a.hi == 0 || b.hi == 0) && !is_nan(a.hi + b.hi);
  return {select(vanishes, D(0), product.hi), select(is_finite(product.hi), product.lo, D(0))};
}

// factor exp(t), for any factor and t.
template <class D>
XS_OUTLINE D any_scaled(D factor, Wide<D> t) {
  const D result = rounded(Scaled{clamp(factor, -0x1p1023, 0x1p1023), t});
  return select(is_nan(factor) || is_nan(t.hi), nan<D>(), result);
}

template <class D>
XS_INLINE Wide<D> base_of(D x, bool one_plus) {
  const Wide<D> sum = Wide<D>::sum(D(one_plus ? 1 : 0), x);
  return {sum.hi, select(is_finite(x), sum.lo, D(0))};
}

template <class D>
XS_OUTLINE D boxcox_anywhere(D x, D y, bool one_plus) {
  const Wide<D> logarithm = any_log(base_of(x, one_plus)), t = any_product(logarithm, Wide<D>(y));
  D result = select(abs(t.hi) < 0x1p-60, logarithm.hi, any_expm1(t) / y);
  patch(result, t.hi > 64, [&] { return any_scaled(select(is_finite(y), 1 / y, y), t); });
  return result;
}

template <class D>
XS_OUTLINE D powm1_anywhere(D x, D y) {
  const D even = any_expm1(any_product(any_log(Wide<D>(abs(x))), Wide<D>(y)));
  const D of_negative = select(is_integer(y * 0.5), even, -2 - even);
  const D result =
      select(x < 0, select(is_integer(y) && is_finite(y), of_negative, nan<D>()), even);
  return select(x == 1 || y == 0, D(0), result);
}

// base^y - 1 in the lanes' own precision, over y if Divided.
template <bool Divided, class X, class V>
XS_INLINE Attempt<V> quick_powm1(X base, V y) {
  const TabledLog<V> log = tabled_log<V>(base);
  const Wide<V> t = log.value * y;
  V result = expm1_of_words(t);
  if constexpr (Divided)
    result = select(abs(t.hi) < Scalar<V>(0x1p-60), rounded(log.value), result / y);
  return {result,
          abs(log.rough) < EXPONENT_BIAS<V> - 1 && abs(y) < 128 && abs(t.hi) < EXP_NORMAL<V>};
}

template <class V>
XS_INLINE V powm1(V x, V y) {
  Attempt<V> found = quick_powm1<false>(x, y);
  patch(found.value, !found.reliable,
        [&] { return in_double([](auto a, auto b) { return powm1_anywhere(a, b); }, x, y); });
  return found.value;
}

template <class X, class V>
XS_INLINE V boxcox_of(X base, V x, V y) {
  Attempt<V> found = quick_powm1<true>(base, y);
  patch(found.value, !found.reliable, [&] {
    return in_double([](auto a, auto b) { return boxcox_anywhere(a, b, is_wide<X>); }, x, y);
  });
  return found.value;
}

template <class V>
XS_INLINE V boxcox(V x, V y) {
  return boxcox_of(x, x, y);
}

template <class V>
XS_INLINE V boxcox1p(V x, V y) {
  return select(x == 0 && y == y, x, boxcox_of(Wide<V>::sum(V(1), x), x, y));
}

// L^(j+1) I_j(y L). Beyond |t| = 64, I_j has only its part with exp(t), or only the other.
template <class D>
XS_INLINE D boxcox_in_exponent(int j, Wide<D> logarithm, D y) {
  using W = Wide<D>;
  const W t = any_product(logarithm, W(y));
  D result = exponential::exprel_derivative(j, t.hi) * (1 + select(t.hi > 1, t.lo, D(0)));
  D falling = -1 / y, rising = 1;
  XS_ROLLED
  for (int k = 1; k <= j; ++k) {
    result = result * logarithm.hi;
    falling = falling * k / -y;
    rising = 1 - rising * k / t.hi;
  }
  result = select(t.hi < -64, falling, result * logarithm.hi);
  patch(result, t.hi > 64, [&] {
    const D factor = flip_sign(rising / min(D(0x1p20), t.hi), j % 2 ? D(1) : logarithm.hi);
    const W exponent = t + any_log(magnitude_of(logarithm)) * D(j + 1);
    return any_scaled(factor, select(t.hi < 0x1p20, exponent, t));
  });
  return result;
}

template <class D>
XS_OUTLINE D boxcox_derivative(Partial order, D x, D y, bool one_plus) {
  using W = Wide<D>;
  const int i = order.in(0), j = order.in(1);
  const W logarithm = any_log(base_of(x, one_plus));
  if (i == 0) return boxcox_in_exponent(j, logarithm, y);
  const D factor = log_polynomial(Partial(i - 1 + (j << 16), 2), y - 1, logarithm.hi);
  const W exponent = select(is_finite(y), W::sum(y, D(-i)), W(y));
  return any_scaled(factor, any_product(logarithm, exponent));
}

template <class V>
XS_INLINE V boxcox_partial(Partial order, V x, V y) {
  return in_double([=](auto a, auto b) { return boxcox_derivative(order, a, b, false); }, x, y);
}

template <class V>
XS_INLINE V boxcox1p_partial(Partial order, V x, V y) {
  return in_double([=](auto a, auto b) { return boxcox_derivative(order, a, b, true); }, x, y);
}

}  // namespace XS_NAMESPACE::power
