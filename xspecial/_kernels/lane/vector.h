// The primitives of lane/scalar.h for one SIMD register of XS_VECTOR_BYTES. Only the CPU build
// includes this, and it is the only file that knows an instruction set.
#pragma once
#include "lane/scalar.h"

#ifdef __aarch64__
#include <arm_neon.h>
#else
// GCC 12 takes its own intrinsics' undefined operands for mistakes.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

namespace XS_NAMESPACE {

template <class T>
struct Register {
  typedef T type __attribute__((vector_size(XS_VECTOR_BYTES)));
};
template <class T>
using Raw = typename Register<T>::type;

namespace isa {

using F = Raw<float>;
using D = Raw<double>;

#ifdef __aarch64__
#define XS_ISA_PRIMITIVES(R, t)                                 \
  XS_INLINE R fma(R a, R b, R c) { return vfmaq_##t(c, a, b); } \
  XS_INLINE R sqrt(R x) { return vsqrtq_##t(x); }               \
  XS_INLINE R round(R x) { return vrndnq_##t(x); }              \
  XS_INLINE R floor(R x) { return vrndmq_##t(x); }              \
  XS_INLINE R min(R a, R b) { return a < b ? a : b; }           \
  XS_INLINE R max(R a, R b) { return a > b ? a : b; }
XS_ISA_PRIMITIVES(F, f32)
XS_ISA_PRIMITIVES(D, f64)
XS_INLINE D widen(F x, int part) { return vcvt_f64_f32(part ? vget_high_f32(x) : vget_low_f32(x)); }
XS_INLINE F narrow(D low, D high) { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }
#else
#define XS_ISA_PRIMITIVES(R, mm, t, rounding)                                   \
  XS_INLINE R fma(R a, R b, R c) { return mm##_fmadd_##t(a, b, c); }            \
  XS_INLINE R sqrt(R x) { return mm##_sqrt_##t(x); }                            \
  XS_INLINE R round(R x) { return mm##_##rounding##_##t(x, _MM_FROUND_NINT); }  \
  XS_INLINE R floor(R x) { return mm##_##rounding##_##t(x, _MM_FROUND_FLOOR); } \
  XS_INLINE R min(R a, R b) { return mm##_min_##t(a, b); }                      \
  XS_INLINE R max(R a, R b) { return mm##_max_##t(a, b); }
#if XS_VECTOR_BYTES == 64
XS_ISA_PRIMITIVES(F, _mm512, ps, roundscale)
XS_ISA_PRIMITIVES(D, _mm512, pd, roundscale)
XS_INLINE D widen(F x, int part) {
  return _mm512_cvtps_pd(part ? _mm512_extractf32x8_ps(x, 1) : _mm512_castps512_ps256(x));
}
XS_INLINE F narrow(D low, D high) {
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high), 1);
}
#else
XS_ISA_PRIMITIVES(F, _mm256, ps, round)
XS_ISA_PRIMITIVES(D, _mm256, pd, round)
XS_INLINE D widen(F x, int part) {
  return _mm256_cvtps_pd(part ? _mm256_extractf128_ps(x, 1) : _mm256_castps256_ps128(x));
}
XS_INLINE F narrow(D low, D high) {
  return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}
#endif
#endif
#undef XS_ISA_PRIMITIVES

// A mask has a bit per lane under AVX-512, and elsewhere is a register of all-ones or zero lanes.
#if XS_VECTOR_BYTES == 64
#define XS_ISA_MASKS(R, M, t)                                                              \
  XS_INLINE M less(R a, R b) { return _mm512_cmp_##t##_mask(a, b, _CMP_LT_OQ); }           \
  XS_INLINE M at_most(R a, R b) { return _mm512_cmp_##t##_mask(a, b, _CMP_LE_OQ); }        \
  XS_INLINE M equal(R a, R b) { return _mm512_cmp_##t##_mask(a, b, _CMP_EQ_OQ); }          \
  XS_INLINE R select(M mask, R yes, R no) { return _mm512_mask_blend_##t(mask, no, yes); } \
  XS_INLINE bool any(M mask) { return mask != 0; }                                         \
  XS_INLINE bool get_lane(M mask, int lane) { return mask >> lane & 1; }
XS_ISA_MASKS(F, __mmask16, ps)
XS_ISA_MASKS(D, __mmask8, pd)
#else
#ifdef __aarch64__
#define XS_ISA_SELECT(t) mask ? yes : no
#define XS_ISA_ANY(R, t) vmaxvq_u32((uint32x4_t)mask)
#else
#define XS_ISA_SELECT(t) _mm256_blendv_##t(no, yes, (decltype(no))mask)
#define XS_ISA_ANY(R, t) _mm256_movemask_##t((R)mask)
#endif
#define XS_ISA_MASKS(R, M, t)                                          \
  XS_INLINE M less(R a, R b) { return a < b; }                         \
  XS_INLINE M at_most(R a, R b) { return a <= b; }                     \
  XS_INLINE M equal(R a, R b) { return a == b; }                       \
  XS_INLINE R select(M mask, R yes, R no) { return XS_ISA_SELECT(t); } \
  XS_INLINE bool any(M mask) { return XS_ISA_ANY(R, t) != 0; }         \
  XS_INLINE bool get_lane(M mask, int lane) { return mask[lane]; }
XS_ISA_MASKS(F, decltype(F{} < F{}), ps)
XS_ISA_MASKS(D, decltype(D{} < D{}), pd)
#undef XS_ISA_SELECT
#undef XS_ISA_ANY
#endif
#undef XS_ISA_MASKS

}  // namespace isa

template <class T>
struct LaneMask {
  using Bits = decltype(isa::less(Raw<T>{}, Raw<T>{}));
  Bits raw;

  friend XS_INLINE LaneMask operator&&(LaneMask a, LaneMask b) { return {Bits(a.raw & b.raw)}; }
  friend XS_INLINE LaneMask operator||(LaneMask a, LaneMask b) { return {Bits(a.raw | b.raw)}; }
  friend XS_INLINE LaneMask operator!=(LaneMask a, LaneMask b) { return {Bits(a.raw ^ b.raw)}; }
  friend XS_INLINE LaneMask operator!(LaneMask a) { return {Bits(~a.raw)}; }
  friend XS_INLINE bool any(LaneMask a) { return isa::any(a.raw); }
  friend XS_INLINE bool all(LaneMask a) { return !any(!a); }
  friend XS_INLINE bool get_lane(LaneMask a, int lane) { return isa::get_lane(a.raw, lane); }
};

template <class T>
struct Lanes {
  using M = LaneMask<T>;
  using Unsigned = typename LaneTraits<T>::Bits;
  Raw<T> raw;

  Lanes() = default;
  XS_INLINE Lanes(Raw<T> x) : raw(x) {}
  XS_INLINE Lanes(T x) : raw(x - Raw<T>{}) {}
  XS_INLINE Lanes(int x) : Lanes(T(x)) {}
  // `x * 0.5` on a plain float is computed in double, so it would give the GPU other bits.
  Lanes(Choose<same<T, float>, double, float>) = delete;

  friend XS_INLINE Lanes operator-(Lanes a) { return -a.raw; }
  friend XS_INLINE Lanes operator+(Lanes a, Lanes b) { return a.raw + b.raw; }
  friend XS_INLINE Lanes operator-(Lanes a, Lanes b) { return a.raw - b.raw; }
  friend XS_INLINE Lanes operator*(Lanes a, Lanes b) { return a.raw * b.raw; }
  friend XS_INLINE Lanes operator/(Lanes a, Lanes b) { return a.raw / b.raw; }
  friend XS_INLINE M operator<(Lanes a, Lanes b) { return {isa::less(a.raw, b.raw)}; }
  friend XS_INLINE M operator<=(Lanes a, Lanes b) { return {isa::at_most(a.raw, b.raw)}; }
  friend XS_INLINE M operator==(Lanes a, Lanes b) { return {isa::equal(a.raw, b.raw)}; }
  friend XS_INLINE M operator>(Lanes a, Lanes b) { return b < a; }
  friend XS_INLINE M operator>=(Lanes a, Lanes b) { return b <= a; }
  friend XS_INLINE M operator!=(Lanes a, Lanes b) { return !(a == b); }

  friend XS_INLINE Lanes fma(Lanes a, Lanes b, Lanes c) { return isa::fma(a.raw, b.raw, c.raw); }
  friend XS_INLINE Lanes sqrt(Lanes x) { return isa::sqrt(x.raw); }
  friend XS_INLINE Lanes round(Lanes x) { return isa::round(x.raw); }
  friend XS_INLINE Lanes floor(Lanes x) { return isa::floor(x.raw); }
  friend XS_INLINE Lanes abs(Lanes x) { return Raw<T>(Raw<Unsigned>(x.raw) & Unsigned(-1) / 2); }
  friend XS_INLINE Lanes min(Lanes a, Lanes b) { return isa::min(a.raw, b.raw); }
  friend XS_INLINE Lanes max(Lanes a, Lanes b) { return isa::max(a.raw, b.raw); }
  friend XS_INLINE Lanes select(M mask, Lanes yes, Lanes no) {
    return isa::select(mask.raw, yes.raw, no.raw);
  }
  friend XS_INLINE T get_lane(Lanes x, int lane) { return x.raw[lane]; }
  friend XS_INLINE void set_lane(Lanes& x, int lane, T value) { x.raw[lane] = value; }
};

template <class T>
struct LaneTraits<Lanes<T>> {
  using Scalar = T;
  using Mask = LaneMask<T>;
  using Bits = Raw<typename LaneTraits<T>::Bits>;
  using Doubles = Lanes<double>;
  static constexpr int count = XS_VECTOR_BYTES / sizeof(T);
};

XS_INLINE Lanes<double> widen(Lanes<float> x, int part) { return isa::widen(x.raw, part); }
XS_INLINE Lanes<float> narrow(Lanes<double> low, Lanes<double> high) {
  return isa::narrow(low.raw, high.raw);
}

}  // namespace XS_NAMESPACE
