// The regularised incomplete beta function, its complement and their inverses.
#pragma once
#include "incomplete_beta/closed_forms.h"
#include "incomplete_beta/quantile.h"

namespace XS_NAMESPACE::incomplete_beta {

// A parameter of 0 or infinity puts all the mass at one end, unless both pull alike.
template <class V>
XS_INLINE Mask<V> in_domain(V a, V b, V x) {
  return a >= 0 && b >= 0 && x >= 0 && x <= 1 && (a != b || (a > 0 && is_finite(a)));
}

XS_INLINE bool in_domain_of_inverse(double a, double b, double p) {
  return a > 0 && b > 0 && in_domain(a, b, p);
}

template <class R, class V>
XS_INLINE Point<R> beta_point(V a, V b, V x) {
  return point_at(R(a), R(b), R(x), -R(x) + 1);
}

template <class V>
XS_INLINE Mask<V> is_inside(V a, V b, V x) {
  return a > 0 && b > 0 && is_finite(a) && is_finite(b) && x > 0 && x < 1;
}

// For a point that is not inside.
template <class V>
XS_INLINE V beta_probability_at_ends(V a, V b, V x, bool upper) {
  const V whole = select(x == 1 || (x != 0 && a < b), V(!upper), V(upper));
  return select(in_domain(a, b, x), whole, nan<V>());
}

XS_ONCE(double, beta_probability_of_extremes, double a, double b, double x, bool upper) {
  if (!is_inside(a, b, x)) return beta_probability_at_ends(a, b, x, upper);
  return probability(beta_point<Big>(a, b, x), upper, true);
}

template <class R, class V>
XS_SHARED V beta_probability(V a, V b, V x, bool upper) {
  const auto ordinary = ordinary_shapes(a, b) && x > 0x1p-900 && x < 1;
  V result = beta_probability_at_ends(a, b, x, upper);
  patch(result, ordinary, [&] { return probability(beta_point<R>(a, b, x), upper, ordinary); });
  const auto extreme = [=](auto... args) { return beta_probability_of_extremes(args..., upper); };
  patch_each(result, !ordinary && is_inside(a, b, x), extreme, a, b, x);
  return result;
}

template <class R>
XS_INLINE Doubles<R> variate_at_offset(const R& a, const R& b, const R& d) {
  const R reached = within(d, REACH<R>), beyond = select(approx(d) < 0, d - reached, R(0));
  return value_of(Scaled<R>{point_at_offset(a, b, reached).x, beyond});
}

XS_ONCE(Big, any_offset_of_tail, Big a, Big b, double p, bool upper) {
  return upper ? -any_quantile_offset(b, a, p) : any_quantile_offset(a, b, p);
}

XS_ONCE(double, beta_quantile_of_extremes, double a, double b, double p, bool upper) {
  if (!in_domain_of_inverse(a, b, p)) return nan<double>();
  if (p == 0 || p == 1) return (p == 1) != upper;
  if (!is_finite(max(a, b))) return a > b;
  return variate_at_offset<Big>(a, b, any_offset_of_tail(a, b, p, upper));
}

template <class V>
XS_INLINE Mask<V> ordinary_quantile(V a, V b, V p) {
  return ordinary_shapes(a, b, LEAST_INVERTED_SHAPE) && p > 0 && p < 1;
}

// The offset at which the lower or the upper tail is p.
template <class R, class V>
XS_INLINE R offset_of_tail(Wide<V> a, Wide<V> b, V p, bool upper, Mask<V> wanted) {
  const R offset = quantile_offset<R>(upper ? b : a, upper ? a : b, p, wanted);
  return upper ? -offset : offset;
}

template <class R, class V>
XS_SHARED V beta_quantile(V a, V b, V p, bool upper) {
  const auto ordinary = ordinary_quantile(a, b, p);
  const auto closed = ordinary && has_closed_beta_quantile(a, b, p), general = ordinary && !closed;
  const auto at_end = (p == 0 || p == 1) && ordinary_shapes(a, b);
  V result = upper ? 1 - p : abs(p);
  patch(result, general, [&] {
    return variate_at_offset(R(a), R(b),
                             offset_of_tail<R>(Wide<V>(a), Wide<V>(b), p, upper, general));
  });
  patch(result, closed, [&] { return closed_beta_quantile(a, b, p, upper, closed); });
  result = select(a == b && p == 0.5, p, result);
  const auto extreme = [=](auto... args) { return beta_quantile_of_extremes(args..., upper); };
  patch_each(result, !ordinary && !at_end, extreme, a, b, p);
  return result;
}

template <class V>
XS_INLINE V betainc(V a, V b, V x) {
  return in_double([](auto... args) { return beta_probability<Working<V>>(args..., false); }, a, b,
                   x);
}

template <class V>
XS_INLINE V betaincc(V a, V b, V x) {
  return in_double([](auto... args) { return beta_probability<Working<V>>(args..., true); }, a, b,
                   x);
}

template <class V>
XS_INLINE V betaincinv(V a, V b, V p) {
  return in_double([](auto... args) { return beta_quantile<Working<V>>(args..., false); }, a, b, p);
}

template <class V>
XS_INLINE V betainccinv(V a, V b, V p) {
  return in_double([](auto... args) { return beta_quantile<Working<V>>(args..., true); }, a, b, p);
}

}  // namespace XS_NAMESPACE::incomplete_beta
