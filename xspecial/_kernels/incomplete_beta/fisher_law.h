// The law of a ratio of two gamma variables: I_x(a, b) at x = s / (s + b), where s is proportional
// to the variate f. Fisher's distribution has s = a f, and its noncentral form is a mixture of
// these.
#pragma once
#include "incomplete_beta/partial.h"

namespace XS_NAMESPACE::incomplete_beta {

// `excess` is a - s, to its own relative accuracy.
template <class R>
XS_OUTLINE Point<R> fisher_point(const R& a, const R& b, const R& s, const R& excess) {
  const R inverse = reciprocal(s + b), y = b * inverse;
  return {a, b, s * inverse, y, y * excess};
}

// Its shapes are the degrees of freedom, 2 a and 2 b.
template <class R>
struct FisherLaw {
  R a, b, s, excess, f;
  R rise;  // the slope of s in a
  Mask<R> wanted;

  XS_INLINE Point<R> point() const { return fisher_point(a, b, s, excess); }

  template <class Z>
  XS_OUTLINE Point<Z> varied(int i, int j) const {
    const R zero = R(0), half = R(0.5);
    const auto along = [&](const R& value, const R& in_a, const R& in_b) {
      return linear<Z>(value, i == 0 ? in_a : in_b, j == 0 ? in_a : in_b);
    };
    return fisher_point(along(a, half, zero), along(b, zero, half), along(s, rise * 0.5, zero),
                        along(excess, (1 - rise) * 0.5, zero));
  }

  template <class Z>
  XS_INLINE Scaled<Z> distribution(int i, int j) const {
    return varying_part(varied<Z>(i, j), Z(1), wanted);
  }

  template <class Z>
  XS_INLINE Scaled<Z> density(int i, int j) const {
    const Scaled<Z> power = power_term(varied<Z>(i, j));
    return {power.factor / f, power.exponent};
  }

  // The gap less 1 would lose a small x at a = 1.
  XS_OUTLINE R score() const {
    const Point<R> p = point();
    return select(approx(a) > 2, p.gap - 1, (a - 1) * p.y - (b + 1) * p.x) / f;
  }

  // The density is f^(a-1) (b + s)^-(a+b) times a constant.
  XS_OUTLINE R relative_derivative(int n) const {
    const R slope = score(), x = point().x, over_f = reciprocal(f), fall = x * over_f;
    return XS_NAMESPACE::relative_derivative<R>(
        n, [&](int k) { return (a - (k + 1)) * over_f; },
        [&](int k) { return -(a + b + k) * fall; },
        [&](int k, const R& now, const R& before) {
          return slope * now - ((x + 1) * now + (b + k) * fall * before) * over_f * k;
        });
  }
};

template <class R>
XS_INLINE FisherLaw<R> central_law(const R& dfn, const R& dfd, const R& f, const R& one_less_f,
                                   Mask<R> wanted) {
  const R a = dfn * 0.5;
  return {a, dfd * 0.5, a * f, a * one_less_f, f, f, wanted};
}

// The limit of a derivative as the variate falls to 0, from its value just above. The distribution
// function goes as f^a.
XS_ONCE(double, limit_at_zero, double nearby, Directions along, double a) {
  if (a > along.in_last) return 0;
  return is_integer(a) && a > 0 && along.first != 0 ? nearby
                                                    : flip_sign(infinity<double>(), nearby);
}

XS_ONCE(Scaled<Big>, big_power_term, const Point<Big>& p) { return power_term(p); }

XS_ONCE(Scaled<Big>, big_fisher_partial, const FisherLaw<Big>& law, Directions along) {
  return with_big_jets([&] { return first_partial(law, along); });
}

XS_EXPORT(Scaled<Wide<DoubleLanes>> first_partial(const FisherLaw<Wide<DoubleLanes>>&, Directions))

}  // namespace XS_NAMESPACE::incomplete_beta
