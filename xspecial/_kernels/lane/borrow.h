// Global memory that a GPU's threads take turns to use, for what would not fit on their stacks.
#pragma once
#include "lane/platform.h"

#ifdef __CUDACC_RTC__
namespace XS_NAMESPACE {

// Returns code(one of the pool), which no other thread has meanwhile. Each has a flag `borrowed`.
// A thread that fails to get one holds nothing while it tries again.
template <class Memory, class F>
XS_INLINE auto with_borrowed(Memory* pool, int count, F code) {
  decltype(code(*pool)) result;
  u32 next = blockIdx.x * blockDim.x + threadIdx.x;
  for (volatile bool done = false; !done; ++next) {
    Memory& memory = pool[next % count];
    if (atomicCAS(&memory.borrowed, 0, 1) == 0) {
      result = code(memory);
      __threadfence();
      atomicExch(&memory.borrowed, 0);
      done = true;
    }
  }
  return result;
}

}  // namespace XS_NAMESPACE
#endif
