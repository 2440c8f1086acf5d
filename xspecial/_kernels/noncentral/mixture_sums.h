// Sums over the terms of a mixture, in a bounded time.
//
// Up to a thousand terms follow from one by a recurrence (DLMF 8.17.20). If there are more, they
// are a smooth bell, whose sum over every h-th term, times h, is as good as the whole: that is the
// trapezoid rule, which converges exponentially (Trefethen and Weideman, 2014).
#pragma once
#include "method/iterate.h"
#include "noncentral/mixture.h"

namespace XS_NAMESPACE::noncentral {

// From a peak here on, the trapezoid rule is the quicker.
constexpr double LONGEST_RECURRENCE_PEAK = 0x1p12;
constexpr int MOST_TERMS = 1 << 20;

template <class V>
struct Window {
  V first, last;
};

template <class Lanes, class V>
XS_INLINE Window<V> window_about(V peak, int in_variate) {
  const V half = sqrt(peak) * reach_of<Lanes>(in_variate);
  return {max(floor(peak - half - 1), V(0)), floor(peak + half) + (SKEW_TERMS<Lanes> + in_variate)};
}

// Neighbouring tails differ by power / (a + j), so the sum is w (tail weights + power steps) at the
// end where the tails are least. Horner's rule finds both sums from the other end, and no term is
// negative. `p` is the point at j = 0.
template <class Z>
struct Ladder {
  Z weights, steps;
};

template <class Z, class V>
XS_INNER_LOOP Ladder<Z> climb(const Point<Z>& p, bool is_chi_squared, V mean, Window<V> window,
                              Mask<V> upper, Mask<V> wanted) {
  using R = Base<Z>;
  const Z start = (p.a + p.b) * p.x;
  const V stride = select(upper, V(-1), V(1)),
          count = select(wanted, window.last - window.first, V(0));
  int longest = 0;
  for (int part = 1024; part; part /= 2) longest += any(count >= longest + part) ? part : 0;
  // All lanes end together. Until one begins, its ratio is 0.
  V j = select(upper, window.first + (longest - 1), window.last - longest);
  R weights = R(1);
  Z steps = Z(0);
  mean = select(count > 0, mean, V(1));
  XS_ROLLED
  for (int left = longest; left > 0; --left, j = j + stride) {
    const V place = max(j, V(0));
    const Z rising = is_chi_squared ? start : loose_sum(start, p.x * place),
            shape = loose_sum(p.a, Z(place));
    const V above = select(count >= left, select(upper, mean, place + 1), V(0));
    const R ratio = R(above) / select(upper, place + 1, mean);
    steps = loose_sum(steps * select(upper, rising, shape), weights) *
            (ratio / select(upper, shape, rising));
    weights = loose_sum(weights * ratio, R(1));
  }
  return {Z(settled(weights)), settled(steps)};
}

// rung_at(j) gives the Rung of a term.
template <class Lanes, class Z, class R, class V, class Rungs>
XS_FLATTEN Scaled<Z> tail_by_recurrence(const Mixture<R>& m, const Point<Z>& p, V peak,
                                        Mask<V> upper, Mask<V> wanted, Rungs rung_at) {
  const V mean = approx(m.mean), a = approx(p.a);
  Window<V> window = window_about<Lanes>(select(wanted, peak, V(0)), 0);
  // The lower tail is scaled by its last term, which must not be tiny beside the first.
  const V fall = mean * approx(p.x) * (a + approx(p.b) + 1) / (a + 1);
  window.last = select(upper || fall > 0x1p-20, window.last, select(fall > 0x1p-60, V(3), V(0)));
  const V j = select(upper, window.first, window.last);
  const Ladder<Z> ladder = climb(p, m.is_chi_squared, mean, window, upper, wanted);
  const Rung<Z> rung = rung_at(R(j));
  const Scaled<R> weight = poisson_weight(R(j), R(j), m.mean, j);
  const Scaled<Z> power = {rung.power.factor * ladder.steps, rung.power.exponent};
  Scaled<Z> sum = {rung.tail.factor * ladder.weights, rung.tail.exponent};
  if constexpr (jet_depth<Z> > 0) {
    const auto slope = derivative_of(sum, 1) + derivative_of(power, 1);
    return {variable<Z>(0.0, slope.factor * weight.factor), Z(slope.exponent + weight.exponent)};
  } else {
    const auto alike = approx(sum.exponent) == approx(power.exponent);
    Scaled<Z> total = {sum.factor + power.factor, sum.exponent};
    patch(total, !alike, [&] { return sum + power; });
    return total * weight;
  }
}

// A term of a derivative in the variate or the noncentrality, over x^a y^b / B(a, b), and in the
// first case times the variate.
template <class R>
XS_INLINE R over_power(const FisherLaw<R>& law, int in_variate) {
  if (in_variate == 0) return -0.5 / law.a;
  return in_variate == 1   ? R(1)
         : in_variate == 2 ? law.score()
                           : law.relative_derivative(in_variate - 1);
}

template <class Lanes, class R, class V>
XS_OUTLINE Scaled<R> powers_by_recurrence(const Mixture<R>& m, const Point<R>& p, V peak,
                                          int in_variate, Mask<V> wanted) {
  const Window<V> window = window_about<Lanes>(select(wanted, peak, V(0)), in_variate);
  const R start = (p.a + p.b) * p.x;
  R sum = R(0);
  iterate(wanted, MOST_TERMS, [&](int n, Mask<V> now) {
    const V j = window.last - n;
    const R ratio = (start + p.x * j) * m.mean / ((p.a + j) * (j + 1));
    const R own = in_variate == 1 ? R(1) : over_power(m.term(R(j), R(j), now), in_variate);
    sum = select(now, sum * ratio + own, sum);
    return j > window.first;
  });
  const R j = R(window.first);
  const Scaled<R> first = incomplete_beta::power_term(m.term(j, j, wanted).point()) *
                          poisson_weight(j, j, m.mean, window.first);
  return {first.factor * (in_variate ? sum / m.first.f : sum), first.exponent};
}

// The sum of w_j term_at(j, j - mean, active). Big comes here with a peak of any size.
template <class Lanes, class R, class S, class Terms>
XS_FLATTEN Scaled<R> sum_by_trapezoids(const Mixture<R>& m, const Peak<S>& peak, int in_variate,
                                       Mask<R> wanted, Terms term_at) {
  using V = Doubles<R>;
  const V at = select(wanted, min(approx(peak.at), V(0x1p1023)), V(1000));
  const V step =
      select(at < 100, V(1),
             max(floor(sqrt(at) * (0.45 / (1 + sqrt(max(in_variate - 1.0, 0.0)) / 3))), V(1)));
  const V half = sqrt(at) * reach_of<Lanes>(in_variate) + 1;
  const V before = min(floor(half / step) + 1, floor(at / step));
  const V count = before + (half + (SKEW_TERMS<Lanes> + in_variate)) / step;
  R centre = R(floor(at)), offset = centre - m.mean;
  if constexpr (same<R, Big>) {
    if (at > 0x1p52) centre = m.mean + peak.offset, offset = peak.offset;
  }
  // With tiny shapes, the term at j = 0 stands far above the bell.
  const bool with_first = same<R, Big> && any(at < 2000 && floor(at) > before * step);
  Scaled<R> sum = {R(0), R(0)};
  iterate(wanted, MOST_TERMS, [&](int n, Mask<R> now) {
    const bool is_first = with_first && n == 0;
    const R shift = is_first ? -centre : product_as<R>((n - with_first) - before, step),
            j = centre + shift;
    Scaled<R> term =
        term_at(j, offset + shift, now) * poisson_weight(j, offset + shift, m.mean, approx(j));
    if (!is_first) term.factor = term.factor * step;
    sum = select(now, sum + term, sum);
    return count > n - with_first;
  });
  return sum;
}

}  // namespace XS_NAMESPACE::noncentral
