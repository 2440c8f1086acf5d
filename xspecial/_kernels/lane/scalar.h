// The lane primitives for one lane: plain float and double, with bool as the mask. The GPU and the
// baseline instruction set run on these. lane/vector.h has the same set for SIMD registers.
#pragma once
#include "lane/platform.h"

namespace XS_NAMESPACE {

template <class V>
struct LaneTraits {
  using Scalar = V;
  using Mask = bool;
  using Bits = Choose<sizeof(V) == 4, u32, u64>;
  using Doubles = double;
  static constexpr int count = 1;
};

XS_INLINE bool any(bool mask) { return mask; }
XS_INLINE bool all(bool mask) { return mask; }

#define XS_SCALAR_PRIMITIVES(T, f)                                       \
  XS_INLINE T fma(T a, T b, T c) { return XS_BUILTIN(fma##f)(a, b, c); } \
  XS_INLINE T sqrt(T x) { return XS_BUILTIN(sqrt##f)(x); }               \
  XS_INLINE T round(T x) { return XS_BUILTIN(rint##f)(x); }              \
  XS_INLINE T floor(T x) { return XS_BUILTIN(floor##f)(x); }             \
  XS_INLINE T abs(T x) { return XS_BUILTIN(fabs##f)(x); }                \
  XS_INLINE T select(bool mask, T yes, T no) { return mask ? yes : no; } \
  XS_INLINE T min(T a, T b) { return a < b ? a : b; }                    \
  XS_INLINE T max(T a, T b) { return a > b ? a : b; }                    \
  XS_INLINE T get_lane(T x, int) { return x; }                           \
  XS_INLINE void set_lane(T& x, int, T value) { x = value; }
XS_SCALAR_PRIMITIVES(float, f)
XS_SCALAR_PRIMITIVES(double, )
#undef XS_SCALAR_PRIMITIVES

XS_INLINE u32 to_bits(float x) { return bit_cast<u32>(x); }
XS_INLINE u64 to_bits(double x) { return bit_cast<u64>(x); }
XS_INLINE float from_bits(u32 x) { return bit_cast<float>(x); }
XS_INLINE double from_bits(u64 x) { return bit_cast<double>(x); }

// Whether a vector's `lookup` takes a load for each lane, and not one shuffle.
template <class T>
#if defined(XS_VECTOR_BYTES) && XS_VECTOR_BYTES < 64
constexpr bool LOADS_EACH_LANE = sizeof(T) == 8;
#else
constexpr bool LOADS_EACH_LANE = false;
#endif

// The entry that the last four bits of `index` name.
XS_INLINE float lookup(const float (&table)[16], u32 index) { return table[index & 15]; }
XS_INLINE double lookup(const double (&table)[16], u64 index) { return table[index & 15]; }

XS_INLINE bool get_lane(bool mask, int) { return mask; }

// Float lanes fill one or two double lanes' worth; `part` says which.
XS_INLINE double widen(float x, int /*part*/) { return x; }
XS_INLINE double widen(double integer, int /*part*/) { return integer; }
XS_INLINE float narrow(double low, double /*high*/) { return float(low); }

}  // namespace XS_NAMESPACE
