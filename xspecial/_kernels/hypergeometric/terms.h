// A formula of the table in lanes. Each lane may have another formula, of the same shape.
#pragma once
#include "hypergeometric/conformal.h"

namespace XS_NAMESPACE::hypergeometric {

template <class P, class X>
struct Problem {
  P a, b, c;
  X z;
  Doubles<P> side;  // has the sign of z's imaginary part
};

// Each lane's term of the table, as twice its formula plus its place in that.
template <class V>
struct TermChoice {
  V row;
  u64 rows;   // a bit for each row that some lane has
  int slots;  // and for each slot

  XS_INLINE static const Term& term(int row) { return FORMULAS[row / 2].term[row % 2]; }
  XS_INLINE static int last_of(u64 rows) { return 63 - leading_zeros(rows); }
  XS_INLINE Shape shape() const { return FORMULAS[last_of(rows) / 2].shape; }
  XS_INLINE bool has(int slot) const { return slots >> slot & 1; }
};

template <class V>
XS_OUTLINE TermChoice<V> term_choice(V formula, V place, Mask<V> active) {
  TermChoice<V> choice = {fma(formula, V(2), place), 0, 0};
  while (any(active)) {
    const double row = first_of(active, choice.row);
    choice.rows |= 1ull << int(row), choice.slots |= choice.term(int(row)).slots;
    active = active && choice.row != V(row);
  }
  return choice;
}

// One slot of each lane's term.
template <class V>
struct LaneForm {
  V k[4];

