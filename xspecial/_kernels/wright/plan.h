// Which terms of the series to take. A bell of positive terms is summed outward from its peak, and
// a wide one at long strides. Terms of either sign are summed from the first.
#pragma once
#include "number/tier.h"
#include "wright/bell.h"

namespace XS_NAMESPACE::wright {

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

}  // namespace XS_NAMESPACE::wright
