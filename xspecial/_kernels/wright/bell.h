// Where the terms x^k / (k! Gamma(a k + b)) matter. For a, b, x >= 0 their logarithm is concave in
// k, so they form one bell. It peaks where digamma(k + 1) + a digamma(a k + b) = log x, and the
// slope of that sum is one over its variance (Wright, 1935).
#pragma once
#include "math/scaled.h"
#include "method/iterate.h"

namespace XS_NAMESPACE::wright {

// Just below the logarithm of the largest double, which the peak can reach.
constexpr double LOG_LARGEST = 709.782712893;

template <class D>
struct Bell {
  D peak, variance;
};

// The peak is right to a few terms, or to 40 bits. With logarithms for the digammas, the equation
// is convex in u = log k, so Newton's method falls to the root from an upper bound.
template <class D>
XS_OUTLINE Bell<D> bell_of(D a, D b, D log_x, Mask<D> wanted) {
  a = clamp(a, 0x1p-1000, 0x1p900), b = min(b, D(0x1p1000)) + 0.5;
  D u = min(log_x - a * shared_log(b), (log_x - a * shared_log(a)) / (a + 1));
  u = clamp(u, -4, LOG_LARGEST);
  iterate(wanted && u > -4, 32, [&](int, Mask<D> now) {
    const D k = shared_exp(u), z = fma(a, k, b);
    const D step = (u + a * shared_log(z) - log_x) / (a * (a * k / z) + 1);
    u = select(now, clamp(u - step, -4, LOG_LARGEST), u);
    return u > -4 && step * min(sqrt(k + 1), D(0x1p20)) > 0.125;
  });
  const D k = shared_exp(u);
  return {k, (k + 0.5) / (a * (a * ((k + 0.5) / fma(a, k, b))) + 1)};
}

// The sum of every h-th term, times h, is the whole sum plus the function at x times the other h-th
// roots of unity. This is the longest h at which those are below exp(-nats) of it: for a Gaussian
// bell they are exp(-2 pi^2 variance / h^2), and the margin is for a skewed one.
template <class D>
XS_INLINE D stride_of(const Bell<D>& bell, double nats) {
  return max(floor(sqrt(max(bell.variance - nats / 3, D(0)) * (17.5 / nats))), D(1));
}

}  // namespace XS_NAMESPACE::wright
