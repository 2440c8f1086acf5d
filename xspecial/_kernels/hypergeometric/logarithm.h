// log 1F1(a; c; x) for positive parameters. Its derivatives in x are the cumulants of a tilted beta
// distribution, and come from the moments f^(n) / f.
#pragma once
#include "hypergeometric/hypergeometric.h"
#include "math/log1p.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr int HIGHEST_CUMULANT = 8;

// The function, or where `reflected` its quotient by exp(x), which is Kummer's transformation.
template <class V>
struct Tilted {
  Parameters<V> parameters;
  Wide<V> x;
  Mask<V> reflected, valid;

  template <bool Slope = false>
  XS_INLINE Result<Wide<V>> at(const Request& request, Mask<V> lanes) const {
    Result<Wide<V>> f = evaluate<Kind::kummer, Slope>(request, parameters, x, valid && lanes);
    // A slope whose exponent saturates is divided by a value whose exponent does not.
    if (!Slope) {
      f.factor.hi = select(abs(f.exponent.count) < LARGEST_EXPONENT / 2, f.factor.hi, nan<V>());
    }
    return f;
  }
};

// Lanes are reflected where `wanted`, and where the exponent would saturate.
template <class V>
XS_OUTLINE Tilted<V> tilted(V a, V c, V x, Mask<V> wanted) {
  using W = Wide<V>;
  const W other = W::sum(c, -a);
  const auto reflected =
      is_finite(c) && (wanted || (x > 0x1p40 && x > c) || (x < -0x1p40 && ends_series(other)));
  return {{{select(reflected, other, W(a)), W(V(0)), W(c)}},
          W(select(reflected, -x, x)),
          reflected,
          a > 0 && c > 0};
}

// The quotient by a positive f, or else NaN.
template <class V>
XS_OUTLINE Result<Wide<V>> relative_to(const Result<Wide<V>>& x, const Result<Wide<V>>& f) {
  return {select(f.factor.hi > 0, settled(x.factor / f.factor), Wide<V>(nan<V>())),
          {x.exponent.count - f.exponent.count}};
}

template <class V>
XS_OUTLINE V log_kummer(int bits, V a, V c, V x) {
  using W = Wide<V>;
  const Tilted<V> t = tilted(a, c, x, no_lanes<V>());
  const Result<W> f = t.at({bits + 1, 0, {}, true}, t.valid);
  const auto positive = f.factor.hi > 0,
             near_one = f.exponent.count == 0 && abs(f.factor.hi - 1) < 0.25;
  const W factor = select(positive, f.factor, W(V(1)));
  const W logarithm = select(near_one, log1p(select(near_one, factor - 1, W(V(0)))),
                             shared_log(factor) + constant<W>(LN2) * f.exponent.count);
  V result = select(t.reflected, x + rounded(logarithm), rounded(logarithm));
  result = select(positive, result, select(f.factor.hi == 0, -infinity<V>(), nan<V>()));
  // At minus infinity, the sign is that of Gamma(c - a).
  const V gap = c - a,
          limit = select(x > 0, x, select(gap >= 0 || is_integer(floor(gap) * 0.5), x, nan<V>()));
  return select(abs(x) == infinity<V>(),
                select(t.valid && is_finite(a) && is_finite(c), limit, nan<V>()), result);
}

// The cumulant of an order from 2 on, in units of a power of two, and whether it kept `bits`.
template <class V>
XS_OUTLINE Attempt<V> cumulant(const Tilted<V>& t, int order, int bits, int carried,
                               Mask<V> lanes) {
  using W = Wide<V>;
  const Result<W> f = t.at({carried}, lanes);
  W moment[HIGHEST_CUMULANT + 1], found[HIGHEST_CUMULANT + 1];
  V size[HIGHEST_CUMULANT + 1];
  // The moments fall as powers of 1 / x, and this unit keeps them in range.
  const V twos = -log2_size(max(abs(t.x.hi), V(1)));
  XS_ROLLED
  for (int n = 1; n <= order; ++n) {
    const Result<W> m = relative_to(t.at({carried, n}, lanes), f);
    found[n] = moment[n] = ldexp(m.factor, m.exponent.count - twos * V(n));
    size[n] = abs(moment[n].hi);
    double binomial = 1;
    XS_ROLLED
    for (int k = 1; k < n; ++k) {
      found[n] = sum_of(found[n], product_of(found[k], moment[n - k]) * V(-binomial));
      size[n] = fma(size[k] * binomial, abs(moment[n - k].hi), size[n]);
      binomial = binomial * (n - k) / k;
    }
  }
  // Beyond the second, cumulants have zeros, so the standard deviation is their scale.
  const V usual = integer_power(sqrt(abs(found[2].hi)), u64(order));
  const V value = ldexp(found[order].hi, twos * V(order));
  return {order % 2 ? select(t.reflected, -value, value) : value,
          size[order] * two_to(V(bits - carried)) <= max(abs(found[order].hi), usual)};
}

template <class V>
XS_OUTLINE V log_kummer_derivative(int bits, int in_a, int in_c, int order, V a, V c, V x) {
  // The moments are about 0 or about 1, whichever the mean is nearer to.
  const Tilted<V> t =
      tilted(a, c, x, order > 1 ? x > c - 2 * a && a < c + x && x > -a : no_lanes<V>());
  if (order > 1) {
    Attempt<V> found = cumulant(t, order, bits - 4, bits + 8, t.valid);
    // Then with all the bits that there are, and at last about the other end.
    XS_ROLLED
    for (int turn = 0; turn < 2; ++turn) {
      const auto again = !found.reliable && !is_nan(found.value);
      if (!any(again)) break;
      const Attempt<V> better =
          cumulant(turn ? tilted(a, c, x, !t.reflected) : t, order, bits - 4, 100, again);
      found = {select(again, better.value, found.value),
               found.reliable || (again && better.reliable)};
    }
    return select(found.reliable, found.value, nan<V>());
  }
  const Result<Wide<V>> f = t.at({bits + 1}, t.valid);
  if (order) {
    const V mean = value_of(relative_to(t.at({bits + 1, 1}, t.valid), f));
    return select(t.reflected, 1 - mean, mean);
  }
  Result<Wide<V>> slope = t.template at<true>({bits, 0, {in_a, 0, in_c}}, !t.reflected);
  if (any(t.reflected))
    slope = select(t.reflected, t.template at<true>({bits, 0, {in_c - in_a, 0, in_c}}, t.reflected),
                   slope);
  return value_of(relative_to(slope, f));
}

template <class V>
XS_INLINE V log_hyp1f1(V a, V c, V x) {
  constexpr int BITS = is_single<V> ? SINGLE_BITS : DOUBLE_BITS;
  return in_double([](auto... operands) { return log_kummer(BITS, operands...); }, a, c, x);
}

template <class V>
XS_INLINE V log_hyp1f1_partial(Partial order, V a, V c, V x) {
  constexpr int BITS = is_single<V> ? SINGLE_BITS : DOUBLE_BITS;
  const auto derivative = [=](auto... operands) {
    return log_kummer_derivative(BITS, order.in(0), order.in(1), order.in(2), operands...);
  };
  return in_double(derivative, a, c, x);
}

}  // namespace XS_NAMESPACE::hypergeometric
