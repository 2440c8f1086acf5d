// The derivatives of betainc and of the inverses. At the ends they are the limits.
#pragma once
#include "incomplete_beta/betainc.h"
#include "incomplete_beta/partial.h"

namespace XS_NAMESPACE::incomplete_beta {

// The slope in b of the density's logarithm, log y + digamma(a + b) - digamma(b), for a <= 1. Each
// part of the difference is a multiple of a.
template <class R>
XS_OUTLINE R log_density_slope(const Point<R>& p) {
  const R raised = p.b + STIRLING_LEAST;
  R gap = log_gamma_step(variable<Jet<R, 1>>(raised), Jet<R, 1>(p.a)).d[1];
  XS_ROLLED
  for (int k = 0; k < STIRLING_LEAST; ++k) {
    const R z = p.b + double(k);
    gap = gap + p.a / (z * (z + p.a));
  }
  return log1p_given(p.y, -p.x, false) + (gap + p.a / raised);
}

template <class R>
struct BetaLaw {
  Point<R> p;
  Mask<R> wanted;

  template <class Z>
  XS_OUTLINE Point<Z> varied(int i, int j) const {
    const R zero = R(0), one = R(1);
    const auto along = [&](const R& value, const R& in_a, const R& in_b, const R& in_x) {
      const auto slope = [&](int k) { return k == 0 ? in_a : k == VARIATE ? in_x : in_b; };
      return linear<Z>(value, slope(i), slope(j));
    };
    Point<Z> point = {along(p.a, one, zero, zero), along(p.b, zero, one, zero),
                      along(p.x, zero, zero, one), along(p.y, zero, zero, -one),
                      along(p.gap, p.y, -p.x, -(p.a + p.b))};
    if constexpr (jet_depth<Z> == 2) {
      if (i != j && j == VARIATE) point.gap.d[1].d[1] = -one;
    }
    return point;
  }

  template <class Z>
  XS_INLINE Scaled<Z> distribution(int i, int j) const {
    return varying_part(varied<Z>(i, j), Z(1), wanted);
  }

  template <class Z>
  XS_INLINE Scaled<Z> density(int i, int j) const {
    const Point<Z> point = varied<Z>(i, j);
    Scaled<Z> f = power_term(point);
    f.factor = f.factor / (point.x * point.y);
    if constexpr (same<Z, Jet<R, 1>>) {
      // The slopes of the power term's parts cancel if the other parameter is small.
      const auto small = approx(i == 0 ? p.b : p.a) < 1;
      f.factor.d[1] = select(small, R(0), f.factor.d[1]);
      patch(f.exponent.d[1], small,
            [&] { return log_density_slope(i == 0 ? p.mirrored(small) : p); });
    }
    return f;
  }

  // (a - 1) / x - (b - 1) / y. The gap keeps that for large parameters, but not for a = 1.
  XS_OUTLINE R score() const {
    const auto large = min(approx(p.a), approx(p.b)) > 2;
    return select(large, p.gap + (p.x - p.y), (p.a - 1) * p.y - (p.b - 1) * p.x) / (p.x * p.y);
  }

