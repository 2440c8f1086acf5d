// The derivatives of stdtr and stdtrit.
#pragma once
#include "incomplete_beta/partial.h"
#include "incomplete_beta/stdtr.h"

namespace XS_NAMESPACE::incomplete_beta {

// For t other than 0.
template <class R>
struct StudentLaw {
  R df, t;
  Mask<R> negative, wanted;

  template <class Z>
  XS_INLINE Z fixed(const R& value) const {
    return linear<Z>(value, R(0), R(0));
  }

  template <class Z>
  XS_OUTLINE Point<Z> varied(int i, int j) const {
    const R first = R(double(i == VARIATE)), second = R(double(j == VARIATE));
    return student_point(linear<Z>(df, 1 - first, 1 - second), linear<Z>(t, first, second));
  }

  template <class Z>
  XS_INLINE Scaled<Z> distribution(int i, int j) const {
    return varying_part(varied<Z>(i, j), select(negative, Z(0.5), Z(-0.5)), wanted);
  }

  template <class Z>
  XS_INLINE Scaled<Z> density(int i, int j) const {
    const Scaled<Z> power = power_term(varied<Z>(i, j));
    return {power.factor / fixed<Z>(select(negative, -t, t)), power.exponent};
  }

  XS_OUTLINE R score() const { return -(df + 1) * t / (df + t * t); }

  // From (df + t^2) f' = -(df + 1) t f.
  XS_OUTLINE R relative_derivative(int n) const {
    return recur_upward<R>(n, [&](int k, const R& now, const R& before) {
      return -((df + (2 * k + 1)) * t * now + (df + k) * before * k) / (df + t * t);
    });
  }
};

// The slope in df is of order 1 / df^2, and comes from terms of order 1 / df.
template <class V>
XS_INLINE Mask<V> ordinary_student_partial(Directions along, V df, V t) {
  const auto few = V(along.in_shapes()) == 0 || df < 0x1p36;
  return few && df > 1 / LARGEST_SHAPE && abs(t) > 0x1p-100 && abs(t) < 0x1p100;
}

// Takes a derivative at NORMAL_DF to a larger df, where both functions are linear in 1 / df.
XS_ONCE(Big, beyond_normal_df, Directions along, double df) {
  if (df <= NORMAL_DF || along.in_shapes() == 0) return 1;
  return is_finite(df) ? integer_power(NORMAL_DF / Big(df), along.in_shapes() + 1) : 0;
}

XS_ONCE(double, student_partial_of_extremes, Directions along, double df, double t) {
  if (!(df > 0) || is_nan(t)) return nan<double>();
  if (!is_finite(t) || (t == 0 && along.in_last % 2 == 0)) return 0;
  if (!is_finite(df) && along.in_shapes()) return 0;
  const StudentLaw<Big> law = {min(df, NORMAL_DF), off_zero(t), t < 0, true};
  Scaled<Big> partial = with_big_jets([&] { return distribution_partial(law, along); });
  partial.factor = partial.factor * beyond_normal_df(along, df);
  return value_of(partial);
}

template <class V>
XS_SHARED V student_partial(Directions along, V df, V t) {
  using R = Wide<V>;
  // An odd derivative in t is flat at 0.
  if (along.in_last % 2) t = select(t == 0 && df > 0x1p-60, V(0x1p-90), t);
  const auto ordinary = ordinary_student_partial(along, df, t);
  const StudentLaw<R> law = {R(min(df, V(NORMAL_DF))), R(t), t < 0, ordinary};
  const Scaled<R> partial = distribution_partial(law, along);
  V result = value_of(partial);
  const auto extreme = [=](auto... args) { return student_partial_of_extremes(along, args...); };
  patch_each(result, !(ordinary && is_in_range(partial, along)), extreme, df, t);
  return result;
}

XS_ONCE(double, student_quantile_partial_of_extremes, Directions along, double df, double p) {
  if (!(df > 0 && p >= 0 && p <= 1)) return nan<double>();
  if ((p == 0.5 && along.in_last != 1) || (!is_finite(df) && along.in_shapes())) return 0;
  const Scaled<Big> t = any_student_quantile(df, p);
  const StudentLaw<Big> law = {min(df, NORMAL_DF), t.factor * exp_term(t.exponent), p < 0.5, true};
  const Big partial = with_big_jets([&] { return quantile_partial(law, along); });
  return rounded(partial * beyond_normal_df(along, df));
}

template <class V>
XS_SHARED V student_quantile_partial(Directions along, V df, V p) {
  using R = Wide<V>;
  auto ordinary = ordinary_student_quantile(df, p) && p > LEAST_VARIED;
  const Scaled<R> quantile = student_quantile_in<R>(df, p, ordinary);
  const R t = quantile.factor * exp_term(outlined_exp(within(quantile.exponent, REACH<R>)));
  ordinary = ordinary && ordinary_student_partial(along, df, t.hi);
  const StudentLaw<R> law = {R(min(df, V(NORMAL_DF))), t, p < 0.5, ordinary};
  V result = rounded(quantile_partial(law, along));
  const auto extreme = [=](auto... args) {
    return student_quantile_partial_of_extremes(along, args...);
  };
  patch_each(result, !ordinary, extreme, df, p);
  return result;
}

template <class V>
XS_INLINE V stdtr_partial(Partial order, V df, V t) {
  const Directions along = directions_of(order, 1);
  return in_double([=](auto... args) { return student_partial(along, args...); }, df, t);
}

template <class V>
XS_INLINE V stdtrit_partial(Partial order, V df, V p) {
  const Directions along = directions_of(order, 1);
  return in_double([=](auto... args) { return student_quantile_partial(along, args...); }, df, p);
}

}  // namespace XS_NAMESPACE::incomplete_beta
