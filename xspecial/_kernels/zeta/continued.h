// Hurwitz's zeta(s, q) continued to s < 1, for q > 0, and its derivatives. With k derivatives in q,
// r = s + k and the entire function H(r, q) = (r - 1) zeta(r, q), they are
//
//   H(s, q) / (s - 1) for k = 0, and else (-1)^k (s)_(k-1) H(r, q),
//
// which has no pole to cancel at s = 0. Each method takes the lanes that the one before lost:
//
//   r >= -1, or a large q   The Euler-Maclaurin sum of zeta_partial.h, which cancels further left.
//   r > -140                The trapezoid rule on an integral that hardly cancels (Johansson and
//                           Blagouchine, 2019): for q >= 1,
//                           H = pi / 2 (the integral of (q - 1/2 + iy)^(1-r) / cosh(pi y)^2 dy).
//   Beside a zero, or       In Big: the sum, or for r <= -15 Hurwitz's Fourier series
//   out of range            (DLMF 25.11.9).
#pragma once
#include "math/scaled.h"
#include "zeta/zeta_partial.h"

namespace XS_NAMESPACE::zeta {

// What H is multiplied by.
template <class J, class V>
XS_OUTLINE J continuation_factor(int in_q, V s) {
  using R = Base<J>;
  if (!in_q) return reciprocal(variable<J>(sum_as<R>(s, V(-1))));
  J factor = J(V(in_q & 1 ? -1 : 1));
  for (int k = 0; k < in_q - 1; ++k) factor = factor * variable<J>(sum_as<R>(s, V(double(k))));
  return factor;
}

// The integral's derivatives in r to order n, with the sizes of their terms.
template <class V>
struct Moments {
  Wide<V> value[HIGHEST_ORDER_IN_S + 1];
  V size[HIGHEST_ORDER_IN_S + 1];
};

template <class V>
XS_OUTLINE Moments<V> hurwitz_integral(int n, Wide<V> power, Wide<V> centre, Mask<V> wanted) {
  using W = Wide<V>;
  using S = Wide<double>;
  constexpr double STEP = 7.0 / 128;  // the poles of 1 / cosh leave an error of exp(-pi / STEP)
  Moments<V> sums;
  for (int j = 0; j <= HIGHEST_ORDER_IN_S; ++j) sums.value[j] = W(sums.size[j] = 0);
  iterate(wanted, 1200, [&](int k, Mask<V> now) {
    const double y = k * STEP;
    const S decay = shared_exp(constant<S>(PI) * (-2 * y));
    const S weight = constant<S>(PI) * decay / ((decay + 1) * (decay + 1)) * (STEP * (k ? 4 : 2));
    const Complex<W> log = shared_log(Complex<W>{centre, W(V(y))}), exponent = log * power;
    const SinCos<W> direction = shared_sincospi(exponent.im * constant<W>(INVERSE_PI));
    const W size = shared_exp(exponent.re) * W(V(weight.hi), V(weight.lo));
    Complex<W> term = Complex<W>{direction.cos, direction.sin} * size;
    XS_ROLLED
    for (int j = 0; j <= n; ++j) {
      if (j) term = term * -log;
      sums.value[j] = select(now, sums.value[j] + term.re, sums.value[j]);
      sums.size[j] = select(now, sums.size[j] + size_of(term), sums.size[j]);
    }
    return y < fma(power.hi, V(0.32), V(10.5));
  });
  return sums;
}

template <class J, class V>
XS_OUTLINE Attempt<V> continued_by_quadrature(Partial order, V s, V q, Mask<V> wanted) {
  using W = Wide<V>;
  const int in_s = order.in(0), in_q = order.in(1);
  const J r = variable<J>(W::sum(s, V(double(in_q))));
  const auto below = q < 1;
  const Moments<V> sums =
      hurwitz_integral(in_s, 1 - entry_of(r, 0), W::sum(q, select(below, V(0.5), V(-0.5))), wanted);
  J integral = J(sums.value[0]), sizes = J(W(sums.size[0]));
  if constexpr (jet_depth<J> > 0) {
    for (int j = 1; j <= in_s; ++j) integral.d[j] = sums.value[j], sizes.d[j] = W(sums.size[j]);
  }
  const J exponent = r * -shared_log(W(q)), factor = continuation_factor<J>(in_q, s);
  const J first =
      select(below, exp_with_value(exponent, shared_exp(entry_of(exponent, 0))) * (r - 1), J(V(0)));
  const V total = rounded(entry_of(factor * (integral + first), in_s));
  const V size = size_of_product(factor, sizes, in_s) + size_of_product(factor, first, in_s);
  // A large power magnifies the errors of the logarithms.
  return {total, abs(total) > size * (1 + abs(s) * 0.0625) * 0x1p-15 && is_midrange(total)};
}

// The series of a sum that cancels by up to 130 bits.
struct FinestReach {
  static constexpr double tolerance = 0x1p-185, offset = 28;
};

// w^-r exp(-top).
template <class J>
XS_OUTLINE J big_power(const J& r, Big w, Big top) {
  const J exponent = r * -log(w);
  return exp_with_value(exponent, exp(entry_of(exponent, 0) - top));
}

// H(r, q) exp(-top), which adds terms until q reaches `far`.
template <class J>
XS_OUTLINE J big_hurwitz_sum(const J& r, double q, double far, Big top) {
  J sum = J(0);
  Big w = q;
  for (; approx(w) < far; w = w + 1) sum = sum + big_power(r, w, top);
  const Big inverse = reciprocal(w);
  const J last = big_power(r, w, top);
  sum =
      sum + last * (polygamma::bernoulli_series<FinestReach>(r, r * inverse, inverse, true) + 0.5);
  return sum * (r - 1) + last * w;
}

// The sum of 2 sin(pi r / 2 + 2 pi n q) n^(r-1) over n >= 1. `turns` is r / 2 less whole turns.
template <class J>
XS_OUTLINE J big_fourier_sum(const J& r, Big turns, double q) {
  J cosines = J(0), sines = J(0);
  // A larger power only overflows the result. At q = 1/4 the first term can be 0, so the second
  // leads.
  const J power = approx(r) < -0x1p30 ? J(0x1p30) : 1 - r;
  for (int n = 1; approx(power) * log(double(n)) < 82 || approx(power) * log(n * 0.5) < 45; ++n) {
    const J size = big_power(power, Big(n), Big(0));
    const SinCos<Big> wave = sincospi(Big(q - floor(q)) * (2 * n));
    cosines = cosines + size * wave.cos, sines = sines + size * wave.sin;
  }
  const SinCos<J> phase = sincospi(variable<J>(turns, 0.5));
  return (phase.sin * cosines + phase.cos * sines) * 2;
}

// H(r, q) exp(-top) by that series, which sets `top`. It gives zeta at the fraction of q, and so
// has terms too many. Those fall so fast that only the largest count.
template <class J>
XS_OUTLINE J big_hurwitz_reflected(const J& r, Big turns, double q, Big& top) {
  const J waves = big_fourier_sum(r, turns, q);
  const J exponent = polygamma::log_gamma(1 - r) - (1 - r) * LOG_TWO_PI.big;
  const Big own = entry_of(exponent, 0), other = q > 1 ? entry_of(r, 0) * -log(Big(q) - 1) : own;
  const bool vanishes = jet_depth<J> == 0 && is_zero(entry_of(waves, 0));
  top = vanishes || sign_carrier(other - own) > 0 ? other : own;
  J sum = waves * exp_with_value(exponent, exp(own - top));
  for (int k = 1; k < q && k <= 64; ++k) sum = sum - big_power(r, Big(q) - k, top);
  return sum * (r - 1);
}

template <class J>
XS_OUTLINE double continued_in_big_on(Partial order, double s, double q) {
  const int in_s = order.in(0), in_q = order.in(1);
  const double near_r = s + in_q, far = polygamma::REACH_SLOPE * abs(near_r) + FinestReach::offset;
  const bool by_sum = near_r > -15 || q >= far;
  // At an even r <= 0, zeta has zeros at q = 0, 1/2 and 1. A point that is nearer to one than the
  // sum could tell is moved to where zeta is still linear in the distance.
  const bool is_even = by_sum && !in_s && near_r <= 0 && is_integer(s) && is_integer(near_r * 0.5);
  if (is_even && (q == 0.5 || (q == 1 && near_r < 0))) return 0;
  Big shrink = 1, top = 0;
  if (is_even && near_r < 0 && q < 0x1p-56) shrink = Big(q).times_two_to(56), q = 0x1p-56;
  if (!order.total() && q == 0.5 && abs(s) < 0x1p-60) shrink = Big(s).times_two_to(60), s = 0x1p-60;
  const J r = variable<J>(Big(s) + in_q);
  if (q >= far) top = entry_of(r, 0) * -log(Big(q));
  const Big turns = (Big(s - 4 * round(s / 4)) + in_q) * 0.5;
  const J h = by_sum ? big_hurwitz_sum(r, q, far, top) : big_hurwitz_reflected(r, turns, q, top);
  return times_exp(entry_of(continuation_factor<J>(in_q, s) * h, in_s) * shrink, reduce_exp(top));
}

XS_ONCE(double, continued_zeta_in_big, Partial order, double s, double q) {
  if (s + order.in(1) > 1.5) return zeta_partial_on<Big>(order, s, q).value;
  return continued_in_big_on<Big>(order, s, q);
}

XS_ONCE(double, continued_zeta_jet_in_big, Partial order, double s, double q) {
  if (s + order.in(1) > 1.5) return zeta_partial_in_big(order, s, q);
  return with_big_jets([&] { return continued_in_big_on<HigherJet<Big>>(order, s, q); });
}

// For double lanes, of which the `wanted` ones have a finite s < 1 and q > 0. `InS` says that there
// is a derivative in s.
template <class R, bool InS, class V>
XS_OUTLINE V continued_zeta(Partial order, V s, V q) {
  const auto wanted = s < 1 && s > -infinity<V>() && q > 0;
  const V r = s + order.in(1);
  V result = select(r > 1, V(0), order.total() ? nan<V>() : -infinity<V>());  // at q = inf
  auto left = wanted && q < infinity<V>();
  const auto take = [&](Mask<V> lanes, Attempt<V> attempt) {
    result = select(lanes, attempt.value, result);
    left = left && !(lanes && attempt.reliable);
  };
  const auto far = q >= fma(abs(r), V(polygamma::REACH_SLOPE), V(12));
  // The sum has a pole at r = 1, whose distance a plain s + 1 has lost.
  const auto keeps_pole = abs(s) >= (!is_wide<R> && order.in(1) == 1 ? 0x1p-22 : 0);
  const auto by_sum =
      left && keeps_pole && (r >= -1 || far) && s > -0x1p20 && q > 0x1p-500 && q < 0x1p500;
  if (any(by_sum)) {
    const V a = select(by_sum, s, V(2)), b = select(by_sum, q, V(0x1p70));
    if constexpr (InS) {
      take(by_sum, zeta_partial_in<R>(order, a, b));
    } else {
      take(by_sum, zeta_partial_on<R>(order, a, b));
    }
  }
  const auto by_rule = left && r > -140 && r <= 1.5 && q < 60;
  if (any(by_rule)) {
    using J = Choose<InS, HigherJet<V>, Wide<V>>;
    take(by_rule, continued_by_quadrature<J>(order, s, q, by_rule));
  }
  const auto in_big = [=](double a, double b) {
    if constexpr (InS) {
      return continued_zeta_jet_in_big(order, a, b);
    } else {
      return continued_zeta_in_big(order, a, b);
    }
  };
  patch_each(result, left, in_big, s, q);
  return select(wanted, result, nan<V>());
}

template <class V>
XS_INLINE V zeta(V s, V q) {
  V result = convergent_zeta(s, q);
  patch(result, s < 1, [&] {
    return in_double(
        [](auto... t) { return continued_zeta<Working<V>, false>(Partial(0, 2), t...); }, s, q);
  });
  return result;
}

template <class V>
XS_INLINE V zeta_partial(Partial order, V s, V q) {
  using R = Working<V>;
  const auto derivative = [=](auto a, auto b) {
    auto result = zeta_partial_anywhere<R>(order, a, b);
    patch(result, a < 1, [&] {
      return order.in(0) ? continued_zeta<R, true>(order, a, b)
                         : continued_zeta<R, false>(order, a, b);
    });
    return result;
  };
  return in_double(derivative, s, q);
}

}  // namespace XS_NAMESPACE::zeta
