// Any distribution function, seen through the normal quantile, is nearly a straight line. That
// makes it a good residual for a root finder.
#pragma once
#include "math/log.h"
#include "normal/quantiles.h"

namespace XS_NAMESPACE::normal {

// The logarithm of one tail of a distribution, which is not near 1.
template <class R>
struct LogTail {
  R value;
  Mask<R> upper;
};

// A probability to be reached, strictly between 0 and 1.
template <class V>
struct Level {
  Wide<V> log_lower, log_upper;
  V deviate;                       // the normal quantile of the lower tail
  V lower_stretch, upper_stretch;  // its slopes in the logarithms of the tails
};

template <class V>
XS_OUTLINE Level<V> level_of(V p, Mask<V> upper) {
  using W = Wide<V>;
  const W given = shared_log(W(p)), other = shared_log(W::sum(V(1), -p));
  const V z = error::normal_quantile(p), least = min(p, 1 - p);
  const V mills = error::erfcx_nonnegative(abs(z) * SQRT_HALF) * error::SQRT_HALF_PI_WORDS_F64[0];
  const V own = mills * (p / least), rest = mills * ((1 - p) / least);
  return {select(upper, other, given), select(upper, given, other), select(upper, -z, z),
          select(upper, rest, own), select(upper, -own, -rest)};
}

// The deviate of a tail less that of the level. A small difference comes from its series, which
// keeps the digits that both logarithms have.
template <class V>
XS_OUTLINE V deviate_above(const Level<V>& level, const LogTail<Wide<V>>& tail) {
  const V miss = (tail.value - select(tail.upper, level.log_upper, level.log_lower)).hi;
  const V w =
      fma(miss * 0.5, miss, miss) * select(tail.upper, level.upper_stretch, level.lower_stretch);
  V difference = fma(w * 0.5, w * level.deviate, w);
  patch(difference, !(abs(miss) < 0x1p-14), [&] {
    // A logarithm that has overflowed is NaN.
    const V z = ndtri_exp(select(tail.value.hi > -1e6, tail.value.hi, V(-1e6)));
    return select(tail.upper, -z, z) - level.deviate;
  });
  return difference;
}

}  // namespace XS_NAMESPACE::normal
