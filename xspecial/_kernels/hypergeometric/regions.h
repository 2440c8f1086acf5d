// Which method a lane tries, and in what order. It keeps the first result whose error is small
// enough. docs/hypergeometric.md draws this map.
#pragma once
#include "hypergeometric/continuation.h"
#include "hypergeometric/large_parameter.h"
#include "hypergeometric/whole_gap.h"
#include "hypergeometric/wronskian.h"

namespace XS_NAMESPACE::hypergeometric {

// The state of the search for an accurate result.
template <class P, class X, class V = Doubles<P>>
struct Search {
  Request request;
  Problem<P, X> problem;
  // What a derivative in z multiplies the function of the raised parameters by, times 2^twos.
  P rise;
  V twos;
  Result<X> result;
  Mask<V> open;
};

// Keeps an estimate in the lanes where it is accurate. It returns its error over what is allowed,
// or infinity if no effort would do.
template <class P, class X, class V = Doubles<P>>
XS_OUTLINE V offer(Search<P, X>& s, Estimate<Like<P, X>> e, Mask<V> lanes) {
  if (s.request.order) multiply(e, s.rise), e.twos = e.twos + s.twos;
  const X wanted = settled(derivative_in(e.value, jet_depth<P>));
  V size = size_of(wanted);
  V error = fma(size, e.drift, e.error);
  if (s.request.for_logarithm) {
    // A sum that starts with 1 has its excess to the accuracy of the low word.
    error = select(e.drift <= 0x1p-104, e.error, error);
    size = min(size, size_of(sum_of(wanted, from_real<X>(-two_to(clamp(-e.twos, -1000, 1000))))));
  }
  const V allowed = size * two_to(V(-s.request.bits));
  // A result that overflows or underflows needs little more than its sign.
  const auto is_unseen =
      V(s.request.is_final) != 0 && abs(e.twos + log2_size(size)) > 1200 && error < size * 0x1p-24;
  const auto accurate = lanes && (error <= allowed || is_unseen) && is_finite(allowed);
  s.result = select(accurate, Result<X>{wanted, {e.twos}}, s.result);
  s.open = s.open && !accurate;
  return select(e.drift > two_to(V(-s.request.bits)) && e.error < size, infinity<V>(),
                error / allowed);
}

// Runs a method at rising levels of effort, while the highest may yet be enough.
template <class P, class X, class F, class V = Doubles<P>>
XS_INLINE void try_method(Search<P, X>& s, Mask<V> lanes, F method, int least_level = PLAIN) {
  const int first = first_level<P>(s.request.bits);
  V needed = 0;
  for (int level = first > least_level ? first : least_level;
       level <= CAREFUL && any(lanes && s.open); ++level) {
    Effort<V> effort = effort_for<P>(s.request.bits, level);
    // The last try takes no more than the one before has shown to be needed.
    if (level == CAREFUL) effort = effort.times(select(needed > 0x1p-104, needed * 0x1p104, V(1)));
    const auto now = lanes && s.open;
    const V excess = offer(s, method(effort, level, now), now);
    lanes = lanes && !(excess > effort.negligible * 0x1p108);
    // The error may be from the terms left out, or from the roundings of the plain ones.
    const V reached = min(effort.negligible, effort.plain_from * 0x1p-51);
    needed =
        select(excess < two_to(V(s.request.bits - 4)), reached * 0x1p-8 / max(excess, V(1)), V(0));
  }
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void try_formulas(Search<P, X>& s, V formula, Mask<V> lanes, int least_level = PLAIN) {
  const auto method = [&](const Effort<V>& effort, int level, Mask<V> now) {
    // The last try takes Gauss's own series, which has the tighter bound and needs no logarithm.
    return by_formulas(s.problem, formula, effort, level < CAREFUL, now);
  };
  try_method(s, lanes, method, least_level);
}

template <class P, class X, class V = Doubles<P>>
XS_INLINE void try_formula(Search<P, X>& s, int formula, Mask<V> lanes) {
  if (any(lanes && s.open)) try_formulas(s, V(formula), lanes);
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void try_steps(Search<P, X>& s, Kind kind, Mask<V> lanes) {
  try_method(s, lanes, [&](const Effort<V>& effort, int level, Mask<V> now) {
    return by_steps(kind, s.problem, effort, level, s.request.bits, now);
  });
}

// A slope would need the derivative of the digamma function here, and takes steps instead.
template <class P, class X, class V = Doubles<P>>
XS_INLINE void try_whole_gap(Search<P, X>& s, V formula, Mask<V> lanes) {
  if constexpr (jet_depth<P> == 0) {
    lanes = lanes && s.open;
    if (any(lanes)) offer(s, by_whole_gap(s.problem, formula, s.request.bits, lanes), lanes);
  }
}

// Settles the lanes where the function is +inf. Its derivatives there are left to the slow tier.
template <class P, class X, class V = Doubles<P>>
XS_INLINE void settle_infinite(Search<P, X>& s, Mask<V> lanes) {
  if (jet_depth<P> > 0 || s.request.order) return;
  s.result = select(lanes && s.open, Result<X>{X(V(1)), {V(0x1p30)}}, s.result);
  s.open = s.open && !lanes;
}

template <class P>
XS_INLINE Mask<P> ends_series(const P& x) {
  return is_finite(degree_of(x));
}

// Nearer to a whole number than this, the two terms of a formula cancel more than lanes can bear.
template <class P>
XS_INLINE Mask<P> is_degenerate(const P& gap) {
  return abs(approx(gap) - round(approx(gap))) < 0x1p-11;
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void search_gauss(Search<P, X>& s) {
  const auto& [a, b, c, z, side] = s.problem;
  const P gap = sum_of(c, -sum_of(a, b));
  const X rest = sum_of(from_real<X>(1), -z);
  const V m = length_of(z), n = length_of(rest), ratio = m / n;
  const auto ends = ends_series(a) || ends_series(b), regular = !ends_series(entry_of(c, 0));
  auto closed = !ends && n > 0x1p-300 && (ends_series(sum_of(c, -a)) || ends_series(sum_of(c, -b)));
  auto inside = n > 0x1p-300;
  if constexpr (!is_complex<X>) {
    inside = inside && rest.hi > 0;
    // On its cut a real function is infinite, as in SciPy.
    const auto on_cut = rest.hi < -0x1p-300 && regular && !ends && !closed;
    const auto diverges =
        rest.hi == 0 && approx(gap) <= 0 && min(min(approx(a), approx(b)), approx(c)) > 0;
    settle_infinite(s, on_cut || diverges);
    if (!any(s.open)) return;
    closed = closed && (inside || ends_series(select(approx(gap) > 0, -gap, gap)));
  }
  const auto at_one = !ends && size_of(rest) == 0 && approx(gap) > 0;

  const auto tiny = m * (size_of(a) * size_of(b) + size_of(c)) < size_of(c) * 0.25;
  const V single = select(tiny || m <= ratio, V(GAUSS_SERIES), V(GAUSS_PFAFF)),
          single_size = min(m, ratio);
  const V beside = select(is_degenerate(gap), V(1), min(n, 1 / ratio));
  const V far = select(is_degenerate(approx(a) - approx(b)), V(1), 1 / max(m, n));
  const V pair = select(far < beside, select(n >= m, V(GAUSS_FAR_FROM_ONE), V(GAUSS_FAR_FROM_ZERO)),
                        select(m <= 1, V(GAUSS_BESIDE_ONE), V(GAUSS_BESIDE_ONE_PFAFF)));
  const V pair_size = min(beside, far);
  const auto has_single = inside && single_size < GAUSS_REACH,
             has_pair = inside && pair_size < GAUSS_REACH;
  const auto single_first =
      has_single && (single_size < (is_complex<X> ? 0.5 : 0.9) || single_size < pair_size);
  const auto has_whole_gap =
      inside && regular && min(n, 1 / n) < 0.75 &&
      is_nearly_whole(select(n < 1, approx(gap), approx(a) - approx(b)), s.request.bits);

  if (any(s.open && size_of(a) + size_of(b) + size_of(c) > 24)) {
    const V formula = large_parameter_formula(approx(a), approx(b), approx(c), m, n);
    const auto suits = s.open && inside && regular && formula >= 0;
    if (any(suits)) try_formulas(s, formula, suits);
  }

  const V special = select(ends, V(GAUSS_SERIES), select(closed, V(GAUSS_EULER), V(GAUSS_AT_ONE)));
  const auto is_special = ends || closed || at_one;
  const V order[] = {
      select(is_special, special, select(single_first, single, pair)),
      select(is_special && single_first, single, select(is_special || single_first, pair, single))};
  const Mask<V> has[] = {
      is_special || single_first || has_pair,
      regular && order[1] != order[0] &&
          ((order[1] == single && has_single) || (order[1] == pair && has_pair))};
  XS_ROLLED
  for (int k = 0; k < 2; ++k) {
    if (any(has[k] && s.open)) try_formulas(s, order[k], has[k]);
    if (k == 0)
      try_whole_gap(s, select(n < 1, V(GAUSS_BESIDE_ONE), V(GAUSS_FAR_FROM_ONE)), has_whole_gap);
  }
  if (any(s.open)) try_steps(s, Kind::gauss, inside && regular && m > 0);
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void search_kummer(Search<P, X>& s) {
  const auto& [a, b, c, z, side] = s.problem;
  const V m = length_of(z), x = approx(real_part(z)), lower = approx(c), upper = size_of(a);
  // The series cancels by the exponential of this.
  const V swing = m - abs(x);
  const auto ends = ends_series(a), regular = !ends_series(entry_of(c, 0));
  try_formula(s, KUMMER_ASYMPTOTIC, !ends && (m > 64 || swing > 36) && m > lower);
  const auto is_short =
      m * (upper + abs(lower)) < abs(lower) * 0.25 || (m < lower * 0.5 && m * upper < lower * 4);
  const V formula = select(ends || is_short || x >= 0, V(KUMMER_SERIES), V(KUMMER_REFLECTED));
  if (any(s.open)) try_formulas(s, formula, ends || swing < 50 || m < 4 * abs(lower));
  if (any(s.open)) try_steps(s, Kind::kummer, regular && m > 0 && m < 4000);
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void search_tricomi(Search<P, X>& s) {
  const auto& [a, b, c, z, side] = s.problem;
  const V x = approx(z);
  const P other = sum_of(sum_of(a, P(V(1))), -c);
  const auto ends = ends_series(a) || (x > 0 && ends_series(other));
  settle_infinite(s, x == 0 && approx(a) > 0 && approx(c) >= 1);
  try_formula(s, TRICOMI_AT_ZERO, x == 0 && approx(c) < 1);
  try_formula(s, TRICOMI_ASYMPTOTIC,
              (ends && x != 0) || x > (jet_depth<P> ? 0.7 * s.request.bits : 64));
  // The two terms beside 0 cancel by about the exponential of this.
  const V loss = x + 4 * sqrt(max(min(approx(a), approx(other)), V(0)) * x);
  const auto is_near = x > 0 && loss < (62 - s.request.bits) * 0.6;
  if constexpr (jet_depth<P> == 0) {
    const auto recurs = x >= LEAST_RECURRED && x < 4000;
    try_method(s, recurs, [&](const Effort<V>& effort, int, Mask<V> now) {
      return by_wronskian(s.problem, effort, now);
    });
  }
  try_formula(s, TRICOMI_BESIDE_ZERO, is_near && !is_degenerate(c));
  try_whole_gap(s, V(TRICOMI_BESIDE_ZERO), is_near && is_nearly_whole(approx(c), s.request.bits));
  if (any(s.open)) try_steps(s, Kind::tricomi, x > 0 && x < 4000);
}

// Hankel's expansion is in the square root of z, which is complex on the negative axis.
template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void try_hankel(Search<P, X>& s, Mask<V> lanes) {
  using Root = Complex<Wide<V>>;
  const auto& [a, b, c, z, side] = s.problem;
  const Root square = select(lanes, number_as<Root>(z), from_real<Root>(1));
  Root root = sqrt(Root{square.re, modulus(square.im)});
  root = {settled(root.re), flip_sign(settled(modulus(root.im)), side)};
  const Problem<P, Root> p = {a, b, c, root, side};
  try_method(s, lanes, [&](const Effort<V>& effort, int, Mask<V> now) {
    const auto e = by_formulas(p, V(LIMIT_ASYMPTOTIC), effort, false, now);
    if constexpr (is_complex<X>) {
      return e;
    } else {
      return Estimate<P>{e.value.re, e.error, e.drift, e.twos};
    }
  });
}

template <class P, class X, class V = Doubles<P>>
XS_OUTLINE void search_limit(Search<P, X>& s) {
  const V m = length_of(s.problem.z), lower = size_of(s.problem.c), root = sqrt(m);
  // The series cancels by the exponential of this, unless c is large.
  const V swing = 2 * (root - sqrt(abs(m + approx(real_part(s.problem.z))) * 0.5));
  const auto far = s.open && (root > 200 || swing > 26) && 2 * root > lower;
  if (any(far)) try_hankel(s, far);
  if (any(s.open)) try_formulas(s, V(LIMIT_SERIES), swing < 50 || root < lower, QUICK);
  if (any(s.open)) try_steps(s, Kind::limit, m > 0 && root < 2000);
}

}  // namespace XS_NAMESPACE::hypergeometric
