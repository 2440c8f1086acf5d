// Turns each XS_KERNEL declaration into a table of Loops, for the instruction set being compiled.
// The tables are constants: nothing here runs until the registry has chosen this instruction set.
#pragma once
#include <algorithm>
#include <utility>

#include "kernel.h"

#define XS_KERNEL(name, ...)                   \
  struct name##_call {                         \
    template <class... Args>                   \
    static XS_INLINE auto call(Args... args) { \
      return kernel::name(args...);            \
    }                                          \
  };                                           \
  extern constexpr xspecial::Loops name##_loops = LoopTable<name##_call, __VA_ARGS__>::all;

#include "lane/storage.h"
#ifdef XS_VECTOR_BYTES
#include "lane/vector.h"
#endif

namespace XS_NAMESPACE {

template <class T>
inline constexpr xspecial::Type TYPE = xspecial::Type::count;
#define XS_TYPE_OF(type, name) \
  template <>                  \
  inline constexpr xspecial::Type TYPE<type> = xspecial::Type::type;
XS_TYPES(XS_TYPE_OF)
#undef XS_TYPE_OF
template <>
inline constexpr xspecial::Type TYPE<Order> = xspecial::Type::i64;

template <>
inline constexpr xspecial::Type TYPE<Truth> = xspecial::Type::b8;

template <class T>
constexpr bool has_lanes = same<T, Truth> || same<T, f32> || same<T, f64> || is_complex<T>;

template <class T>
struct Unaligned {
  using Lane = T;
  static XS_INLINE T load(const char* from) {
    T x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
  }
  static XS_INLINE void store(char* to, T x) { __builtin_memcpy(to, &x, sizeof x); }
};

// Moves one vector of T between memory and its lane type.
template <class T>
struct Vector : Unaligned<T> {};

template <>
struct Vector<Truth> : Unaligned<b8> {
  using Unaligned<b8>::store;
#ifdef XS_VECTOR_BYTES
  template <class T>
  static XS_INLINE void store(char* to, Lanes<T> x) {
    using Ints = typename Register<int, 4 * PER_REGISTER<T>>::type;
    using Bytes = typename Register<char, PER_REGISTER<T>>::type;
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k) {
      const Bytes bytes = __builtin_convertvector(__builtin_convertvector(x.raw[k], Ints), Bytes);
      __builtin_memcpy(to + k * sizeof bytes, &bytes, sizeof bytes);
    }
  }
#endif
};

#ifdef XS_VECTOR_BYTES
template <class T>
struct RealVector {
  using Lane = Lanes<T>;
  static XS_INLINE Lane load(const char* from) {
    Lane x;
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k)
      x.raw[k] = Unaligned<Raw<T>>::load(from + k * XS_VECTOR_BYTES);
    return x;
  }
  static XS_INLINE void store(char* to, Lane x) {
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k)
      Unaligned<Raw<T>>::store(to + k * XS_VECTOR_BYTES, x.raw[k]);
  }
};
template <>
struct Vector<float> : RealVector<float> {};
template <>
struct Vector<double> : RealVector<double> {};

template <class T, class Places>
struct ComplexVector;

template <class T, int... P>
struct ComplexVector<T, std::integer_sequence<int, P...>> {
  using Lane = Complex<Lanes<T>>;
  using Memory = Unaligned<Raw<T>>;
  static constexpr int N = sizeof...(P);

