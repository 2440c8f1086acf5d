// A kernel's argument: where its operands are. layout.py packs it.
#pragma once
#include "lane/signature.h"

namespace XS_NAMESPACE {

constexpr int WARP = 32;
constexpr u32 WHOLE_WARP = ~0u;

// A length, with what turns a division by it into a product (Granlund and Montgomery, 1994,
// section 4). The top bit of a dividend must be clear.
struct Extent {
  u64 length, multiplier, shift;

  XS_INLINE u32 divide(u32 n) const { return (__umulhi(n, u32(multiplier)) + n) >> u32(shift); }
  XS_INLINE u64 divide(u64 n) const { return (__umul64hi(n, multiplier) + n) >> u32(shift); }
};

// Index is u32 if every count and stride fits 31 bits, and otherwise u64. Axes run from the
// innermost out, and operands from the inputs to the outputs.
template <class IndexType, int Rank, int Operands>
struct Layout {
  using Index = IndexType;

  u64 word[Operands][2];       // an address, or a scalar's own bytes
  i64 stride[Operands][Rank];  // in bytes
  Extent axis[Rank];

  struct Place {
    Index along[Rank];
  };

  // The index counts through the axes from First to before End. The rest are as in `place`.
  template <int First = 0, int End = Rank>
  XS_INLINE Place locate(Index index, Place place = {}) const {
    XS_UNROLL
    for (int k = First; k + 1 < End; ++k) {
      const Index outer = axis[k].divide(index);
      place.along[k] = index - outer * Index(axis[k].length);
      index = outer;
    }
    place.along[End - 1] = index;
    return place;
  }

  static XS_INLINE i64 offset(Index count, i64 stride) {
    return same<Index, u32> ? i64(i32(count)) * i32(stride) : i64(count) * stride;
  }

  // It leaves out the axes before First.
  template <int First = 0>
  XS_INLINE char* address(int operand, const Place& place) const {
    char* at = reinterpret_cast<char*>(word[operand][0]);
    XS_UNROLL
    for (int k = First; k < Rank; ++k) at += offset(place.along[k], stride[operand][k]);
    // The address came as an integer, so the compiler cannot know this.
    __builtin_assume(__isGlobal(at));
    return at;
  }
};

template <class Index>
XS_INLINE Index thread_index() {
  return Index(blockIdx.x) * blockDim.x + threadIdx.x;
}

}  // namespace XS_NAMESPACE
