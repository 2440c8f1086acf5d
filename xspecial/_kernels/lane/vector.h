// The primitives of lane/scalar.h in SIMD. Only the CPU build includes this.
//
// A lane type is several registers. Kernels are long chains of dependent operations, and each
// independent chain fills the cycles in which the others wait.
#pragma once
#include "lane/register.h"
#include "lane/scalar.h"

// The value of `expression` for each register, which it knows as k. A loop would treble the build
// time: GCC unrolls only after it has inlined, and until then keeps every lane value in memory.
#define XS_EACH(Result, expression) \
  Result result;                    \
  XS_REGISTER(0, expression)        \
  XS_REGISTER(1, expression)        \
  return result
#define XS_REGISTER(index, expression) \
  {                                    \
    constexpr int k = index;           \
    result.raw[k] = expression;        \
  }

namespace XS_NAMESPACE {

// Four are up to a quarter faster on long kernels, but double the build time, slow the calls on one
// element, and under AVX2 spill enough to halve polygamma's speed. XS_EACH and `any` assume two.
constexpr int REGISTERS = 2;
template <class T>
constexpr int PER_REGISTER = XS_VECTOR_BYTES / sizeof(T);

template <class T>
struct LaneMask {
  using M = LaneMask;
  using Part = decltype(isa::less(Raw<T>{}, Raw<T>{}));
  Part raw[REGISTERS];

  friend XS_INLINE M operator&&(M a, M b) { XS_EACH(M, a.raw[k] & b.raw[k]); }
  friend XS_INLINE M operator||(M a, M b) { XS_EACH(M, a.raw[k] | b.raw[k]); }
  friend XS_INLINE M operator!(M a) { XS_EACH(M, ~a.raw[k]); }
  friend XS_INLINE bool any(M a) { return isa::any(Part(a.raw[0] | a.raw[1])); }
  friend XS_INLINE bool all(M a) { return !any(!a); }
  friend XS_INLINE bool get_lane(M a, int lane) {
    return isa::get_lane(a.raw[lane / PER_REGISTER<T>], lane % PER_REGISTER<T>);
  }
};

template <class U>
struct LaneBits {
  using B = LaneBits;
  Raw<U> raw[REGISTERS];

  LaneBits() = default;
  XS_INLINE LaneBits(U x) : LaneBits(filled(x)) {}
  static XS_INLINE B filled(U x) { XS_EACH(B, x + Raw<U>{}); }

  friend XS_INLINE B operator+(B a, B b) { XS_EACH(B, a.raw[k] + b.raw[k]); }
  friend XS_INLINE B operator-(B a, B b) { XS_EACH(B, a.raw[k] - b.raw[k]); }
  friend XS_INLINE B operator&(B a, B b) { XS_EACH(B, a.raw[k] & b.raw[k]); }
  friend XS_INLINE B operator^(B a, B b) { XS_EACH(B, a.raw[k] ^ b.raw[k]); }
  friend XS_INLINE B operator<<(B a, int n) { XS_EACH(B, a.raw[k] << n); }
  friend XS_INLINE B operator>>(B a, int n) { XS_EACH(B, a.raw[k] >> n); }
};

template <class T>
struct Lanes {
  using V = Lanes;
  using M = LaneMask<T>;
  using U = typename LaneTraits<T>::Bits;
  Raw<T> raw[REGISTERS];

  Lanes() = default;
  XS_INLINE Lanes(T x) : Lanes(filled(x)) {}
  XS_INLINE Lanes(int x) : Lanes(T(x)) {}
  // `x * 0.5` on a plain float is computed in double, so it would give the GPU other bits.
  Lanes(Choose<same<T, float>, double, float>) = delete;

  static XS_INLINE V filled(T x) { XS_EACH(V, x - Raw<T>{}); }

  friend XS_INLINE V operator-(V a) { XS_EACH(V, -a.raw[k]); }
  friend XS_INLINE V operator+(V a, V b) { XS_EACH(V, a.raw[k] + b.raw[k]); }
  friend XS_INLINE V operator-(V a, V b) { XS_EACH(V, a.raw[k] - b.raw[k]); }
  friend XS_INLINE V operator*(V a, V b) { XS_EACH(V, a.raw[k] * b.raw[k]); }
  friend XS_INLINE V operator/(V a, V b) { XS_EACH(V, a.raw[k] / b.raw[k]); }
  friend XS_INLINE M operator<(V a, V b) { XS_EACH(M, isa::less(a.raw[k], b.raw[k])); }
  friend XS_INLINE M operator<=(V a, V b) { XS_EACH(M, isa::at_most(a.raw[k], b.raw[k])); }
  friend XS_INLINE M operator==(V a, V b) { XS_EACH(M, isa::equal(a.raw[k], b.raw[k])); }
  friend XS_INLINE M operator>(V a, V b) { return b < a; }
  friend XS_INLINE M operator>=(V a, V b) { return b <= a; }
  friend XS_INLINE M operator!=(V a, V b) { return !(a == b); }

