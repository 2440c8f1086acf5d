// The Bessel function that H or L tends to at a large argument: Y or I.
//
// Hankel's expansions (DLMF 10.17.4, 10.40.1) give it while v^2 <= 8 x. For a higher order of Y
// they give its fractional part, and the recurrence (DLMF 10.6.1) goes on from there. The family
// `bessel` has no tier in Big, which H needs where Y cancels the rest.
#pragma once
#include "math/sincos.h"
#include "method/iterate.h"
#include "struve/estimate.h"

namespace XS_NAMESPACE::struve {

template <class D>
XS_INLINE Mask<D> hankel_holds(D v, D x) {
  return v * v <= x * 8;
}

// The even and the odd terms, which for Y are P and Q.
template <class R>
struct HankelSums {
  R even, odd;
  Sizes<R> error;
};

template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE HankelSums<R> hankel_sums(double sign, const R& v, const B& inverse, Mask<D> wanted) {
  const R square = v * v;
  R term = R(1), sums[2] = {term, R(0)};
  Sizes<R> size = Sizes<R>(1), last = size;
  // The terms fall until k = 2 x, which is past this limit wherever they are not yet negligible.
  iterate(wanted, int(by_tier<R>(32, 70, 70)), [&](int k, Mask<D> now) {
    const B factor = inverse / D(k % 2 ? sign * 2 * (k + 1) : 2 * (k + 1));
    term = select(now, term * ((square - (k + 0.5) * (k + 0.5)) * factor), R(0));
    sums[1 - k % 2] = select(now, sums[1 - k % 2] + term, sums[1 - k % 2]);
    last = select(now, sizes_of(term), last);
    size = size + sizes_of(term);
    return !is_negligible<int(by_tier<R>(44, 72, 124))>(last, size);
  });
  return {sums[0], sums[1], size * ROUNDING<R> + last};
}

// A solution of Bessel's equation at some order, and at the one before it on the way from 0.
template <class Z>
struct Neighbours {
  Z before, at;
};

// Takes a pair at order v - direction steps on to order v, and differentiates it there.
template <class Z, class B, class D>
XS_OUTLINE Z carried(Request request, Neighbours<Z> f, D v, D direction, D steps,
                     const B& inverse) {
  D order = v - direction * steps;
  iterate(steps > 0, MOST_STEPS, [&](int k, Mask<D> now) {
    const Z next = f.at * variable<Z>(inverse * (order * 2), inverse * D(2)) - f.before;
    f = {select(now, f.at, f.before), select(now, next, f.at)};
    order = order + direction;
    return steps > k + 1;
  });
  if constexpr (jet_depth<Z> == 0) {
    if (request.in_x) {
      // DLMF 10.6.2 or 10.29.2, and then the differential equation, differentiated k times.
      const B ratio = inverse * v, square = inverse * inverse,
              level = ratio * ratio + D(request.sign);
      B oldest = B(0), older = oldest, old = f.at;
      B latest = f.before * (request.sign < 0 ? direction : D(1)) - ratio * f.at * direction;
      XS_ROLLED
      for (int k = 0; k + 1 < request.in_x; ++k) {
        const B near = older * D(request.sign * 2 * k) - latest * D(2 * k + 1);
        const B far = oldest * D(request.sign * k * (k - 1)) - old * D(k * k);
        const B next = old * level + near * inverse + far * square;
        oldest = older, older = old, old = latest, latest = next;
      }
      return latest;
    }
  }
  return f.at;
}

// The angle is reduced in double-words, also for Big.
constexpr double PHASE_ERROR = 0x1p-104;

// The sine and cosine of x - (v / 2 + 1 / 4) pi.
template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE SinCos<R> hankel_phase(D v, D x) {
  const auto less_fours = [](D t) { return t - round(t * 0.25) * 4; };
  const Quadrant<D> angle = reduce_angle<Wide<D>>(x);
  const B quarters = sum_as<B>(less_fours(angle.count) - 0.5, -less_fours(v));
  const auto [sin, cos] =
      shared_sincospi(number_as<B>(angle.rest) * constant<B>(INVERSE_PI) + quarters * D(0.5));
  const B rate = constant<B>(PI) * D(0.5);
  return {variable<R>(sin, -(cos * rate)), variable<R>(cos, sin * rate)};
}

// The estimate's unit is the amplitude sqrt(2 / (pi x)) for Y, and exp(x) times that for I.
template <class R, class B = Base<R>, class D = Doubles<R>>
XS_OUTLINE Estimate<B> bessel_part(Request request, D v, D x, Mask<D> wanted) {
  const D direction = select(v < 0, D(-1), D(1));
  const D steps = select(wanted && !hankel_holds(v, x), floor(abs(v)), D(0));
  const D start = v - direction * steps;
  // Beyond this only the first term counts, and the others would be subnormal.
  const B inverse = B(1) / min(x, D(0x1p450));
  const HankelSums<R> at = hankel_sums(request.sign, variable<R>(B(start)), inverse, wanted);
  HankelSums<R> before = at;
  if (request.in_x || any(steps > 0)) {
    before = hankel_sums(request.sign, variable<R>(sum_as<B>(start, -direction)), inverse, wanted);
  }
  const B exponent = (constant<B>(LOG_TWO_PI) + shared_log(B(x))) * D(-0.5);
  if (request.sign > 0) {
    const Neighbours<R> i = {before.even - before.odd, at.even - at.odd};
    const B value = result_of(carried(request, i, v, direction, D(0), inverse));
    const D error = result_of(at.error) * (request.in_x + 1);
    return {value, exponent + min(x, D(0x1p450)), error + size_of(value) * (ELEMENTARY<R> * 4), 0};
  }
  const auto [sin, cos] = hankel_phase<R>(start, x);
  const Neighbours<R> y = {(before.even * cos - before.odd * sin) * direction,
                           at.even * sin + at.odd * cos};
  const B value = result_of(carried(request, y, v, direction, steps, inverse));
  // An error in the start is a multiple of J and Y, and grows as they do.
  const D s = approx(sin), c = approx(cos);
  const Neighbours<D> j = {-(approx(before.even) * s + approx(before.odd) * c) * direction,
                           approx(at.even) * c - approx(at.odd) * s};
  const D modulus = abs(carried(request, j, v, direction, steps, approx(inverse))) + size_of(value);
  const D error =
      (whole_size_of(at.error) + max(ELEMENTARY<R>, PHASE_ERROR)) * (jet_depth<R> ? 16 : 4);
  return {value, exponent + constant<B>(LN2), modulus * error, 0};
}

}  // namespace XS_NAMESPACE::struve
