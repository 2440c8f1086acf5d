// Huber's loss, and its smooth relative delta (h - delta) with h = hypot(delta, r). The second is
// taken as delta r^2 / (h + delta), which does not cancel, and h from the ratio of the smaller
// operand to the larger, which does not overflow.
#pragma once
#include "number/wide.h"

namespace XS_NAMESPACE::activation {

template <class V>
XS_INLINE V huber(V delta, V r) {
  const V size = abs(r), slope = min(size, delta);
  const V loss = slope * fma(slope, V(Scalar<V>(-0.5)), size);
  const V limit = select(delta == 0, V(0), size);
  return select(delta < 0, infinity<V>(), select(size == infinity<V>() && delta >= 0, limit, loss));
}

// On the seam |r| = delta, it is the derivative of the inner piece.
template <class V>
XS_INLINE V huber_partial(Partial order, V delta, V r) {
  const int i = order.in(0), j = order.in(1);
  const V inner = i || j > 2 ? V(0) : j == 1 ? r : V(1);
  V outer = 0;
  if (j == 0 && i <= 2) outer = i == 1 ? abs(r) - delta : V(-1);
  if (j == 1 && i <= 1) outer = flip_sign(i ? V(1) : abs(delta), r);
  return select(delta >= 0 && r == r, select(abs(r) <= delta, inner, outer), nan<V>());
}

template <class V>
struct Legs {
  Mask<V> inner;
  V shorter, ratio, secant;  // h is the longer leg times the secant

  XS_INLINE Legs(V delta, V size)
      : inner(size <= delta),
        shorter(select(inner, size, delta)),
        ratio(select(size == delta, V(1), shorter / select(inner, delta, size))),
        secant(sqrt(fma(ratio, ratio, V(1)))) {}
};

template <class V>
XS_INLINE V pseudo_huber(V delta, V r) {
  const Legs<V> legs(delta, abs(r));
  const V loss = legs.shorter * (abs(r) / (legs.secant + select(legs.inner, V(1), legs.ratio)));
  return select(delta < 0, infinity<V>(), select(delta == 0 || r == 0, V(0), loss));
}

// With c = delta / h and s = r / h, the second derivative in r is c^3. The higher ones in r are
// Gegenbauer polynomials of s (DLMF 18.12.4), and follow their recurrence.
template <class V>
XS_INLINE V pseudo_huber_partial(Partial order, V delta, V r) {
  const int i = order.in(0), j = order.in(1);
  const Legs<V> legs(delta, abs(r));
  const V c = select(legs.inner, V(1), legs.ratio) / legs.secant;
  const V s = flip_sign(select(legs.inner, legs.ratio, V(1)) / legs.secant, r);
  V result = c * c * c;
  if (i + j == 1) {
    result = j ? flip_sign(legs.shorter / legs.secant, r) : r * s * (s / (1 + c)) * (s / (1 + c));
  } else if (i + j == 2 && i) {
    const V gap = s * s / (1 + c);
    result = j ? s * s * s : -gap * gap * (2 + c);
  } else if (i + j > 2) {
    const V inverse = 1 / legs.secant / max(delta, abs(r));
    V before = 0;
    XS_ROLLED
    for (int n = 0; n < j - 2; ++n) {
      const V next = -(s * result * (2 * n + 3) + before * inverse * (n * (n + 2))) * inverse;
      before = result, result = next;
    }
    if (i) result = 3 * s * s * (j == 2 ? c * c : j == 1 ? -c * s : s * s) * inverse;
  }
  return select(delta < 0, nan<V>(), result);
}

}  // namespace XS_NAMESPACE::activation
