// What the noncentral distributions are asked for, and how they answer.
#pragma once
#include "math/scaled.h"

namespace XS_NAMESPACE::noncentral {

// A tail or a derivative, which may be far outside the range of a double. A tail is never near 1,
// and is negative if it is the upper one. The factor alone holds a zero, an infinity or a NaN.
template <class V>
using Result = Scaled<V, Wide<V>>;

template <class V>
XS_INLINE Result<V> exactly(V x) {
  return {x, Wide<V>(V(0))};
}

template <class V>
XS_INLINE V value_of(const Result<V>& x) {
  return select(is_finite(x.factor), rounded(x), x.factor);
}

template <class V>
XS_INLINE Mask<V> is_upper(const Result<V>& tail) {
  return flip_sign(V(1), tail.factor) < 0;
}

enum class Parameter { none, first_df, second_df, nc };

// A derivative of some order in the variate, or else the first in one parameter.
struct Derivative {
  int in_variate;
  Parameter parameter;
};

// The terms of a sum for a result in the lanes V are followed until they are this far down.
template <class V>
constexpr int KEPT_BITS = is_single<V> ? 26 : 54;

// Beyond this depth, a result is zero even after a derivative has divided it by a tiny variate.
XS_INLINE double hopeless_depth(int in_variate) { return 2000.0 + 750.0 * in_variate; }

}  // namespace XS_NAMESPACE::noncentral
