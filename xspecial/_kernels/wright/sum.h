// The series of Wright's function (DLMF 10.46.1), the sum of x^k / (k! Gamma(a k + b)).
//
// Each term is computed by itself, as a factor and an exponent. A bell of positive terms is summed
// outward from its peak, and a wide one at long strides. Terms of either sign are summed from k =
// 0.
#pragma once
#include "gamma/reciprocal.h"
#include "wright/bell.h"

namespace XS_NAMESPACE::wright {

template <class R>
XS_INLINE constexpr double by_tier(double plain, double wide, double big) {
  return same<R, Big> ? big : is_wide<R> ? wide : plain;
}

// A sum ends at a term this far below it, which is exp(-NATS).
template <class R>
constexpr double NEGLIGIBLE = by_tier<R>(0x1p-32, 0x1p-62, 0x1p-126);
template <class R>
constexpr double NATS = by_tier<R>(22.2, 43, 87.4);
// From this peak on, the bell's height and width give its logarithm (Laplace's method).
template <class R>
constexpr double LAPLACE_FROM = by_tier<R>(0x1p40, 0x1p40, 0x1p62);
// From this b on, the terms differ by less than the last bit of their exponents.
template <class R>
constexpr double FLAT_FROM = by_tier<R>(0x1p32, 0x1p60, 0x1p160);
constexpr int MOST_TERMS = 2048;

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

// Which terms to take.
template <class R, class D = Doubles<R>>
struct Plan {
  R start;
  D stride, deviation;
  D log_width;  // what Laplace's method adds to the exponent
  Mask<D> is_bell, is_single_term;
  D falls_from;  // if it is no bell, the k from which the terms' envelope only falls
};

// A bound on that k, from the ratio of neighbours, which is about |x| / (k |a k + b|^a).
template <class D>
XS_OUTLINE D envelope_falls_from(D a, D b, D size, D peak) {
  // For a > 0 the envelope is a bell once a k + b > 2.
  const D k = min(size * 1.5, peak + (2 - min(b, D(0))) / max(a, D(0x1p-100))) + 2;
  D bound = 2;
  iterate(a < 0, 64, [&](int, Mask<D> now) {
    const D power = shared_exp(-max(a, D(-1)) * shared_log(abs(a * bound) + abs(b) + 2));
    now = now && size * power * 1.25 > bound;
    bound = select(now, bound * 1.25, bound);
    return now;
  });
  return select(a < 0, bound, k);
}

template <class R, class D = Doubles<R>>
XS_OUTLINE Plan<R> plan_of(D a, D b, D x, const R& log_x, Mask<D> wanted) {
  const Bell<D> bell = bell_of(a, max(b, D(0)), approx(log_x), wanted && a > 0);
  // The terms that a negative b gives either sign may all be far below the peak.
  const auto is_bell =
      x == 0 ||
      (a > 0 && x > 0 && (b >= 0 || (bell.peak > 256 && a * bell.peak > 8 - b * 4 && b > -4096)));
  const auto is_laplace = is_bell && x > 0 && (bell.peak > LAPLACE_FROM<R> || b > FLAT_FROM<R>);
  const auto has_peak = is_bell && x > 0;
  const D stride = select(has_peak && !is_laplace, stride_of(bell, NATS<R>), D(1));
  const D deviation = select(has_peak, max(sqrt(bell.variance), D(1)), D(1));
  Plan<R> plan = {R(select(has_peak, floor(bell.peak), D(0))),
                  stride,
                  deviation,
                  select(is_laplace, shared_log(deviation) + LOG_TWO_PI.hi / 2, D(0)),
                  is_bell,
                  is_laplace || x == 0,
                  0};
  if (!all(is_bell || !wanted)) {
    plan.falls_from = select(is_bell, D(0), envelope_falls_from(a, b, abs(x), bell.peak));
  }
  if constexpr (same<R, Big>) {
    // Slopes depend on the peak itself, so it gets the bits that a double's logarithm lacks.
    for (int step = 0; step < 2 && is_laplace && bell.peak > LAPLACE_FROM<R>; ++step) {
      const Big miss = log(plan.start) + log(plan.start * a + b + 0.5) * a - log_x;
      plan.start = plan.start - miss * bell.variance;
    }
  }
  return plan;
}

template <class R, class D = Doubles<R>>
struct Term {
  R value, slope, exponent;
  D envelope, slope_envelope;  // sizes without the zeros
  D relative_error, slope_cancellation;
};

// The term k, where the gamma function's argument is whole + rest. `count` is the slope of that in
// a.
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

  R value = R(0), slope = R(0), exponent = R(0);
  D size = 0, slope_size = 0, error = 0, slope_error = 0, moment = 0;
  D own_error = 0, own_cancellation = 0;  // of a single term, whose sizes can overflow
  D offset = lowest, step = plan.stride;
  const auto is_hopeless = plan.falls_from > MOST_TERMS;
  Mask<D> unfinished = wanted && !is_hopeless;
  iterate(unfinished, MOST_TERMS, [&](int count, Mask<D> now) {
    const R k = plan.start + offset;
    const Term<R> term =
        term_of(request.slope, k, log_x, whole, k * a + base, k + growth + D(request.in_x));
    if (count == 0) own_error = term.relative_error, own_cancellation = term.slope_cancellation;
    // The sums keep the largest exponent so far, of the terms that are not 0.
    const R gap = term.exponent - exponent;
    const auto is_first = size + slope_size == 0;
    const auto counts = now && size_of(term.value) + size_of(term.slope) > 0;
    const auto leads = counts && (is_first || approx(gap) > 0);
    const R lesser = shared_exp(-magnitude_of(gap));
    const R of_old = select(leads, lesser, R(1));
    const R of_new = select(leads, R(1), select(counts, lesser, R(0))) *
                     select(x < 0 && !is_integer(offset * 0.5), D(-1), D(1));
    const D old = approx(of_old), added = size_of(term.value) * size_of(of_new);
    exponent = select(leads, term.exponent, exponent);
    value = select(counts, value * of_old + term.value * of_new, value);
    size = fma(size, old, added);
    error = fma(error, old, added * term.relative_error);
    moment = fma(moment, old, added * offset);
    // A term that is 0 says nothing about the next ones, but its envelope does.
    const D share = select(is_first || approx(gap) > 0, D(1), approx(lesser));
    const D height = select(plan.is_bell, size_of(term.value), term.envelope);
    auto is_small = !is_first && height * share <= size * NEGLIGIBLE<R>;
    if (request.slope != Slope::none) {
      const D steep = term.slope_envelope * size_of(of_new);
      slope = select(counts, slope * of_old + term.slope * of_new, slope);
      slope_size = fma(slope_size, old, size_of(term.slope) * size_of(of_new));
      slope_error = fma(slope_error, old, steep * term.relative_error);
      is_small = is_small && term.slope_envelope * share <= slope_size * NEGLIGIBLE<R>;
    }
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
  return {value * plan.stride,
          slope * plan.stride,
          exponent + (growth + plan.log_width),
          relative(error, size, value, D(1)),
          relative(slope_error, slope_size, slope, own_cancellation),
          plan.start + moment / max(size, D(0x1p-1000)),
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
