// The derivatives of the inverses, to a total order of 2, by implicit differentiation of
// log T(a, x) = log(goal). With u = log x and s = 1 for P and -1 for Q, d log T / du is s K.
#pragma once
#include "incomplete_gamma/inverse.h"
#include "incomplete_gamma/jets.h"

namespace XS_NAMESPACE::incomplete_gamma {

// Where implicit differentiation would cancel to less than the expansion below gives.
template <class V>
XS_INLINE Mask<V> suits_cornish_fisher(V a, V deviate) {
  return a >= 12 && deviate * deviate < a * 0.5;
}

// x = a + z / r + c0(z) + r c1(z) + r^2 c2(z) + ..., with r = 1 / sqrt(a) and z the normal quantile
// of P (Cornish and Fisher). This is d^2 x / da^2, or d log(dx / dz) / da.
template <class V>
XS_OUTLINE V cornish_fisher_curvature(bool mixed, V a, V deviate) {
  using T = Jet<V, 1>;
  constexpr int TERMS = sizeof(CORNISH_FISHER) / sizeof(CORNISH_FISHER[0]);
  const T z = variable<T>(deviate), square = z * z;
  const V r = 1 / sqrt(a);
  V bend = V(0), slope = V(0), growth = V(0);
  XS_ROLLED
  for (int k = TERMS - 1; k >= 0; --k) {
    T c = polynomial(square, CORNISH_FISHER[k]);
    if (k % 2) c = c * z;
    bend = fma(bend, r, c.d[0] * double(k * (k + 2)));
    slope = fma(slope, r, c.d[1]);
    growth = fma(growth, r, c.d[1] * double(k));
  }
  if (mixed) return fma(-growth, r, V(1)) * 0.5 / fma(slope, r, V(1)) / a;
  return fma(bend, r, -deviate) * 0.25 * r / a;
}

// The goal stands for T, which may underflow.
template <class J, class V>
XS_OUTLINE V interior_quantile_partial(Side side, Partial order, const Root<V>& root,
                                       Wide<V> log_factor) {
  using B = Base<J>;
  const int in_a = order.in(0), in_y = order.in(1);
  const Point<V>& p = root.point;
  const TailJets<J> t(varied<J>(p), SeriesTail::smaller);
  const J log_tail = J(t.log_tail());
  const B k = t.k.d[0], drift = log_tail.d[1] * -t.rate.sign() / k;  // du / dt
  const B beyond_mode = number_as<B>(p.offset() + 1);
  const Wide<V> exponent = p.log_x - log_width_of(p) * V(in_a) -
                           root.goal.log_of_tail(t.rate.lower) * V(in_y) + log_factor;
  const auto times_scale = [&](const B& factor) {
    return rounded(Scaled{rounded(factor), exponent});
  };
  if constexpr (same<J, FirstJet<V>>) {
    return times_scale(in_y == 0 ? drift : in_y == 1 ? sign_of(side) / k : beyond_mode / k / k);
  } else {
    const auto central = suits_cornish_fisher(p.a, root.goal.deviate);
    if (in_a == 2) {
      const B excess = t.rate.excess.d[0], own = select(t.rate.lower, excess + 1, -excess) * drift;
      V result =
          times_scale((own - t.log_rate().d[1] * 2) * drift - log_tail.d[2] * t.rate.sign() / k);
      patch(result, central, [&] {
        return rounded(Scaled{cornish_fisher_curvature(false, p.a, root.goal.deviate), log_factor});
      });
      return result;
    }
    V growth = rounded(beyond_mode * drift - t.log_density().d[1]);
    patch(growth, central,
          [&] { return cornish_fisher_curvature(true, p.a, root.goal.deviate) * width_of(p); });
    // The quotient by the rate could underflow.
    return rounded(Scaled{growth * sign_of(side), exponent - shared_log(k)});
  }
}

// The limits of the derivatives in P as x falls to 0, where x = (P gamma(1 + a))^(1 / a).
template <class V>
XS_INLINE V quantile_partial_at_zero(Partial order, V a) {
  const V inf = infinity<V>();
  if (order.in(1) == 0) return V(0);
  if (order.in(1) == 1) return select(a < 1, V(0), select(a == 1, order.in(0) ? inf : V(1), inf));
  const V below_one = select(a < 0.5, V(0), select(a == 0.5, V(PI.hi / 2), inf));
  return select(a < 1, below_one, select(a == 1, V(1), -inf));
}

// A derivative, times exp(log_factor).
template <class V>
XS_OUTLINE V quantile_partial(Side side, Partial order, V a, V y,
                              Wide<V> log_factor = Wide<V>(V(0))) {
  const auto has_shape = a > 0 && is_finite(a), inside = y > 0 && y < 1;
  const Root<V> root = solve(side, select(has_shape, a, V(2)), select(inside, y, V(0.5)));
  V result = order.in(0) == 0 || order.total() == 1
                 ? interior_quantile_partial<FirstJet<V>>(side, order, root, log_factor)
                 : interior_quantile_partial<SecondJet<V>>(side, order, root, log_factor);
  patch(result, !inside, [&] {
    const V at_infinity =
        order.in(0) == 2 ? -trigamma_of_successor(root.point.a) - 1 / a / a : infinity<V>();
    const auto at_zero = y == (side == Side::lower ? 0 : 1);
    V limit = select(at_zero, quantile_partial_at_zero(order, a), at_infinity);
    patch(limit, is_finite(limit), [&] { return rounded(Scaled{limit, log_factor}); });
    return order.in(1) == 1 ? limit * sign_of(side) + 0 : limit;
  });
  return select(has_shape && y >= 0 && y <= 1, result, nan<V>());
}

template <class V>
XS_INLINE V gammaincinv_partial(Partial order, V a, V y) {
  return in_double([=](auto s, auto t) { return quantile_partial(Side::lower, order, s, t); }, a,
                   y);
}
template <class V>
XS_INLINE V gammainccinv_partial(Partial order, V a, V y) {
  return in_double([=](auto s, auto t) { return quantile_partial(Side::upper, order, s, t); }, a,
                   y);
}

}  // namespace XS_NAMESPACE::incomplete_gamma
