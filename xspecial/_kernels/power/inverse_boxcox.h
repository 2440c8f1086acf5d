// The inverse of Box and Cox's transform: exp(t), with t = L / lambda and L = log(1 + lambda y).
//
// Its derivative of order i in y is (1 - lambda) ... (1 - (i - 1) lambda) exp(t - i L). With I_j
// the derivatives of exprel, that of t in lambda is -t^2 exp(-L) I_1(L), which does not cancel
// beside lambda = 0.
#pragma once
#include "math/log1p.h"
#include "power/boxcox.h"

namespace XS_NAMESPACE::power {

// Below this |lambda y|, t is y.
template <class V>
constexpr Scalar<V> BOXCOX_LINEAR = Scalar<V>(is_single<V> ? 0x1p-36 : 0x1p-70);

template <class D>
struct InverseBoxcox {
  Wide<D> logarithm, t;
  D base;
};

template <class D>
XS_OUTLINE InverseBoxcox<D> inverse_boxcox_parts(D y, D lambda) {
  using W = Wide<D>;
  const W u = any_product(W(y), W(lambda));
  const D base = select(is_finite(u.hi), rounded(u + 1), u.hi);
  W logarithm = select(base > 0, log1p(u), W(select(base == 0, -infinity<D>(), nan<D>())));
  patch(logarithm, u.hi > 0x1p1000, [&] {
    const W sum = any_log(W(abs(y))) + any_log(W(abs(lambda)));
    return select(is_finite(y) && is_finite(lambda), sum, W(u.hi));
  });
  // An infinite lambda outweighs the logarithm.
  const auto flat = abs(lambda) == infinity<D>() && is_finite(y) && base > 0;
  const D rough = select(flat, D(0), logarithm.hi / lambda);
  const W t = select(abs(rough) < 0x1p20 && !flat, logarithm / lambda, W(rough));
  return {logarithm, select(abs(u.hi) < BOXCOX_LINEAR<D>, W(y), t), base};
}

template <class D>
XS_OUTLINE D inverse_boxcox_anywhere(D y, D lambda, bool less_one) {
  const Wide<D> t = inverse_boxcox_parts(y, lambda).t;
  return less_one ? any_expm1(t) : times_any_exp(D(1), t);
}

template <bool LessOne, class V>
XS_INLINE V inverse_boxcox(V y, V lambda) {
  using W = Wide<V>;
  const W u = W::product(y, lambda);
  const TabledLog<V> log = tabled_log<V>(u + 1);
  const auto linear = abs(u.hi) < BOXCOX_LINEAR<V>;
  const W t = select(linear, W(y), log.value / lambda);
  const SplitExp<V> e = split_exp(t.hi, t.lo);
  V result = LessOne ? expm1_of_words(t) : times_two_to_shifted(e.fraction(), e.shifted);
  const V doubt = fma(log.z, log.z, V(Scalar<V>(is_single<V> ? 0x1p-22 : 0x1p-51)));
  const auto reliable = abs(log.rough) < EXPONENT_BIAS<V> - 1 && abs(t.hi) < EXP_NORMAL<V> &&
                        (linear || (doubt < abs(lambda) && abs(lambda) < Scalar<V>(0x1p60)));
  patch(result, !reliable, [&] {
    const auto anywhere = [](auto a, auto b) { return inverse_boxcox_anywhere(a, b, LessOne); };
    // The transform of 0 is a rounded -1 / lambda, which can be just outside the domain.
    const V end = select(lambda > 0, V(LessOne ? -1 : 0), infinity<V>());
    return select(u.hi == -1 && u.lo < 0, end, in_double(anywhere, y, lambda));
  });
  return LessOne ? select(y == 0 && lambda == lambda, y, result) : result;
}

template <class V>
XS_INLINE V inv_boxcox(V y, V lambda) {
  return inverse_boxcox<false>(y, lambda);
}

template <class V>
XS_INLINE V inv_boxcox1p(V y, V lambda) {
  return inverse_boxcox<true>(y, lambda);
}

template <class D>
XS_OUTLINE D inverse_boxcox_derivative(int i, int j, D y, D lambda) {
  using W = Wide<D>;
  const InverseBoxcox<D> parts = inverse_boxcox_parts(y, lambda);
  const W logarithm = parts.logarithm, t = parts.t;
  const D base = parts.base;
  // The product, with its derivatives in lambda.
  D factor = 1, slope = 0, curve = 0;
  XS_ROLLED
  for (int k = 1; k < i; ++k) {
    const D next = fma(lambda, D(-k), D(1));
    curve = curve * next - slope * (2 * k);
    slope = slope * next - factor * k;
    factor = factor * next;
  }
  const D l = logarithm.hi, size = clamp(t.hi, -0x1p20, 0x1p20);
  if (j) {
    const auto near = abs(l) < 2;
    const auto damped = [&](int n, D far) {  // exp(-L) I_n(L)
      patch(far, near, [&] { return exponential::exprel_derivative(n, l) / base; });
      return far;
    };
    const D first = damped(1, (1 / base - 1 + l) / (l * l)), ratio = -size * first;
    const D log_slope = select(is_finite(base), y / base, 1 / lambda);
    const D rate = ratio * size - (i ? log_slope * i : D(0));
    if (j == 2) {
      const D gap = damped(2, (1 - 2 * first) / l) - first;
      const D bend =
          ratio * size * (2 * ratio + log_slope * gap / first) + log_slope * log_slope * i;
      factor = curve + 2 * slope * rate + factor * (rate * rate + bend);
    } else {
      factor = slope + factor * rate;
    }
  }
  W exponent = select(is_finite(t.hi), t - logarithm * D(i), t);
  patch(exponent, abs(l) == infinity<D>(),
        [&] { return any_product(logarithm, W(1 / lambda - i)); });
  return select(exponent.hi == -infinity<D>(), D(0), any_scaled(factor, exponent));
}

template <class V>
XS_INLINE V inv_boxcox_partial(Partial order, V y, V lambda) {
  const int i = order.in(0), j = order.in(1);
  return in_double([=](auto a, auto b) { return inverse_boxcox_derivative(i, j, a, b); }, y,
                   lambda);
}

}  // namespace XS_NAMESPACE::power
