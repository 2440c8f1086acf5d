// The formulas of two terms where their exponents differ by a whole number m, or by m + e for a
// tiny e. Both terms then have a pole at e = 0, and what is left has a logarithm (DLMF 15.8.8,
// 15.8.10, 13.2.9).
//
// Let t_k be the terms of the series whose lower parameter is 1 - m - e. From k = m on, each has a
// partner in the other series, and the two add up to t_k (1 - exp(e L_k)). L_k is a sum of
// differences of log Gamma over steps of e, and so by the midpoint rule
//
//   L_k = log w + psi(a + k + e/2) + psi(b + k + e/2) - psi(k + 1 + e/2) - psi(k - m + 1 - e/2).
//
// Nothing cancels however small e is, so at e = 0 a parameter is moved by less than can show.
#pragma once
#include "hypergeometric/terms.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr double NUDGE = 0x1p-88;

// The midpoint rule misses about e^2.
template <class V>
XS_INLINE Mask<V> is_nearly_whole(V gap, int bits) {
  return abs(gap - round(gap)) < two_to(V(-bits / 2 - 2)) && abs(gap) < 1000;
}

// For any x but a pole (DLMF 5.5.4).
template <class V>
XS_OUTLINE Sum<Wide<V>> digamma_of(const Wide<V>& x) {
  const auto left = x.hi < 0.5;
  Sum<Wide<V>> psi = polygamma::digamma_sum(select(left, 1 - x, x));
  patch(psi, left, [&] {
    const SinCos<Wide<V>> angle = shared_sincospi(x);
    const Wide<V> pole = angle.cos / angle.sin * constant<Wide<V>>(PI);
    return Sum<Wide<V>>{psi.value - pole, psi.size + abs(pole.hi)};
  });
  return psi;
}

// The distance from the nearest of 0, -1, -2 and so on, or 1 if that is less.
template <class V>
XS_INLINE V distance_from_poles(const Wide<V>& x) {
  return min(abs((x.hi - min(round(x.hi), V(0))) + x.lo), V(1));
}

// `level` is L_m, within `doubt`.
template <class X, class V>
XS_INNER_LOOP Estimate<X> paired_sum(const SeriesParameters<Wide<V>>& p, const X& w, V m,
                                     const Wide<V>& half_step, const X& level, V doubt,
                                     V first_stop, V small, Mask<V> active) {
  using W = Wide<V>;
  const X zero = from_real<X>(0);
  const SeriesParameters<W> middle = {p.shape, Shifting<W>(p.a.rest + half_step + p.a.whole),
                                      Shifting<W>(p.b.rest + half_step + p.b.whole), p.c};
  const W step = times_exactly(half_step, V(-2));
  X term = from_real<X>(1), sum = zero;
  W rise = W(V(0));
  Like<V, X> paired = approx(zero);
  V error = 0, size = 0;
  for (double k = 0; k < 4096 && any(active); ++k) {
    // 1 - exp(-y), where y = -e L.
    const X y = loose_product(settled(level + rise), step);
    const auto curve = approx(y) * approx(y) * (approx(y) * (1.0 / 6) - 0.5);
    const auto has_partner = m <= k;
    const X added =
        select(active, select(has_partner, loose_product(term, y + lift<W>(curve)), term), zero);
    sum = loose_sum(sum, added),
    paired = paired + select(active && has_partner, approx(term), approx(zero));
    size =
        select(active, size_of(term) * select(has_partner, size_of(y) + abs(step.hi), V(1)), size);
    const V missed =
        select(has_partner, size_of(y) * fma(size_of(y), size_of(y) * 0.0625, V(0x1p-53)), V(0));
    error = select(active, fma(size, missed + (k + 8) * STEP_ERROR<X>, error), error);
    active = active && (first_stop > k || size > size_of(sum) * small);

    const V n = k;
    const W ahead = W::ordered_sum(n + 1, half_step.hi),
            behind = W::ordered_sum(n - m + 1, -half_step.hi);
    const W upper = middle.template above<W>(n);
    const W uppers =
        p.shape.uppers == 2 ? middle.a.template plus<W>(n) + middle.b.template plus<W>(n) : W(V(1));
    rise = select(
        has_partner,
        loose_sum(rise, loose_sum(uppers / upper, -(W(n + n - m + 2) / (ahead * behind)))), rise);
    term = loose_product(term, times(w, p.template above<W>(n) / p.template below<W>(n)));
  }
  error = fma(size_of(paired) * abs(step.hi), doubt, fma(size, V(2 * REMAINDER_WEIGHT), error));
  return {settled(sum), select(active, infinity<V>(), error), 0, 0};
}

// For GAUSS_BESIDE_ONE, GAUSS_FAR_FROM_ONE or TRICOMI_BESIDE_ZERO.
template <class X, class V>
XS_OUTLINE Estimate<X> by_whole_gap(Problem<Wide<V>, X> p, V formula, int bits, Mask<V> active) {
  using W = Wide<V>;
  const TermChoice<V> first = term_choice(formula, V(0), active);
  const W lower = sum_for(p, form_of(first, LOWER));
  const auto is_exact = is_integer(lower.hi) && lower.lo == 0;
  W& moved = first.shape().uppers == 2 ? p.b : p.c;
  moved = moved + select(is_exact, V(NUDGE), V(0));
  const TermChoice<V> choice = term_choice(formula, select(lower.hi < 1.5, V(0), V(1)), active);
  const Shape shape = choice.shape();
  const auto [a, b, c, w, side] = series_for(p, choice);
  const V m = select(active, 1 - round(c.hi), V(0));
  const W half_step = times_exactly(select(active, (1 - m) - c, W(V(NUDGE))), V(0.5));

  Exponent<X> level = {from_real<X>(0), 0, 0};
  W sign = W(V(1));
  take_power(level, sign, select(active, w, from_real<X>(0.5)), side, sign, active);
  V doubt = size_of(level.value) + 4, distance = 1;
  XS_ROLLED
  for (int k = 0; k < shape.uppers + 2; ++k) {
    const W upper = select(active, k == 2 ? a : b, W(V(1)));
    const W x = k == 0   ? 1 - half_step
                : k == 1 ? half_step + (m + 1)
                         : sum_of(upper, half_step + m);
    const Sum<W> psi = digamma_of(x);
    level.value = sum_of(level.value, from_real<X>(k < 2 ? -psi.value : psi.value));
    doubt = doubt + psi.size;
    if (k >= 2) distance = min(distance, distance_from_poles(upper));
  }
  const V ratio = abs(half_step.hi) / distance;
  doubt = fma(doubt, V(8 * ELEMENTARY_ERROR), ratio * ratio / distance * 2);

  const Extent<V> extent = extent_of(shape, a.hi, b.hi, c.hi, length_of(w), infinity<V>());
  const auto usable =
      extent.settled < 2048 && ratio < 0x1p-8 && size_of(p.a) + size_of(p.b) + size_of(p.c) < 2048;
  const SeriesParameters<W> parameters = {shape, Shifting<W>(a), Shifting<W>(b), Shifting<W>(c)};
  Estimate<X> sum = paired_sum(parameters, w, m, half_step, level.value, doubt,
                               max(extent.settled, m + 1), two_to(V(-bits - 9)), active && usable);
  sum.error = select(usable, sum.error, infinity<V>());
  sum.drift = select(is_exact, 16 * NUDGE / distance, V(0));
  multiply_by(sum, prefactor_of(p, choice, active));
  return sum;
}

}  // namespace XS_NAMESPACE::hypergeometric
