// The numbers of combinations and permutations, which are 0 unless 0 <= k <= n. Small whole
// operands take tables of factorials, and a few factors are multiplied out. The working precision
// has bits to spare, so a count that is representable is exact.
#pragma once
#include "beta/beta.h"
#include "gamma/whole_factorial.h"

namespace XS_NAMESPACE::beta {

XS_TABLE gamma::GammaQuotient PERM_QUOTIENT = {2, true, {-1, 1}, {{1, -1}, {1, 0}}};

template <class V>
XS_INLINE Mask<V> is_choice(V n, V k) {
  return k >= 0 && k <= n;
}

// So many factors below this limit have a product that cannot overflow.
constexpr int MOST_FACTORS = 32;
constexpr double FACTOR_LIMIT = 0x1p30;

// n (n - 1) ... (n - count + 1), for a whole count.
template <class R, class D>
XS_INLINE R falling_factorial(D n, D count) {
  R product = R(1);
  for (int j = 0; any(count > j); ++j) product = product * select(count > j, n - j, D(1));
  return product;
}

// n! / (n - k)!, also over k! unless Ordered.
template <bool Ordered, class R, class D>
XS_SHARED D count_in(D n, D k) {
  const auto valid = is_choice(n, k);
  const auto tabled = n < length(gamma::FACTORIALS) && is_integer(n) && is_integer(k);
  D result = 0;
  patch(result, valid && tabled, [&] {
    R below = gamma::whole_factorial<R>(n - k);
    if constexpr (!Ordered) below = below * gamma::whole_factorial<R>(k);
    return rounded(gamma::whole_factorial<R>(n) / below);
  });
  const D factors = Ordered ? k : select(is_integer(n), min(k, n - k), k);
  const auto few = valid && !tabled && is_integer(k) && factors <= MOST_FACTORS && n < FACTOR_LIMIT;
  patch(result, few, [&] {
    const R product = falling_factorial<R>(n, select(few, factors, D(0)));
    return rounded(Ordered ? product : product / gamma::whole_factorial<R>(factors));
  });
  // There are at least k! permutations.
  const auto overflows = valid && D(Ordered) > 0 && k >= length(gamma::FACTORIALS);
  result = select(overflows, infinity<D>(), result);
  const auto ordinary = valid && !tabled && !few && !overflows && n < gamma::QUOTIENT_RANGE;
  patch(result, ordinary, [&] {
    const R chosen = R(select(ordinary, k, D(1))),
            rest = sum_as<R>(select(ordinary, n, D(2)), -approx(chosen));
    return gamma::factored_value(Ordered ? gamma::factorial_ratio(rest, chosen)
                                         : gamma::factorial_choice(rest, chosen))
        .value;
  });
  const auto huge = valid && n >= gamma::QUOTIENT_RANGE;
  if (any(huge)) {
    const auto in_big = [](double a, double b) {
      if (!is_finite(a)) return b == 0 ? 1.0 : Ordered || b < a ? a : nan<double>();
      return gamma::quotient_in_big(Ordered ? PERM_QUOTIENT : gamma::BINOM_QUOTIENT,
                                    gamma::QuotientForm::value, a, b);
    };
    patch_each(result, huge, in_big, n, k);
  }
  return select(is_nan(n) || is_nan(k), nan<D>(), result);
}

template <class V>
XS_INLINE V comb(V n, V k) {
  return in_double([](auto s, auto t) { return count_in<false, Working<V>>(s, t); }, n, k);
}

template <class V>
XS_INLINE V perm(V n, V k) {
  return in_double([](auto s, auto t) { return count_in<true, Working<V>>(s, t); }, n, k);
}

template <class V>
XS_OUTLINE V count_partial(const gamma::GammaQuotient& q, Partial order, V n, V k) {
  const auto outside = k < 0 || k > n;
  const V harmless = select(outside, nan<V>(), n);
  return select(outside, V(0),
                gamma::gamma_quotient_partial(q, gamma::QuotientForm::value, order, harmless, k));
}

template <class V>
XS_INLINE V comb_partial(Partial order, V n, V k) {
  return count_partial(gamma::BINOM_QUOTIENT, order, n, k);
}

template <class V>
XS_INLINE V perm_partial(Partial order, V n, V k) {
  return count_partial(PERM_QUOTIENT, order, n, k);
}

}  // namespace XS_NAMESPACE::beta
