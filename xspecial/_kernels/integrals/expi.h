// The exponential and hyperbolic integrals of a real x, in the lanes' own precision.
//
// Near 0 each is a logarithm and a polynomial. Ei and Chi have a zero there, so they are expanded
// about the float r nearest to it, where both terms have one sign:
//
//   Ei(x) = Ei(r) + log(x / r) + (x - r) P(x),   Chi(x) = Chi(r) + log(x / r) + (x^2 - r^2) Q(x^2).
//
// Further out E1 = exp(-x) / (x + 1 - h) and Ei = exp(x) (1 + g) / x, with small h and g. Shi and
// Chi are then half of Ei + E1 and of Ei - E1 (DLMF 6.5.3, 6.5.4).
#pragma once
#include "integrals/sici.h"
#include "math/fast_exp.h"
#include "math/log_ratio.h"

namespace XS_NAMESPACE::integrals {

// An exponential is scaled by this on the way, so that only the last product can leave the range.
template <class V>
constexpr Scalar<V> EXP_ROOM = Scalar<V>(is_single<V> ? 0x1p64 : 0x1p192);

// For 0 <= x <= 1.
template <class V>
XS_INLINE V exp1_near_zero(V x) {
  const Wide<V> head = x - euler_plus_log(x);
  const V t = max(x, V(Scalar<V>(0x1p-30)));  // a subnormal square would be slow
  V result = head.hi + fma(t * t, polynomial(t, by_precision<V>(EXP1_F32, EXP1_F64)), head.lo);
  patch(result, x < 1 / LOG_ORDINARY<V>, [&] { return -euler_plus_log_of_tiny(x); });
  return result;
}

// Beyond these, E1 is 0 and Ei infinite.
template <class V>
constexpr int EXP1_VANISHES = is_single<V> ? 110 : 760;
template <class V>
constexpr int EXPI_OVERFLOWS = is_single<V> ? 96 : 720;

// For 1 <= x <= EXP1_VANISHES, given exp(-x).
template <class V>
XS_INLINE V exp1_far(V x, const SplitExp<V>& e) {
  const V divisor = x + (1 - rational(x, by_precision<V>(EXP1_DEFICIT_F32, EXP1_DEFICIT_F64)));
  return e.fraction() / divisor * times_two_to_shifted(V(EXP_ROOM<V>), e.shifted) *
         (1 / EXP_ROOM<V>);
}

// For x >= 0.
template <class V>
XS_SHARED V positive_exp1(V x) {
  V result = x;
  patch(result, x <= 1, [&] { return exp1_near_zero(min(x, V(1))); });
  patch(result, x > 1, [&] {
    const V t = clamp(x, 1, EXP1_VANISHES<V>);
    return exp1_far(t, split_exp(-t));
  });
  return result;
}

// f(r) + log(x / r) + rest, where `root` holds r and f(r).
template <class V>
XS_INLINE V from_root(V x, const Scalar<V> (&root)[2], V rest) {
  const LogRatio<V> ratio = log_of_ratio(x, V(root[0]));
  return ratio.logarithm + (rest + (ratio.remainder / max(x, V(1 / LOG_ORDINARY<V>)) + root[1]));
}

// Ei(x) times 1 or 1/2, for EXPI_FAR <= x <= EXPI_OVERFLOWS, given exp(x).
template <class V>
XS_INLINE V expi_far(V x, const SplitExp<V>& e, Scalar<V> factor) {
  const auto& pieces = by_precision<V>(EXPI_PIECES_F32, EXPI_PIECES_F64);
  const Bits<V> piece = piece_among(x, pieces[0]);
  const V u = 1 / x, t = u - lookup(pieces[1], piece);
  const V g = piecewise(piece, t, by_precision<V>(EXPI_EXCESS_F32, EXPI_EXCESS_F64));
  const V excess = e.head + e.tail, both = fma(g, excess, g) + (excess + fma(-u, x, V(1)));
  return fma(u, both, u) * times_two_to_shifted(V(factor / EXP_ROOM<V>), e.shifted) * EXP_ROOM<V>;
}

template <class V>
XS_INLINE V real_exp1(V x) {
  return select(x < 0, nan<V>(), positive_exp1(abs(x)));
}

template <class V>
XS_INLINE V real_expi(V x) {
  const V size = abs(x), far = EXPI_FAR;
  V result = x;
  patch(result, x < 0 && x >= -1, [&] { return -exp1_near_zero(min(size, V(1))); });
  patch(result, x >= 0 && x <= far, [&] {
    const auto& root = by_precision<V>(EXPI_ROOT_F32, EXPI_ROOT_F64);
    const V t = min(size, far);
    return from_root(t, root, (t - root[0]) * polynomial(t, by_precision<V>(EXPI_F32, EXPI_F64)));
  });
  if (any(x < -1 || x > far)) {
    const V t = clamp(x, -EXP1_VANISHES<V>, EXPI_OVERFLOWS<V>);
    const SplitExp<V> e = split_exp(t);
    patch(result, x < -1, [&] { return -exp1_far(max(abs(t), V(1)), e); });
    patch(result, x > far, [&] { return expi_far(max(t, far), e, 1); });
  }
  return result;
}

// Shi is odd. For x < 0 we give the real part of Chi, which is even.
template <class V>
XS_INLINE Several<V, 2> real_shichi(V x) {
  using T = Scalar<V>;
  const V size = abs(x), far = EXPI_FAR;
  Several<V, 2> y = {{x, x}};
  patch(y, size <= far, [&] {
    const auto& root = by_precision<V>(CHI_ROOT_F32, CHI_ROOT_F64);
    const V t = min(size, far), least = max(t, V(T(0x1p-28))), z = least * least;
    const V curve = polynomial(z, by_precision<V>(CHI_F32, CHI_F64));
    return Several<V, 2>{{fma(t, z * polynomial(z, by_precision<V>(SHI_F32, SHI_F64)), t),
                          from_root(t, root, (t - root[0]) * (t + root[0]) * curve)}};
  });
  patch(y, size > far, [&] {
    const V t = clamp(size, EXPI_FAR, EXPI_OVERFLOWS<V>),
            rising = expi_far(t, split_exp(t), T(0.5));
    const V falling = positive_exp1(clamp(size, EXPI_FAR, 40)) * T(0.5);
    return Several<V, 2>{{rising + falling, rising - falling}};
  });
  return {{flip_sign(abs(y.item[0]), x), y.item[1]}};
}

}  // namespace XS_NAMESPACE::integrals
