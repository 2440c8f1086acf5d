// Polynomials and rational functions. Coefficients start with the constant term.
#pragma once
#include "number/attempt.h"

namespace XS_NAMESPACE {

// Coefficients First, First + Step, ... as a polynomial in x.
template <int First = 0, int Step = 1, class V, int N>
XS_INLINE V horner(V x, const Scalar<V> (&c)[N]) {
  constexpr int LAST = First + (N - 1 - First) / Step * Step;
  V sum = V(c[LAST]);
  XS_UNROLL
  for (int k = LAST - Step; k >= First; k -= Step) sum = fma(sum, x, V(c[k]));
  return sum;
}

// In plain lanes, long polynomials run as two chains, the even and the odd terms, which halves
// their latency. The first coefficient is still added last, for accuracy.
template <int First = 0, class V, int N>
XS_INLINE V polynomial(const V& x, const Scalar<V> (&c)[N]) {
  if constexpr (!is_plain<V>) {
    V sum = from_real<V>(c[N - 1]);
    XS_ROLLED
    for (int k = N - 2; k >= First; --k) sum = fma(sum, x, c[k]);
    return sum;
  } else if constexpr (N - First <= 5) {
    return horner<First>(x, c);
  } else {
    // Too little to change the sum, but a subnormal square would stall an x86 core.
    const V square = fma(x, x, V(Scalar<V>(is_single<V> ? 0x1p-100 : 0x1p-900)));
    const V rest = fma(horner<First + 2, 2>(square, c), x, horner<First + 1, 2>(square, c));
    return fma(rest, x, V(c[First]));
  }
}

// A polynomial for each of 16 pieces. It is written by power and then by piece.
template <class T, int N>
struct alignas(64) Pieces {
  // Where lanes load their entries one by one, those of a piece are kept side by side.
  static constexpr int PADDED = N + N % 2;
  Choose<LOADS_EACH_LANE<T>, T[16][PADDED], T[N][16]> c = {};

  constexpr Pieces(const T (&rows)[N][16]) {
    for (int k = 0; k < N; ++k) {
      for (int j = 0; j < 16; ++j) (LOADS_EACH_LANE<T> ? c[j][k] : c[k][j]) = rows[k][j];
    }
  }
};

// `piece` is as for `lookup`.
template <class V, int N>
XS_INLINE V piecewise(Bits<V> piece, V x, const Pieces<Scalar<V>, N>& p) {
  if constexpr (!LOADS_EACH_LANE<Scalar<V>>) {
    V sum = lookup(p.c[N - 1], piece);
    XS_UNROLL
    for (int k = N - 2; k >= 0; --k) sum = fma(sum, x, lookup(p.c[k], piece));
    return sum;
  } else {
    V sum = 0, pair[2];
    XS_UNROLL
    for (int k = N - 1; k >= 0; --k) {
      if (k % 2 || k == N - 1) lookup_pair(pair, p.c, piece, k - k % 2);
      sum = k == N - 1 ? pair[k % 2] : fma(sum, x, pair[k % 2]);
    }
    return sum;
  }
}

// The last of 16 rising starts that x has reached, or else the first, as a piece for `lookup`.
template <class V>
XS_INLINE Bits<V> piece_among(V x, const Scalar<V> (&starts)[16]) {
  V shifted = INTEGER_SHIFT<V>;
  if constexpr (LOADS_EACH_LANE<Scalar<V>>) {
    XS_UNROLL
    for (int k = 1; k < 16; ++k) shifted = select(x >= starts[k], V(INTEGER_SHIFT<V> + k), shifted);
  } else {
    XS_UNROLL
    for (int step = 8; step; step /= 2) {
      const V next = shifted + V(step);
      shifted = select(x >= lookup(starts, to_bits(next)), next, shifted);
    }
  }
  return to_bits(shifted);
}

template <class T, int Above, int Below>
struct Rational {
  T numerator[Above], denominator[Below];
};

template <class V, int Above, int Below>
XS_INLINE V rational(V x, const Rational<Scalar<V>, Above, Below>& r) {
  return horner(x, r.numerator) / horner(x, r.denominator);
}

// The first Head coefficients have low words. Each must outweigh the terms after it.
template <int N, int Head, class T = double>
struct WidePolynomial {
  T hi[N], lo[Head];
};

template <class V, int N, int Head, class T>
XS_INLINE V polynomial(V x, const WidePolynomial<N, Head, T>& c) {
  return polynomial(x, c.hi);
}

template <class V, int N, int Head, class T>
XS_INLINE Wide<V> polynomial(Wide<V> x, const WidePolynomial<N, Head, T>& c) {
  Wide<V> sum = Wide<V>(polynomial<Head>(x.hi, c.hi));
  XS_UNROLL
  for (int k = Head - 1; k >= 0; --k) {
    const Wide<V> term = k == Head - 1 ? x * sum.hi : sum * x;
    sum = Wide<V>::ordered_sum(V(c.hi[k]), term.hi);
    sum.lo = (sum.lo + V(c.lo[k])) + term.lo;
  }
  return sum;
}

}  // namespace XS_NAMESPACE
