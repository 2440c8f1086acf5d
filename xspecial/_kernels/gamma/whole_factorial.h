// The factorials and double factorials of whole numbers, from tables in double lanes.
#pragma once
#include "gamma/tables.h"

namespace XS_NAMESPACE::gamma {

// Entry n of a table, or the first entry if there is none.
template <class D, int N>
XS_INLINE D entry_at(const double (&table)[N], D n) {
  // As arrays, or each lane's store would stall the next load of its whole register.
  struct Each {
    u64 at[LaneTraits<D>::count];
  };
  Each each = bit_cast<Each>(select(n >= 0 && n < N - 0.5, n, D(0)) + INTEGER_SHIFT<D>);
  XS_UNROLL
  for (int lane = 0; lane < LaneTraits<D>::count; ++lane) {
    each.at[lane] = to_bits(table[u32(each.at[lane])]);
  }
  return bit_cast<D>(each);
}

template <class R, class D>
XS_INLINE R whole_factorial(D n) {
  if constexpr (is_wide<R>) {
    return {entry_at(FACTORIALS, n), entry_at(FACTORIAL_LOW_WORDS, n)};
  } else {
    return entry_at(FACTORIALS, n);
  }
}

}  // namespace XS_NAMESPACE::gamma
