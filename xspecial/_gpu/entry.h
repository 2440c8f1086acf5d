// The two CUDA loops around a kernel. source.py instantiates one, and layout.py packs its argument.
#pragma once
#include "lane/storage.h"

namespace XS_NAMESPACE {

// Operands run from the inputs to the output, and axes from the innermost out.
template <int Operands, int Rank>
struct Launch {
  i64 size, rank, shape[Rank];
  struct {
    u64 word[2];       // an address, or a scalar's own bytes
    i64 stride[Rank];  // in bytes
  } operand[Operands];
};

enum class Access { value, aligned, unaligned };

template <class T, int N>
struct alignas(sizeof(T) * N) Pack {
  T item[N];
};

// The operand at position K, which is held as Stored and seen by the kernel as Computed.
template <int K, class Stored, class Computed, Access How>
struct Operand {
  template <class L>
  static XS_INLINE char* address(const L& launch, i64 offset) {
    return reinterpret_cast<char*>(launch.operand[K].word[0]) + offset;
  }

  template <class L>
  static XS_INLINE Stored fetch(const L& launch, i64 offset) {
    if constexpr (How == Access::aligned) {
      return *reinterpret_cast<const Stored*>(address(launch, offset));
    } else {
      const u64 word[2] = {launch.operand[K].word[0], launch.operand[K].word[1]};
      const void* from = How == Access::value ? (const void*)word : address(launch, offset);
      Stored x;
      XS_BUILTIN(memcpy)(&x, from, sizeof x);
      return x;
    }
  }

  template <class L>
  static XS_INLINE Computed load(const L& launch, const i64* offsets) {
    return convert<Computed>(fetch(launch, offsets[K]));
  }

  template <class L>
  static XS_INLINE void store(const L& launch, i64 offset, Computed result) {
    const Stored x = convert<Stored>(result);
    if constexpr (How == Access::aligned) {
      *reinterpret_cast<Stored*>(address(launch, offset)) = x;
    } else {
      XS_BUILTIN(memcpy)(address(launch, offset), &x, sizeof x);
    }
  }

  // Elements first ... first + N - 1, with the array's last in place of any beyond it.
  template <int N, class L>
  static XS_INLINE Pack<Computed, N> load_pack(const L& launch, i64 first) {
    Pack<Stored, N> stored;
    if (How == Access::aligned && first + N <= launch.size) {
      stored = *reinterpret_cast<const Pack<Stored, N>*>(address(launch, first * sizeof(Stored)));
    } else {
      XS_UNROLL
      for (int k = 0; k < N; ++k) {
        const i64 index = first + k < launch.size ? first + k : launch.size - 1;
        stored.item[k] = fetch(launch, index * sizeof(Stored));
      }
    }
    Pack<Computed, N> pack;
    XS_UNROLL
    for (int k = 0; k < N; ++k) pack.item[k] = convert<Computed>(stored.item[k]);
    return pack;
  }

  template <int N, class L, class F, class... Packs>
  static XS_INLINE void store_pack(const L& launch, i64 first, F kernel, const Packs&... inputs) {
    Pack<Stored, N> stored;
    XS_UNROLL
    for (int k = 0; k < N; ++k) stored.item[k] = convert<Stored>(kernel(inputs.item[k]...));
    Stored* to = reinterpret_cast<Stored*>(address(launch, 0)) + first;
    if (first + N <= launch.size) {
      *reinterpret_cast<Pack<Stored, N>*>(to) = stored;
    } else {
      XS_UNROLL
      for (int k = 0; k < N; ++k) {
        if (first + k < launch.size) to[k] = stored.item[k];
      }
    }
  }
};

XS_INLINE i64 thread_index() { return i64(blockIdx.x) * blockDim.x + threadIdx.x; }
XS_INLINE i64 thread_total() { return i64(gridDim.x) * blockDim.x; }

// Contiguous arrays, each aligned for loads of N elements at once.
template <int N, class Out, class... In, class L, class F>
XS_INLINE void flat_loop(const L& launch, F kernel) {
  for (i64 first = thread_index() * N; first < launch.size; first += thread_total() * N) {
    Out::template store_pack<N>(launch, first, kernel, In::template load_pack<N>(launch, first)...);
  }
}

template <class Out, class... In, class L, class F>
XS_INLINE void strided_loop(const L& launch, F kernel) {
  constexpr int OUT = sizeof...(In), RANK = sizeof launch.shape / sizeof(i64);
  for (i64 index = thread_index(); index < launch.size; index += thread_total()) {
    i64 offsets[OUT + 1] = {};
    u64 rest = index;
    // Unrolled, so that the launch's arrays are never indexed at run time and copied to the stack.
    XS_UNROLL
    for (int axis = 0; axis < RANK; ++axis) {
      if (axis >= launch.rank) break;
      const u64 outer = axis + 1 < launch.rank ? rest / u64(launch.shape[axis]) : 0;
      const i64 position = rest - outer * launch.shape[axis];
      XS_UNROLL
      for (int k = 0; k <= OUT; ++k) offsets[k] += position * launch.operand[k].stride[axis];
      rest = outer;
    }
    Out::store(launch, offsets[OUT], kernel(In::load(launch, offsets)...));
  }
}

}  // namespace XS_NAMESPACE