  // The density is x^(a-1) y^(b-1) times a constant, and x y f' = x y score() f.
  XS_OUTLINE R relative_derivative(int n) const {
    const R slope = score(), spread = p.x * p.y;
    return XS_NAMESPACE::relative_derivative<R>(
        n, [&](int k) { return (p.a - (k + 1)) / p.x; },
        [&](int k) { return ((k + 1) - p.b) / p.y; },
        [&](int k, const R& now, const R& before) {
          return slope * now + ((p.x - p.y) * now - (p.a + p.b - (k + 1)) * before) * k / spread;
        });
  }
};

// At x = 0, where the density goes as x^(a-1) / B(a, b). `own` is the position of a.
XS_ONCE(double, beta_partial_at_zero, Directions along, int own, double a, double b) {
  const double inf = infinity<double>();
  if (const int n = along.in_last; n >= 2) {
    if (a > n) return 0;
    if (a == 0 || !is_integer(a)) return is_integer((n + floor(-max(a, 0.5))) / 2) ? inf : -inf;
    // For a whole a, it is binomial(n - 1, a - 1) (1 - b)_(n - a) (b)_a.
    Big limit = 1;
    for (int k = 0; k < a; ++k) limit = limit * (Big(b) + k);
    for (int k = 1; k <= n - a; ++k) limit = limit * (k - Big(b)) * (a - 1 + k) / k;
    return rounded(limit);
  }
  if (along.in_last == 0 || a > 1) return 0;
  if (along.first == own) return -inf;
  return a < 1 ? inf : along.first == NO_SHAPE ? b : 1;
}

XS_ONCE(double, beta_partial_of_extremes, Directions along, double a, double b, double x) {
  if (!in_domain(a, b, x)) return nan<double>();
  if (!is_finite(max(a, b))) return 0;
  if (x == 0) return beta_partial_at_zero(along, 0, a, b);
  if (x == 1)
    return beta_partial_at_zero(along, 1, b, a) *
           (along.in_last && along.in_last % 2 == 0 ? -1 : 1);
  const BetaLaw<Big> law = {point_at<Big>(off_zero(a), off_zero(b), x, 1 - Big(x)), true};
  return with_big_jets([&] { return value_of(distribution_partial(law, along)); });
}

template <class V>
XS_SHARED V beta_partial(Directions along, V a, V b, V x) {
  const auto ordinary = ordinary_shapes(a, b) && x > LEAST_VARIED && x < 1;
  const BetaLaw<Wide<V>> law = {beta_point<Wide<V>>(a, b, x), ordinary};
  const auto partial = distribution_partial(law, along);
  V result = value_of(partial);
  const auto extreme = [=](auto... args) { return beta_partial_of_extremes(along, args...); };
  patch_each(result, !(ordinary && is_in_range(partial, along)), extreme, a, b, x);
  return result;
}

// Beside p = 0, x goes as p^(1/a). The limits of its derivatives change only at a = 1/2 and 1, and
// are reached soon at these shapes.
XS_INLINE double typical_shape(double a) {
  return a < 0.5 ? 0.25 : a > 1 ? 2 : a == 0.5 || a == 1 ? a : 0.75;
}

XS_ONCE(double, beta_quantile_partial_of_extremes, Directions along, double a, double b, double p,
        bool upper) {
  if (!in_domain_of_inverse(a, b, p)) return nan<double>();
  if (!is_finite(max(a, b))) return 0;
  if (p == 0 || p == 1) {
    const bool at_one = (p == 1) != upper;
    double& own = at_one ? b : a;
    if (along.in_last == 0) return 0;
    if (own == 1 && along.first == at_one) return infinity<double>();
    own = typical_shape(own);
  }
  const BetaLaw<Big> law = {point_at_offset<Big>(a, b, any_offset_of_tail(a, b, p, upper)), true};
  return with_big_jets([&] { return rounded(quantile_partial(law, along)); });
}

// The law where a tail is p. It is wanted in the lanes that have the range for its derivatives.
template <class V>
XS_OUTLINE BetaLaw<Wide<V>> law_at_level(Wide<V> a, Wide<V> b, V p, bool upper, Mask<V> wanted) {
  using R = Wide<V>;
  wanted = wanted && ordinary_quantile(a.hi, b.hi, p) && p > LEAST_VARIED;
  const Point<R> point =
      point_at_offset(a, b, within(offset_of_tail<R>(a, b, p, upper, wanted), REACH<R>));
  return {point, wanted && min(point.x.hi, point.y.hi) > LEAST_VARIED};
}

template <class V>
XS_SHARED V beta_quantile_partial(Directions along, V a, V b, V p, bool upper) {
  const auto law = law_at_level(Wide<V>(a), Wide<V>(b), p, upper, a > 0);
  V result = rounded(quantile_partial(law, along));
  const auto extreme = [=](auto... args) {
    return beta_quantile_partial_of_extremes(along, args..., upper);
  };
  patch_each(result, !law.wanted, extreme, a, b, p);
  return upper && along.in_last == 1 ? 0 - result : result;
}

template <class V>
XS_INLINE V betainc_partial(Partial order, V a, V b, V x) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return beta_partial(along, args...); }, a, b, x);
}

template <class V>
XS_INLINE V betaincinv_partial(Partial order, V a, V b, V p) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return beta_quantile_partial(along, args..., false); }, a, b,
                   p);
}

template <class V>
XS_INLINE V betainccinv_partial(Partial order, V a, V b, V p) {
  const Directions along = directions_of(order, 2);
  return in_double([=](auto... args) { return beta_quantile_partial(along, args..., true); }, a, b,
                   p);
}

}  // namespace XS_NAMESPACE::incomplete_beta
