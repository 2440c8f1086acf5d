// The power series (DLMF 11.2.1, 11.2.2), with z = -x^2 / 4 for H and x^2 / 4 for L:
//
//   (x / 2)^(v + 1) times the sum of z^k / (Gamma(k + 3/2) Gamma(k + v + 3/2)).
//
// The sum is kept over the denominator of its latest term. So nothing is divided, the poles of
// Gamma are no special case, and the one gamma function of v has a positive argument.
#pragma once
#include "method/iterate.h"
#include "struve/estimate.h"

namespace XS_NAMESPACE::struve {

// The first k whose term is not 0, which a pole of Gamma or a derivative in x can make it.
template <class D>
XS_INLINE D first_term(D v, int in_x, bool in_order) {
  const auto has_poles = v < -1 && !is_integer(v) && is_integer(v * 2) && D(in_order) == 0;
  const auto is_polynomial = v >= -1 && is_integer(v);
  return select(has_poles, -v - 0.5,
                select(is_polynomial, max(floor((in_x - v) * 0.5), D(0)), D(0)));
}

template <class R, class D = Doubles<R>>
XS_OUTLINE Attempt<D> by_power_series(Request request, D v, D x, Mask<D> wanted) {
  using B = Base<R>;
  const int n = jet_depth<R> ? 0 : request.in_x;
  const D first = first_term(v, n, jet_depth<R> > 0), step_twos = falling_twos(v, n);
  const D step = two_to(-step_twos);
  // Lanes would stall on a square that is too small to count.
  const D counted = same<B, Big> ? x : select(x > 0x1p-450, x, D(0));
  const B z = product_as<B>(counted, counted) * D(request.sign / 4);
  const auto weighted = [&](const B& power, D k) {
    return n ? power * falling_factorial<B>(v, k * 2 + 1, n, step) : power;
  };

  B power = B(1);
  R sum = R(weighted(power, first));
  Sizes<R> size = sizes_of(sum);
  D k = first, twos = 0;
  Mask<D> unfinished = wanted;
  iterate(wanted, MOST_STEPS, [&](int count, Mask<D> now) {
    const D half = k + 1.5;
    const R denominator = variable<R>(sum_as<B>(v, half) * half, half);
    k = select(now, k + 1, k);
    power = select(now, power * z, B(0));
    const B term = weighted(power, k);
    sum = select(now, sum * denominator + term, sum);
    size = select(now, size * sizes_of(denominator) + size_of(term), size);
    // From here on each term is at most half the one before.
    auto falls = v + half > 1 && size_of(z) * 2 < approx(denominator);
    if (n) {
      const D p = v + k * 2 + 2, left = p - n;
      falls = falls && left > 1 &&
              size_of(z) * 2 * p * (p + 1) < approx(denominator) * left * (left + 1);
    }
    unfinished = now && !(falls && size_of(term) <= whole_size_of(sum) * NEGLIGIBLE<R>);
    if (count % 8 == 7) {
      const D excess =
          select(now, split_binade(whole_size_of(size) + size_of(power), 1).exponent, D(0));
      const D unit = two_to(-clamp(excess, -1000, 1000));
      sum = sum * unit, size = size * unit, power = power * unit;
      twos = twos + clamp(excess, -1000, 1000);
    }
    return unfinished;
  });

  const D sign = select(is_integer(first * 0.5), D(1), D(request.sign));
  const Estimate<B> y =
      with_prefactor(PowerSum<R>{sum * sign, size, Sizes<R>(0)}, v, x, first * 2 + (1 - n),
                     twos + (step_twos - 1) * n, k + 1.5, k + 1.5);
  // At a double zero of H, even Big cannot give a relative error.
  D amplitude = 0;
  if constexpr (same<B, Big>) {
    if (request.sign < 0 && x > abs(v) + 4) amplitude = exp(-approx(y.exponent)) / sqrt(x * 2);
  }
  const Attempt<D> attempt = judged(y, amplitude);
  // A tiny order can make a first term tiny, and then the square does count.
  const auto lost_square = n > 0 && !same<B, Big> ? v != 0 && abs(v) < 0x1p-300 : v != v;
  return {attempt.value, attempt.reliable && !unfinished && !lost_square};
}

}  // namespace XS_NAMESPACE::struve
