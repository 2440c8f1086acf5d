// beta, betaln, poch and binom, which are all quotients of quotient.h. This file has the short
// paths for positive operands, and the limits at infinity.
#pragma once
#include "beta/quick_betaln.h"
#include "gamma/gammaln.h"
#include "gamma/quotient_partial.h"

namespace XS_NAMESPACE::beta {

template <class V>
XS_INLINE Mask<V> are_positive_within(V a, V b, double range) {
  return a > 1 / range && b > 1 / range && a < range && b < range;
}

// B(a, b) = (a + b) a! b! / (a b (a + b)!).
template <class R, class V>
XS_SHARED V beta_in(gamma::QuotientForm form, V a, V b) {
  const gamma::Factored<R> choice = gamma::factorial_choice(R(a), R(b));
  const gamma::Factored<R> f = {
      {choice.factor.below * sum_as<R>(a, b), choice.factor.above * product_as<R>(a, b)},
      -choice.exponent};
  Attempt<V> found =
      form == gamma::QuotientForm::log ? gamma::factored_log(f) : gamma::factored_value(f);
  const auto ordinary = found.reliable && are_positive_within(a, b, gamma::QUOTIENT_RANGE);
  patch(found.value, !ordinary, [&] {
    const bool logarithm = form == gamma::QuotientForm::log;
    // These are the only exact zeros of the logarithm.
    const auto unit = logarithm ? abs(a) == 1 && abs(b) == 1 && a + b >= 0 : V(0) != 0;
    const auto wanted = !ordinary && !unit;
    V result = 0;
    patch(result, wanted, [&] {
      return gamma::quotient_in<R>(gamma::BETA_QUOTIENT, form, select(wanted, a, V(2)),
                                   select(wanted, b, V(2)));
    });
    // Towards +inf in one operand, B is Gamma(other) x^-other.
    const V other = min(a, b), inf = infinity<V>();
    const V growing =
        logarithm ? inf : select(is_integer(other), inf, gamma::gammasgn(other) * inf);
    const V limit = select(other > 0, logarithm ? -inf : V(0), growing);
    return select(max(a, b) == inf && a > -inf && b > -inf, limit, result);
  });
  return found.value;
}

template <class V>
XS_INLINE V beta(V a, V b) {
  return in_double(
      [](auto s, auto t) { return beta_in<Working<V>>(gamma::QuotientForm::value, s, t); }, a, b);
}

template <class R, class V>
XS_SHARED V betaln_in(V a, V b) {
  Attempt<V> found = quick_betaln<R>(a, b);
  patch(found.value, !found.reliable, [&] { return beta_in<R>(gamma::QuotientForm::log, a, b); });
  return found.value;
}

template <class V>
XS_INLINE V betaln(V a, V b) {
  return in_double([](auto s, auto t) { return betaln_in<Working<V>>(s, t); }, a, b);
}

// x^m as x goes to +inf.
template <class V>
XS_INLINE V power_at_infinity(V m) {
  return select(m > 0, infinity<V>(), select(m < 0, V(0), nan<V>()));
}

// x (x + step) ... with `count` factors, and for a step of -1 over count!. A negative count gives
// 1 / ((x - 1) (x - 2) ...).
template <class R, class V>
XS_OUTLINE V short_product(V x, V count, double step) {
  const V first = select(count < 0, count, V(0));
  R product = R(V(1));
  V factorial = 1;
  for (double k = 0; any(abs(count) > k); ++k) {
    product = select(abs(count) > k, product * sum_as<R>(x, first + k * step), product);
    factorial = select(count > k, factorial * (k + 1), factorial);
  }
  patch(product, count < 0, [&] { return R(V(1)) / product; });
  return rounded(step < 0 ? product / factorial : product) + 0;
}

// poch or binom. A few whole steps are quicker to multiply out.
template <class V>
XS_INLINE V by_steps(const gamma::GammaQuotient& q, V x, V count, double step) {
  const auto has_no_pole = count >= 0 || (V(Scalar<V>(step)) > 0 && (!is_integer(x) || x > -count));
  const auto is_short = has_no_pole && abs(count) <= 20 && is_integer(count) &&
                        abs(x) < Scalar<V>(0x1p48) && abs(x) > Scalar<V>(0x1p-100);
  V result = x;
  patch(result, !is_short, [&] {
    return gamma::gamma_quotient(q, gamma::QuotientForm::value, select(is_short, V(9), x), count);
  });
  patch(result, is_short, [&] {
    const auto product = [=](auto s, auto t) { return short_product<Working<V>>(s, t, step); };
    return in_double(product, x, select(is_short, count, V(0)));
  });
  return result;
}

template <class V>
XS_INLINE V poch(V z, V m) {
  V result = by_steps(gamma::POCH_QUOTIENT, z, m, 1);
  patch(result, !(is_finite(z) && is_finite(m)), [&] {
    const V inf = infinity<V>();
    const V long_product = select(gamma::is_gamma_pole(z), V(0), gamma::gammasgn(z) * inf);
    const V limit =
        select(z == inf, power_at_infinity(m), select(m == inf, long_product, nan<V>()));
    return select(m == 0, V(1), select(z == -inf || m == -inf, nan<V>(), limit));
  });
  return result;
}

template <class V>
XS_INLINE V binom(V n, V k) {
  V result = by_steps(gamma::BINOM_QUOTIENT, n, k, -1);
  patch(result, n == infinity<V>() && is_finite(k),
        [&] { return select(k == 0, V(1), power_at_infinity(k)); });
  return select(n < 0 && is_integer(n), nan<V>(), result);
}

template <class V>
XS_INLINE V beta_partial(Partial order, V a, V b) {
  return gamma::gamma_quotient_partial(gamma::BETA_QUOTIENT, gamma::QuotientForm::value, order, a,
                                       b);
}

// For positive operands nothing cancels, and plain doubles are enough.
template <class V>
XS_INLINE V betaln_partial(Partial order, V a, V b) {
  const int i = order.in(0), j = order.in(1);
  const auto slope = [=](auto s, auto t) {
    const auto ordinary = are_positive_within(s, t, gamma::PARTIAL_RANGE);
    auto result = i && j ? gamma::polygamma_gap(i + j - 1, s + t, s, true).value
                         : -gamma::polygamma_gap(i + j - 1, i ? s : t, i ? t : s, false).value;
    patch(result, !ordinary, [&] {
      return gamma::partial_in<Working<V>>(gamma::BETA_QUOTIENT, gamma::QuotientForm::log, i, j,
                                           select(ordinary, nan<decltype(s)>(), s), t);
    });
    return result;
  };
  return in_double(slope, a, b);
}

template <class V>
XS_INLINE V poch_partial(Partial order, V z, V m) {
  return gamma::gamma_quotient_partial(gamma::POCH_QUOTIENT, gamma::QuotientForm::value, order, z,
                                       m);
}

template <class V>
XS_INLINE V binom_partial(Partial order, V n, V k) {
  return gamma::gamma_quotient_partial(gamma::BINOM_QUOTIENT, gamma::QuotientForm::value, order, n,
                                       k);
}

}  // namespace XS_NAMESPACE::beta
