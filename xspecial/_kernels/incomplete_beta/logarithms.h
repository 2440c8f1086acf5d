// The logarithms of the tails of the beta and Student's distribution, and their derivatives.
//
// Far out in a function's own tail, its logarithm is the exponent plus that of the factor, and Jets
// of those give the derivatives. Elsewhere the derivatives are quotients of the distribution's.
#pragma once
#include "incomplete_beta/betainc_partial.h"
#include "incomplete_beta/stdtr_partial.h"
#include "normal/deviate.h"

namespace XS_NAMESPACE::incomplete_beta {

// Of the tail that is below 0.64.
template <class R>
XS_OUTLINE normal::LogTail<R> smaller_log_tail(const Point<R>& p, Mask<R> wanted) {
  const NearTail<R> near = near_tail(p, wanted);
  R value = near.tail.exponent + outlined_log(near.tail.factor);
  const auto other = near.from_series && approx(value) > -0.5;
  patch(value, other,
        [&] { return outlined_log(series_complement(near, outlined_exp(near.tail.exponent))); });
  return {value, (near.upper && !other) || (other && !near.upper)};
}

// log(1 - share T), given log T. Lanes lose its digits only where it is subnormal.
template <class R>
XS_OUTLINE Doubles<R> log_complement(const R& log_tail, double share) {
  return -abs(log1p(-value_of(Scaled<R>{R(share), log_tail})));
}

template <class R>
XS_INLINE R log_probability(const Point<R>& p, bool upper, Mask<R> wanted) {
  const auto [value, is_upper] = smaller_log_tail(p, wanted);
  R result = value;
  patch(result, upper ? !is_upper : is_upper,
        [&, value = value] { return R(log_complement(value, 1)); });
  return result;
}

template <class R, template <class> class Law>
XS_SHARED R partial_in_own_tail(const Law<R>& law, Directions along) {
  const int i = along.first == NO_SHAPE ? VARIATE : along.first;
  const int j = along.second == NO_SHAPE ? VARIATE : along.second;
  const auto logarithm = [&](const auto& point) {
    const auto near = near_tail(point, law.wanted);
    return near.tail.exponent + log_with_value(near.tail.factor, near.tail.factor.d[0]);
  };
  using Z = Jet<R, 1>;
  if (along.total() == 1) return logarithm(law.template varied<Z>(i, j)).d[1];
  return logarithm(law.template varied<Jet<Z, 1>>(i, j)).d[1].d[1];
}

// A derivative of log C, where C has the derivatives of `sign` times the distribution function.
template <class R, template <class> class Law>
XS_SHARED Doubles<R> partial_by_quotients(const Law<R>& law, Directions along, double sign,
                                          const R& log_c) {
  const auto over_c = [&](const Scaled<R>& partial) {
    return Scaled<R>{partial.factor * sign, partial.exponent - log_c};
  };
  const auto slope = [&](int i) {
    return over_c(first_partial(law, {i, NO_SHAPE, i == NO_SHAPE}));
  };
  if (along.total() == 1) return value_of(slope(along.first));
  const Scaled<R> product = slope(along.first) * slope(along.second);
  return value_of(over_c(distribution_partial(law, along)) +
                  Scaled<R>{-product.factor, product.exponent});
}

template <class R, template <class> class Law, class F>
XS_FLATTEN Doubles<R> log_partial(Law<R> law, Directions along, Mask<R> in_own_tail, double sign,
                                  F log_c) {
  const Mask<R> wanted = law.wanted;
  Doubles<R> result = 0;
  law.wanted = wanted && in_own_tail;
  patch(result, law.wanted, [&] { return rounded(partial_in_own_tail(law, along)); });
  law.wanted = wanted && !in_own_tail;
  patch(result, law.wanted,
        [&] { return partial_by_quotients(law, along, sign, log_c(law.wanted)); });
  return result;
}

// Of 0, 1 or NaN.
template <class V>
XS_INLINE V log_of_certainty(V p) {
  return select(p == 0, -infinity<V>(), p - 1);
}

XS_ONCE(double, beta_log_of_extremes, double a, double b, double x, bool upper) {
  const Big result = log_probability(beta_point<Big>(a, b, x), upper, true);
  return -abs(rounded(result));
}

template <class R, class V>
XS_OUTLINE V beta_log(V a, V b, V x, bool upper) {
  const auto ordinary = ordinary_shapes(a, b) && x > 0x1p-900 && x < 1;
  V result = log_of_certainty(beta_probability_at_ends(a, b, x, upper));
  patch(result, ordinary,
        [&] { return -abs(rounded(log_probability(beta_point<R>(a, b, x), upper, ordinary))); });
  const auto extreme = [=](auto... args) { return beta_log_of_extremes(args..., upper); };
  patch_each(result, !ordinary && is_inside(a, b, x), extreme, a, b, x);
  return result;
}

template <class R>
XS_INLINE Doubles<R> beta_log_partial_at(const BetaLaw<R>& law, Directions along, bool upper) {
  const auto above = is_in_upper_tail(law.p);
  return log_partial(law, along, upper ? above : !above, upper ? -1 : 1,
                     [&](Mask<R> wanted) { return log_probability(law.p, upper, wanted); });
}

// At the end where the function is 0, its derivatives are their limits.
XS_ONCE(double, beta_log_partial_of_extremes, Directions along, double a, double b, double x,
        bool upper) {
  if (!in_domain(a, b, x)) return nan<double>();
  if (!is_finite(max(a, b))) return 0;
  if (x == (upper ? 0 : 1)) {
    const double sign = upper ? -1 : 1, whole = beta_partial_of_extremes(along, a, b, x) * sign + 0;
    if (along.in_last < 2 || !is_finite(whole)) return whole;
    const double slope =
        beta_partial_at_zero({NO_SHAPE, NO_SHAPE, 1}, 0, upper ? a : b, upper ? b : a);
    return whole - slope * slope;
  }
  if (x == upper && along.total() == 1 && along.first == upper) return -infinity<double>();
  const Point<Big> point =
      point_at(off_zero(a), off_zero(b), off_zero(x), x < 1 ? 1 - Big(x) : off_zero(0));
  return with_big_jets(
      [&] { return beta_log_partial_at(BetaLaw<Big>{point, true}, along, upper); });
}

// The derivative of log I in b and x, where (a + b + 2) x / (a + 1) < 2^-18 and Jets would cancel
// by 1 / x. The slope in x is a / (x (1 - x) F), for F = 2F1(a + b, 1; a + 1; x) (DLMF 8.17.8).
template <class V>
XS_INLINE V mixed_log_partial_near_zero(V a, V b, V x) {
  const auto ratio = [&](int k) { return x + (b - 1) * x / (a + (k + 1)); };
  const V f = 1 + ratio(0) * (1 + ratio(1));
  // The slope of F in b, over that of its first term.
  const V in_b = 1 + ratio(1) * (1 + ratio(2)) +
                 ratio(0) * ((a + 1) / (a + 2) * (1 + ratio(2)) + (a + 1) / (a + 3) * ratio(1));
  return -a / (a + 1) * in_b / ((1 - x) * f * f);
}

template <class V>
XS_SHARED V beta_log_partial(Directions along, V a, V b, V x, bool upper) {
  const auto ordinary = ordinary_shapes(a, b) && x > LEAST_VARIED && x < 1;
  V result =
      beta_log_partial_at(BetaLaw<Wide<V>>{beta_point<Wide<V>>(a, b, x), ordinary}, along, upper);
  const auto extreme = [=](auto... args) {
    return beta_log_partial_of_extremes(along, args..., upper);
  };
  const bool is_mixed = !upper && along.first == 1 && along.in_last == 1;
  const auto near_zero = V(is_mixed) > 0 && min(a, b) > 0 && is_finite(a + b) && x >= 0 &&
                         (a + b + 2) * x < (a + 1) * 0x1p-18;
  patch(result, near_zero, [&] { return mixed_log_partial_near_zero(a, b, x); });
  patch_each(result, !ordinary && !near_zero, extreme, a, b, x);
  return result;
}

// For t other than 0.
template <class R>
XS_OUTLINE R student_log_in(const R& df, const R& t, Mask<R> wanted) {
  const R both = log_probability(student_point(df, t), false, wanted);
  R result = both - constant<R>(LN2);
  patch(result, sign_carrier(t) > 0, [&] { return R(log_complement(both, 0.5)); });
  return result;
}

// Far in the tail, it takes more degrees of freedom to make the logarithm the normal one.
XS_ONCE(Big, df_short_of_normal, double df, Big t) {
  const Big most = (t * t + 1) * NORMAL_DF;
  return is_finite(df) && Big(df).smaller_than(most) ? df : most;
}

XS_ONCE(double, student_log_of_extremes, double df, double t) {
  if (!(df > 0 && is_finite(t) && abs(t) > 0x1p-60))
    return real_log(student_probability_of_extremes(df, t));
  return -abs(rounded(student_log_in<Big>(df_short_of_normal(df, t), t, true)));
}

template <class R, class V>
XS_OUTLINE V student_log(V df, V t) {
  const auto ordinary = df > 1 / LARGEST_SHAPE && abs(t) > 0x1p-60 &&
                        abs(t) < select(df > NORMAL_DF, V(0x1p14), V(0x1p400));
  const auto at_end = df > 0 && (t == 0 || abs(t) == infinity<V>());
  V result = select(t == 0, V(-LN2.hi), min(t, V(0)));
  patch(result, ordinary,
        [&] { return -abs(rounded(student_log_in(R(min(df, V(NORMAL_DF))), R(t), ordinary))); });
  patch_each(result, !ordinary && !at_end, student_log_of_extremes, df, t);
  return result;
}

template <class R>
XS_INLINE Doubles<R> student_log_partial_at(const StudentLaw<R>& law, Directions along) {
  const auto far_left = law.negative && !is_in_upper_tail(student_point(law.df, law.t));
  return log_partial(law, along, far_left, 1,
                     [&](Mask<R> wanted) { return student_log_in(law.df, law.t, wanted); });
}

XS_ONCE(double, student_log_partial_of_extremes, Directions along, double df, double t) {
  if (!(df > 0) || is_nan(t)) return nan<double>();
  if (t == infinity<double>() || (t == 0 && !along.in_last)) return 0;
  if (!is_finite(t)) {
    // The logarithm goes as -df log |t|, or as -t^2 / 2.
    if (!is_finite(df)) return along.in_shapes() ? 0 : along.in_last == 1 ? -t : -1;
    if (along.total() == 1 && along.in_shapes()) return t;
  }
  const Big variate = is_finite(t) ? off_zero(t) : -reciprocal(off_zero(0));
  const Big used = df_short_of_normal(df, variate);
  const StudentLaw<Big> law = {used, variate, t < 0, true};
  const double partial = with_big_jets([&] { return student_log_partial_at(law, along); });
  if (!along.in_shapes() || !is_finite(partial)) return partial;
  return is_finite(df) ? rounded(integer_power(used / df, along.in_shapes() + 1) * partial) : 0;
}

template <class V>
XS_SHARED V student_log_partial(Directions along, V df, V t) {
  using R = Wide<V>;
  const auto ordinary =
      ordinary_student_partial(along, df, t) && (df <= NORMAL_DF || abs(t) < 0x1p14);
  V result =
      student_log_partial_at(StudentLaw<R>{R(min(df, V(NORMAL_DF))), R(t), t < 0, ordinary}, along);
  const auto extreme = [=](auto... args) {
    return student_log_partial_of_extremes(along, args...);
  };
  patch_each(result, !ordinary, extreme, df, t);
  return result;
}

template <class V>
XS_INLINE V log_betainc(V a, V b, V x) {
  return in_double([](auto... args) { return beta_log<Working<V>>(args..., false); }, a, b, x);
}

template <class V>
XS_INLINE V log_betaincc(V a, V b, V x) {
  return in_double([](auto... args) { return beta_log<Working<V>>(args..., true); }, a, b, x);
}

template <class V>
XS_INLINE V log_stdtr(V df, V t) {
  return in_double([](auto... args) { return student_log<Working<V>>(args...); }, df, t);
}

template <class V>
XS_INLINE V log_betainc_partial(Partial order, V a, V b, V x) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return beta_log_partial(along, args..., false); }, a, b, x);
}

template <class V>
XS_INLINE V log_betaincc_partial(Partial order, V a, V b, V x) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return beta_log_partial(along, args..., true); }, a, b, x);
}

template <class V>
XS_INLINE V log_stdtr_partial(Partial order, V df, V t) {
  const Directions along = directions_of(order, 1);
  return in_double([=](auto... args) { return student_log_partial(along, args...); }, df, t);
}

}  // namespace XS_NAMESPACE::incomplete_beta
