// Operations on one SIMD register of XS_VECTOR_BYTES: the only file that knows an instruction set.
#pragma once
#include "lane/platform.h"

#ifdef __aarch64__
#include <arm_neon.h>
#else
#include <immintrin.h>
#endif

namespace XS_NAMESPACE {

template <class T, int Bytes = XS_VECTOR_BYTES>
struct Register {
  typedef T type __attribute__((vector_size(Bytes)));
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
// Small whole numbers, a byte for each.
XS_INLINE __m128i as_bytes(F low, F high) {
  const __m256i shorts = _mm256_packs_epi32(_mm256_cvttps_epi32(low), _mm256_cvttps_epi32(high));
  const __m128i bytes =
      _mm_packs_epi16(_mm256_castsi256_si128(shorts), _mm256_extracti128_si256(shorts, 1));
  return _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 1, 2, 0));
}
XS_INLINE __m128i as_bytes(D low, D high) {
  const __m128i shorts = _mm_packs_epi32(_mm256_cvttpd_epi32(low), _mm256_cvttpd_epi32(high));
  return _mm_packs_epi16(shorts, shorts);
}
#endif
#endif
#undef XS_ISA_PRIMITIVES

#if XS_VECTOR_BYTES == 64
XS_INLINE F lookup(const float* table, Raw<u32> index) {
  return _mm512_permutexvar_ps((__m512i)index, _mm512_loadu_ps(table));
}
XS_INLINE D lookup(const double* table, Raw<u64> index) {
  return _mm512_permutex2var_pd(_mm512_loadu_pd(table), (__m512i)index, _mm512_loadu_pd(table + 8));
}
#elif XS_VECTOR_BYTES == 32
XS_INLINE F lookup(const float* table, Raw<u32> index) {
  return _mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index),
                          _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + 8), (__m256i)index),
                          (F)(index << 28));
}
// Four loads, since a gather is several times slower on some cores.
XS_INLINE D lookup(const double* table, Raw<u64> index) {
  index &= 15;
  return D{table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
// Two neighbours, from the place in each lane's row.
XS_INLINE void lookup_pair(D& first, D& second, const double* table, Raw<u64> place) {
  const D even = _mm256_loadu2_m128d(table + place[2], table + place[0]),
          odd = _mm256_loadu2_m128d(table + place[3], table + place[1]);
  first = _mm256_unpacklo_pd(even, odd), second = _mm256_unpackhi_pd(even, odd);
}
#else
XS_INLINE void lookup_pair(D& first, D& second, const double* table, Raw<u64> place) {
  const D even = vld1q_f64(table + place[0]), odd = vld1q_f64(table + place[1]);
  first = vzip1q_f64(even, odd), second = vzip2q_f64(even, odd);
}
XS_INLINE F lookup(const float* table, Raw<u32> index) {
  index &= 15;
  return F{table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
XS_INLINE D lookup(const double* table, Raw<u64> index) {
  return D{table[index[0] & 15], table[index[1] & 15]};
}
#endif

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

}  // namespace XS_NAMESPACE
