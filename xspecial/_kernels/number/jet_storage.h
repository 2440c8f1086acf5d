// Where a Jet keeps its derivatives: in place, except for Jets of Big on a GPU.
//
// Those would need up to 14 KB of stack, which the driver reserves for each of the 270,000 threads
// that a large card can hold, though hardly any thread gets there. So a thread that needs them
// borrows one of a few arenas in global memory, by running its code inside with_big_jets().
#pragma once
#include "lane/borrow.h"
#include "number/big.h"

namespace XS_NAMESPACE {

template <class R, int Count>
struct JetStorage {
  using type = R[Count];
};

#ifndef __CUDACC_RTC__
template <class F>
XS_INLINE auto with_big_jets(F code) {
  return code();
}
#else
// A freed run of cells is kept for the next Jet of that length.
struct Arena {
  static constexpr int CELLS = 384, LONGEST_RUN = 8;
  int borrowed, used, first_free[LONGEST_RUN + 1];
  Big cell[CELLS];
};

constexpr int ARENAS = 512, MOST_THREADS_IN_BLOCK = 128;
// Inside a function, so that only a kernel that borrows one pays their 8 MB.
inline Arena* arenas() {
  static Arena all[ARENAS];
  return all;
}
__shared__ Arena* arena_of_thread[MOST_THREADS_IN_BLOCK];

template <class F>
XS_INLINE auto with_big_jets(F code) {
  return with_borrowed(arenas(), ARENAS, [&](Arena& arena) {
    arena.used = 1;  // cell 0 stands for none
    for (int& first : arena.first_free) first = 0;
    arena_of_thread[threadIdx.x] = &arena;
    const auto result = code();
    arena_of_thread[threadIdx.x] = nullptr;
    return result;
  });
}

XS_OUTLINE Big* take_cells(int count) {
  Arena& arena = *arena_of_thread[threadIdx.x];
  if (const int first = arena.first_free[count]) {
    arena.first_free[count] = int(arena.cell[first].exponent);
    return arena.cell + first;
  }
  if (arena.used + count > Arena::CELLS) __trap();
  arena.used += count;
  return arena.cell + arena.used - count;
}

XS_OUTLINE void free_cells(Big* cells, int count) {
  Arena& arena = *arena_of_thread[threadIdx.x];
  cells->exponent = arena.first_free[count];
  arena.first_free[count] = int(cells - arena.cell);
}

template <int Count>
class ArenaCells {
 public:
  static_assert(Count <= Arena::LONGEST_RUN);
  XS_INLINE ArenaCells() : cells_(take_cells(Count)) {}
  ArenaCells(const ArenaCells&) = delete;
  XS_INLINE ~ArenaCells() { free_cells(cells_, Count); }

  XS_OUTLINE void operator=(const ArenaCells& other) {
    for (int k = 0; k < Count; ++k) cells_[k] = other.cells_[k];
  }
  XS_INLINE operator Big*() const { return cells_; }
  friend constexpr int length(const ArenaCells&) { return Count; }

 private:
  Big* const cells_;
};

template <int Count>
struct JetStorage<Big, Count> {
  using type = ArenaCells<Count>;
};
#endif

}  // namespace XS_NAMESPACE
