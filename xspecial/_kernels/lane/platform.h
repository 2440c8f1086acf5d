// What differs between a C++ compiler and NVRTC. NVRTC has no standard headers, so no kernel header
// includes one. It compiles every function for the device, so none needs an annotation.
#pragma once

// Each instruction set has a namespace of its own, or the linker could keep the AVX2 copy of an
// inline function for a CPU without AVX2.
#ifndef XS_NAMESPACE
#define XS_NAMESPACE xs
#endif

// XS_OUTLINE is for rare paths. XS_SHARED is for long common ones that several kernels have: a CPU
// spreads the call over many lanes and builds sooner, but a GPU would pay it for each element.
// XS_FLATTEN is XS_INLINE for a function whose lambda arguments must be inlined too.
// XS_IN_PLACE follows the parameters of a lambda that is too long for GCC to inline by itself.
// An XS_STEP is too long to inline everywhere, but an XS_INNER_LOOP on vectors takes it in.
#ifdef __CUDACC_RTC__
#define XS_INLINE __forceinline__
#define XS_FLATTEN __forceinline__
#define XS_IN_PLACE
#define XS_SHARED __forceinline__
#define XS_OUTLINE __noinline__ inline
#define XS_THOROUGH
#define XS_INNER_LOOP XS_OUTLINE
#define XS_STEP XS_OUTLINE
#define XS_TABLE static __device__ constexpr
#define XS_UNROLL _Pragma("unroll")
#define XS_ROLLED _Pragma("unroll 1")
#define XS_BUILTIN(name) ::name
#else
// The build for x86 CPUs without a fused multiply-add gives up speed to compile quickly.
#ifdef XS_QUICK_BUILD
#define XS_INLINE inline
#define XS_FLATTEN inline
#define XS_IN_PLACE
#define XS_UNROLL
#else
#define XS_INLINE inline __attribute__((always_inline))
#define XS_FLATTEN inline __attribute__((always_inline, flatten))
#define XS_IN_PLACE __attribute__((always_inline))
#define XS_UNROLL _Pragma("GCC unroll 32")
#endif
// Common paths get back the passes that CMakeLists.txt takes from the others.
#if defined(XS_FEWER_PASSES) && defined(XS_VECTOR_BYTES)
#define XS_THOROUGH                                                                      \
  __attribute__((                                                                        \
      optimize("tree-pta,ipa-modref,dse,gcse,tree-pre,code-hoisting,tree-slp-vectorize", \
               "schedule-insns2,tree-dominator-opts")))
#else
#define XS_THOROUGH
#endif
#define XS_OUTLINE inline __attribute__((noinline))
#define XS_SHARED XS_OUTLINE XS_THOROUGH
#ifdef XS_VECTOR_BYTES
#define XS_INNER_LOOP XS_SHARED __attribute__((flatten))
#define XS_STEP inline
#else
#define XS_INNER_LOOP XS_OUTLINE
#define XS_STEP XS_OUTLINE
#endif
#define XS_TABLE static constexpr
#define XS_ROLLED _Pragma("GCC unroll 1")
#define XS_BUILTIN(name) __builtin_##name
#endif

// Two macros keep the CPU build from compiling code twice. _cpu/unit.cpp.in says what they become.
//
// XS_ONCE(Result, name, parameters...) starts the definition of a slow scalar function, which every
// instruction set calls. Its name must be unique in the library.
//
// XS_EXPORT(declaration) names an out-of-line instance of a template, which higher families call.
#ifndef XS_ONCE
#define XS_ONCE(Result, name, ...) XS_OUTLINE Result name(__VA_ARGS__)
#define XS_EXPORT(...)
#endif

namespace XS_NAMESPACE {

using i64 = long long;
using u32 = unsigned;
using u64 = unsigned long long;

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

template <bool First, class A, class B>
struct Choice {
  using type = B;
};
template <class A, class B>
struct Choice<true, A, B> {
  using type = A;
};
template <bool First, class A, class B>
using Choose = typename Choice<First, A, B>::type;

template <bool Condition>
struct Enabled {};
template <>
struct Enabled<true> {
  using type = int;
};
// As a last template parameter, `If<condition> = 0` leaves an overload out unless that holds.
template <bool Condition>
using If = typename Enabled<Condition>::type;

template <class To, class From>
XS_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  XS_BUILTIN(memcpy)(&to, &from, sizeof to);
  return to;
}

template <class T, int N>
constexpr int length(const T (&)[N]) {
  return N;
}

// Passed<T> is how a large operand goes to a function that is not inlined. On a GPU a reference
// costs stack, which the driver reserves for every thread. On a CPU a copy stalls on the stores
// before it.
#ifdef __CUDACC_RTC__
constexpr bool ON_GPU = true;
template <class T>
using Passed = T;
XS_INLINE u64 multiply_high(u64 a, u64 b) { return __umul64hi(a, b); }
XS_INLINE int leading_zeros(u64 a) { return __clzll(a); }
#else
constexpr bool ON_GPU = false;
template <class T>
using Passed = const T&;
XS_INLINE u64 multiply_high(u64 a, u64 b) { return u64((unsigned __int128)a * b >> 64); }
XS_INLINE int leading_zeros(u64 a) { return __builtin_clzll(a); }
#endif

}  // namespace XS_NAMESPACE
