// Polynomials of a whole degree: which recurrence runs, and in what precision.
#pragma once
#include "polynomials/general.h"
#include "polynomials/parameterless.h"

namespace XS_NAMESPACE::polynomials {

// A polynomial is real for a real parameter, so at a + i h its imaginary part is h times its slope
// in a, with no subtraction (Squire and Trapp, SIAM Review 40, 1998).
constexpr double IMAGINARY_STEP = 0x1p-100;

// Whether the recurrence is known to be stable: the weight function must be integrable.
template <class V>
XS_INLINE Mask<V> is_classical(Order family, V a, V b) {
  if (family == MONIC_JACOBI) return a - b > -1 && b > 0;
  return a > (family == GEGENBAUER ? -0.5 : -1) && b > -1;
}

// Whether STEPS_IN_RANGE steps stay in range, and the low words normal.
template <class X>
XS_INLINE Mask<X> is_moderate(const X& x) {
  return size_of(x) < 0x1p24 && (size_of(x) > 0x1p-200 || size_of(x) == 0);
}

// A GPU would otherwise inline each of the calls.
template <class Z, class V>
XS_OUTLINE Ranged<Z> outlined_general(Request request, V n, const Z& a, const Z& b, const Z& x,
                                      double wobble, bool by_series = false) {
  return general<Method::exact_sums>(request, n, a, b, x, wobble, by_series);
}

using BigComplex = Complex<Big>;

XS_INLINE i64 exponent_of(const BigComplex& z) {
  return z.re.exponent > z.im.exponent ? z.re.exponent : z.im.exponent;
}

XS_ONCE(BigComplex, polynomial_attempt_in_big, Request request, double n, double a, double b,
        Passed<BigComplex> x, double wobble, bool by_series) {
  const auto at = [&](const BigComplex& move, double error) {
    const BigComplex first = request.moving == Moving::a ? move + a : from_real<BigComplex>(a);
    const BigComplex second = request.moving == Moving::b ? move + b : from_real<BigComplex>(b);
    const Ranged<BigComplex> y = outlined_general(request, n, first, second, x, error, by_series);
    return ldexp(y.factor, y.exponent.count);
  };
  if (request.moving == Moving::none) return at(from_real<BigComplex>(0), wobble);
  if (!x.im.high) return {ldexp(at({0, Big(1).times_two_to(-2000)}, wobble).im, 2000), 0};
  // A complex x needs a central difference.
  const Big step = max(abs(request.moving == Moving::a ? a : b), 1.0) * 0x1p-48;
  return (at({step, 0}, wobble) - at({-step, 0}, -wobble)) / (step + step);
}

// Where the recurrence may be unstable it runs twice, the second time with errors 2^70 times Big's
// own. If that shows too much loss, the series gets the same test.
XS_ONCE(Complex<double>, polynomial_in_big, Request request, double n, double a, double b,
        Complex<double> z) {
  const Complex<double> unknown = {nan<double>(), nan<double>()};
  if (request.family() == MONIC_JACOBI && is_integer(a) && a + n <= 0 && a + 2 * n > 0) {
    return unknown;
  }
  // No coefficient of a polynomial can make up for so large a stand-in for infinity.
  const Big far = Big(flip_sign(1.0, z.re)).times_two_to(1 << 30);
  BigComplex x = {is_finite(z.re) ? Big(z.re) : far, z.im};
  // A monic polynomial's slope in a parameter lacks the highest power of x, which would drown it.
  // Far out it is the next power alone, so x can be brought nearer.
  double nearer = 0;
  if (request.family() == MONIC_JACOBI && request.moving != Moving::none) {
    nearer = max(double(exponent_of(x) - 80), 0.0);
    x = ldexp(x, -nearer);
  }
  const auto result = [&](const BigComplex& y) {
    return n > request.in_x || !nearer ? rounded(ldexp(y, nearer * (n - request.in_x - 1)))
                                       : Complex<double>{0, 0};
  };
  const bool is_difference = request.moving != Moving::none && z.im != 0;
  bool is_zero = false;
  XS_ROLLED
  for (int by_series = 0; by_series < 2; ++by_series) {
    const BigComplex y = polynomial_attempt_in_big(request, n, a, b, x, 0, by_series);
    if (is_classical(request.family(), a, b) && !is_difference) return result(y);
    const BigComplex gap = polynomial_attempt_in_big(request, n, a, b, x, 0x1p-120, by_series) - y;
    if (exponent_of(gap) <= exponent_of(y) + 12) return result(y);
    is_zero = is_zero || !(y.re.high || y.im.high || is_difference);
  }
  return is_zero ? Complex<double>{0, 0} : unknown;
}

// The same test in double-words.
template <class Z, class V>
XS_INLINE Attempt<Ranged<Z>> attempt(Request request, V n, const Z& a, const Z& b, const Z& x,
                                     Mask<V> is_stable) {
  const auto run = [&](double wobble) {
    Ranged<Z> y = outlined_general(request, n, a, b, x, wobble);
    if constexpr (is_complex<Z>) {
      if (request.moving != Moving::none) y.factor = {y.factor.im * V(1 / IMAGINARY_STEP), {0, 0}};
    }
    return y;
  };
  const Ranged<Z> y = run(0);
  if (all(is_stable)) return {y, is_stable};
  const Ranged<Z> other = run(0x1p-70);
  const V unit = two_to(clamp(other.exponent.count - y.exponent.count, -8, 8));
  const auto gap = size_of(times_exactly(other.factor, unit) - y.factor);
  return {y, is_stable || gap < size_of(y.factor) * 0x1p-26};
}

// Every request for a whole degree from 0 to HIGHEST_DEGREE. X is real or complex double lanes.
template <class X, class V>
XS_OUTLINE XS_THOROUGH X with_care(Request request, V n, V a, V b, X x) {
  using R = Wide<V>;
  using C = Complex<R>;
  const auto in_range = is_moderate(a) && is_moderate(b) && is_moderate(x);
  const auto is_stable = is_classical(request.family(), a, b) || !in_range;
  const V quick_n = select(in_range, n, V(0));
  Attempt<X> y = {x, V(0) != 0};
  if (request.moving == Moving::none) {
    using Z = Like<R, X>;
    const auto found =
        attempt(request, quick_n, from_real<Z>(a), from_real<Z>(b), lift<R>(x), is_stable);
    // Then the generating function is a polynomial of degree -2 a (DLMF 18.12.4).
    const auto vanishes =
        V(request.family() == GEGENBAUER) > 0 && a < 0 && is_integer(a) && n > a * -2;
    y = {select(vanishes, from_real<X>(0), nearest(found.value)),
         vanishes || (found.reliable && in_range)};
  } else if constexpr (!is_complex<X>) {
    const C first = {R(a), R(request.moving == Moving::a ? IMAGINARY_STEP : 0)};
    const C second = {R(b), R(request.moving == Moving::b ? IMAGINARY_STEP : 0)};
    const auto found = attempt(request, quick_n, first, second, from_real<C>(x), is_stable);
    y = {nearest(found.value).re, found.reliable && in_range};
  }
  Mask<V> has_value = is_finite(a) && is_finite(b) && !is_nan(real_part(x));
  if constexpr (is_complex<X>) has_value = has_value && is_finite(x.re) && is_finite(x.im);
  const auto in_big = [=](double degree, double first, double second, auto z) {
    const Complex<double> found =
        polynomial_in_big(request, degree, first, second, {real_part(z), imaginary_part(z)});
    if constexpr (is_complex<X>) {
      return found;
    } else {
      return found.re;
    }
  };
  patch_each(y.value, has_value && !y.reliable, in_big, n, a, b, x);
  X unknown;
  make_nan(unknown);
  return select(has_value, y.value, unknown);
}

// Whether no coefficient is lost on the grid of the largest. A grid's error is not carried to the
// second order, which a long recurrence would show beside the ends.
template <class R, class V>
XS_INLINE Mask<V> suits_grids(Order family, V n, V a, V b) {
  V least = min(a, b) + 1;
  if (family == GEGENBAUER) least = min(abs(a), a + 0.5);
  if (family == MONIC_JACOBI) least = min(a - b + 1, b);
  return min(least, V(is_wide<R> ? 0x1p-7 : 1)) > n * n * 0x1p-22 && is_moderate(a) &&
         is_moderate(b);
}

// For any whole n. R is the working type of the usual path.
template <class R, class X, class V>
XS_SHARED X of_whole_degree(Request request, V degree, V a, V b, X x) {
  const Order family = request.family();
  const auto [mirrored, sign] = reflected(family, degree);
  const auto is_low = mirrored <= HIGHEST_DEGREE;
  const V n = select(is_low, mirrored, V(0)), unit = select(is_low, sign, nan<V>());
  if constexpr (!is_complex<X>) {
    if (request.moving == Moving::none) {
      // Plain lanes lose n^2 ULP beside the ends.
      Mask<V> is_usual = is_moderate(x) && n <= (is_wide<R> ? HIGHEST_DEGREE : 4096);
      V y;
      if (family >= LAGUERRE || request.in_x) {
        is_usual = is_usual && suits_grids<R>(family, n, a, b);
        const bool is_laguerre = family == LAGUERRE && !request.in_x;
        const auto is_short =
            a == 0 && abs(x) < SHORT_REACH && n <= (is_laguerre ? SHORT_STEPS : -1);
        y = V(0);
        patch(y, is_short, [&] { return short_laguerre<R>(select(is_short, n, V(0)), x); });
        patch(y, !is_short, [&] {
          const V steps = select(is_usual && !is_short, n, V(0));
          return nearest(general<Method::on_grids>(request, steps, R(a), R(b), R(x)));
        });
      } else if (family <= CHEBYSHEV_W) {
        y = chebyshev(family, n, request.variable(R(x))) * (request.doublings() + 1);
        is_usual = is_usual && is_finite(y);
      } else if (family == LEGENDRE) {
        y = legendre(n, request.variable(R(x)));
      } else {
        y = hermite<R>(family, n, x);
      }
      if (!all(is_usual) && !request.in_x) {
        // With a weight function, the leading coefficient has a known sign.
        const auto is_endless = abs(x) == infinity<V>() && n > 0 && is_classical(family, a, b) &&
                                is_finite(a + b) && (a > 0 || V(family != GEGENBAUER) > 0);
        const V odd = family == LAGUERRE ? -x : x;
        y = select(is_endless, select(is_integer(n * 0.5), infinity<V>(), odd), y);
        is_usual = is_usual || is_endless;
      }
      patch(y, !is_usual, [&] { return with_care(request, select(is_usual, V(0), n), a, b, x); });
      return y * unit;
    }
  }
  return with_care(request, n, a, b, x) * unit;
}

#define XS_IN_LANES(R, X) \
  XS_EXPORT(X of_whole_degree<R>(Request, DoubleLanes, DoubleLanes, DoubleLanes, X))
XS_IN_LANES(DoubleLanes, DoubleLanes)
XS_IN_LANES(Wide<DoubleLanes>, DoubleLanes)
XS_IN_LANES(Wide<DoubleLanes>, Complex<DoubleLanes>)
#undef XS_IN_LANES

// The working type for operands in the lanes X. Complex ones share that of double precision.
template <class X>
using WorkingFor = Choose<is_complex<X>, Wide<Doubles<X>>, Working<X>>;

template <class N, class V, class X>
XS_INLINE X polynomial_of(Request request, N n, V a, V b, X x) {
  const auto code = [=](auto t, auto degree, auto first, auto second) {
    return of_whole_degree<WorkingFor<X>>(request, degree, first, second, t);
  };
  return in_double(code, x, n, a, b);
}

}  // namespace XS_NAMESPACE::polynomials
