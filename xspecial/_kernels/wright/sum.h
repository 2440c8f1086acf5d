// The series of Wright's function (DLMF 10.46.1), the sum of x^k / (k! Gamma(a k + b)).
//
// Each term is computed by itself, as a factor and an exponent, so that any of them can be skipped.
#pragma once
#include "gamma/reciprocal.h"
#include "wright/plan.h"

namespace XS_NAMESPACE::wright {

enum class Slope { none, in_a, in_b };

// The n-th derivative in x is the function at b + n a. It is the same in every lane.
struct Request {
  int in_x;
  Slope slope;
};

// The value and the slope are each times exp(exponent).
template <class R, class D = Doubles<R>>
struct Total {
  R value, slope, exponent;
  D error, slope_error;  // relative, and infinite if the sum has not ended
  R mean;                // of k, if the terms are a bell
  D deviation;           // of k, or 1 if that is more
  Mask<D> is_bell, has_ended;
};

template <class R, class D = Doubles<R>>
struct Term {
  R value, slope, exponent;
  D envelope, slope_envelope;  // sizes without the zeros
  D relative_error, slope_cancellation;
};

// The term k. Its gamma function's argument is whole + rest, whose slope in a is `count`.
template <class R, class D = Doubles<R>>
XS_INLINE Term<R> term_of(Slope slope, const R& k, const R& log_x, D whole, const R& rest,
                          const R& count) {
  const auto of_b = gamma::reciprocal_gamma<R>(whole, rest, slope != Slope::none);
  const gamma::Factored<R> factorial = gamma::factorial_of(k);
  const R power = k * log_x, factor = factorial.factor.below;
  const D parts =
      min(size_of(power) + size_of(factorial.exponent) + size_of(of_b.exponent), D(0x1p1000));
  Term<R> term = {of_b.value * factor,
                  R(0),
                  power - factorial.exponent + of_b.exponent,
                  of_b.envelope * size_of(factor),
                  0,
                  fma(parts, D(by_tier<R>(0x1p-51, 0x1p-69, 0x1p-182)),
                      D(by_tier<R>(0x1p-49, 0x1p-65, 0x1p-124))),
                  0};
  if (slope != Slope::none) {
    const R weight = slope == Slope::in_a ? factor * count : factor;
    term.slope = of_b.slope * weight;
    term.slope_envelope = (size_of(of_b.slope) + of_b.envelope) * size_of(weight);
    term.slope_cancellation = of_b.envelope / size_of(of_b.slope) + 1;
  }
  return term;
}

// Sums of terms, in the unit of the largest exponent so far among those that are not 0.
template <class R, class D = Doubles<R>>
struct RunningSums {
  R value = R(0), slope = R(0), exponent = R(0);
  D size = 0, slope_size = 0, error = 0, slope_error = 0;
  D moment = 0;  // of the terms' sizes about the start

