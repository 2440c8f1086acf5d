// The way in: any of the four functions, a derivative of it in z, or the slope of either in the
// parameters. Lanes go first, and the slow tier takes what they could not make accurate.
#pragma once
#include "hypergeometric/regions.h"
#include "hypergeometric/slow.h"

namespace XS_NAMESPACE::hypergeometric {

// Parameters are double words, so that a caller can pass sums such as n + 1 exactly.
template <class V>
using Parameters = Several<Wide<V>, 3>;

// Whether double words hold every sum of the parameters exactly, and z is far from overflow.
template <class X, class V>
XS_OUTLINE Mask<V> suits_lanes(const Parameters<V>& parameters, const X& z, int order) {
  V largest = V(order + 1);
  for (const Wide<V>& x : parameters.item) largest = max(largest, abs(x.hi));
  const V unit = two_to(100 - min(log2_size(largest), V(100))), size = size_of(z);
  auto suits = largest < 0x1p32 && size < 0x1p300 && (size > 0x1p-300 || size == 0);
  for (const Wide<V>& x : parameters.item)
    suits = suits && is_integer(x.hi * unit) && is_integer(x.lo * unit);
  return suits;
}

// A derivative in z is the function of parameters that are higher by its order, times a factor.
template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void raise_parameters(Search<P, X>& s, Kind kind) {
  auto& [a, b, c, z, side] = s.problem;
  const P one = P(V(1));
  XS_ROLLED
  for (int n = 0; n < s.request.order; ++n) {
    if (uppers_of(kind) > 0) s.rise = product_of(s.rise, a), a = sum_of(a, one);
    if (uppers_of(kind) > 1) s.rise = product_of(s.rise, b), b = sum_of(b, one);
    s.rise = kind == Kind::tricomi ? -s.rise : quotient_of(s.rise, c), c = sum_of(c, one);
    const V twos = select(bulk_of(s.rise) > 0, log2_size(bulk_of(s.rise)), V(0));
    s.rise = settled(doubled(s.rise, -twos)), s.twos = s.twos + twos;
  }
  const auto vanishes = s.open && bulk_of(s.rise) == 0;
  s.result.factor = select(vanishes, from_real<X>(0), s.result.factor),
  s.open = s.open && !vanishes;
}

template <class X, class V>
XS_OUTLINE void finish_slowly(Result<X>& result, Kind kind, const Request& request,
                              const Parameters<V>& parameters, const X& z, Mask<V> lanes) {
  XS_ROLLED
  for (int lane = 0; lane < LaneTraits<V>::count; ++lane) {
    if (!get_lane(lanes, lane)) continue;
    Parameters<double> own;
    for (int k = 0; k < 3; ++k) own.item[k] = get_lane(parameters.item[k], lane);
    const auto point = number_as<Complex<Wide<double>>>(get_lane(z, lane));
    const SlowResult found = hypergeometric_in_long(kind, !is_complex<X>, request, own, point);
    if constexpr (is_complex<X>) {
      set_lane(result.factor, lane, found.factor);
    } else {
      set_lane(result.factor, lane, found.factor.re);
    }
    set_lane(result.exponent.count, lane, found.exponent.count);
  }
}

// The function in the wanted lanes, or NaN where it cannot be had to the accuracy of the request.
// With `Slope`, it is the slope at the request's rates. X is Wide, or complex over that.
template <Kind K, bool Slope, class X, class V>
XS_SHARED Result<X> evaluate(const Request& request, const Parameters<V>& parameters, const X& z,
                             Mask<V> wanted) {
  using P = Choose<Slope, Jet<Wide<V>, 1>, Wide<V>>;
  const auto& [a, b, c] = parameters.item;
  wanted = wanted && is_finite(a.hi) && is_finite(b.hi) && !is_nan(size_of(z));
  const auto is_one =
      K != Kind::tricomi ? wanted && c.hi == infinity<V>() && is_finite(size_of(z)) : no_lanes<V>();
  wanted = wanted && is_finite(c.hi);
  if constexpr (is_complex<X>) wanted = wanted && is_finite(z.re.hi) && is_finite(z.im.hi);
  auto in_lanes = wanted && suits_lanes(parameters, z, request.order);
  if constexpr (K != Kind::tricomi) {
    // At a pole, lanes take only a polynomial that ends before it.
    V degree = K == Kind::limit || Slope || request.order ? infinity<V>() : degree_of(a);
    if (K == Kind::gauss && !Slope && !request.order) degree = min(degree, degree_of(b));
    in_lanes = in_lanes && degree <= degree_of(c);
  }
  const auto moving = [&](int k, double harmless) {
    return variable<P>(select(in_lanes, parameters.item[k], Wide<V>(V(harmless))),
                       V(request.rate[k]));
  };
  X blank;
  if constexpr (is_complex<X>) {
    blank = {Wide<V>(nan<V>()), Wide<V>(nan<V>())};
  } else {
    blank = X(nan<V>());
  }
  Search<P, X> s = {
      request,
      {moving(0, 0.5), moving(1, 0.25), moving(2, 1.5), select(in_lanes, z, from_real<X>(0.125)),
       flip_sign(V(1), approx(imaginary_part(z)))},
      P(V(1)),
      0,
      {select(is_one, from_real<X>(Slope || request.order ? 0 : 1), blank), {0}},
      in_lanes};
  if (request.order) raise_parameters(s, K);
  if (any(s.open)) {
    if constexpr (K == Kind::limit) search_limit(s);
    if constexpr (K == Kind::kummer) search_kummer(s);
    if constexpr (K == Kind::gauss) search_gauss(s);
    if constexpr (K == Kind::tricomi) search_tricomi(s);
  }
  const auto left = s.open || (wanted && !in_lanes);
  if (any(left)) finish_slowly(s.result, K, request, parameters, z, left);
  if constexpr (is_complex<X>) {
    // Off the cut the function is real on the real axis, though the terms of a formula are not.
    auto is_real = z.im.hi == 0 && !is_nan(s.result.factor.re.hi);
    if (K == Kind::gauss) is_real = is_real && (z.re - 1).hi <= 0;
    s.result.factor.im = select(is_real, Wide<V>(z.im.hi), s.result.factor.im);
  }
  return s.result;
}

#define XS_EXPORT_KIND(kind, slope, X)                                                            \
  XS_EXPORT(Result<X> evaluate<Kind::kind, slope>(const Request&, const Parameters<DoubleLanes>&, \
                                                  const X&, Mask<DoubleLanes>))
XS_EXPORT_KIND(kummer, false, Wide<DoubleLanes>)
XS_EXPORT_KIND(kummer, true, Wide<DoubleLanes>)
XS_EXPORT_KIND(kummer, false, Complex<Wide<DoubleLanes>>)
XS_EXPORT_KIND(kummer, true, Complex<Wide<DoubleLanes>>)
XS_EXPORT_KIND(gauss, false, Wide<DoubleLanes>)
XS_EXPORT_KIND(gauss, true, Wide<DoubleLanes>)
XS_EXPORT_KIND(gauss, false, Complex<Wide<DoubleLanes>>)
XS_EXPORT_KIND(gauss, true, Complex<Wide<DoubleLanes>>)
#undef XS_EXPORT_KIND

// A derivative of a function of lanes in either precision. `rates` is all zeros but for a slope.
template <Kind K, bool Slope, class V, class Y>
XS_INLINE Y function_of(int order, const int (&rate)[3], V a, V b, V c, Y z) {
  const Request request = {
      is_single<V> ? SINGLE_BITS : DOUBLE_BITS, order, {rate[0], rate[1], rate[2]}, false, true};
  const auto in_words = [&](auto p, auto q, auto r, auto x) {
    using W = Wide<decltype(p)>;
    const Parameters<decltype(p)> parameters = {{W(p), W(q), W(r)}};
    return value_of(evaluate<K, Slope>(request, parameters, lift<W>(x), p == p));
  };
  return in_double(in_words, a, b, c, z);
}

template <Kind K, class V, class Y>
XS_INLINE Y value_of_kind(V a, V b, V c, Y z) {
  return function_of<K, false>(0, {0, 0, 0}, a, b, c, z);
}

// The orders are those in a, b, c and z. The first three add up to at most 1.
template <Kind K, class V, class Y>
XS_INLINE Y derivative_of_kind(const int (&in_parameter)[3], int in_z, V a, V b, V c, Y z) {
  if (in_parameter[0] || in_parameter[1] || in_parameter[2])
    return function_of<K, true>(in_z, in_parameter, a, b, c, z);
  return function_of<K, false>(in_z, in_parameter, a, b, c, z);
}

template <class V, class Y>
XS_INLINE Y hyp0f1(V c, Y z) {
  return value_of_kind<Kind::limit>(V(0), V(0), c, z);
}
template <class V, class Y>
XS_INLINE Y hyp1f1(V a, V c, Y z) {
  return value_of_kind<Kind::kummer>(a, V(0), c, z);
}
template <class V, class Y>
XS_INLINE Y hyp2f1(V a, V b, V c, Y z) {
  return value_of_kind<Kind::gauss>(a, b, c, z);
}
template <class V>
XS_INLINE V hyperu(V a, V c, V x) {
  return value_of_kind<Kind::tricomi>(a, V(0), c, x);
}

template <class V, class Y>
XS_INLINE Y hyp0f1_partial(Partial order, V c, Y z) {
  return derivative_of_kind<Kind::limit>({0, 0, order.in(0)}, order.in(1), V(0), V(0), c, z);
}
template <class V, class Y>
XS_INLINE Y hyp1f1_partial(Partial order, V a, V c, Y z) {
  return derivative_of_kind<Kind::kummer>({order.in(0), 0, order.in(1)}, order.in(2), a, V(0), c,
                                          z);
}
template <class V, class Y>
XS_INLINE Y hyp2f1_partial(Partial order, V a, V b, V c, Y z) {
  return derivative_of_kind<Kind::gauss>({order.in(0), order.in(1), order.in(2)}, order.in(3), a, b,
                                         c, z);
}
template <class V>
XS_INLINE V hyperu_partial(Partial order, V a, V c, V x) {
  return derivative_of_kind<Kind::tricomi>({order.in(0), 0, order.in(1)}, order.in(2), a, V(0), c,
                                           x);
}

}  // namespace XS_NAMESPACE::hypergeometric
