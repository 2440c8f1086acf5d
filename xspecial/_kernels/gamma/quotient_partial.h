// Derivatives of the quotients of quotient.h, and of their logarithms, to third order. Those of the
// logarithm are polygammas; two of opposite signs are taken as one difference. On the left,
//
//   polygamma(n, x) = (-1)^n polygamma(n, 1 - x) - the n-th derivative of pi cot(pi x).
//
// At a zero of the quotient, Big takes out the sine that vanishes and applies Leibniz's rule. Where
// two poles cancel, it takes the limit from 2^-64 away.
#pragma once
#include "gamma/polygamma_gap.h"
#include "gamma/quotient.h"

namespace XS_NAMESPACE::gamma {

constexpr int HIGHEST_ORDER = 3;

template <class R>
struct Reflected {
  Mask<R> left;
  bool periodic;
  R right, sine, cotangent;  // the last two only on the left, if periodic
};

template <class R, class V>
XS_OUTLINE Reflected<R> reflected_argument(const GammaQuotient& q, int t,
                                           const GammaOperands<V>& p) {
  const R x = argument_value<R>(q.argument[t], p);
  // Beside the first pole both sides reflect, so that it can cancel against another.
  const auto left = approx(x) < (q.factorials ? -0.5 : 0x1p-20);
  const V shift = q.factorials ? select(left, V(0), V(1)) : select(left, V(1), V(0));
  Reflected<R> result = {left, t != p.without_sine, select(left, -x, x) + shift, R(1), R(0)};
  if (result.periodic && any(left)) {
    const ArgumentAngle<R> angle = argument_angle<R>(q.argument[t], p);
    result.sine = angle.sine, result.cotangent = angle.cosine / angle.sine;
  }
  return result;
}

// Adds `sign` times the periodic part of a polygamma, in the masked lanes.
template <class R>
XS_OUTLINE void add_periodic(Sum<R>& sum, Mask<R> mask, int n, R cotangent, double sign) {
  const R part = cotangent_derivative(n, cotangent) * -sign;
  sum = {select(mask, sum.value + part, sum.value),
         select(mask, sum.size + size_of(part), sum.size)};
}

// `sign` times the polygamma of one argument.
template <class R>
XS_INLINE Sum<R> polygamma_of_argument(int n, const Reflected<R>& x, double sign) {
  Sum<R> sum = polygamma_gap(n, x.right, x.right, true);
  sum.value = (n == 1 ? select(x.left, sum.value, -sum.value) : -sum.value) * sign;
  if (x.periodic && any(x.left)) add_periodic(sum, x.left, n, x.cotangent, sign);
  return sum;
}

// The polygamma of the argument `to` less that of `from`.
template <class R, class V>
XS_INLINE Sum<R> polygamma_between(int n, const GammaQuotient& q, int from, int to,
                                   const GammaOperands<V>& p) {
  const Reflected<R> x = reflected_argument<R>(q, from, p), y = reflected_argument<R>(q, to, p);
  const GammaArgument g = q.argument[from], h = q.argument[to], step = {h.a - g.a, h.b - g.b};
  const auto both = x.left && y.left, one = (x.left || y.left) && !both;
  R gap = argument_value<R>(step, p);
  patch(gap, one,
        [&] { return argument_value<R>({g.a + h.a, g.b + h.b}, p) + (q.factorials ? 1.0 : -1.0); });
  gap = select(y.left, -gap, gap);  // y.right - x.right
  const auto grows = sign_carrier(gap) > 0;
  Sum<R> sum = polygamma_gap(n, select(grows, x.right, y.right), magnitude_of(gap), false);
  sum.value = select(grows, sum.value, -sum.value);
  if (n == 1) sum.value = select(y.left, -sum.value, sum.value);
  if (any(one)) {
    // That gap may have been rounded.
    if constexpr (!same<R, Big>) sum.size = select(one, sum.size + 1, sum.size);
    // At order 1 the two terms have the same sign.
    if (n == 1) {
      const Sum<R> own = polygamma_gap(1, x.right, x.right, true);
      sum.value = select(one, sum.value + select(x.left, -own.value, own.value) * 2.0, sum.value);
      sum.size = select(one, sum.size + own.size, sum.size);
    }
  }
  const bool paired = x.periodic && y.periodic;
  const auto apart = paired ? one : one || both;
  if (any(apart)) {
    if (x.periodic) add_periodic(sum, apart && x.left, n, x.cotangent, -1);
    if (y.periodic) add_periodic(sum, apart && y.left, n, y.cotangent, 1);
  }
  if (paired && any(both)) {
    // cot x - cot y = sin(y - x) / (sin x sin y), times a divided difference.
    const R c = x.cotangent, d = y.cotangent, pi = constant<R>(PI);
    const R fall = argument_angle<R>(step, p).sine / x.sine / y.sine;
    const R part =
        n == 0 ? fall : fall * (n == 1 ? -(c + d) : (c * (c + d) + d * d + pi * pi) * 2.0);
    const V size = n == 1 ? size_of(fall) * (size_of(c) + size_of(d)) : size_of(part);
    sum = {select(both, sum.value + part, sum.value), select(both, sum.size + size, sum.size)};
  }
  return sum;
}

// The derivative of the quotient's logarithm, of order i in a and j in b.
template <class R, class V>
XS_OUTLINE Sum<R> log_quotient_derivative(const GammaQuotient& q, int i, int j,
                                          const GammaOperands<V>& p) {
  const int n = i + j - 1;
  int term[2] = {}, sign[2] = {}, count = 0;  // no operand is in all three arguments
  for (int t = 0; t < q.count; ++t) {
    const GammaArgument g = q.argument[t];
    if ((i && !g.a) || (j && !g.b)) continue;
    term[count] = t, sign[count] = j % 2 ? q.power[t] * g.b : q.power[t];
    if (++count == 2) break;
  }
  if (count == 2 && sign[0] != sign[1]) {
    return polygamma_between<R>(n, q, term[sign[0] > 0], term[sign[0] < 0], p);
  }
  Sum<R> total = {R(0), 0};
  XS_ROLLED
  for (int k = 0; k < count; ++k) {
    total = total + polygamma_of_argument(n, reflected_argument<R>(q, term[k], p), sign[k]);
  }
  return total;
}

// A derivative of the quotient, over the quotient.
template <class R, class V>
XS_OUTLINE Sum<R> relative_partial(const GammaQuotient& q, int i, int j,
                                   const GammaOperands<V>& p) {
  if (i + j == 0) return {R(1), 1};
  return exponential_derivative<R>(i + j, [&](int set) {
    return log_quotient_derivative<R>(q, members_of(set & ((1 << i) - 1)), members_of(set >> i), p);
  });
}

template <class R, class V>
XS_INLINE Attempt<V> times_quotient(const Sum<R>& sum, const GammaQuotient& q,
                                    const GammaOperands<V>& p) {
  QuotientValue<R> found = quotient_value<R>(q, p);
  const auto sound = found.zeros == 0 && has_survived(sum) && is_midrange(found.parts.factor.above);
  found.parts.factor.above = found.parts.factor.above * sum.value;
  const Attempt<V> result = factored_value(found.parts);
  auto flat = sign_carrier(sum.value) == 0;
  // Where even Big cancels entirely, a polynomial has run out of derivatives.
  if constexpr (same<R, Big>)
    flat = flat || (is_finite(sum.size) && size_of(sum.value) < sum.size * 0x1p-168);
  return {select(flat, V(0), result.value), sound && (result.reliable || flat)};
}

template <class R, class V>
XS_INLINE Attempt<V> attempt_partial(const GammaQuotient& q, QuotientForm form, int i, int j,
                                     const GammaOperands<V>& p) {
  if (form == QuotientForm::value) return times_quotient(relative_partial<R>(q, i, j, p), q, p);
  const Sum<R> sum = log_quotient_derivative<R>(q, i, j, p);
  return {rounded(sum.value), has_survived(sum)};
}

// Leibniz's rule for the quotient times a factor, whose derivatives are factor(in a, in b).
template <class F>
XS_INLINE double partial_of_product(const GammaQuotient& q, int i, int j,
                                    const GammaOperands<double>& p, F factor) {
  const auto choose = [](int n, int k) { return k == 0 || k == n ? 1 : n; };  // for n <= 3
  Sum<Big> sum = {Big(0), 0};
  XS_ROLLED
  for (int k = 0; k <= i; ++k) {
    XS_ROLLED
    for (int l = 0; l <= j; ++l) {
      const Big weight = factor(k, l) * double(choose(i, k) * choose(j, l));
      if (!weight.high) continue;
      const Sum<Big> rest = relative_partial<Big>(q, i - k, j - l, p);
      sum = sum + rest * Sum<Big>{weight, size_of(weight)};
    }
  }
  return times_quotient(sum, q, p).value;
}

// At or very near a pole of argument t, which is below the line.
XS_ONCE(double, quotient_partial_at_zero, const GammaQuotient& q, int t, int i, int j, double a,
        double b) {
  const GammaOperands<double> p = {a, b, 0, 0, t};
  const GammaArgument g = q.argument[t];
  const ArgumentAngle<Big> angle = argument_angle<Big>(g, p);
  // The quotient's value holds the sine, or the cosine where that is 0.
  const Big held = angle.sine.high ? angle.sine : angle.cosine, pi = constant<Big>(PI);
  return partial_of_product(q, i, j, p, [&](int k, int l) {
    Big slope = ((k + l) % 2 ? angle.cosine : angle.sine) / held;
    for (int n = 0; n < k + l; ++n) slope = slope * double(n < k ? g.a : g.b);
    return k + l < 2 ? slope : -slope * pi * pi;
  });
}

// Beta's poles at a = 0 and b = 0 have constant residues, so a mixed derivative is smooth there.
// It is the same at any operand below 2^-60.
XS_ONCE(double, mixed_beta_partial_near_origin, int i, int j, double a, double b) {
  const auto off_pole = [](double x) { return abs(x) < 0x1p-60 ? 0x1p-60 : x; };
  const GammaOperands<double> p = {off_pole(a), off_pole(b)};
  const Big over_a = Big(1) / Big(p.a), over_b = Big(1) / Big(p.b);
  return partial_of_product(REGULAR_BETA_QUOTIENT, i, j, p, [&](int k, int l) {
    if (k + l == 0) return over_a + over_b;
    if (k && l) return Big(0);
    const Big inverse = k ? over_a : over_b;
    return inverse * inverse * (k + l == 1 ? Big(-1) : inverse * 2.0);
  });
}

// About how far an argument is from a pole, up to 1.
XS_ONCE(double, distance_from_pole, const GammaQuotient& q, int t, const GammaOperands<double>& p) {
  const GammaArgument g = q.argument[t];
  if (p.a * g.a + p.b * g.b > (q.factorials ? -0.5 : 0.5)) return 1;
  return size_of(argument_angle<Big>(g, p).sine);
}

XS_ONCE(double, quotient_partial_in_big, const GammaQuotient& q, QuotientForm form, int i, int j,
        double a, double b) {
  GammaOperands<double> p = {a, b};
  double distance[3];
  int pole = -1, zero = -1;  // an argument at a pole above the line, and the nearest below it
  for (int t = 0; t < q.count; ++t) {
    distance[t] = distance_from_pole(q, t, p);
    if (q.power[t] < 0 && (zero < 0 || distance[t] < distance[zero])) zero = t;
    if (q.power[t] > 0 && distance[t] == 0) {
      if (pole >= 0 || q.factorials) return nan<double>();
      pole = t;
    }
  }
  const bool at_zero = zero >= 0 && distance[zero] == 0;
  // How far the arguments other than one can move.
  const auto room_beside = [&](int skipped) {
    double least = 1;
    for (int t = 0; t < q.count; ++t) {
      if (t != skipped && distance[t] > 0) least = min(least, distance[t]);
    }
    return least;
  };
  const double room = room_beside(zero);
  const bool mixed_beta = i && j && q.count == 3 && !q.factorials;
  if (pole >= 0) {
    // Poles cancel only along the operand that moves both.
    const bool along_a = q.argument[pole].a != 0;
    if (!at_zero || (along_a ? j : i)) return nan<double>();
    (along_a ? p.nudge_a : p.nudge_b) = room;
  } else if (form == QuotientForm::log) {
    if (at_zero) return nan<double>();
  } else if (mixed_beta && min(a, b) > -0.25 && max(a, b) < 1) {
    return mixed_beta_partial_near_origin(i, j, a, b);
  } else if (at_zero || (zero >= 0 && i + j > 1 && distance[zero] < room * 0x1p-66)) {
    return quotient_partial_at_zero(q, zero, i, j, a, b);
  } else if (mixed_beta) {
    // Beta's pole at a = 0 has the same residue for every b, so mixed derivatives are smooth there.
    if (abs(a) < room_beside(0) * 0x1p-66) p.nudge_a = room_beside(0);
    if (abs(b) < room_beside(1) * 0x1p-66) p.nudge_b = room_beside(1);
  }
  return attempt_partial<Big>(q, form, i, j, p).value;
}

// A first derivative where just one argument is at a pole, and that is below the line. The quotient
// is then its `parts` times that argument's distance from the pole.
template <class R, class V>
XS_OUTLINE Attempt<V> slope_at_zero(const GammaQuotient& q, bool in_a, const GammaOperands<V>& p) {
  V poles = 0, rate = 0;
  XS_ROLLED
  for (int t = 0; t < q.count; ++t) {
    const GammaArgument g = q.argument[t];
    const Wide<V> x = argument_value<Wide<V>>(g, p);
    const auto at_pole = x.hi <= V(q.factorials ? -1 : 0) && is_integer(x.hi) && x.lo == 0;
    poles = select(at_pole, poles + 1, poles), rate = select(at_pole, V(in_a ? g.a : g.b), rate);
  }
  const QuotientValue<R> found = quotient_value<R>(q, p);
  const Attempt<V> slope = factored_value(found.parts);
  return {select(rate == 0, V(0), slope.value * rate),
          slope.reliable && poles == 1 && found.zeros == 1};
}

constexpr double PARTIAL_RANGE = 0x1p150;

template <class R, class V>
XS_OUTLINE V partial_in(const GammaQuotient& q, QuotientForm form, int i, int j, V a, V b) {
  const GammaOperands<V> p = {a, b};
  Attempt<V> found = attempt_partial<R>(q, form, i, j, p);
  const auto finite = is_finite(a) && is_finite(b);
  if (form == QuotientForm::value && i + j == 1 && any(finite && !found.reliable)) {
    const Attempt<V> at_zero = slope_at_zero<R>(q, i, p);
    found = {select(found.reliable, found.value, at_zero.value),
             found.reliable || at_zero.reliable};
  }
  patch_each(
      found.value, finite && !(found.reliable && p.within(PARTIAL_RANGE)),
      [&](double s, double t) { return quotient_partial_in_big(q, form, i, j, s, t); }, a, b);
  return select(finite, found.value, nan<V>());
}

XS_EXPORT(DoubleLanes partial_in<DoubleLanes>(const GammaQuotient&, QuotientForm, int, int,
                                              DoubleLanes, DoubleLanes))
XS_EXPORT(DoubleLanes partial_in<Wide<DoubleLanes>>(const GammaQuotient&, QuotientForm, int, int,
                                                    DoubleLanes, DoubleLanes))

// For lanes of either precision. It is NaN at a pole, and if an operand is not finite.
template <class V>
XS_INLINE V gamma_quotient_partial(const GammaQuotient& q, QuotientForm form, Partial order, V a,
                                   V b) {
  const int i = order.in(0), j = order.in(1);
  return in_double([&](auto s, auto t) { return partial_in<Working<V>>(q, form, i, j, s, t); }, a,
                   b);
}

}  // namespace XS_NAMESPACE::gamma
