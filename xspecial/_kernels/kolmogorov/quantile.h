// The inverse of K, by Newton's method on the logarithm of the smaller tail. That is nearly linear
// in the w of series.h, so a fixed number of steps is enough:
//
//   -log(p / 2) = w - log(1 + later terms),
//   -log((1 - p) sqrt(pi) / 4) = w - log(sqrt(w) (1 + later terms)).
#pragma once
#include "kolmogorov/series.h"
#include "math/real_log.h"

namespace XS_NAMESPACE::kolmogorov {

template <class V>
constexpr int NEWTON_STEPS = is_single<V> ? 2 : 3;

template <class V>
struct Quantile {
  V y;
  V steepness;  // the size of the slope of the tail's logarithm in log y, before the last step
};

// For 0 < p < 1.
template <class V>
XS_SHARED Quantile<V> quantile_of(V p, int steps) {
  using T = Scalar<V>;
  const auto left = p > T(0.5);
  const V depth = select(left, V(T(LEFT_LEVEL)), constant<V>(LN2)) - real_log(min(1 - p, p));
  const V half = select(left, V(T(0.5)), V(0));
  V w = fma(half, log(depth + T(0.3)), depth), slope = 1;
  XS_ROLLED
  for (int step = 0; step < steps; ++step) {
    const LaterTerms<V> later = later_terms(left, fast_exp(max(V(-20), -w)));
    const V root = select(left, sqrt(w), V(1));
    slope = 1 - half / w - later.slope / (1 + later.sum);
    w = w - ((w - depth) - ordinary_log1p(fma(root, later.sum, root - 1))) / slope;
  }
  const V rate = by_precision<V>(LEFT_RATE_WORDS_F32, LEFT_RATE_WORDS_F64)[0];
  return {sqrt(select(left, rate / w, w * T(0.5))), 2 * w * slope};
}

template <class V>
XS_INLINE V kolmogi(V p) {
  const V end = select(p == 0, infinity<V>(), select(p == 1, V(0), nan<V>()));
  return select(p > 0 && p < 1, quantile_of(p, NEWTON_STEPS<V>).y, end);
}

// As 1 / K'(y), it would magnify the rounding of y.
template <class V>
XS_INLINE V kolmogi_slope(V p) {
  const Quantile<V> found = quantile_of(p, NEWTON_STEPS<V> + 1);
  const V tail = min(1 - p, p);
  return select(tail > 0, -found.y / found.steepness / tail,
                select(tail == 0, -infinity<V>(), nan<V>()));
}

}  // namespace XS_NAMESPACE::kolmogorov
