// Shorter forms of the factor in point.h and of the series in series.h, for lanes that carry no
// derivatives. They use math/shifted_stirling.h, with A = 1 + a and B = 1 + b.
#pragma once
#include "incomplete_beta/series.h"
#include "incomplete_gamma/density.h"
#include "math/log_ratio.h"
#include "math/shifted_stirling.h"

namespace XS_NAMESPACE::incomplete_beta {

template <class R>
constexpr bool has_quick_forms = is_plain<R> || is_wide<R>;

// With c = a + b and C = A + B, x^a y^b / B(a, b) is (x C / A)^a (y C / B)^b times this.
template <class R, class V>
XS_INLINE Scaled<R> beta_scale(V a, V b) {
  const R c = sum_as<R>(a, b), A = sum_as<R>(a, V(1)), B = sum_as<R>(b, V(1)), C = A + B;
  const R next = c + 1, above = product_as<R>(a, b) * C;
  const V corrections = shifted_correction(approx(next), approx(C)) -
                        (shifted_correction(a, approx(A)) + shifted_correction(b, approx(B)));
  return {above / (c * next) * sqrt(C / (A * B)), -log_root_two_pi<R>() + corrections};
}

template <class R>
XS_INNER_LOOP Scaled<R> quick_power_term(const Point<R>& p, Mask<R> wanted) {
  using V = Doubles<R>;
  const V a = coarse(p.a), b = coarse(p.b), larger = max(a, b);
  auto reliable = larger < (is_wide<R> ? SHIFTED_STIRLING_MOST / 2 : 0x1p20) &&
                  min(approx(p.x), approx(p.y)) > 0x1p-900;
  Scaled<R> term = {p.x, p.x};
  if (any(wanted && reliable)) {
    const Scaled<R> scale =
        remembered([](V s, V t) { return beta_scale<R>(s, t); }, min(a, b), larger);
    const R A = p.a + 1, B = p.b + 1, C = A + B;
    term.factor = scale.factor;
    if constexpr (is_wide<R>) {
      const R powers = loose_sum(p.a * log_of_ratio(p.x * C, A), p.b * log_of_ratio(p.y * C, B));
      term.exponent = settled(loose_sum(powers, scale.exponent));
      // The logarithms' errors grow with the shapes and with the depth of the tail.
      reliable = reliable && (larger < 256 || term.exponent.hi > -24);
    } else {
      const V share = C / (A * B);
      term.exponent = fma(a, log(p.x * B * share), fma(b, log(p.y * A * share), scale.exponent));
    }
  }
  patch(term, wanted && !reliable, [&] { return power_term(p); });
  return term;
}

// The G of series.h is a (log C + step) + log(1 + a excess), with C = B + a.
template <class V>
struct GammaParts {
  V step, excess;
};

// With u = a / B, the step is (1 - 1 / (2 B)) log(1 + u) / u - 1 + (S(C) - S(B)) / a.
template <class V>
XS_INLINE GammaParts<V> gamma_parts(V a, V b) {
  const V inverse = 1 / (b + 1), u = a * inverse, bend = u * rational(u, LOG1P_CURVE);
  return {fma(inverse * -0.5, bend + 1, bend) + shifted_correction_slope(b, a),
          incomplete_gamma::reciprocal_gamma_excess(a)};
}

template <class R>
XS_INNER_LOOP Tail<R> quick_series_tail(const Point<R>& p, Mask<R> active) {
  using V = Doubles<R>;
  const V a = coarse(p.a), b = coarse(p.b);
  // Idle lanes may be mirrored the other way.
  const auto [step, excess] =
      remembered([](V s, V t) { return gamma_parts(s, t); }, select(active, a, min(a, b)),
                 select(active, b, max(a, b)));
  const auto [sum, power] = binomial_series(p, active);
  const V rest = fma(a, step, log1p(a * fma(a * excess, sum, excess + sum)));
  const R c = p.a + p.b;
  return {{p.b / c, p.a * outlined_log(p.x * (c + 1)) + rest},
          a * coarse(p.y) * power / fma(a, sum, V(1))};
}

// reduce_exp, to a few bits more than a double has.
template <class R>
XS_INLINE ReducedExp<R> quick_exp(const R& x) {
  if constexpr (is_wide<R>) {
    const auto e = split_any_exp(x);
    return {R::sum(e.head, e.tail), e.exponent()};
  } else {
    return outlined_exp(x);
  }
}

}  // namespace XS_NAMESPACE::incomplete_beta
