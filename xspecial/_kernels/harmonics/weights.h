// The derivatives of root^m g(x), in x or in the angle, as weighted sums of g's derivatives.
//
// Differentiating a term root^a x^b g^(i) gives three of that form, by the product rule. A term is
// known by how often each factor has been differentiated: p times the root, q times the power of x,
// and i times g. A power of the root never becomes negative in the angle, so the poles need no
// care.
#pragma once
#include "harmonics/point.h"

namespace XS_NAMESPACE::harmonics {

constexpr int HIGHEST_ORDER = 8;

template <class Z, class V>
XS_INLINE Ranged<Z> root_power(const Point<Z>& at, V m) {
  const V half = floor(m * 0.5);
  const auto is_even = half + half == m;
  const Ranged<Z> y = polynomials::power(at.square, half);
  return {select(is_even, y.factor, y.factor * at.root.factor),
          {y.exponent.count + select(is_even, V(0), at.root.exponent.count)}};
}

// The whole-number coefficients of the terms, by q and i.
template <class V>
struct TermCounts {
  Wide<V> of[HIGHEST_ORDER / 2 + 1][HIGHEST_ORDER + 1];
};

template <class V>
XS_OUTLINE void count_terms(TermCounts<V>& counts, int order, V m, bool is_angle) {
  for (int done = 0; done <= order; ++done) {
    for (int q = order / 2; q >= 0; --q) {
      XS_ROLLED
      for (int i = order; i >= 0; --i) {
        const int p = done - q - i;
        Wide<V> count(V(done + q + i == 0));
        if (done) {
          count = counts.of[q][i] * (m + double(is_angle ? q + i + 1 - p : 2 - 2 * p));
          if (q) count = count + counts.of[q - 1][i] * V(p - q + 1);
          if (i) count = count + counts.of[q][i - 1];
        }
        counts.of[q][i] = count;
      }
    }
  }
}

// Sets weights[i], for i up to `order`. They are for derivatives of g in the factor of at.x.
template <class Z, class V>
XS_OUTLINE void find_weights(Ranged<Z>* weights, const Point<Z>& at, int order, V m) {
  using polynomials::product;
  TermCounts<V> counts;
  count_terms(counts, order, m, at.is_angle);
  const Ranged<Z> base = root_power(at, m), x = polynomials::normalised(at.x);
  const Ranged<Z> lowered =
      polynomials::quotient(ranged(from_real<Z>(at.side)), at.is_angle ? at.root : at.square);
  XS_ROLLED
  for (int i = 0; i <= order; ++i) {
    weights[i] = ranged(from_real<Z>(0));
    XS_ROLLED
    for (int q = 0, p = order - i; q <= p; ++q, --p) {
      Ranged<Z> term = product(base, ranged(counts.of[q][i] * (order % 2 ? at.turn : V(1))));
      const int factors = 2 * p - q + (at.is_angle ? q + i : 0);
      XS_ROLLED
      for (int k = 0; k < factors; ++k) {
        term = product(term, k < p ? lowered : k < 2 * p - q ? x : at.root);
      }
      weights[i] = polynomials::sum(weights[i], term);
    }
    if (order == 2 && !i && !at.is_angle) {
      // The two terms of the root's own second derivative cancel for a large x, to -1 / root^3.
      Ranged<Z> whole = product(product(base, lowered), lowered);
      whole.factor = -whole.factor;
      weights[0] = select(m == 1, whole, weights[0]);
    }
    weights[i].exponent.count = weights[i].exponent.count - at.x.exponent.count * double(i);
  }
}

// 1, or NaN where a derivative above the degree has cancelled too far. That is for an odd order and
// a large x, where the function is close to a polynomial.
template <class Z, class V>
XS_OUTLINE V unless_cancelled(const Point<Z>& at, int order, V n, V m) {
  const auto cancels = n < double(order) && !is_integer(m * 0.5);
  return select(cancels && (at.x.exponent.count + 1) * (n + 2) > 44, nan<V>(), V(1));
}

// The same with one power of two for all.
template <class Z, int Most>
struct Weights {
  Z of[Most + 1];
  Doubles<Z> exponent;
};

template <class Z, int Most, class V>
XS_INLINE void set_weights(Weights<Z, Most>& weights, const Point<Z>& at, int order, V m) {
  if (!Most || !order) {
    const Ranged<Z> base = any(m != 0) ? root_power(at, m) : ranged(from_real<Z>(1));
    weights.of[0] = base.factor, weights.exponent = base.exponent.count;
  } else if constexpr (Most > 0) {
    Ranged<Z> each[Most + 1];
    find_weights(each, at, order, m);
    weights.exponent = polynomials::rank_of(each[0]);
    for (int i = 1; i <= order; ++i) {
      weights.exponent = max(weights.exponent, polynomials::rank_of(each[i]));
    }
    for (int i = 0; i <= order; ++i) {
      weights.of[i] = polynomials::factor_beside(each[i], weights.exponent);
    }
  }
}

}  // namespace XS_NAMESPACE::harmonics