  XS_INLINE Mask<V> is_present() const { return k[0] != 0 || k[1] != 0 || k[2] != 0 || k[3] != 0; }
};

template <class V>
XS_SHARED LaneForm<V> form_of(const TermChoice<V>& choice, int slot) {
  LaneForm<V> form = {{0, 0, 0, 0}};
  for (u64 left = choice.rows; left; left ^= 1ull << choice.last_of(left)) {
    const int row = choice.last_of(left);
    const auto chosen = choice.row == V(row);
    const Form& own = choice.term(row).form[slot];
    XS_UNROLL
    for (int k = 0; k < 4; ++k) form.k[k] = select(chosen, V(own.k[k]), form.k[k]);
  }
  return form;
}

template <class P, class X, class V>
XS_SHARED P sum_for(const Problem<P, X>& p, const LaneForm<V>& f) {
  return settled(loose_sum(loose_sum(times_exactly(p.a, f.k[0]), times_exactly(p.b, f.k[1])),
                           loose_sum(times_exactly(p.c, f.k[2]), P(f.k[3]))));
}

template <class X, class V>
XS_SHARED X variable_for(const X& z, const LaneForm<V>& f) {
  X result = times_exactly(z, f.k[0]) + f.k[1];
  patch(result, f.k[2] != 0,
        [&] { return quotient_of(result, times_exactly(z, f.k[2]) + f.k[3]); });
  return result;
}

// The parameters and the variable of each lane's series.
template <class P, class X, class V>
XS_OUTLINE Problem<P, X> series_for(const Problem<P, X>& p, const TermChoice<V>& choice) {
  const auto parameter = [&](int slot) {
    return choice.has(slot) ? sum_for(p, form_of(choice, slot)) : P(V(0));
  };
  const LaneForm<V> f = form_of(choice, VARIABLE);
  return {parameter(UPPER), parameter(UPPER + 1), parameter(LOWER), variable_for(p.z, f),
          flip_sign(p.side, f.k[0] * f.k[3] - f.k[1] * f.k[2])};
}

// What multiplies a series: weight exp(exponent), in the lanes that have either.
template <class P, class Z>
struct Prefactor {
  P weight;
  Exponent<Z> exponent;
  Mask<P> is_present;
};

template <class P, class Z, class V = Doubles<P>>
XS_INLINE Prefactor<P, Z> no_prefactor() {
  return {P(V(1)), {from_real<Z>(0), 0, 0}, no_lanes<V>()};
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Prefactor<P, Z> prefactor_of(const Problem<P, X>& p, const TermChoice<V>& choice,
                                        Mask<V> active) {
  const P one = P(V(1));
  Prefactor<P, Z> f = no_prefactor<P, Z>();
  if (choice.has(GROWTH)) {
    const LaneForm<V> growth = form_of(choice, GROWTH);
    X level = times_exactly(p.z, growth.k[0]);
    const V x = approx(real_part(level));
    const Wide<V> bounded = select(abs(x) > LARGEST_EXPONENT,
                                   Wide<V>(flip_sign(V(LARGEST_EXPONENT), x)), real_part(level));
    if constexpr (is_complex<X>) {
      level.re = bounded;
    } else {
      level = bounded;
    }
    f.exponent.value = times(level, one), f.is_present = active && growth.is_present();
  }
  XS_ROLLED
  for (int slot = GAMMA; slot < BASE; ++slot) {
    if (!choice.has(slot)) continue;
    const LaneForm<V> form = form_of(choice, slot);
    const auto lanes = active && form.is_present();
    const P x = select(lanes, sum_for(p, form), one);
    const Scaled<P> g = reciprocal_gamma(x);
    const bool inverts = slot < RGAMMA;
    f.weight =
        select(lanes, inverts ? quotient_of(f.weight, g.factor) : product_of(f.weight, g.factor),
               f.weight);
    const Z moved = sum_of(f.exponent.value, from_real<Z>(inverts ? -g.exponent : g.exponent));
    f.exponent = {select(lanes, moved, f.exponent.value),
                  select(lanes, f.exponent.doubt + size_of(x) + 12, f.exponent.doubt),
                  select(lanes, f.exponent.slope_doubt + 16, f.exponent.slope_doubt)};
    f.is_present = f.is_present || lanes;
  }
  XS_ROLLED
  for (int k = 0; k < 2; ++k) {
    if (!choice.has(BASE + k)) continue;
    const LaneForm<V> base = form_of(choice, BASE + k);
    const auto lanes = active && base.is_present();
    const P power = sum_for(p, form_of(choice, POWER + k));
    const X safe = select(lanes, variable_for(p.z, base), from_real<X>(2));
    take_power(f.exponent, f.weight, safe, flip_sign(p.side, base.k[0]), power, lanes);
    f.is_present = f.is_present || lanes;
  }
  return f;
}

template <class P, class Z>
XS_OUTLINE void multiply_by(Estimate<Z>& e, const Prefactor<P, Z>& f) {
  if (!any(f.is_present)) return;
  Estimate<Z> product = e;
  multiply(product, f.weight);
  multiply_by_exp(product, f.exponent);
  e = select(f.is_present, product, e);
}

// Euler's transformation (DLMF 15.8.1), where it makes the series alternate much less.
template <class P, class X, class Z, class V = Doubles<P>>
XS_OUTLINE void calm_series(P& a, P& b, const P& c, const X& w, Prefactor<P, Z>& f, Mask<V> lanes) {
  const P other_a = sum_of(c, -a), other_b = sum_of(c, -b);
  take_power(f.exponent, f.weight, select(lanes, 1 - w, from_real<X>(2)),
             -approx(imaginary_part(w)), sum_of(other_a, -b), lanes);
  a = select(lanes, other_a, a), b = select(lanes, other_b, b),
  f.is_present = f.is_present || lanes;
}

// The series of conformal.h in place of Gauss's, with its factor.
template <class X, class V, class W = Wide<V>>
XS_OUTLINE Estimate<X> mapped_series(const W& a, const W& b, const W& c, const X& w,
                                     Prefactor<W, X>& f, const Effort<V>& effort, Mask<V> lanes) {
  const auto swaps = abs(b.hi) < abs(a.hi);
  // 1 + t is the reciprocal of `mean`.
  const X mean = times_exactly(sqrt(select(lanes, 1 - w, from_real<X>(1))) + 1, V(0.5));
  const X t = times_exactly(quotient_of(w, product_of(mean, mean)), V(0.25));
  take_power(f.exponent, f.weight, mean, approx(imaginary_part(mean)),
             times_exactly(select(swaps, b, a), V(-2)), lanes);
  f.is_present = f.is_present || lanes;
  return conformal_sum(select(swaps, b, a), select(swaps, a, b), c, t, effort, lanes);
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Estimate<Z> term_of(const Problem<P, X>& p, const TermChoice<V>& choice,
                               const Effort<V>& effort, bool may_map, Mask<V> active) {
  const Shape shape = choice.shape();
  Prefactor<P, Z> f = prefactor_of(p, choice, active);
  Problem<P, X> series = series_for(p, choice);
  P &a = series.a, &b = series.b, &c = series.c;
  const X& w = series.z;
  const auto vanishes = bulk_of(f.weight) == 0;
  active = active && !vanishes && is_finite(size_of(f.weight));
  Estimate<Z> sum = {from_real<Z>(0), infinity<V>(), 0, 0};
  if (shape.uppers == 2 && shape.has_lower) {
    const V x = approx(a), y = approx(b), lower = approx(c), along = approx(real_part(w)),
            size = length_of(w);
    if constexpr (jet_depth<P> == 0) {
      const auto maps = active && size < V(may_map) && suits_conformal(x, y, lower, size);
      patch(sum, maps, [&] { return mapped_series(a, b, c, w, f, effort, maps); });
      active = active && !maps;
    }
    const auto calms = active && along > 0 && size <= GAUSS_REACH && lower > 0 &&
                       -x * y * along > max((x - lower) * (lower - y) * along, V(0)) + 30;
    if (any(calms)) calm_series(a, b, c, w, f, calms);
  }
  patch(sum, active, [&] { return summed(shape, a, b, c, w, effort, active); });
  sum.error = select(vanishes, V(0), sum.error);
  multiply_by(sum, f);
  return sum;
}

template <class P, class X, class V, class Z = Like<P, X>>
XS_OUTLINE Estimate<Z> by_formulas(const Problem<P, X>& p, V formula, const Effort<V>& effort,
                                   bool may_map, Mask<V> active) {
  const TermChoice<V> first = term_choice(formula, V(0), active);
  const TermChoice<V> second = term_choice(formula, V(1), active);
  auto has_two = no_lanes<V>();
  if (second.has(VARIABLE)) has_two = active && form_of(second, VARIABLE).is_present();
  // Two terms are likely to cancel a little.
  const Effort<V> each = effort.times(select(has_two, V(0x1p-6), V(1)));
  Estimate<Z> sum = term_of(p, first, each, may_map, active);
  has_two = has_two && is_finite(sum.error);
  patch(sum, has_two, [&] { return sum + term_of(p, second, each, may_map, has_two); });
  return sum;
}

}  // namespace XS_NAMESPACE::hypergeometric
