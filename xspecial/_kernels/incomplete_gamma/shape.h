// The shape a at which P(a, x) or Q(a, x) takes a given value, and its first derivatives.
#pragma once
#include "incomplete_gamma/scaled.h"
#include "method/secant.h"
#include "normal/deviate.h"

namespace XS_NAMESPACE::incomplete_gamma {

// Cornish and Fisher's quantile of Poisson's distribution. Since -log P is convex in a, its tangent
// at a = 0, whose slope is E1(x), gives a bound that is close for a small a.
template <class V>
XS_INLINE Secant<V> guess_shape(const Point<V>& p, const normal::Level<V>& level) {
  const V x = p.x.hi, z = level.deviate, root = sqrt(x);
  const V central = select(z < root * 1.5, x + ((z * z + 2) / 6 - z * root), V(0));
  const V scaled_e1 = select(x < 1, log1p(x) - p.log_x.hi - 0.1, 1 / (x + 0.75));
  const V bound = rounded(Scaled{-level.log_lower.hi / scaled_e1, p.x});
  const V a = min(bound, max(central, V(0.5)));
  const V slope = select(a == bound, -level.upper_stretch, sqrt(max(a, 0.5 - level.log_lower.hi)));
  return guessed_root(a, select(a == bound && z < 0, 1 / (1 - z) - z * 0.5, slope));
}

// For 0 < y < 1. The point has its x. A root below `least` is only known to be so.
template <int Bits, class V>
XS_OUTLINE V solve_for_shape(Side side, double effort, Point<V> p, V y, V least, Mask<V> wanted) {
  const normal::Level<V> level = normal::level_of(y, V(sign_of(side)) < 0);
  const auto residual_at = [&](V a, Mask<V>) {
    p.a = a, p.log_a = shared_log(Wide<V>(a));
    const Rate<V> rate = rate_at(p, effort);
    return -normal::deviate_above(level, {log_tail(density_at(p), rate.value(a)), !rate.lower});
  };
  return find_root_by_secants<Bits>(guess_shape(p, level), least, wanted, residual_at).point;
}

// The slope of the root in log x or in y, times exp(log_factor). It is taken where the rounded root
// has exactly that y, since the rounding of a large shape would move y by much.
template <class V>
XS_OUTLINE V shape_slope(Side side, bool in_y, V a, V y, Wide<V> log_factor) {
  const Root<V> root = solve(side, a, y);
  const TailJets<FirstJet<V>> t(varied<FirstJet<V>>(root.point), SeriesTail::smaller);
  const V fall = rounded(t.log_tail().d[1]) * -t.rate.sign();
  const Wide<V> exponent = log_factor + log_width_of(root.point);
  if (!in_y) return rounded(Scaled{t.k.d[0] / fall, exponent});
  return rounded(Scaled{-sign_of(side) / fall, exponent - root.goal.log_of_tail(t.rate.lower)});
}

enum class Wanted { root, in_level, in_rate, in_variate };

// The operand that gives the shape at which a tail at `rate` t is y, or one of its slopes. A count
// is not whole here, and is 0 at least.
template <class Lanes, class V>
XS_OUTLINE V scaled_shape(Side side, Shape kind, Wanted wanted, V y, V rate, V t) {
  using W = Wide<V>;
  const auto has_x = rate > 0 && t > 0 && is_finite(rate) && is_finite(t);
  const auto interior = has_x && is_finite(rate * t) && y > 0 && y < 1;
  const V level = select(interior, y, V(0.5)), least = kind == Shape::count ? 1 : SMALLEST;
  Point<V> p;
  place_product(p, select(interior, rate, V(1)), select(interior, t, V(1)));
  V a = solve_for_shape<is_single<Lanes> ? 27 : 53>(side, EFFORT<Lanes>, p, level, least, interior);
  a = select(interior, a, select(y == (side == Side::lower ? 1 : 0), V(0), infinity<V>()));
  const auto at_zero = V(kind != Shape::degrees) != 0 && t == 0 && rate > 0 && is_finite(rate);
  a = select(at_zero, V(0), a);

  V result = kind == Shape::count ? max(a - 1, V(0)) : kind == Shape::degrees ? a + a : a;
  if (wanted != Wanted::root) {
    const auto moves = interior && a >= max(least, V(0x1p-1022)) && is_finite(a);
    const V factor = wanted == Wanted::in_level ? V(1) : wanted == Wanted::in_rate ? rate : t;
    const W log_factor = constant<W>(LN2) * V(kind == Shape::degrees) - shared_log(W(factor));
    result =
        shape_slope(side, wanted == Wanted::in_level, select(moves, a, V(2)), level, log_factor);
    const auto flat = V(kind == Shape::count) != 0 && a < 1;
    result = select(moves, result, select(flat, V(0), nan<V>()));
  }
  return select((has_x || at_zero) && y >= 0 && (kind == Shape::count ? y < 1 : y <= 1), result,
                nan<V>());
}

}  // namespace XS_NAMESPACE::incomplete_gamma
