// The shapes at which a tail of I_x(a, b) takes a given value, and their first derivatives. One
// shape is unknown, or their ratio is and their sum is known.
#pragma once
#include "incomplete_beta/logarithms.h"
#include "method/secant.h"

namespace XS_NAMESPACE::incomplete_beta {

enum class Unknown { a, b, ratio };

// `known` is the other shape, or the sum.
template <class R>
XS_INLINE Point<R> point_with(Unknown unknown, const R& value, const R& known, const R& x) {
  R a = value, b = known;
  if (unknown == Unknown::b) a = known, b = value;
  if (unknown == Unknown::ratio) b = known / (value + 1), a = b * value;
  return point_at(a, b, x, -x + 1);
}

XS_ONCE(Wide<double>, signed_log_tail_of_extremes, Unknown unknown, double value,
        Wide<double> known, double x) {
  const auto tail =
      smaller_log_tail(point_with<Big>(unknown, value, number_as<Big>(known), x), true);
  const Wide<double> words = saturated_words(tail.value);
  return tail.upper ? -words : words;
}

template <class R, class V>
XS_OUTLINE normal::LogTail<Wide<V>> log_tail_with(Unknown unknown, V value, Wide<V> known, V x,
                                                  Mask<V> wanted) {
  const Point<R> p = point_with(unknown, R(value), number_as<R>(known), R(x));
  const auto ordinary = ordinary_shapes(approx(p.a), approx(p.b)) && x > 0x1p-900;
  const normal::LogTail<R> tail = smaller_log_tail(p, wanted && ordinary);
  Wide<V> found = Wide<V>(select(tail.upper, -tail.value, tail.value));
  const auto extreme = [=](auto... args) { return signed_log_tail_of_extremes(unknown, args...); };
  patch_each(found, wanted && !ordinary, extreme, value, known, x);
  return {select(found.hi > 0, -found, found), found.hi > 0};
}

// The a at which I_x(a, b) has the deviate z, roughly: the quantile of a negative binomial
// distribution by Cornish and Fisher, or that of the logit's tangent at a = 0 if that is less.
template <class V>
XS_INLINE Secant<V> guess_one_shape(V b, V x, V y, V z, V log_level) {
  const V spread = sqrt(b * x), skew = (z * z - 1) * (x + 1) * (1.0 / 6);
  const V central =
      select(z < spread * 1.5 / (x + 0.5), (spread * (spread - z) + skew) / y + 0.5, V(0));
  const V log_x = real_log(x), log_y = select(x < 0.5, real_log1p(-x), real_log(y));
  // The slope of -log I at a = 0 is the integral of (1 - t)^(b-1) / t from x to 1.
  const V integral = select(b < 1, 1 / b - log_x * y,
                            max(real_log1p(b * x) - real_log(b) - log_x, 1 / fma(b, x, y)));
  const V bound = times_any_exp(
      min(select(b < 1, max(-log_level, min(fast_exp(-log_level) - 1, 1 / b)), -log_level) /
              integral,
          V(0x1p1000)),
      -b * log_y);
  const V a = min(bound, max(central, min(spread * spread, V(0.5)) / y + 0.25 / (1 - log_x)));
  const V slope = sqrt(concentration(a, b) + 0.25);
  return guessed_root(a, select(z < 0, max(slope, -z * 0.5), slope));
}

template <class V>
XS_INLINE Secant<V> guess_shapes(Unknown unknown, V known, V x, const normal::Level<V>& level) {
  const V y = 1 - x, z = level.deviate;
  if (unknown != Unknown::ratio) {
    const bool is_a = unknown == Unknown::a;
    return guess_one_shape(known, is_a ? x : y, is_a ? y : x, is_a ? z : -z,
                           (is_a ? level.log_lower : level.log_upper).hi);
  }
  // The quantile of a binomial distribution.
  const V n = max(known - 1, V(0.5)), spread = sqrt(n * x * y);
  const V shift = (z * z - 1) * (y - x) * (1.0 / 6) - z * spread;
  const V a = max(n * x + (shift + 0.5), V(0.25)), b = max(n * y + (0.5 - shift), V(0.25));
  return guessed_root(a / b, sqrt(concentration(a, b) + 0.25));
}

// For 0 < x < 1 and a level between 0 and 1. Plain doubles get near the root first.
template <class R, class V>
XS_OUTLINE V solve_for_shape(Unknown unknown, bool upper, Wide<V> known, V x, V y, V least,
                             Mask<V> wanted) {
  const normal::Level<V> level = normal::level_of(y, V(upper) != 0);
  const auto residual = [&](auto number) {
    return [&](V value, Mask<V> now) {
      const V above = normal::deviate_above(
          level, log_tail_with<decltype(number)>(unknown, value, known, x, now));
      return unknown == Unknown::b ? above : -above;
    };
  };
  Secant<V> s = find_root_by_secants<27>(guess_shapes(unknown, known.hi, x, level), least, wanted,
                                         residual(V()));
  if constexpr (is_wide<R>) {
    s.span = max(s.span, 0x1p-6 / max(s.slope, V(1)));  // for the noise in that slope
    s = find_root_by_secants<53>(s, least, wanted, residual(R()));
  }
  return s.point;
}

// A direction in which the problem changes: that of the shapes, or of x or the level alone.
struct Change {
  int a, b, x, level;
};

// The slope of the unknown along a change. The ratio counts as a, with the sum fixed.
//
// These are quotients of the quantile's slopes, at the x where the rounded root has exactly the
// level. At the given x, the rounding of a large shape would move the level by much.
template <class R>
XS_OUTLINE R shape_slope_at(const BetaLaw<R>& law, Unknown unknown, Change change, const R& x,
                            bool upper) {
  const auto along = [&](int in_a, int in_b) {
    R sum = R(0);
    XS_ROLLED
    for (int i = 0; i < 2; ++i) {
      if (const double weight = i ? in_b : in_a)
        sum = sum + first_quantile_partial(law, i) * weight;
    }
    return sum;
  };
  const R own = along(unknown != Unknown::b, unknown == Unknown::b   ? 1
                                             : unknown == Unknown::a ? 0
                                                                     : -1);
  if (change.x) return law.p.x * law.p.y / (x * (-x + 1)) / own;
  if (change.level) return first_quantile_partial(law, NO_SHAPE) / (upper ? own : -own);
  return -along(change.a, change.b) / own;
}

XS_ONCE(double, shape_slope_of_extremes, Unknown unknown, Change change, bool upper, double value,
        Wide<double> known, double x, double y) {
  const Point<Big> p = point_with<Big>(unknown, value, number_as<Big>(known), x);
  const Big offset = any_offset_of_tail(p.a, p.b, y, upper);
  const BetaLaw<Big> law = {point_at_offset(p.a, p.b, offset), true};
  return with_big_jets(
      [&] { return rounded(shape_slope_at<Big>(law, unknown, change, x, upper)); });
}

template <class V>
XS_OUTLINE V shape_slope(Unknown unknown, Change change, bool upper, V value, Wide<V> known, V x,
                         V y, Mask<V> wanted) {
  using R = Wide<V>;
  const Point<R> p = point_with(unknown, R(value), known, R(x));
  const BetaLaw<R> law = law_at_level(p.a, p.b, y, upper, wanted && x > LEAST_VARIED);
  V result = rounded(shape_slope_at(law, unknown, change, R(x), upper));
  const auto extreme = [=](auto... args) {
    return shape_slope_of_extremes(unknown, change, upper, args...);
  };
  patch_each(result, wanted && !law.wanted, extreme, value, known, x, y);
  return result;
}

// One of SciPy's inverses in a shape.
struct ShapeProblem {
  Unknown unknown;
  bool upper;
  int added;  // to the given operand, to make the known shape or the sum
  // The result is the unknown shape, or else a count k = shape - 1 >= 0, or else n = k + b.
  enum { shape, count, trials } result;
  Change of_given;
};

enum Wanted { ROOT, IN_GIVEN, IN_X, IN_LEVEL };

// The result, or one of its slopes.
template <class R, class V>
XS_OUTLINE V shape_root(ShapeProblem problem, Wanted wanted, V given, V x, V y) {
  using W = Wide<V>;
  const Unknown unknown = problem.unknown;
  const bool is_count = problem.result == ShapeProblem::count, of_ratio = unknown == Unknown::ratio;
  const auto has_given = is_finite(given) && (problem.added && !of_ratio ? given >= 0 : given > 0);
  const auto interior = has_given && x > 0 && x < 1 && y > 0 && y < 1;
  const W known = select(interior, W::sum(given, V(problem.added)), W(V(2)));
  const V variate = select(interior, x, V(0.5)), level = select(interior, y, V(0.5));
  const V least = of_ratio ? min(1 / given, V(0x1p1000)) : V(is_count ? 1 : 0x1p-1074);
  V root = 1;
  patch(root, interior, [&] {
    return solve_for_shape<R>(unknown, problem.upper, known, variate, level, least, interior);
  });

  if (wanted != ROOT) {
    const Change change =
        wanted == IN_GIVEN ? problem.of_given : Change{0, 0, wanted == IN_X, wanted == IN_LEVEL};
    const auto moves = interior && root >= max(least, V(0x1p-1022)) && is_finite(root);
    const V slope = shape_slope(unknown, change, problem.upper, select(moves, root, V(2)), known,
                                variate, level, moves);
    return select(moves, slope,
                  select(V(is_count) != 0 && interior && root < least, V(0), nan<V>()));
  }
  // At the ends, all the mass must be on one side of x.
  const V lower = problem.upper ? 1 - y : y;
  const auto inside = x > 0 && x < 1, a_is_large = select(inside, 1 - lower, x) > 0.5;
  const V end = select(unknown == Unknown::b ? !a_is_large : a_is_large, infinity<V>(), V(0));
  root = select(interior, root, end);
  V result = problem.result == ShapeProblem::trials ? given + root : is_count ? root - 1 : root;
  if (of_ratio)
    result = select(root < 1, fma(given, root, V(-1)) / (root + 1), given - known.hi / (root + 1));
  if (of_ratio) result = select(is_finite(root), result, given);
  const auto valid =
      has_given && y >= 0 && y <= 1 && (is_count || problem.added ? x >= 0 && x <= 1 : inside);
  return select(valid, max(V(0), result), nan<V>());
}

// The positions are those of the given shape or count, of x and of the level among the operands.
#define XS_SHAPE_INVERSE(name, given, x, level, ...)                                          \
  template <class V>                                                                          \
  XS_INLINE V name##_partial(Partial order, V first, V second, V third) {                     \
    const V operands[] = {first, second, third};                                              \
    const Wanted wanted = order.in(given)   ? IN_GIVEN                                        \
                          : order.in(x)     ? IN_X                                            \
                          : order.in(level) ? IN_LEVEL                                        \
                                            : ROOT;                                           \
    return in_double(                                                                         \
        [=](auto... args) { return shape_root<Working<V>>({__VA_ARGS__}, wanted, args...); }, \
        operands[given], operands[x], operands[level]);                                       \
  }                                                                                           \
  template <class V>                                                                          \
  XS_INLINE V name(V first, V second, V third) {                                              \
    return name##_partial(Partial(0, 3), first, second, third);                               \
  }
XS_SHAPE_INVERSE(btdtria, 1, 2, 0, Unknown::a, false, 0, ShapeProblem::shape, {0, 1, 0, 0})
XS_SHAPE_INVERSE(btdtrib, 0, 2, 1, Unknown::b, false, 0, ShapeProblem::shape, {1, 0, 0, 0})
XS_SHAPE_INVERSE(bdtrik, 1, 2, 0, Unknown::ratio, true, 1, ShapeProblem::count, {0, 1, 0, 0})
XS_SHAPE_INVERSE(bdtrin, 0, 2, 1, Unknown::b, true, 1, ShapeProblem::trials, {1, -1, 0, 0})
XS_SHAPE_INVERSE(nbdtrik, 1, 2, 0, Unknown::b, false, 0, ShapeProblem::count, {1, 0, 0, 0})
XS_SHAPE_INVERSE(nbdtrin, 0, 2, 1, Unknown::a, false, 1, ShapeProblem::shape, {0, 1, 0, 0})
#undef XS_SHAPE_INVERSE

}  // namespace XS_NAMESPACE::incomplete_beta
