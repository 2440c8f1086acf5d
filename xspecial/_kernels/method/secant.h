// The secant method, for the positive root of a rising function whose slope is costly. It works in
// the logarithm of the unknown, and bisects where a step would leave the bracket or stalls.
#pragma once
#include "math/fast_exp.h"
#include "math/log_ratio.h"
#include "method/iterate.h"

namespace XS_NAMESPACE {

// An estimate of the root, with the function's slope there and the length of the chord that gave
// that slope. A search can go on from one, with a more accurate function.
template <class V>
struct Secant {
  V point, slope, span;
};

// A slope that is a guess counts as measured over the distance in which the function changes by 1.
template <class V>
XS_INLINE Secant<V> guessed_root(V point, V slope) {
  return {point, slope, min(1 / slope, V(1))};
}

// Bisection alone would need 64.
constexpr int MOST_SECANTS = 120;

// Finds the root to `Bits` bits, given residual_at(point, active) to about as many. No point below
// `least` or beyond the largest double is tried, but a root out there ends up beyond them.
template <int Bits, class V, class Residuals>
XS_FLATTEN Secant<V> find_root_by_secants(Secant<V> s, V least, Mask<V> active,
                                          Residuals residual_at) {
  constexpr double LARGEST = 0x1.fffffffffffffp1023, TOLERANCE = 1 / double(1ull << Bits);
  V room_below = infinity<V>(), room_above = room_below, before = 0, taken = 0;
  V best = infinity<V>(), stalls = 0;
  V point = select(s.point > least, min(s.point, V(LARGEST)), least);
  iterate(active, MOST_SECANTS, [&](int n, Mask<V> now) {
    const V residual = residual_at(point, now), chord = (residual - before) / taken;
    const auto measured = now && max(abs(before), abs(taken)) > 256 * TOLERANCE;
    // Where the function has saturated, the steps grow.
    s.slope = select(measured, select(chord > 0, chord, s.slope * 0.25), s.slope);
    s.span = select(measured, abs(taken), s.span);

    V step = clamp(-residual / s.slope, -700, 700);
    const auto up = residual < 0;
    // A gentle slope may have been guessed far too steep, so the first step measures it.
    const auto probes = V(n) == 0 && s.slope < 64 && abs(step) < 4096 * TOLERANCE && step != 0;
    step = select(probes, flip_sign(V(4096 * TOLERANCE), step), step);
    const V room = select(up, room_above, room_below);
    // What a step misses is about its product with the span, over the scale of the function.
    const auto far = probes || abs(step) * max(s.span, abs(step)) * max(s.slope, V(1)) > TOLERANCE;
    stalls = select(abs(residual) < best * 0.5, V(0), stalls + 1);
    best = min(abs(residual), best);
    const auto bisects = far && (abs(step) >= room || (stalls > 1 && is_finite(room)));
    // A last step that leaves the bracket says that the root is at its end.
    step = flip_sign(select(bisects, room * 0.5, min(abs(step), max(room, V(0)))), step);
    const V next = select(step > -0.5, fma(point, fast_expm1(step), point), point * fast_exp(step));
    s.point = select(now, select(up && point == LARGEST, infinity<V>(), next), s.point);

    const V reached = select(next > least, min(next, V(LARGEST)), least);
    const LogRatio<V> ratio = log_of_ratio(reached, point);
    taken = ratio.logarithm + ratio.remainder / reached;
    room_below = select(up, V(0), room_below) + taken;
    room_above = select(up, room_above, V(0)) - taken;
    const auto moves = reached != point;
    before = residual, point = reached;
    return far && moves;
  });
  return s;
}

}  // namespace XS_NAMESPACE