  static XS_INLINE Lane load(const char* from) {
    Lane z;
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k, from += 2 * XS_VECTOR_BYTES) {
      const Raw<T> first = Memory::load(from), second = Memory::load(from + XS_VECTOR_BYTES);
      z.re.raw[k] = __builtin_shufflevector(first, second, (2 * P)...);
      z.im.raw[k] = __builtin_shufflevector(first, second, (2 * P + 1)...);
    }
    return z;
  }
  static XS_INLINE void store(char* to, Lane z) {
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k, to += 2 * XS_VECTOR_BYTES) {
      const Raw<T> re = z.re.raw[k], im = z.im.raw[k];
      Memory::store(to, __builtin_shufflevector(re, im, (P / 2 + P % 2 * N)...));
      Memory::store(to + XS_VECTOR_BYTES,
                    __builtin_shufflevector(re, im, ((N + P) / 2 + P % 2 * N)...));
    }
  }
};
template <class T>
struct Vector<Complex<T>> : ComplexVector<T, std::make_integer_sequence<int, PER_REGISTER<T>>> {};
#endif

template <class Kernel, class Signature>
struct LoopOf;

template <class Kernel, class Out, class... In>
struct LoopOf<Kernel, Out(In...)> {
  static_assert(sizeof...(In) <= xspecial::MAX_INPUTS && (same<In, Order> + ...) <= 1);
  static constexpr bool LANE_CODE = has_lanes<Out> && ((has_lanes<In> || same<In, Order>) && ...);
  static constexpr int LANES =
      LANE_CODE ? std::max({LaneTraits<typename Vector<In>::Lane>::count...}) : xspecial::MAX_LANES;

  template <class T>
  static XS_INLINE auto load(const char* from, long offset) {
    return Vector<T>::load(same<T, Order> ? from : from + offset);
  }

  template <class T>
  static XS_INLINE T element(const char* vector, int k) {
    const char* from = same<T, Order> ? vector : vector + k * sizeof(T);
    if constexpr (is_complex<T>) {
      return {Unaligned<Scalar<T>>::load(from), Unaligned<Scalar<T>>::load(from + sizeof(T) / 2)};
    } else {
      return Unaligned<T>::load(from);
    }
  }

  // A kernel fills the reorder buffer, which keeps the hardware from fetching far enough ahead.
  template <class T, int ForWriting>
  static XS_INLINE void prefetch(const char* vector) {
    if constexpr (!same<T, Order> && LANES > 1) {
      XS_UNROLL
      for (unsigned line = 0; line < LANES * sizeof(T); line += 64) {
        __builtin_prefetch((const void*)((unsigned long)vector + 2048 + line), ForWriting);
      }
    }
  }

  template <unsigned long... K>
  static XS_INLINE void run_indexed(const xspecial::Block block, std::index_sequence<K...>) {
    for (long v = 0; v < block.vectors; ++v) {
      char* output = block.output + v * LANES * sizeof(Out);
      if (block.prefetch) {
        (prefetch<In, 0>(block.input[K] + v * block.step[K]), ...);
        prefetch<Out, 1>(output);
      }
      if constexpr (LANE_CODE) {
        Vector<Out>::store(output, Kernel::call(load<In>(block.input[K], v * block.step[K])...));
      } else {
        // A fixed count, and results that cannot alias the inputs, let the compiler vectorise.
        Out results[LANES];
        for (int k = 0; k < LANES; ++k) {
          results[k] = Kernel::call(element<In>(block.input[K] + v * block.step[K], k)...);
        }
        __builtin_memcpy(output, results, sizeof results);
      }
    }
  }
  static void run(const xspecial::Block& block) {
    run_indexed(block, std::index_sequence_for<In...>());
  }

  static constexpr int order() {
    constexpr bool IS_ORDER[] = {same<In, Order>...};
    for (int k = 0; k < length(IS_ORDER); ++k) {
      if (IS_ORDER[k]) return k;
    }
    return -1;
  }

  static constexpr xspecial::Loop loop = {run,     LANES,         sizeof...(In),
                                          order(), {TYPE<In>...}, TYPE<Out>};
};

template <class Kernel, class... Signatures>
struct LoopTable {
  static constexpr xspecial::Loop each[] = {LoopOf<Kernel, Signatures>::loop...};
  static constexpr xspecial::Loops all = {each, sizeof...(Signatures)};
};

}  // namespace XS_NAMESPACE
