// The noncentral t distribution, for t >= 0, is the mean of Phi(t S - nc), where df S^2 is
// chi-squared. It and its derivatives are integrals over log S of the bell
//
//   G = 2 rho phi(z),   z = t S - nc,
//
// times something tame. Here rho is incomplete_gamma's density at a = df / 2 and x = a S^2. This
// file finds the top of the bell, and sums over it by the trapezoid rule.
#pragma once
#include "incomplete_gamma/density.h"
#include "method/iterate.h"
#include "noncentral/result.h"

namespace XS_NAMESPACE::noncentral {

template <class V>
XS_INLINE V length_of(V x, V y) {
  const V large = max(abs(x), abs(y)), ratio = min(abs(x), abs(y)) / large;
  return large * sqrt(fma(ratio, ratio, V(1)));
}

// All are exact functions of one S near the top of G S^tilt, though S itself may be out of range.
template <class V>
struct Bell {
  V df, m, z;        // m = t S
  V square, excess;  // df S^2, and that less df
  V slope;           // excess + z m, whose terms nearly cancel
  Wide<V> log_a, log_s;
  Result<V> rho, height;  // rho and G
};

// S solves (df + t^2) S^2 - t nc S = df + tilt. It is found as its distance from 1 or from nc / t,
// if it is near the one that the narrower factor of G is centred on.
template <class V>
XS_SHARED Bell<V> bell_of(V df, V nc, V t, double tilt) {
  using W = Wide<V>;
  const V root_df = sqrt(df), norm = length_of(root_df, t), cos = t / norm, sin = root_df / norm;
  const V q = cos * nc, root = length_of(q, sqrt(df + tilt) * 2);
  const V scaled = select(q < 0, (df + tilt) / (root - q) * 2, (root + q) * 0.5);  // S norm
  const auto is_near = [](V x, V y) { return x < y * 2 && y < x * 2; };
  const auto by_one = t < root_df && is_near(scaled, norm);
  const auto by_nc = t >= root_df && is_near(scaled * cos, nc);
  const W apart = W::sum(t, -nc);
  const V from_one = (tilt / norm - cos * apart.hi) * 2 / (norm * 2 + (root - q));
  const V below = fma(nc, sin * sin, nc) + cos * root;
  const V from_nc =
      (sin * apart.hi * (sin * (t * 0.5 + nc * 0.5) / below * 2) + cos * cos * tilt / below) * 2;

  // S = top / bottom.
  const W top = W::sum(select(by_one, V(1), select(by_nc, nc, scaled)),
                       select(by_one, from_one, select(by_nc, from_nc, V(0))));
  const V bottom = select(by_one, V(1), select(by_nc, t, norm));
  const W rise =
      select(by_one, W(from_one), select(by_nc, from_nc - apart, top - bottom)) / bottom;  // S - 1
  const W m = W(t) / bottom * top;
  const W z = select(by_one, apart + W::product(t, from_one), select(by_nc, W(from_nc), m - nc));

  Bell<V> bell;
  bell.log_a = shared_log(W(df)) - constant<W>(LN2);
  const W growth = rise * (rise + 2);  // S^2 - 1
  const auto is_central = abs(rise.hi) < 0.05;
  const W bend = growth * log1p_curve(select(is_central, growth, W(V(0))));
  W excess = growth * df, deviance = excess * bend * -0.5;
  bell.log_s = times_exactly(growth + growth * bend, V(0.5));
  bell.square = df + excess.hi;
  if (!all(is_central)) {
    const W square = W(df) / bottom * top / bottom * top,
            log_s = shared_log(top) - shared_log(W(bottom));
    bell.square = select(is_central, bell.square, square.hi);
    bell.log_s = select(is_central, bell.log_s, log_s);
    excess = select(is_central, excess, square - df);
    deviance = select(is_central, deviance, excess * 0.5 - log_s * df);
  }
  const V a = max(df * 0.5, V(incomplete_gamma::SMALLEST));
  const auto central =
      incomplete_gamma::density_at(incomplete_gamma::Point<V>{a, bell.log_a, W(a), bell.log_a});
  bell.df = df, bell.m = rounded(m), bell.z = rounded(z), bell.excess = rounded(excess),
  bell.slope = rounded(excess + z * m);
  bell.rho = {central.factor, central.exponent - deviance};
  bell.height = {central.factor * (2 * incomplete_gamma::GAUSSIAN_PEAK),
                 bell.rho.exponent - z * z * 0.5};
  return bell;
}

// The place that is s from the top in log S.
template <class V>
struct Node {
  V s, growth, rise;  // s, exp(s) and expm1(s)
  V z;
  V curved;    // the part of log rho that is not linear in `rise`
  V exponent;  // the logarithm of G over its height

  XS_INLINE Node(const Bell<V>& bell, V place) : s(place) {
    const SplitExp<V> e = split_exp(clamp(s, -700, 300));
    const V power = times_two_to_shifted(V(1), e.shifted);
    growth = power * e.fraction();
    rise = fma(power, e.tail, fma(power, e.head, power - 1));
    // A tiny s has a subnormal square, but then df is huge or the term negligible.
    const V bend =
        select(power == 1, bell.df * s * s * polynomial(s, EXP_CURVE_F64), bell.df * (rise - s));
    const V shift = bell.m * rise;
    z = bell.z + shift;
    curved = fma(bell.square * rise, rise * -0.5, -bend);
    exponent = fma(-bell.slope, rise, fma(shift, shift * -0.5, curved));
  }
};

// For a term of a sum.
template <class V>
XS_INLINE V exp_of_term(V x) {
  const SplitExp<V> e = split_exp(clamp(x, -600, 600));
  return times_two_to_shifted(e.fraction(), e.shifted);
}

// The trapezoid rule's step for an integrand like S^power exp(sharpness^2 (S - S^2 / 2)).
template <class Lanes, class V>
XS_INLINE V step_for(V power, V sharpness) {
  return (is_single<Lanes> ? 0.64 : 0.44) /
         length_of(sqrt(power + (is_single<Lanes> ? 7 : 16)), sharpness * 0.67);
}

template <class V>
struct Term {
  V value, size;
};

// The integral over s of term_at(node). It goes out from the top both ways, until the terms are
// negligible. On the left they fall only as a power of S, so s = u - c exp(-u), and the steps are
// in u (Takahasi and Mori, 1974). The small c leaves the rest of the bell as it is.
template <class Lanes, class V, class Terms>
XS_FLATTEN V integrate(const Bell<V>& bell, V nc, V step, Mask<V> wanted, Terms term_at) {
  constexpr double NEGLIGIBLE = 1 / double(1ull << KEPT_BITS<Lanes>);
  const V c = 0.6 / (1 + max(length_of(sqrt(bell.square) + 1, bell.m), abs(bell.m * nc)));
  V sum = 0, size = 0;
  XS_ROLLED
  for (int leftward = 0; leftward < 2; ++leftward) {
    const V stride = leftward ? -step : step, change = fast_expm1(-stride);
    V pull = leftward ? fma(c, change, c) : c, part = 0;
    iterate(wanted, 1 << 14, [&](int n, Mask<V> now) {
      const Term<V> term = term_at(Node<V>(bell, fma(stride, V(n + leftward), -pull)));
      const V own = fma(term.size, pull, term.size);
      part = select(now, part + fma(term.value, pull, term.value), part);
      size = select(now, size + own, size);
      pull = select(now, fma(pull, change, pull), pull);
      return own > size * NEGLIGIBLE;
    });
    sum = sum + part;
  }
  return sum * step;
}

}  // namespace XS_NAMESPACE::noncentral
