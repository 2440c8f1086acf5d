// Student's distribution. Each tail beyond |t| holds I_x(df / 2, 1/2) / 2, x = df / (df + t^2).
#pragma once
#include "incomplete_beta/closed_forms.h"
#include "incomplete_beta/quantile.h"

namespace XS_NAMESPACE::incomplete_beta {

// From here on the distribution is the normal one, to within t^4 / df.
constexpr double NORMAL_DF = 0x1p90;

template <class R>
XS_INLINE Point<R> student_point(const R& df, const R& t) {
  const R square = t * t, inverse = reciprocal(df + square);
  return point_at(df * 0.5, R(0.5), df * inverse, square * inverse);
}

template <class R, class V>
XS_INLINE V student_probability_in(V df, V t, Mask<V> wanted) {
  const V tail = probability(student_point(R(min(df, V(NORMAL_DF))), R(t)), false, wanted) * 0.5;
  return select(t < 0, tail, 1 - tail);
}

XS_ONCE(double, student_probability_of_extremes, double df, double t) {
  if (!(df > 0) || is_nan(t)) return nan<double>();
  if (!is_finite(t)) return t > 0;
  return abs(t) <= 0x1p-60 ? 0.5 : student_probability_in<Big>(df, t, true);
}

template <class R, class V>
XS_SHARED V student_probability(V df, V t) {
  const auto ordinary = df > 1 / LARGEST_SHAPE && abs(t) > 0x1p-60 && abs(t) < 0x1p400;
  const auto closed = ordinary && (df == 1 || df == 2 || df >= NORMAL_DF);
  const auto general = ordinary && !closed, at_end = df > 0 && (t == 0 || abs(t) == infinity<V>());
  V result = clamp(t + 0.5, 0, 1);
  patch(result, general, [&] { return student_probability_in<R>(df, t, general); });
  patch(result, closed, [&] { return closed_student_probability(df, t, closed); });
  patch_each(result, !ordinary && !at_end, student_probability_of_extremes, df, t);
  return result;
}

template <class V>
XS_INLINE V both_tails(V p) {
  return min(p, 1 - p) * 2;
}

// y / x = t^2 / df, so the offset is -2 log |t|.
template <class R>
XS_INLINE Scaled<R> student_variate(const R& offset, Doubles<R> p) {
  return {select(p < 0.5, R(-1), R(1)), offset * -0.5};
}

XS_ONCE(Scaled<Big>, any_student_quantile, double df, double p) {
  const Big a = Big(min(df, NORMAL_DF)) * 0.5;
  return student_variate(any_quantile_offset(a, 0.5, both_tails(p)), p);
}

XS_ONCE(double, student_quantile_of_extremes, double df, double p) {
  if (!(df > 0 && p >= 0 && p <= 1)) return nan<double>();
  return p == 0.5 ? 0 : value_of(any_student_quantile(df, p));
}

template <class V>
XS_INLINE Mask<V> ordinary_student_quantile(V df, V p) {
  return df > LEAST_INVERTED_SHAPE && p > 0 && p < 1 && p != 0.5;
}

template <class R, class V>
XS_INLINE Scaled<R> student_quantile_in(V df, V p, Mask<V> wanted) {
  const Wide<V> a(min(df, V(NORMAL_DF)) * 0.5), b(V(0.5));
  return student_variate(quantile_offset<R>(a, b, both_tails(p), wanted), p);
}

template <class R, class V>
XS_SHARED V student_quantile(V df, V p) {
  const auto ordinary = ordinary_student_quantile(df, p);
  const auto closed = has_closed_student_quantile(df, p, NORMAL_DF), general = ordinary && !closed;
  const auto at_end = df > 0 && (p == 0 || p == 0.5 || p == 1);
  V result = select(p == 0.5, V(0), flip_sign(infinity<V>(), p - 0.5));
  patch(result, general, [&] { return value_of(student_quantile_in<R>(df, p, general)); });
  patch(result, closed, [&] { return closed_student_quantile(df, p, closed); });
  patch_each(result, !ordinary && !at_end, student_quantile_of_extremes, df, p);
  return result;
}

template <class V>
XS_INLINE V stdtr(V df, V t) {
  return in_double([](auto... args) { return student_probability<Working<V>>(args...); }, df, t);
}

template <class V>
XS_INLINE V stdtrit(V df, V p) {
  return in_double([](auto... args) { return student_quantile<Working<V>>(args...); }, df, p);
}

}  // namespace XS_NAMESPACE::incomplete_beta
