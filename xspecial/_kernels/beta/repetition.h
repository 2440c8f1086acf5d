// Combinations with repetition, binom(n + k - 1, k), with no sum rounded. That is n / (n + k) times
// (n + k)! / (n! k!), and its slopes have a difference of digammas for one more factor.
#pragma once
#include "beta/counting.h"

namespace XS_NAMESPACE::beta {

enum class Repeated { value, slope_in_n, slope_in_k };

// For finite n, k >= 0 that are not both 0. The digammas are taken in the number type G.
template <class R, class G, class D>
XS_OUTLINE D repeated_in(Repeated wanted, D n, D k) {
  const R sum = sum_as<R>(n, k);
  R weight = R(n) / sum;
  if (wanted != Repeated::value) {
    // digamma(n + k) less digamma(n) or digamma(k + 1), with any pole at 0 taken out.
    const bool in_n = wanted == Repeated::slope_in_n;
    const auto shifted = n < 0.5;
    const G from = G(in_n ? n : k) + 1.0;
    const G step = in_n ? G(k) : select(shifted, G(n), magnitude_of(G(n) - 1.0));
    const auto falls = !shifted && n < 1;
    const G start = in_n ? from : select(falls, G(n) + k, from);
    const R gap = R(gamma::polygamma_gap(0, start, step, false).value);
    weight = in_n ? weight * gap + R(k) / sum / sum
                  : weight * select(shifted, gap - R(1) / sum, select(falls, -gap, gap));
  }
  gamma::Factored<R> f = gamma::factorial_choice(R(n), R(k));
  f.factor.above = f.factor.above * weight;
  return gamma::factored_value(f).value;
}

XS_ONCE(double, repeated_in_big, Repeated wanted, double n, double k) {
  const bool value = wanted == Repeated::value;
  if (n < 0 || k < 0) return 0;
  if (is_nan(n + k)) return nan<double>();
  if (k == 0 && wanted != Repeated::slope_in_k) return value;
  if (n + k == 0 || !is_finite(max(n, k))) {
    // It grows as n^k, and as k^(n - 1).
    return !value ? nan<double>() : n > 1 ? infinity<double>() : n == 1;
  }
  return repeated_in<Big, Big>(wanted, n, k);
}

template <class R, class D>
XS_SHARED D repeated(Repeated wanted, D n, D k) {
  const auto in_range = [](D x) { return x == 0 || (x > 0x1p-200 && x < 0x1p200); };
  const auto ordinary = in_range(n) && in_range(k) && n + k > 0;
  D result = repeated_in<R, D>(wanted, select(ordinary, n, D(1)), select(ordinary, k, D(1)));
  patch_each(
      result, !ordinary, [=](double a, double b) { return repeated_in_big(wanted, a, b); }, n, k);
  return result;
}

template <class V>
XS_INLINE V repetition_step(V n, V k) {
  return in_double([](auto s, auto t) { return repeated<Working<V>>(Repeated::value, s, t); }, n,
                   k);
}

template <class V>
XS_INLINE V repetition_step_partial(Partial order, V n, V k) {
  const Repeated wanted = order.in(0) ? Repeated::slope_in_n : Repeated::slope_in_k;
  return in_double([=](auto s, auto t) { return repeated<Working<V>>(wanted, s, t); }, n, k);
}

}  // namespace XS_NAMESPACE::beta
