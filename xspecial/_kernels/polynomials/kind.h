// Which polynomial, and which of its derivatives, a kernel is asked for.
#pragma once
#include "number/complex.h"

namespace XS_NAMESPACE::polynomials {

// _functions/polynomials/_kinds.py has the same numbers. Saved programs hold them, so they stay.
enum Family : Order {
  CHEBYSHEV_T,
  CHEBYSHEV_U,
  CHEBYSHEV_V,
  CHEBYSHEV_W,
  LEGENDRE,
  HERMITE,
  HERMITE_NORM,
  LAGUERRE,
  GEGENBAUER,
  JACOBI,
  MONIC_JACOBI,
};
// A kind is a family plus one of these, if its variable t is 2x - 1 or x/2 and not x.
constexpr Order SHIFTED = 16, HALVED = 32;

// The operand besides x in which a first derivative is taken.
enum class Moving { none, degree, a, b };

struct Request {
  Order kind;
  int in_x = 0;
  Moving moving = Moving::none;

  XS_INLINE Order family() const { return kind % SHIFTED; }
  XS_INLINE bool is_known() const {
    return u64(kind) < SHIFTED + HALVED && family() <= MONIC_JACOBI;
  }
  XS_INLINE bool is_hermite() const { return family() == HERMITE || family() == HERMITE_NORM; }

  // The power of two from the chain rule, and from C_n(x) = 2 T_n(x/2).
  XS_INLINE double doublings() const {
    return (kind & SHIFTED ? in_x : kind & HALVED ? -in_x : 0) + (kind == CHEBYSHEV_T + HALVED);
  }

  template <class Z>
  XS_INLINE Z variable(const Z& x) const {
    using V = Doubles<Z>;
    return kind & SHIFTED ? x * V(2) - V(1) : kind & HALVED ? x * V(0.5) : x;
  }
};

// For a kernel whose operands are a kind, the degree, two parameters and x.
XS_INLINE Request request_for(Order kind, Partial order) {
  const Moving parameter = order.in(2) ? Moving::a : order.in(3) ? Moving::b : Moving::none;
  return {kind, order.in(4), order.in(1) ? Moving::degree : parameter};
}

template <class Z>
struct Exponents {
  Z alpha, beta;
};

// The Jacobi polynomial of which a family is a multiple (DLMF 18.7(i)), unless that is Hermite's or
// Laguerre's.
template <class Z>
XS_INLINE Exponents<Z> jacobi_exponents(Order family, const Z& a, const Z& b) {
  using V = Doubles<Z>;
  if (family == MONIC_JACOBI) return {a - b, b - V(1)};
  if (family == GEGENBAUER) return {a - V(0.5), a - V(0.5)};
  if (family == LEGENDRE) return {from_real<Z>(0), from_real<Z>(0)};
  if (family > LEGENDRE) return {a, b};
  return {from_real<Z>(family == CHEBYSHEV_U || family == CHEBYSHEV_W ? 0.5 : -0.5),
          from_real<Z>(family == CHEBYSHEV_U || family == CHEBYSHEV_V ? 0.5 : -0.5)};
}

// A polynomial of a negative whole degree is `sign` times that of the degree n >= 0.
template <class V>
struct Reflected {
  V n, sign;
};

template <class V>
XS_INLINE Reflected<V> reflected(Order family, V n) {
  if (!any(n < 0)) return {n, V(1)};
  Reflected<V> mirror = {-1 - n, V(family == CHEBYSHEV_W ? -1 : 1)};
  if (family == CHEBYSHEV_T) mirror.n = -n;
  if (family == CHEBYSHEV_U) mirror = {max(-2 - n, V(0)), select(n == -1, V(0), V(-1))};
  if (family > LEGENDRE) mirror = {V(0), family < LAGUERRE || family > JACOBI ? nan<V>() : V(0)};
  return {select(n < 0, mirror.n, n), select(n < 0, mirror.sign, V(1))};
}

}  // namespace XS_NAMESPACE::polynomials
