// The formula for Gauss's function where one parameter is much larger than the others. Its series
// have that parameter below the line, so they are short however large it is (extent.h).
#pragma once
#include "hypergeometric/extent.h"

namespace XS_NAMESPACE::hypergeometric {

// `from_zero` is |z| and `from_one` is |1 - z|. It is -1 where no such formula suits.
template <class V>
XS_INLINE V large_parameter_formula(V a, V b, V c, V from_zero, V from_one) {
  const V upper = select(abs(a) < abs(b), b, a), largest = max(abs(upper), abs(c));
  const auto is_lower = abs(c) > abs(upper);
  const V for_upper = select(upper > 0, V(GAUSS_LARGE_A), V(GAUSS_LARGE_MINUS_A)) +
                      select(abs(a) < abs(b), V(1), V(0));
  const auto is_direct = c > 0 || from_zero < 0.25;
  const V for_lower = select(is_direct, V(GAUSS_SERIES), V(GAUSS_LARGE_MINUS_C));
  // The largest variable of a series. Its least term is about exp(-largest / reach).
  const V reach = select(is_lower, select(is_direct, from_zero, max(from_zero, from_one)),
                         max(from_one, V(1)) / from_zero);
  const auto suits = largest > 24 && largest * 1.5 > abs(a) + abs(b) + abs(c) &&
                     largest > (reach - GAUSS_REACH) * 40;
  return select(suits, select(is_lower, for_lower, for_upper), V(-1));
}

}  // namespace XS_NAMESPACE::hypergeometric
