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

template <>
struct Vector<Truth> : Unaligned<b8> {
  using Unaligned<b8>::store;
#ifdef XS_VECTOR_BYTES
  template <class T>
  static XS_INLINE void store(char* to, Lanes<T> x) {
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
