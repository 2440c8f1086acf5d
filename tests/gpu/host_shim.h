// Lets a C++ compiler build the source that NVRTC gets, CUDA branches included. It serves kernels
// that use no shared memory, barriers or warp operations.
#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <type_traits>
#include <utility>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __align__(n) alignas(n)

inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
inline int __clzll(long long a) { return __builtin_clzll(a); }
inline int __popc(unsigned a) { return __builtin_popcount(a); }
inline int __popcll(unsigned long long a) { return __builtin_popcountll(a); }

// Unsigned, as in CUDA, so that 32-bit wrap-around shows.
static struct {
  unsigned x, y, z;
} threadIdx, blockIdx, blockDim, gridDim;

template <class T>
T shim_argument(const void* bytes) {
  alignas(T) char aligned[sizeof(T)];
  memcpy(aligned, bytes, sizeof(T));
  return *reinterpret_cast<T*>(aligned);
}

template <class... Args, size_t... K>
void shim_call(void (*kernel)(Args...), void** arguments, std::index_sequence<K...>) {
  kernel(shim_argument<Args>(arguments[K])...);
}

// Runs the blocks from `first` on, backwards, so that code which relies on an order fails.
template <class... Args>
void shim_launch(void (*kernel)(Args...), unsigned grid, unsigned block, void** arguments,
                 unsigned first) {
  gridDim = {grid, 1, 1};
  blockDim = {block, 1, 1};
  for (blockIdx.x = grid; blockIdx.x-- > first;) {
    for (threadIdx.x = block; threadIdx.x-- > 0;) {
      shim_call(kernel, arguments, std::index_sequence_for<Args...>());
    }
  }
}
