// The inverses of erf, erfc, ndtr and log_ndtr, and their derivatives.
#pragma once
#include "error/real_derivatives.h"

namespace XS_NAMESPACE {

template <class V>
XS_INLINE V erfinv(V y) {
  const V complement = fma(-y, y, V(1));
  V result = y * central_quantile_ratio<false>(complement);
  patch(result, !(complement > QUANTILE_CENTRE<V>),
        [&] { return flip_sign(quantile_of_tail<false>(1 - abs(y)), y); });
  return result;
}

template <class V>
XS_INLINE V erfcinv(V q) {
  return real_erfcinv(q);
}

template <class V>
XS_INLINE V ndtri(V p) {
  return normal_quantile(p);
}

template <class V>
XS_OUTLINE V outer_ndtri_exp(V y) {
  const auto lower = y < -1;
  const V upper_depth = -real_log_of_extremes<LogBase::e>(-fast_expm1(clamp(y, -1, 1)));
  const V size = tail_quantile<true>(select(lower, -y, upper_depth));
  return select(lower, -size, size);
}

// 2 exp(y) - 1 is kept in two words, so it is accurate beside its zero and beside -1 and 1.
template <class V>
XS_SHARED V ndtri_exp(V y) {
  using W = Wide<V>;
  const SplitExp<V> e = split_exp(clamp(y, -10, 1));
  const V power = times_two_to_shifted(V(2), e.shifted);
  const W centred = W::ordered_sum(power - 1, power * e.head) + power * e.tail;
  const V complement = fma(centred.hi * -2, centred.lo, fma(-centred.hi, centred.hi, V(1)));
  const V ratio = central_quantile_ratio<true>(complement);
  V result = fma(centred.hi, ratio, centred.lo * ratio);
  patch(result, !(complement > QUANTILE_CENTRE<V>), [&] { return outer_ndtri_exp(y); });
  return result;
}

// The slope is flat where 1 - |y| rounds.
template <class V>
XS_INLINE V erfinv_slope(V y) {
  return quantile_slope(1 - abs(y), Scalar<V>(SQRT_PI_WORDS_F64[0] / 2));
}

template <class V>
XS_INLINE V erfcinv_slope(V q) {
  return -quantile_slope(q, Scalar<V>(SQRT_PI_WORDS_F64[0] / 2));
}

template <class V>
XS_INLINE V ndtri_slope(V p) {
  return quantile_slope(p + p, Scalar<V>(SQRT_HALF_PI_WORDS_F64[0] * 2));
}

// The slope is s = ndtr(x) / ndtr'(x) = M(-x). With m_k the derivatives of that in x, which are all
// positive, the chain rule gives the rest.
template <class D>
XS_OUTLINE D ndtri_exp_derivative(int n, D y) {
  const D x = ndtri_exp(y);
  const MillsRatios<D> ratios = mills_ratios<true>(abs(x));
  const D* a = ratios.of_order;
  const auto left = x < 0;
  const D odds = fast_expm1(min(D(1), abs(y)));
  const D s = select(left, a[0], select(y == 0, infinity<D>(), a[0] / odds));
  if (n == 1) return s;
  const D m1 = select(left, s * a[1], fma(x, s, D(1)));
  const D m2 = select(left, m1 * a[2], fma(x, m1, s));
  const D m3 = select(left, m2 * a[3], fma(x, m2, m1 + m1));
  return s * (n == 2 ? m1 : n == 3 ? m2 * s + m1 * m1 : (m3 * s + m1 * m2 * 4) * s + m1 * m1 * m1);
}

template <class V>
XS_INLINE V ndtri_exp_partial(Order order, V y) {
  return in_double([&](auto t) { return ndtri_exp_derivative(jet_order(order), t); }, y);
}

XS_KERNEL(erfinv, f32(f32), f64(f64))
XS_KERNEL(erfcinv, f32(f32), f64(f64))
XS_KERNEL(ndtri, f32(f32), f64(f64))
XS_KERNEL(ndtri_exp, f32(f32), f64(f64))
XS_KERNEL(erfinv_slope, f32(f32), f64(f64))
XS_KERNEL(erfcinv_slope, f32(f32), f64(f64))
XS_KERNEL(ndtri_slope, f32(f32), f64(f64))
XS_KERNEL(ndtri_exp_partial, f32(Order, f32), f64(Order, f64))

}  // namespace XS_NAMESPACE
