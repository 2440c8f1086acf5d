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
#ifdef __CUDACC_RTC__
#define XS_INLINE __forceinline__
#define XS_SHARED __forceinline__
#define XS_OUTLINE __noinline__ inline
#define XS_TABLE static __device__ constexpr
#define XS_UNROLL _Pragma("unroll")
#define XS_ROLLED _Pragma("unroll 1")
#define XS_BUILTIN(name) ::name
#else
#define XS_INLINE inline __attribute__((always_inline))
#define XS_OUTLINE inline __attribute__((noinline))
#define XS_SHARED XS_OUTLINE
#define XS_TABLE static constexpr
#define XS_UNROLL _Pragma("GCC unroll 32")
#define XS_ROLLED _Pragma("GCC unroll 1")
#define XS_BUILTIN(name) __builtin_##name
#endif

// XS_KERNEL(name, signature...) publishes the overloads of `name` to both backends. A signature is
// a function type over lane/storage.h's names, such as f32(Order, f32). One that has only floats
// and Orders runs as lane code, and any other as scalar code for the compiler to vectorise. The CPU
// build defines the macro, and the GPU backend reads what that build recorded.
#ifndef XS_KERNEL
#define XS_KERNEL(...)
#endif

namespace XS_NAMESPACE {

// A kernel goes in here if lane/ or math/ has its name for a narrower domain, as with log or abs.
// `kernel::name` finds it, or else the `name` outside.
namespace kernel {
using namespace ::XS_NAMESPACE;
}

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

#ifdef __CUDACC_RTC__
XS_INLINE u64 multiply_high(u64 a, u64 b) { return __umul64hi(a, b); }
XS_INLINE int leading_zeros(u64 a) { return __clzll(a); }
#else
XS_INLINE u64 multiply_high(u64 a, u64 b) { return u64((unsigned __int128)a * b >> 64); }
XS_INLINE int leading_zeros(u64 a) { return __builtin_clzll(a); }
#endif

}  // namespace XS_NAMESPACE
