// The real branches of Lambert's W, and Wright's omega on the real line, in the lanes' own
// precision. A rational function gives a quarter of the digits, and one step of fourth order the
// rest. Beside the branch point, where that step would magnify its rounding errors, W is a
// polynomial in sqrt(x + 1/e) (DLMF 4.13).
#pragma once
#include "lambert/tables.h"
#include "math/fast_exp.h"
#include "math/log_ratio.h"

namespace XS_NAMESPACE::lambert {

// w, and 1 + w without the cancellation. The derivatives divide by that.
template <class X>
using Root = Several<X, 2>;

// The step of Fritsch, Shafer and Crowley (1973) for w + log w = c, given c - w - log w.
template <class X>
XS_INLINE X refined(X w, X residual) {
  using V = RealPart<X>;
  const X s = w + 1, half_q = s * (s + residual * V(Scalar<V>(2.0 / 3)));
  return fma(w, residual * (half_q - residual * V(Scalar<V>(0.5))) / (s * (half_q - residual)), w);
}

// x + 1/e, with a small relative error.
template <class V>
XS_INLINE V from_branch_point(V x) {
  const auto& words = by_precision<V>(INVERSE_E_WORDS_F32, INVERSE_E_WORDS_F64);
  return (x + words[0]) + words[1];
}

// For x > -1/e. The `lower` lanes take the branch -1, and need x < 0.
template <class V>
XS_SHARED Root<V> real_lambert(V x, Mask<V> lower) {
  using T = Scalar<V>;
  const V root = sqrt(from_branch_point(x)), size = abs(x);
  const V s = ordinary_log1p(root * 2);
  V w = fma(s, rational(s, by_precision<V>(UPPER_GUESS_F32, UPPER_GUESS_F64)), V(-1));
  const auto tiny = size < T(is_single<V> ? 0x1p-26 : 0x1p-56) && !lower;
  const V t = select(tiny, V(T(0x1p-6)), x);  // subnormal products would be slow
  w = select(size < T(0x1p-5), t * fma(t, fma(t, fma(t, V(T(-8.0 / 3)), V(T(1.5))), V(-1)), V(1)),
             w);
  patch(w, lower, [&] {
    const V depth = -1 - real_log(select(lower, size, V(T(0.25)))), q = sqrt(depth);
    return -1 - fma(q, rational(q, by_precision<V>(LOWER_GUESS_F32, LOWER_GUESS_F64)), depth);
  });
  const LogRatio<V> ratio = log_of_ratio(abs(t), abs(w));
  w = refined(w, (ratio.logarithm - w) + ratio.remainder / abs(t));
  w = select(tiny || x == infinity<V>(), x, w);
  Root<V> result = {{w, w + 1}};
  patch(result, root < T(BRANCH_REACH), [&] {
    const V p = select(lower, -root, root);
    const V ratio_to_p = polynomial(p, by_precision<V>(BRANCH_F32, BRANCH_F64));
    return Root<V>{{fma(p, ratio_to_p, V(-1)), p * ratio_to_p}};
  });
  return result;
}

// omega(x) = W(exp(x)). For a large x, the first terms of its expansion are the guess.
template <class V>
XS_INLINE V real_omega(V x) {
  V result = real_lambert(fast_exp(min(V(64), x)), !(V(0) == 0)).item[0];
  patch(result, x > 64, [&] {
    const V t = max(x, V(64)), log = real_log(t), w = t - (log - log / t);
    return select(t < Scalar<V>(0x1p24), refined(w, (t - w) - real_log(w)),
                  select(is_finite(t), w, t));
  });
  return result;
}

}  // namespace XS_NAMESPACE::lambert
