// A large argument: H - Y and L - I have expansions in falling powers (DLMF 11.6.1, 11.6.2),
//
//   -s / pi times the sum of (-s)^k Gamma(k + 1/2) (x / 2)^(v - 2 k - 1) / Gamma(v + 1/2 - k),
//
// where s is -1 for H and 1 for L. They diverge, and are cut off at their least term.
#pragma once
#include "struve/bessel_part.h"

namespace XS_NAMESPACE::struve {

// From this order on, Y is below the last bit of H.
constexpr int BESSEL_PART_FADES = 256;

// Where the expansion may be accurate. The power series reaches a little way into this region.
template <class R, class D>
XS_INLINE Mask<D> is_large_argument(Request request, D v, D x) {
  // A derivative of an order near x would magnify the errors of Hankel's expansions.
  const double least = max(by_tier<R>(16, 35, 35), request.in_x * 2.0);
  const auto has_bessel_part = hankel_holds(v, x) && v > -0x1p100;
  if (request.sign > 0) return x >= least && has_bessel_part;
  return x >= least && x * x >= abs(v) * by_tier<R>(30, 64, 64) && v < 0x1p100 &&
         (has_bessel_part || v > -MOST_STEPS);
}

template <class B, class D = Doubles<B>>
struct FallingPowers {
  Estimate<B> estimate;
  D terms;
};

template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE FallingPowers<B> falling_powers(Request request, D v, D x, Mask<D> wanted) {
  const int n = jet_depth<R> ? 0 : request.in_x;
  const D step_twos = falling_twos(v, n), step = two_to(-step_twos), capped = min(x, D(0x1p300));
  const B ratio = B(-4 * request.sign) / product_as<B>(capped, capped);
  R term = R(1), sum = R(0);
  Sizes<R> size = Sizes<R>(0), last = Sizes<R>(infinity<D>());
  D terms = 0;
  iterate(wanted, MOST_STEPS, [&](int k, Mask<D> now) {
    R weighted = term;
    Sizes<R> bound = sizes_of(term);
    if (n) {
      weighted = term * falling_factorial<B>(v, D(-2 * k - 1), n, step);
      // The weights dip as the power passes 0, which must not end the sum.
      const D power = max(abs(v - (2 * k + 1)), abs(v) + 1);
      XS_ROLLED
      for (int j = 0; j < n; ++j) bound = bound * ((power + j) * step);
    }
    now = now && whole_size_of(bound) < whole_size_of(last);
    sum = select(now, sum + weighted, sum);
    size = select(now, size + sizes_of(weighted), size);
    last = select(now, bound, last);
    terms = select(now, terms + 1, terms);
    now = now && whole_size_of(bound) > whole_size_of(sum) * NEGLIGIBLE<R>;
    const B factor = ratio * D(k + 0.5);
    term = select(now, term, R(0)) * variable<R>(sum_as<B>(v, D(-0.5 - k)) * factor, factor);
    return now;
  });
  // The rest of L's terms can have one sign.
  const PowerSum<R> series = {sum * D(-request.sign), size, last * (request.sign > 0 ? 8.0 : 1.0)};
  return {with_prefactor(series, v, x, D(-1 - n), (step_twos - 1) * n, D(0.5), D(0.5)), terms};
}

template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE Attempt<D> by_expansion(Request request, D v, D x, Mask<D> wanted) {
  const auto [powers, terms] = falling_powers<R>(request, v, x, wanted);
  // For x < v the terms fall, rise to the size of Y, and fall again. That hump cancels Y, so a sum
  // that has stopped before it is all of H.
  const auto with_bessel =
      wanted && (D(request.sign) > 0 || (v < BESSEL_PART_FADES && (x > v || terms * 2 > v + 2)));
  if (!any(with_bessel)) return judged(powers, D(0));
  const Estimate<B> bessel = bessel_part<R>(request, v, x, with_bessel);

  // A part that is exactly 0 must not set the unit.
  const B gap = bessel.exponent - powers.exponent;
  const auto has_bessel = with_bessel && !(is_zero(bessel.value) && bessel.rounding == 0);
  const auto bessel_leads = has_bessel && (approx(gap) > 0 || is_zero(powers.value));
  const B lesser = shared_exp(-magnitude_of(gap));
  const B of_powers = select(bessel_leads, lesser, B(1));
  const B of_bessel = select(bessel_leads, B(1), lesser);
  const Estimate<B> total = {
      select(has_bessel, powers.value * of_powers + bessel.value * of_bessel, powers.value),
      select(bessel_leads, bessel.exponent, powers.exponent),
      powers.rounding * approx(of_powers) +
          select(has_bessel, bessel.rounding * approx(of_bessel), D(0)),
      powers.truncation * approx(of_powers)};
  const auto oscillates = has_bessel && D(request.sign) < 0 && x > abs(v);
  return judged(total, select(oscillates, approx(of_bessel), D(0)));
}

}  // namespace XS_NAMESPACE::struve
