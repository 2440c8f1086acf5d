// Voigt's profile (DLMF 7.19), in double lanes. In units of sigma, with z = x + iy and the normal
// density p, it is the real part of
//
//   W(z) = i / pi (the integral of p(t) / (z - t) dt) = wofz(z / sqrt(2)) / sqrt(2 pi).
//
// That part can be far smaller than the other, so it gets a sum of its own: the trapezoid rule of
// step h, plus the residue of the pole (Matta and Reichel, 1971). Of two symmetric grids, the one
// whose nodes are further from x is used. With B_j the sum of w t^2j / |z^2 - t^2|^2 over t >= 0,
//
//   Re W = y (|z|^2 B_0 + B_1),   Re W' = -2 x y B_1,   -Im W' = (x^2 - y^2) B_1 - B_2.
//
// The slope in sigma is Re W'', by the heat equation.
#pragma once
#include "error/faddeeva.h"

namespace XS_NAMESPACE::error {

// The operands in a unit of fraction 2^exponent, which is sigma unless that is negligible. A tiny x
// or y is raised to where the profile is still linear in it, and the `lost` exponents undo that.
template <class D>
struct VoigtPoint {
  Wide<D> x;
  D y, fraction, exponent, x_lost, y_lost, sigma_lost;
};

template <class D>
XS_INLINE VoigtPoint<D> voigt_point(D x, D sigma, D gamma) {
  const auto split = [](D t) {
    const Binade<D> parts = split_for_log(abs(t));
    return Binade<D>{parts.fraction, select(t == 0, D(-20000), parts.exponent)};
  };
  const Binade<D> a = split(x), unit = split(sigma), b = split(gamma);
  const D exponent = max(unit.exponent, max(a.exponent, b.exponent) - 32);
  const D x_place = max(a.exponent - exponent, D(-200)),
          y_place = max(b.exponent - exponent, D(-200));
  return {Wide<D>(a.fraction * two_to(x_place)) / unit.fraction,
          b.fraction * two_to(y_place) / unit.fraction,
          unit.fraction,
          exponent,
          a.exponent - exponent - x_place,
          b.exponent - exponent - y_place,
          unit.exponent - exponent};
}

enum class VoigtPart { value, in_x, in_sigma, in_gamma };

// The profile or one of its slopes, for finite operands. `single` asks for 24 bits only.
template <class D>
XS_SHARED D voigt_by_quadrature(VoigtPart part, D given_x, D sigma, D gamma, bool single) {
  using Z = Complex<D>;
  const VoigtPoint<D> p = voigt_point(given_x, sigma, gamma);
  const double step = single ? VOIGT_STEP_F32 : VOIGT_STEP_F64, rate = 2 * PI.hi / step;
  const auto* weights = single ? VOIGT_WEIGHTS_F32 : VOIGT_WEIGHTS_F64;
  const D x = p.x.hi, y = p.y, y_squared = y * y, halves = round(x * (2 / step));
  const auto staggered = is_integer(halves * 0.5);
  const D offset = select(staggered, D(step / 2), D(0));
  D b0 = 0, b1 = 0, b2 = 0, b3 = 0, sum = 0;
  XS_ROLLED
  for (int k = (single ? length(VOIGT_WEIGHTS_F32) : length(VOIGT_WEIGHTS_F64)) - 1; k >= 0; --k) {
    const D t = offset + k * step, square = t * t, below = (x - t) + p.x.lo, above = x + t;
    const D term = select(staggered, D(weights[k][1]), D(weights[k][0])) /
                   (fma(below, below, y_squared) * fma(above, above, y_squared));
    b0 = b0 + term, b1 = fma(term, square, b1);
    if (part == VoigtPart::in_sigma) {
      b2 = fma(term, square * square, b2), b3 = fma(term * square, square * square, b3);
    }
    // Term by term, since the two sums cancel at the nodes nearest x.
    if (part == VoigtPart::in_gamma) {
      const D gap = select(y < 1, fma(below, above, -y_squared), fma(x - y, x + y, -square));
      sum = fma(term * square, gap, sum);
    }
  }

  // The residue 2 p(z) / (1 + exp(rate y - i turn)), less its power of two.
  Z residue = from_real<Z>(0);
  D residue_exponent = -30000;
  const auto has_residue = y < rate && x < 80;
  if (any(has_residue)) {
    const Wide<D> half_square = times_exactly(p.x * p.x, D(-0.5));
    const D near_y = min(y, D(rate)), q = fast_exp(near_y * -rate);
    const Wide<D> growth = half_square + y_squared * 0.5;
    // In two halves, since the factors that undo the unit can outweigh split_exp's range.
    const D raised = select(growth.hi < -EXP_HOPELESS<D>, D(2048), D(0));
    const Wide<D> within = growth + constant<Wide<D>>(LN2) * raised;
    const SplitExp<D> e = split_any_exp(within);
    const SinCos<D> turn = sincos<D>((fma(halves, D(-step / 2), x) + p.x.lo) * rate);
    const SinCos<D> wave = sincos<D>(min(x, D(80)) * near_y);
    const D size = e.fraction() * (2 * NORMAL_PEAK) * q / fma(q, fma(turn.cos, D(2), q), D(1));
    residue =
        select(has_residue, Z{wave.cos, -wave.sin} * Z{q + turn.cos, turn.sin} * size, residue);
    residue_exponent = select(has_residue, e.exponent() - raised, residue_exponent);
  }

  const Z z = {x, y};
  const D r = fma(x, x, fma(x + x, p.x.lo, y_squared));
  D sum_exponent = p.y_lost, exponent = -2 * p.exponent, unit = p.fraction * p.fraction;
  if (part == VoigtPart::value) {
    sum = y * fma(r, b0, b1), exponent = -p.exponent, unit = p.fraction;
  } else if (part == VoigtPart::in_x) {
    sum = -2 * x * y * b1, residue = -z * residue, exponent = exponent + p.x_lost;
  } else if (part == VoigtPart::in_gamma) {
    residue = -times_i(z * residue), sum_exponent = 0;
  } else {
    // The second form has lost the first two terms of the series in 1 / z, which sum to 0.
    const D outer = fma(fma(3 * x, x, -y_squared), b2 - b1, b2 - b3) / r;
    sum = y * select(r < 2, fma(r, b1 - b0, b2 - b1), outer);
    residue = (z * z - 1) * residue, exponent = exponent + p.sigma_lost;
  }
  const D top = max(sum_exponent, residue_exponent);
  // Beyond the clamp a term is lost beside the other, and would be subnormal, which is slow.
  const D total = fma(sum, two_to(max(sum_exponent - top, D(-500))),
                      residue.re * two_to(max(residue_exponent - top, D(-500))));
  return ldexp(total / unit, exponent + top);
}

// The normal density if gamma is 0, or the Cauchy density if sigma is.
template <class D>
XS_SHARED D voigt_of_one_width(D x, D sigma, D gamma) {
  const VoigtPoint<D> p = voigt_point(x, sigma, gamma);
  Scaled<D, Binary<D>> density = {p.y * INVERSE_PI.hi / fma(p.x.hi, p.x.hi, p.y * p.y), {p.y_lost}};
  const auto is_normal = sigma != 0;
  if (any(is_normal)) {
    const SplitExp<D> e = split_any_exp(times_exactly(p.x * p.x, D(-0.5)));
    density = {select(is_normal, e.fraction() * NORMAL_PEAK, density.factor),
               {select(is_normal, e.exponent(), p.y_lost)}};
  }
  return ldexp(density.factor / p.fraction, density.exponent.count - p.exponent);
}

// The higher derivatives are those of wofz: d/dgamma is i d/dx, and d/dsigma is sigma d^2/dx^2.
template <class D>
XS_OUTLINE D voigt_higher_derivative(Partial order, D x, D sigma, D gamma, bool single) {
  const VoigtPoint<D> p = voigt_point(x, sigma, gamma);
  const int in_sigma = order.in(1), n = order.total() + in_sigma;
  const auto derivative = [&](int k) {
    Complex<D> w = complex_wofz(k, Complex<D>{p.x.hi, p.y} * D(SQRT_HALF), single) * D(NORMAL_PEAK);
    for (int j = 0; j < k; ++j) w = (j < order.in(2) ? times_i(w) : w) * D(SQRT_HALF);
    return w.re;
  };
  D value = derivative(n), exponent = p.exponent * -(order.total() + 1);
  if (in_sigma == 1) exponent = exponent + p.sigma_lost;
  if (in_sigma == 2) value = derivative(n - 2) + ldexp(value, 2 * p.sigma_lost);
  for (int j = 0; j <= order.total(); ++j) value = value / p.fraction;
  return ldexp(value, order.in(0) % 2 ? exponent + p.x_lost : exponent);
}

// With the limits, and NaN for a negative width. With no width, the peak is a pole.
template <class D>
XS_INLINE D voigt_anywhere(D regular, D at_pole, D x, D sigma, D gamma) {
  const D largest = max(abs(x), max(sigma, gamma));
  const D result = select(largest == 0, at_pole, select(is_finite(largest), regular, D(0)));
  return select(sigma >= 0 && gamma >= 0 && !is_nan(x), result, nan<D>());
}

template <class V>
XS_INLINE V voigt_profile(V x, V sigma, V gamma) {
  const auto profile = [](auto t, auto s, auto g) {
    const auto has_one_width = s == 0 || g == 0;
    auto y = t;
    const auto is_plain_cauchy = s == 0 && g > 0x1p-300 && abs(t) + g < 0x1p300;
    patch(y, is_plain_cauchy, [&] { return g * INVERSE_PI.hi / fma(t, t, g * g); });
    patch(y, has_one_width && !is_plain_cauchy, [&] { return voigt_of_one_width(t, s, g); });
    patch(y, !has_one_width,
          [&] { return voigt_by_quadrature(VoigtPart::value, t, s, g, is_single<V>); });
    return y;
  };
  return voigt_anywhere(in_double(profile, x, sigma, gamma), infinity<V>(), x, sigma, gamma);
}

template <class V>
XS_INLINE V voigt_profile_partial(Partial order, V x, V sigma, V gamma) {
  const VoigtPart part = order.in(0)   ? VoigtPart::in_x
                         : order.in(1) ? VoigtPart::in_sigma
                                       : VoigtPart::in_gamma;
  const auto derivative = [=](auto... t) {
    return order.total() == 1 ? voigt_by_quadrature(part, t..., is_single<V>)
                              : voigt_higher_derivative(order, t..., is_single<V>);
  };
  const V result =
      voigt_anywhere(in_double(derivative, x, sigma, gamma), nan<V>(), x, sigma, gamma);
  return order.in(0) % 2 ? flip_sign(result, x) : result;
}

}  // namespace XS_NAMESPACE::error
