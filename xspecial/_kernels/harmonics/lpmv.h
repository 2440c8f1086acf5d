// Ferrers' function of a whole order and any real degree v. With k = |m| (DLMF 14.3.4, 14.9.3):
//
//   P_v^-k = (1 - x^2)^(k/2) F(k - v, k + v + 1; k + 1; (1 - x) / 2) / (2^k k!)
//   P_v^k  = (-1)^k (v - k + 1)_2k P_v^-k
#pragma once
#include "harmonics/column.h"
#include "harmonics/gauss_part.h"

namespace XS_NAMESPACE::harmonics {

// What multiplies root^k F, and its slope in v.
template <class V>
XS_OUTLINE polynomials::Factor<V> ferrers_factor(bool in_degree, V m, V v) {
  using W = Wide<V>;
  const V k = abs(m), count = max(m, V(0)) * 2, step = polynomials::IMAGINARY_STEP;
  const W start = W::sum(v, 1 - k);
  const Ranged<W> below = polynomials::factorial_of<W>(k);
  const W unit = select(m < 0 && !is_integer(k * 0.5), V(-1), V(1)) / below.factor;
  if (!in_degree) {
    const Ranged<W> above = polynomials::rising<W>(start, count);
    return {above.factor * unit, W(0), above.exponent.count - below.exponent.count - k};
  }
  const auto above = polynomials::rising<Complex<W>>(Complex<W>{start, W(step)}, count);
  return {above.factor.re * unit, above.factor.im * unit * (1 / step),
          above.exponent.count - below.exponent.count - k};
}

template <class V>
XS_OUTLINE V ferrers_by_series(bool in_degree, int in_x, int bits, V m, V v, V x, Mask<V> lanes) {
  using W = Wide<V>;
  using polynomials::product;
  m = select(lanes, m, V(0));
  const V k = abs(m);
  const Point<W> at = point_at(x, V(2));
  Ranged<W> weights[HIGHEST_ORDER + 1];
  find_weights(weights, at, in_x, k);
  Ranged<W> f[2] = {ranged(W(0)), ranged(W(0))};
  V at_the_end = 0;
  XS_ROLLED
  for (int i = 0; i <= in_x; ++i) {
    // A derivative is a sum, whose terms may be larger than it.
    const WithSlope<V> g =
        gauss_part(in_degree, i, bits + (in_x && !in_degree ? 4 : 0), k, v, x, lanes);
    if (!i) at_the_end = ldexp(g.item[0].factor.hi, g.item[0].exponent.count);
    XS_ROLLED
    for (int slope = 0; slope <= in_degree; ++slope) {
      Ranged<W> term = g.item[slope];
      term.exponent.count = term.exponent.count + (at.x.exponent.count - 1) * double(i);
      term.factor = i % 2 ? -term.factor : term.factor;
      f[slope] = polynomials::sum(f[slope], product(weights[i], term));
    }
  }
  const polynomials::Factor<V> factor = ferrers_factor(in_degree, m, v);
  const Ranged<W> y = in_degree ? polynomials::product_rule(factor, f[0], f[1])
                                : product(f[0], Ranged<W>{factor.value, {factor.count}});
  // At x = -1 the series is infinite, and outgrows the power.
  const V sign = select(is_integer((k + double(in_x)) * 0.5), factor.value.hi, -factor.value.hi);
  return select(x == -1, in_degree ? nan<V>() : flip_sign(at_the_end, sign), nearest(y));
}

template <class V>
XS_SHARED V ferrers(bool in_degree, int in_x, int bits, V m, V v, V x) {
  const V n = max(v, -1 - v);
  const auto has_value = is_integer(m) && is_finite(m) && is_finite(v);
  const auto is_whole = has_value && is_integer(v) && m >= -n && V(in_degree) == 0;
  V y = nan<V>();
  patch(y, is_whole, [&] {
    return nearest(
        legendre_function(point_at(x, V(2)), Norm::none, in_x, select(is_whole, n, V(0)), m));
  });
  const auto others = has_value && !is_whole && abs(m) + n <= polynomials::HIGHEST_DEGREE;
  patch(y, others, [&] { return ferrers_by_series(in_degree, in_x, bits, m, v, x, others); });
  return y;
}

template <class V>
XS_INLINE V lpmv_partial(Partial order, V m, V v, V x) {
  const auto code = [=](auto... operands) {
    return ferrers(order.in(1), order.in(2), polynomials::BITS_FOR<V>, operands...);
  };
  return in_double(code, m, v, x);
}
template <class V>
XS_INLINE V lpmv(V m, V v, V x) {
  return lpmv_partial(Partial(0, 3), m, v, x);
}

}  // namespace XS_NAMESPACE::harmonics
