// A short table of Legendre polynomials on [-1, 1], at half the cost of double-words.
//
// There |P_k| <= 1. So x and each P_k are split into a multiple of 2^-22 and a rest. The products
// and sums of the first parts in Bonnet's recurrence (DLMF 14.10.3) are exact, and the rests are so
// small that their rounding errors do not show.
#pragma once
#include "number/wide.h"

namespace XS_NAMESPACE::harmonics {

// (2k + 1) times two parts of 22 bits must fit a double.
constexpr Order HIGHEST_LOW_DEGREE = 200;

template <class Rows, class V>
XS_SHARED void fill_low_degrees(Rows rows, Order highest, V x, Mask<V> inside) {
  constexpr double FAR = 0x3p29;
  const V x_high = (x + FAR) - FAR, x_rest = x - x_high;
  const bool is_for_all = all(inside);
  V high = V(1), rest = V(0), high_before = V(0), rest_before = V(0), value = high;
  for (Order n = 0;; ++n) {
    is_for_all ? rows.store(n, value) : rows.store_where(inside, n, value);
    if (n == highest) return;
    const double k = double(n), a = 2 * k + 1, inverse = 1 / (k + 1);
    const V exact = fma(x_high * a, high, high_before * -k);
    const V small = fma(fma(x, rest, x_rest * high), V(a), rest_before * -k);
    high_before = high, rest_before = rest;
    high = fma(exact, V(inverse), V(FAR)) - FAR;
    rest = (fma(high, V(-1 - k), exact) + small) * inverse;
    value = high + rest;
  }
}

}  // namespace XS_NAMESPACE::harmonics
