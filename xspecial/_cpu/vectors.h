// Moves lanes to and from memory, for the instruction set being compiled.
#pragma once
#include <utility>

#include "lane/signature.h"
#ifdef XS_VECTOR_BYTES
#include "lane/vector.h"
#endif

namespace XS_NAMESPACE {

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

// The same for a loop whose every operand is complex, so that the order of the lanes is free. It
// saves the shuffles across a register's halves.
template <class T>
struct AnyOrder : Vector<T> {};

template <>
struct Vector<Truth> : Unaligned<b8> {
  using Unaligned<b8>::store;
#ifdef XS_VECTOR_BYTES
  template <class T>
  static XS_INLINE void store(char* to, Lanes<T> x) {
#if XS_VECTOR_BYTES == 32
    const auto bytes = isa::as_bytes(x.raw[0], x.raw[1]);
    __builtin_memcpy(to, &bytes, REGISTERS * PER_REGISTER<T>);
#else
    using Ints = typename Register<int, 4 * PER_REGISTER<T>>::type;
    using Shorts = typename Register<short, 2 * PER_REGISTER<T>>::type;
    using Bytes = typename Register<char, PER_REGISTER<T>>::type;
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k) {
      const Ints ints = __builtin_convertvector(x.raw[k], Ints);
      // Only AVX-512 narrows that far in one step. Elsewhere GCC would take a lane at a time.
      const Bytes bytes = XS_VECTOR_BYTES == 64 ? __builtin_convertvector(ints, Bytes)
                                                : __builtin_convertvector(
                                                      __builtin_convertvector(ints, Shorts), Bytes);
      __builtin_memcpy(to + k * sizeof bytes, &bytes, sizeof bytes);
    }
#endif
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

// A register's parts are sorted within groups of `Group` lanes. If that is fewer than it has, the
// lanes are out of order, and a store puts them back.
template <class T, int Group, class Places = std::make_integer_sequence<int, PER_REGISTER<T>>>
struct ComplexVector;

template <class T, int Group, int... P>
struct ComplexVector<T, Group, std::integer_sequence<int, P...>> {
  using Lane = Complex<Lanes<T>>;
  using Memory = Unaligned<Raw<T>>;
  static constexpr int N = sizeof...(P);

  // Of two registers, where lane p finds its real part, and where place p of the first finds its
  // lane.
  static constexpr int source_of(int p) {
    return p / Group * Group + p % Group * 2 % Group + p % Group * 2 / Group * N;
  }
  static constexpr int lane_of(int p) { return p / Group * Group + p % Group / 2 + p % 2 * N; }

  static XS_INLINE Lane load(const char* from) {
    Lane z;
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k, from += 2 * XS_VECTOR_BYTES) {
      Raw<T> first = Memory::load(from), second = Memory::load(from + XS_VECTOR_BYTES);
#if XS_VECTOR_BYTES == 64
      // Each shuffle would read memory again, and a read that spans two cache lines is slow.
      asm volatile("" : "+v"(first));
      asm volatile("" : "+v"(second));
#endif
      z.re.raw[k] = __builtin_shufflevector(first, second, source_of(P)...);
      z.im.raw[k] = __builtin_shufflevector(first, second, (source_of(P) + 1)...);
    }
    return z;
  }
  static XS_INLINE void store(char* to, Lane z) {
    XS_UNROLL
    for (int k = 0; k < REGISTERS; ++k, to += 2 * XS_VECTOR_BYTES) {
      const Raw<T> re = z.re.raw[k], im = z.im.raw[k];
      Memory::store(to, __builtin_shufflevector(re, im, lane_of(P)...));
      Memory::store(to + XS_VECTOR_BYTES,
                    __builtin_shufflevector(re, im, (lane_of(P) + Group / 2)...));
    }
  }
};
template <class T>
struct Vector<Complex<T>> : ComplexVector<T, PER_REGISTER<T>> {};
template <class T>
struct AnyOrder<Complex<T>> : ComplexVector<T, 16 / sizeof(T)> {};

// An Integer operand beside float lanes.
struct TwiceTheDoubles {
  Lanes<double> part[2];

  friend XS_INLINE Lanes<double> widen(const TwiceTheDoubles& x, int part) { return x.part[part]; }
};
#endif

// For XS_EXPORT.
using FloatLanes = Vector<float>::Lane;
using DoubleLanes = Vector<double>::Lane;

}  // namespace XS_NAMESPACE
