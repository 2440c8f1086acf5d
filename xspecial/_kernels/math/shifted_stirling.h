// Stirling's formula for every x >= 0, with its correction S from one rational function:
//
//   log x! = (x + 1/2) log(1 + x) - x + STIRLING_LEVEL + S(1 + x).
//
// S is below 0.082, so plain lanes have bits to spare for it.
#pragma once
#include "math/tables.h"

namespace XS_NAMESPACE {

constexpr double SHIFTED_STIRLING_MOST = 0x1p40;

// S(1 + x), given 1 + x as well.
template <class R, class V>
XS_INLINE R shifted_correction(V x, R next) {
  const auto& fit = by_precision<V>(SHIFTED_STIRLING_F32, SHIFTED_STIRLING_F64);
  const V below = horner(x, fit.denominator), shared = 1 / (below * approx(next));
  const V inverse = shared * below, head = inverse * Scalar<V>(STIRLING_WIDE.hi[0]);
  const V rest = horner(x, fit.numerator) * shared;
  if constexpr (is_wide<R>) {
    const V residual =
        fma(-head, next.hi, V(STIRLING_WIDE.hi[0])) + fma(-head, next.lo, V(STIRLING_WIDE.lo[0]));
    return {head, fma(residual, inverse, rest)};
  } else {
    return head + rest;
  }
}

// A polynomial at y, and the slope of its chord from x to y.
template <class V>
struct Chord {
  V end, slope;
};

template <class V, int N>
XS_INLINE Chord<V> chord_of(V x, V y, const double (&c)[N]) {
  Chord<V> chord = {V(c[N - 1]), V(0)};
  XS_UNROLL
  for (int k = N - 2; k >= 0; --k) {
    chord = {fma(chord.end, y, V(c[k])), fma(chord.slope, x, chord.end)};
  }
  return chord;
}

// (S(1 + x + step) - S(1 + x)) / step, however small the step.
template <class V>
XS_INLINE V shifted_correction_slope(V x, V step) {
  const V from = min(x, V(SHIFTED_STIRLING_MOST)), to = from + step;
  const Chord<V> above = chord_of(from, to, SHIFTED_STIRLING_F64.numerator);
  const Chord<V> below = chord_of(from, to, SHIFTED_STIRLING_F64.denominator);
  const V rest = above.end / below.end, start = fma(-step, below.slope, below.end);
  const V end = (rest + STIRLING_WIDE.hi[0]) / (to + 1);
  return fma(-end, start, fma(-rest, below.slope, above.slope)) / (start * (from + 1));
}

}  // namespace XS_NAMESPACE