  // Adds the term `offset` from the start in the lanes `now`, and returns where it was negligible.
  XS_INLINE Mask<D> add(const Term<R>& term, D sign, D offset, Mask<D> now, Mask<D> is_bell,
                        bool with_slope) {
    const R gap = term.exponent - exponent;
    const auto is_first = size + slope_size == 0, is_higher = is_first || approx(gap) > 0;
    const auto counts = now && size_of(term.value) + size_of(term.slope) > 0;
    const auto leads = counts && is_higher;
    const R lesser = shared_exp(-magnitude_of(gap));
    const R of_old = select(leads, lesser, R(1));
    const R of_new = select(leads, R(1), select(counts, lesser, R(0))) * sign;
    const D old = approx(of_old), added = size_of(term.value) * size_of(of_new);
    exponent = select(leads, term.exponent, exponent);
    value = select(counts, value * of_old + term.value * of_new, value);
    size = fma(size, old, added);
    error = fma(error, old, added * term.relative_error);
    moment = fma(moment, old, added * offset);
    // Outside a bell, a term that is 0 says nothing about the next ones, but its envelope does.
    const D share = select(is_higher, D(1), approx(lesser));
    const D height = select(is_bell, size_of(term.value), term.envelope);
    const auto is_small = !is_first && height * share <= size * NEGLIGIBLE<R>;
    if (!with_slope) return is_small;
    slope = select(counts, slope * of_old + term.slope * of_new, slope);
    slope_size = fma(slope_size, old, size_of(term.slope) * size_of(of_new));
    slope_error =
        fma(slope_error, old, term.slope_envelope * size_of(of_new) * term.relative_error);
    return is_small && term.slope_envelope * share <= slope_size * NEGLIGIBLE<R>;
  }
};

// For finite operands with a > -1. The sum leaves out k = 0 in the lanes `less_first` if that term
// is the peak, and `less_first` then says where it did.
template <class R, class D = Doubles<R>>
XS_OUTLINE Total<R> summed(Request request, D a, D b, D x, Mask<D> wanted, Mask<D>& less_first) {
  // At a = 0 the sum is exp(x) times its first term.
  const D growth = select(a == 0, x, D(0));
  x = select(a == 0, D(0), x);
  const R log_x = shared_log(R(select(x == 0, D(1), abs(x))));
  const D whole = min(round(b), D(0));
  const R base = product_as<R>(a, D(request.in_x)) + (b - whole);
  const Plan<R> plan = plan_of<R>(a, fma(a, D(request.in_x), b), x, log_x, wanted);
  less_first = less_first && approx(plan.start) == 0 && x != 0;
  const D lowest = select(less_first, D(1), D(0));

  RunningSums<R> sums;
  D own_error = 0, own_cancellation = 0;  // of a single term, whose sizes can overflow
  D offset = lowest, step = plan.stride;
  const auto is_hopeless = plan.falls_from > MOST_TERMS;
  Mask<D> unfinished = wanted && !is_hopeless;
  iterate(unfinished, MOST_TERMS, [&](int count, Mask<D> now) {
    const R k = plan.start + offset;
    const Term<R> term =
        term_of(request.slope, k, log_x, whole, k * a + base, k + growth + D(request.in_x));
    if (count == 0) own_error = term.relative_error, own_cancellation = term.slope_cancellation;
    const D sign = select(x < 0 && !is_integer(offset * 0.5), D(-1), D(1));
    auto is_small = sums.add(term, sign, offset, now, plan.is_bell, request.slope != Slope::none);
    // Up from the start until the terms are small, and then down from it.
    is_small = is_small && offset >= select(plan.is_bell, offset, plan.falls_from);
    const auto turns = is_small && step > 0;
    const D next = select(turns, -step, offset + step);
    step = select(turns, -step, step);
    unfinished =
        now && !plan.is_single_term && (turns || !is_small) && approx(plan.start) + next >= lowest;
    offset = select(unfinished, next, lowest);
    return unfinished;
  });

  const auto has_ended = !(unfinished || is_hopeless);
  // Laplace's method errs by about one over the peak's k.
  own_error = own_error + select(x == 0, D(0), 4 / (approx(plan.start) + 1));
  const auto relative = [&](D rounding, D terms, const R& sum, D cancellation) {
    const D of_many = fma(terms, D(NEGLIGIBLE<R>), rounding) / size_of(sum);
    const D found = select(plan.is_single_term, own_error * cancellation, of_many);
    return select(has_ended, select(terms == 0, D(0), found), infinity<D>());
  };
  // The first term has no slope in a, and in its unit the others can underflow.
  const auto is_lost =
      D(request.slope == Slope::in_a && !same<R, Big>) > 0 && x != 0 && sums.slope_size < 0x1p-600;
  return {sums.value * plan.stride,
          sums.slope * plan.stride,
          sums.exponent + (growth + plan.log_width),
          relative(sums.error, sums.size, sums.value, D(1)),
          select(is_lost, infinity<D>(),
                 relative(sums.slope_error, sums.slope_size, sums.slope, own_cancellation)),
          plan.start + sums.moment / max(sums.size, D(0x1p-1000)),
          plan.deviation,
          plan.is_bell,
          has_ended};
}

template <class R, class D = Doubles<R>>
XS_INLINE Total<R> summed(Request request, D a, D b, D x, Mask<D> wanted) {
  Mask<D> nowhere = D(0) != 0;
  return summed<R>(request, a, b, x, wanted, nowhere);
}

}  // namespace XS_NAMESPACE::wright