  friend XS_INLINE V fma(V a, V b, V c) { XS_EACH(V, isa::fma(a.raw[k], b.raw[k], c.raw[k])); }
  friend XS_INLINE V sqrt(V x) { XS_EACH(V, isa::sqrt(x.raw[k])); }
  friend XS_INLINE V round(V x) { XS_EACH(V, isa::round(x.raw[k])); }
  friend XS_INLINE V floor(V x) { XS_EACH(V, isa::floor(x.raw[k])); }
  friend XS_INLINE V abs(V x) { XS_EACH(V, Raw<T>(Raw<U>(x.raw[k]) & U(-1) / 2)); }
  friend XS_INLINE V min(V a, V b) { XS_EACH(V, isa::min(a.raw[k], b.raw[k])); }
  friend XS_INLINE V max(V a, V b) { XS_EACH(V, isa::max(a.raw[k], b.raw[k])); }
  friend XS_INLINE V select(M mask, V yes, V no) {
    XS_EACH(V, isa::select(mask.raw[k], yes.raw[k], no.raw[k]));
  }
  friend XS_INLINE LaneBits<U> to_bits(V x) { XS_EACH(LaneBits<U>, Raw<U>(x.raw[k])); }

  friend XS_INLINE T get_lane(V x, int lane) {
    return x.raw[lane / PER_REGISTER<T>][lane % PER_REGISTER<T>];
  }
  friend XS_INLINE void set_lane(V& x, int lane, T value) {
    V changed = x;  // or x would have to live in memory
    changed.raw[lane / PER_REGISTER<T>][lane % PER_REGISTER<T>] = value;
    x = changed;
  }
};

template <class T>
struct LaneTraits<Lanes<T>> {
  using Scalar = T;
  using Mask = LaneMask<T>;
  using Bits = LaneBits<typename LaneTraits<T>::Bits>;
  using Doubles = Lanes<double>;
  static constexpr int count = REGISTERS * PER_REGISTER<T>;
};

XS_INLINE Lanes<float> from_bits(LaneBits<u32> x) { XS_EACH(Lanes<float>, Raw<float>(x.raw[k])); }
XS_INLINE Lanes<double> from_bits(LaneBits<u64> x) {
  XS_EACH(Lanes<double>, Raw<double>(x.raw[k]));
}

template <class T>
XS_INLINE Lanes<T> lookup(const T (&table)[16], LaneBits<typename LaneTraits<T>::Bits> index) {
  XS_EACH(Lanes<T>, isa::lookup(table, index.raw[k]));
}

#if XS_VECTOR_BYTES < 64
// Entries `column` and `column` + 1 of each lane's row.
template <int N>
XS_INLINE void lookup_pair(Lanes<double> (&pair)[2], const double (&rows)[16][N], LaneBits<u64> row,
                           int column) {
  const Raw<u64> low = (row.raw[0] & 15) * N, high = (row.raw[1] & 15) * N;
  isa::lookup_pair(pair[0].raw[0], pair[1].raw[0], rows[0] + column, low);
  isa::lookup_pair(pair[0].raw[1], pair[1].raw[1], rows[0] + column, high);
}
#endif

XS_INLINE Lanes<double> widen(Lanes<float> x, int part) {
  XS_EACH(Lanes<double>, isa::widen(x.raw[(part * REGISTERS + k) / 2], k % 2));
}
XS_INLINE Lanes<float> narrow(Lanes<double> low, Lanes<double> high) {
  const Lanes<double> both[] = {low, high};
  constexpr int N = REGISTERS;
  XS_EACH(Lanes<float>,
          isa::narrow(both[2 * k / N].raw[2 * k % N], both[2 * k / N].raw[2 * k % N + 1]));
}

}  // namespace XS_NAMESPACE

#undef XS_EACH
#undef XS_REGISTER
