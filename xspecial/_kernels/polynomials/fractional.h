// Any real degree: a ratio of gamma functions times 2F1 or 1F1 (DLMF 18.5.7, 18.5.9, 18.5.12).
#pragma once
#include "hypergeometric/gamma_factors.h"
#include "hypergeometric/hypergeometric.h"
#include "polynomials/whole.h"

namespace XS_NAMESPACE::polynomials {

// Past this, the logarithms of the gamma functions have too few digits after the point.
constexpr double LARGEST_IN_GAMMA = 0x1p14;
// Where the series has a pole, its gamma factor has a zero. That is taken this far beside it.
constexpr double OFF_THE_POLE = 0x1p-900;

template <class V>
using Slope = Jet<Wide<V>, 1>;

// A value and its slope, with one power of two.
template <class V>
struct Factor {
  Wide<V> value, slope;
  V count;
};

// Gamma(x_0) Gamma(x_1) / (Gamma(x_2) Gamma(x_3)), where x_1 is 1 unless there are four. P is Wide,
// or a Jet of that.
template <class P, class V>
XS_OUTLINE Factor<V> gamma_ratio(const Several<Slope<V>, 4>& x, bool has_four) {
  using W = Wide<V>;
  Factor<V> f = {W(1), W(0), V(0)};
  W level = W(0), rate = W(0);
  XS_ROLLED
  for (int k = 0; k < 4; ++k) {
    if (k == 1 && !has_four) continue;
    // Beside 0, 1 / Gamma(x) is x. Raising it keeps its products normal.
    const V size = size_of(x.item[k]);
    const V twos = select(V(k) > 1 && size > 0 && size < 0x1p-800, V(300), V(0));
    const Slope<V> raised = times_exactly(x.item[k], two_to(twos));
    f.count = f.count - twos;
    Scaled<P> g;
    if constexpr (jet_depth<P> > 0) {
      g = hypergeometric::reciprocal_gamma(raised);
      rate = rate + flip_sign(g.exponent.d[1], V(k - 1.5));
    } else {
      g = hypergeometric::reciprocal_gamma(raised.d[0]);
    }
    level = level + flip_sign(entry_of(g.exponent, 0), V(k - 1.5));
    const W own = entry_of(g.factor, 0), value = k < 2 ? f.value / own : f.value * own;
    if constexpr (jet_depth<P> > 0) {
      const W& moved = g.factor.d[1];
      f.slope = k < 2 ? (f.slope - value * moved) / own : f.slope * own + f.value * moved;
    }
    f.value = value;
  }
  const V twos = round(level.hi * LOG2_E);
  const W size = shared_exp(level - constant<W>(LN2) * twos);
  return {f.value * size, (f.slope + f.value * rate) * size, f.count + twos};
}

// A product's slope from those of its factors. It is NaN where that cancels too much.
template <class Z, class V>
XS_OUTLINE Ranged<Z> product_rule(const Factor<V>& k, const Ranged<Z>& f, const Ranged<Z>& slope) {
  const auto times = [&](const Ranged<Z>& y, const Wide<V>& by) {
    return product(y, normalised(Ranged<Wide<V>>{by, {k.count}}));
  };
  const Ranged<Z> first = times(f, k.slope);
  Ranged<Z> total = sum(first, times(slope, k.value));
  const auto is_lost = rank_of(first) > max(rank_of(total), rank_of(times(f, k.value))) + 16;
  total.factor = total.factor * select(is_lost, nan<V>(), V(1));
  return total;
}

// The accuracy to ask of a hypergeometric function, for a result in the lanes X.
template <class X>
constexpr int BITS_FOR = is_single<X> ? hypergeometric::SINGLE_BITS : hypergeometric::DOUBLE_BITS;
// What the two terms of a slope get beyond that.
constexpr int BITS_FOR_CANCELLING = 18;

template <hypergeometric::Kind K, class Z, class V>
XS_INLINE Ranged<Z> series_or_slope(const hypergeometric::Request& request, bool is_slope,
                                    const hypergeometric::Parameters<V>& p, const Z& z,
                                    Mask<V> lanes) {
  return is_slope ? hypergeometric::evaluate<K, true>(request, p, z, lanes)
                  : hypergeometric::evaluate<K, false>({request.bits, request.order}, p, z, lanes);
}

// The parameters of the series, and what multiplies it.
template <class V>
struct Continued {
  hypergeometric::Parameters<V> parameters;
  int rate[3];
  Factor<V> factor;
  Mask<V> is_known, is_nudged;
};

template <class V>
XS_OUTLINE Continued<V> continued(Request request, V degree, V first, V second) {
  using W = Wide<V>;
  using P = Slope<V>;
  const Order family = request.family();
  const auto operand = [&](V x, Moving which) {
    return variable<P>(W(x), V(request.moving == which));
  };
  const P n = operand(degree, Moving::degree), b = operand(second, Moving::b);
  P a = operand(first, Moving::a);
  const W bottom = jacobi_exponents(family, a.d[0], b.d[0]).alpha + V(1);
  Continued<V> c;
  c.is_nudged = bottom.hi <= 0 && is_integer(bottom.hi) && bottom.lo == 0;
  c.is_known = abs(degree) + abs(first) + abs(second) <=
               (family < LAGUERRE ? HIGHEST_DEGREE : LARGEST_IN_GAMMA);
  // The degree must be much further from a pole than the nudge takes it.
  c.is_known = c.is_known && !(c.is_nudged && abs(degree) < OFF_THE_POLE * 0x1p100);
  const auto [alpha, beta] = jacobi_exponents(family, a, b);
  const P after = n + V(1), top = alpha + beta + after;
  P lower = alpha + V(1);
  lower.d[0].lo = select(c.is_nudged, V(OFF_THE_POLE), lower.d[0].lo);
  const P each[] = {-n, family == LAGUERRE ? P(V(0)) : top, lower};
  for (int k = 0; k < 3; ++k) {
    c.parameters.item[k] = each[k].d[0];
    c.rate[k] = int(get_lane(each[k].d[1].hi, 0));
  }
  if (family < LAGUERRE) {
    const V rate = family == CHEBYSHEV_U ? 1 : family == CHEBYSHEV_W ? 2 : 0;
    c.factor = {W::sum(degree * rate, V(1)), W(rate), V(0)};
    return c;
  }
  Several<P, 4> x = {{n + lower, top, lower, family == MONIC_JACOBI ? top + n : after}};
  if (family == GEGENBAUER) {
    x.item[0] = top, x.item[2] = a + a;
    x.item[2].d[0].lo = select(c.is_nudged, V(2 * OFF_THE_POLE), V(0));
  }
  c.factor = request.moving == Moving::none ? gamma_ratio<W>(x, family == MONIC_JACOBI)
                                            : gamma_ratio<P>(x, family == MONIC_JACOBI);
  return c;
}

// The leading part of the series, or of its derivative, for c = -l + OFF_THE_POLE. That is Gamma(c)
// times a series that starts from the term l + 1 (DLMF 15.2.3_5, 13.2.5).
template <class Z, class V>
XS_OUTLINE Ranged<Z> beside_pole(bool is_confluent, const hypergeometric::Request& request,
                                 const hypergeometric::Parameters<V>& p, const Z& z,
                                 Mask<V> lanes) {
  using W = Wide<V>;
  using hypergeometric::Kind;
  const V l = select(lanes, -p.item[2].hi, V(0)), r = double(request.order);
  const V rise = max(r, l + 1), gap = abs(l + 1 - r);
  const hypergeometric::Parameters<V> raised = {
      {p.item[0] + rise, is_confluent ? W(0) : p.item[1] + rise, W(gap + 1)}};
  const Ranged<Z> f =
      is_confluent ? hypergeometric::evaluate<Kind::kummer, false>({request.bits}, raised, z, lanes)
                   : hypergeometric::evaluate<Kind::gauss, false>({request.bits}, raised, z, lanes);
  Ranged<W> k =
      quotient(rising<W>(p.item[0], rise), product(rising<W>(V(1), l), rising<W>(V(1), gap)));
  if (!is_confluent) k = product(k, rising<W>(p.item[1], rise));
  k = normalised(
      Ranged<W>{k.factor * select(is_integer(l * 0.5), V(1 / OFF_THE_POLE), V(-1 / OFF_THE_POLE)),
                k.exponent});
  return product(product(f, power(normalised(ranged(z)), rise - r)), k);
}

template <class X, class V>
XS_OUTLINE X of_fractional_degree(Request request, int bits, V n, V a, V b, X x, Mask<V> lanes) {
  using Z = Like<Wide<V>, X>;
  using hypergeometric::Kind;
  const bool is_laguerre = request.family() == LAGUERRE, is_slope = request.moving != Moving::none;
  const Continued<V> c = continued(request, n, a, b);
  // The argument is x for Laguerre's, and otherwise (1 - t) / 2.
  const double rate = request.kind & SHIFTED ? 1 : request.kind & HALVED ? 0.25 : 0.5;
  Z z = lift<Wide<V>>(is_laguerre ? x : x * V(-rate));
  if (!is_laguerre) z = select(is_finite(real_part(x)), z + V(max(rate, 0.5)), z);
  const auto at_pole = lanes && c.is_known && c.is_nudged && V(is_slope) == 0;
  lanes = lanes && c.is_known && !c.is_nudged;
  const hypergeometric::Request asked = {
      bits + is_slope * BITS_FOR_CANCELLING, request.in_x, {c.rate[0], c.rate[1], c.rate[2]}};
  Ranged<Z> f[2];
  XS_ROLLED
  for (int k = 0; k <= is_slope; ++k) {
    f[k] = is_laguerre ? series_or_slope<Kind::kummer>(asked, k, c.parameters, z, lanes)
                       : series_or_slope<Kind::gauss>(asked, k, c.parameters, z, lanes);
  }
  patch(f[0], at_pole, [&] { return beside_pole(is_laguerre, asked, c.parameters, z, at_pole); });
  lanes = lanes || at_pole;
  Ranged<X> y;
  if (is_slope) {
    const Ranged<Z> slope = product_rule(c.factor, f[0], f[1]);
    y = {rounded(slope.factor), slope.exponent};
  } else {
    const Ranged<V> k = normalised(Ranged<V>{rounded(c.factor.value), {c.factor.count}});
    y = {rounded(f[0].factor) * k.factor, {f[0].exponent.count + k.exponent.count}};
  }
  const V sign = !is_laguerre && request.in_x % 2 ? -1 : 1;
  const V twos = y.exponent.count + (request.doublings() - !is_laguerre * request.in_x);
  return ldexp(y.factor * select(lanes, sign, nan<V>()), twos);
}

template <class R, class X, class V>
XS_SHARED X of_any_degree(Request request, int bits, V n, V a, V b, X x) {
  if (!request.is_known() || request.is_hermite()) return x * nan<V>();
  if (request.family() < LAGUERRE && !request.in_x && request.moving == Moving::none) {
    // These move by n log(t), or by n / sqrt(t + 1) beside -1. So a tiny degree is as good as 0.
    const X beyond = request.variable(x) + V(1);
    const V gap = is_complex<X> ? size_of(beyond) : real_part(beyond);
    n = select(abs(n) < 0x1p-70 && gap > 0x1p-20 && is_finite(gap), V(0), n);
  }
  const auto is_whole = is_integer(n) && V(request.moving == Moving::degree) == 0;
  X y = x;
  if (any(is_whole)) y = of_whole_degree<R>(request, select(is_whole, n, V(0)), a, b, x);
  patch(y, !is_whole, [&] { return of_fractional_degree(request, bits, n, a, b, x, !is_whole); });
  return y;
}

template <class V, class X>
XS_INLINE X function_of(Request request, V n, V a, V b, X x) {
  const auto code = [=](auto t, auto degree, auto first, auto second) {
    return of_any_degree<WorkingFor<X>>(request, BITS_FOR<X>, degree, first, second, t);
  };
  return in_double(code, x, n, a, b);
}

XS_EXPORT(Ranged<Wide<DoubleLanes>> product_rule(const Factor<DoubleLanes>&,
                                                 const Ranged<Wide<DoubleLanes>>&,
                                                 const Ranged<Wide<DoubleLanes>>&))

}  // namespace XS_NAMESPACE::polynomials
