// The function, its logarithm and their derivatives, from the sums. Each result is judged by its
// error in the number type R.
#pragma once
#include "wright/sum.h"

namespace XS_NAMESPACE::wright {

// The relative error of a result that is accepted.
template <class R>
constexpr double TOLERANCE = by_tier<R>(0x1p-23, 0x1p-50, 0x1p-50);

constexpr int HIGHEST_LOG_ORDER = 16;

template <class D>
struct Outcome {
  D value;
  Mask<D> reliable;
  Mask<D> has_ended;  // more precision is of no use to a sum that has too many terms
};

template <class R, class D = Doubles<R>>
XS_INLINE Outcome<D> function_or_derivative(Request request, D a, D b, D x, Mask<D> wanted) {
  const Total<R> total = summed<R>(request, a, b, x, wanted);
  const bool is_slope = request.slope != Slope::none;
  const R& factor = is_slope ? total.slope : total.value;
  const D error = is_slope ? total.slope_error : total.error;
  // A bell's error is that of its exponent, so it may be large.
  const auto saturates =
      size_of(total.exponent) > error + 2 * EXP_SATURATES && (total.is_bell || error < 0.25);
  const D y = rounded(Scaled{factor, total.exponent});
  return {y, (error <= TOLERANCE<R> || saturates) && !is_nan(y), total.has_ended};
}

template <class R, class D = Doubles<R>>
XS_INLINE Outcome<D> logarithm(D a, D b, D x, Mask<D> wanted) {
  // The first term is then exactly 1, and the others may be far smaller.
  const auto starts_at_one = b == 1 || b == 2;
  Mask<D> less_one = starts_at_one;
  const Total<R> total = summed<R>({0, Slope::none}, a, b, x, wanted, less_one);
  R factor = total.value, exponent = total.exponent;
  D error = total.error, excess = 1;
  if (any(less_one)) {
    const R unit = shared_exp(select(less_one, exponent, R(0)));
    excess = select(less_one, rounded(Scaled{factor, exponent}), excess);
    factor = select(less_one, factor * unit + 1, factor);
    exponent = select(less_one, R(0), exponent);
    error = select(less_one, error * abs(excess) / size_of(factor), error);
  }
  const auto is_positive = approx(factor) > 0;
  const D y = rounded(shared_log(select(is_positive, factor, R(1))) + exponent);
  const auto has_sign = total.is_bell || error < 0x1p-10;
  Outcome<D> outcome = {select(is_positive, y, select(is_zero(factor), -infinity<D>(), nan<D>())),
                        has_sign && (!is_positive || error <= abs(y) * TOLERANCE<R>),
                        total.has_ended};
  // There the logarithm is the excess over 1, or at a = 0 it is x.
  const auto is_tiny = abs(excess) < TOLERANCE<R> / 16;
  const auto is_linear = starts_at_one && (a == 0 || x == 0);
  outcome.value = select(is_linear, x + 0.0, select(is_tiny, excess, outcome.value));
  const auto has_excess = total.error <= TOLERANCE<R> || (total.is_bell && excess == 0);
  outcome.reliable = is_linear || (is_tiny && has_excess) || (!is_tiny && outcome.reliable);
  return outcome;
}

// The n-th derivative in x of the logarithm L of f, from f^(n) = (L' f)^(n - 1). Its terms cancel
// by about the peak's k for each order past the first.
template <class R, class D = Doubles<R>>
XS_OUTLINE Outcome<D> log_derivative_in_x(int n, const Total<R>& total, D a, D b, D x,
                                          Mask<D> wanted) {
  R ratios[HIGHEST_LOG_ORDER], derivatives[HIGHEST_LOG_ORDER];
  D sizes[HIGHEST_LOG_ORDER], error = total.error, natural = 0;
  Mask<D> in_range = wanted, has_ended = wanted;
  XS_ROLLED
  for (int j = 0; j < n; ++j) {
    const Total<R> shifted = summed<R>({j + 1, Slope::none}, a, b, x, wanted);
    const Scaled<R> ratio = {shifted.value / total.value, shifted.exponent - total.exponent};
    error = error + shifted.error;
    has_ended = has_ended && shifted.has_ended;
    if (n == 1) {
      const auto vanishes =
          shifted.is_bell && total.is_bell && approx(ratio.exponent) < -error - 2 * EXP_SATURATES;
      return {rounded(ratio), error <= TOLERANCE<R> * 2 || vanishes, has_ended};
    }
    derivatives[j] = ratios[j] = ratio.factor * shared_exp(ratio.exponent);
    sizes[j] = size_of(ratios[j]);
    in_range = in_range && is_midrange(sizes[j]);
    natural = j ? natural * j / max(abs(x), D(1)) : sizes[0];
    double binomial = 1;
    XS_ROLLED
    for (int i = 0; i < j; ++i) {
      derivatives[j] = derivatives[j] - derivatives[i] * ratios[j - 1 - i] * D(binomial);
      sizes[j] = sizes[j] + sizes[i] * size_of(ratios[j - 1 - i]) * binomial;
      binomial = binomial * (j - i) / (i + 1);
    }
  }
  const D y = rounded(derivatives[n - 1]), doubt = sizes[n - 1] * error * n;
  if constexpr (same<R, Big>) {
    // For a tiny a these derivatives are far below their natural size, (n - 1)! L' / x^(n - 1).
    return {y, error < 1 && !(doubt > max(abs(y), natural) * (TOLERANCE<R> * 32)), has_ended};
  } else {
    return {y, in_range && is_midrange(y) && doubt <= abs(y) * (TOLERANCE<R> * 32), has_ended};
  }
}

template <class R, class D = Doubles<R>>
XS_OUTLINE Outcome<D> log_derivative(Request request, D a, D b, D x, Mask<D> wanted) {
  const Total<R> total = summed<R>({0, request.slope}, a, b, x, wanted);
  const D error = total.error;
  const auto has_sign = total.is_bell || error < 0x1p-10, is_positive = approx(total.value) > 0;
  // A first derivative is a mean over the bell, which errors in the terms hardly move.
  const auto is_sharp = approx(total.mean) > 0x1p61 && D(same<R, Big>) > 0;
  Outcome<D> outcome = {nan<D>(), has_sign && !is_positive, total.has_ended};
  wanted = wanted && is_positive;
  if (!any(wanted)) return outcome;
  D y, doubt = error / total.deviation;
  Mask<D> is_done = wanted;
  if (request.slope != Slope::none) {
    y = rounded(total.slope / total.value);
    doubt = doubt + total.slope_error / total.deviation;
    if (!same<R, Big>) doubt = select(is_midrange(y) || is_zero(total.slope), doubt, D(1));
  } else {
    y = select(a == 0, D(request.in_x == 1), rounded(total.mean / R(select(x > 1, x, D(1)))));
    doubt = select(a == 0, D(0), doubt);
    is_done =
        a == 0 || (D(request.in_x) == 1 && total.is_bell && approx(total.mean) > 1024 && x > 1);
    if (!same<R, Big>) doubt = select(a == 0 || x < 0x1p900, doubt, D(1));
  }
  Mask<D> reliable = is_done && (doubt <= TOLERANCE<R> * 2 || is_sharp);
  if (const auto rest = wanted && !is_done; any(rest)) {
    const Outcome<D> other = log_derivative_in_x(request.in_x, total, a, b, x, rest);
    y = select(rest, other.value, y);
    reliable = reliable || (rest && other.reliable);
    outcome.has_ended = outcome.has_ended && (!rest || other.has_ended);
  }
  return {select(wanted, y, outcome.value), outcome.reliable || (wanted && reliable),
          outcome.has_ended};
}

}  // namespace XS_NAMESPACE::wright
