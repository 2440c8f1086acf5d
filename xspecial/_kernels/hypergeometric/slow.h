// The slow tier: one element in Long, with the poles and the ends of the domain.
//
// Where both terms of a formula have a pole, a parameter is moved off it by less than the result
// can show. A slope in the parameters is a central difference. Both only cost bits.
#pragma once
#include "hypergeometric/large_parameter.h"
#include "hypergeometric/long_formulas.h"

namespace XS_NAMESPACE::hypergeometric {

// The work that one element may take. The first covers the parameters that are promised an answer.
constexpr i64 PROMISED_WORK = 1ll << 31, OTHER_WORK = 1ll << 24;
constexpr double PROMISED_PARAMETER = 128, PROMISED_DEGREE = 1024;
// An error below 2 to this power is lost in any result.
constexpr double UNSEEN = -1100;
// An infinite argument is 2 to this power, and an infinite result has this exponent.
constexpr i64 ENDLESS = 1ll << 30;

XS_OUTLINE Bounded infinite(Workspace& space, double sign) {
  return {{exact(space, sign, ENDLESS)}};
}

// Of Gamma(x), away from its poles.
XS_OUTLINE double gamma_sign(Workspace& space, const Long& x) {
  if (!x.is_negative()) return 1;
  const Long half = fractional_part(x * exact(space, 0.5));
  return half.is_negative() ? -1 : 1;
}

// The degree of the series at 0, or of U's at infinity, if it terminates. With `mirrored`, that of
// the series that Euler's or Kummer's transformation gives.
XS_OUTLINE double degree_of(Workspace& space, const LongProblem& p, bool mirrored) {
  double degree = infinity<double>();
  XS_ROLLED
  for (int k = 0; k < uppers_of(p.kind); ++k) {
    const Long &own = p.parameter[k], &c = p.parameter[2];
    const Long other = p.kind == Kind::tricomi ? own - c + exact(space, 1) : c - own;
    degree = min(degree, degree_of(mirrored ? other : own));
  }
  return degree;
}

// The log2 of the distance over which the function can change wholly with a parameter. That is
// short where one of the terms of a formula nearly vanishes, or has a pole.
XS_OUTLINE double parameter_scale(Workspace& space, const LongProblem& p) {
  double scale = 0;
  XS_ROLLED
  for (int k = 0; k < 5; ++k) {
    Long x = k < 3 ? p.parameter[k] : p.parameter[2] - p.parameter[k - 3];
    if (k == 3 && p.kind == Kind::tricomi) x = exact(space, 1) - x;
    const Long part = fractional_part(x);
    if (!part.is_zero() && as_double(x) < 0.5) scale = min(scale, log2_size(part));
  }
  return scale;
}

// For a formula whose first term has the gamma function of `gap`.
XS_OUTLINE Bounded off_the_poles(Workspace& space, LongProblem p, int formula, const Long& gap,
                                 double wanted) {
  const Long part = fractional_part(gap);
  if (!part.is_zero()) return by_formula(space, p, formula, wanted, -log2_size(part));
  const double depth = wanted + 48 - parameter_scale(space, p);
  Long& moved = p.parameter[p.kind == Kind::gauss ? 1 : 2];
  moved = moved + exact(space, 1, -i64(depth));
  return by_formula(space, p, formula, wanted, depth);
}

XS_OUTLINE Bounded slow_gauss(Workspace& space, const LongProblem& p, double wanted) {
  const Long &a = p.parameter[0], &b = p.parameter[1], &c = p.parameter[2], s = c - a - b;
  const LongComplex rest = LongComplex{exact(space, 1)} - p.z;
  const double degree = degree_of(space, p, false), mirrored = degree_of(space, p, true);
  if (degree < infinity<double>()) return by_formula(space, p, GAUSS_SERIES, wanted);
  if (rest.is_zero()) {
    if (!s.is_zero() && !s.is_negative()) return by_formula(space, p, GAUSS_AT_ONE, wanted);
    return infinite(space, gamma_sign(space, a) * gamma_sign(space, b) * gamma_sign(space, c));
  }
  const bool closed = mirrored < infinity<double>();
  if (p.is_real && rest.re.is_negative() && !(closed && is_whole(s))) return infinite(space, 1);
  if (closed) return by_formula(space, p, GAUSS_EULER, wanted);

  const Big from_zero = modulus_of(p.z), from_one = modulus_of(rest);
  const double m = rounded(from_zero), n = rounded(from_one), ratio = rounded(from_zero / from_one);
  const double large = large_parameter_formula(as_double(a), as_double(b), as_double(c), m, n);
  if (large >= 0) {
    const Bounded found = by_formula(space, p, int(large), wanted);
    if (found.accuracy() >= wanted) return found;
  }
  if (min(m, ratio) <= 0.85)
    return by_formula(space, p, m <= ratio ? GAUSS_SERIES : GAUSS_PFAFF, wanted);
  const double beside = min(n, 1 / ratio), far = 1 / max(m, n);
  if (min(beside, far) > 0.85) return by_formula(space, p, GAUSS_LOPEZ_TEMME, wanted);
  const int formula = far < beside ? (n >= m ? GAUSS_FAR_FROM_ONE : GAUSS_FAR_FROM_ZERO)
                                   : (m <= 1 ? GAUSS_BESIDE_ONE : GAUSS_BESIDE_ONE_PFAFF);
  return off_the_poles(space, p, formula, far < beside ? b - a : s, wanted);
}

XS_OUTLINE Bounded slow_confluent(Workspace& space, const LongProblem& p, double wanted) {
  const Long &a = p.parameter[0], &c = p.parameter[2];
  const bool ends = degree_of(space, p, false) < infinity<double>();
  const bool closed = degree_of(space, p, true) < infinity<double>();
  if (p.kind == Kind::tricomi) {
    if (p.z.re.is_negative() && !((ends || closed) && is_whole(a))) return failure();
    if (p.z.is_zero()) {
      const bool finite = (c - exact(space, 1)).is_negative();
      if (finite) return by_formula(space, p, TRICOMI_AT_ZERO, wanted);
      return ends ? off_the_poles(space, p, TRICOMI_AT_ZERO, c, wanted)
                  : infinite(space, gamma_sign(space, a));
    }
    if (ends || closed) return by_formula(space, p, TRICOMI_ASYMPTOTIC, wanted);
  } else if (ends || closed) {
    return by_formula(space, p, ends ? KUMMER_SERIES : KUMMER_REFLECTED, wanted);
  }
  const double size = rounded(modulus_of(p.z));
  const bool is_limit = p.kind == Kind::limit;
  Bounded far = failure();
  // Hankel's series cancel more than the function's own, until z is beyond the turning point.
  const double lower = is_limit ? as_double(c) : 0;
  if ((is_limit ? 4 * sqrt(size) : size) > wanted * 0.7 && 4 * size > lower * lower) {
    const int formula = is_limit                 ? LIMIT_ASYMPTOTIC
                        : p.kind == Kind::kummer ? KUMMER_ASYMPTOTIC
                                                 : TRICOMI_ASYMPTOTIC;
    far = by_formula(space, p, formula, wanted);
    if (far.accuracy() >= wanted) return far;
  }
  const bool reflects = p.z.re.is_negative() && size > max(as_double(c) / 2, 1.0);
  const Bounded near = p.kind == Kind::tricomi
                           ? off_the_poles(space, p, TRICOMI_BESIDE_ZERO, c, wanted)
                           : by_formula(space, p,
                                        is_limit   ? LIMIT_SERIES
                                        : reflects ? KUMMER_REFLECTED
                                                   : KUMMER_SERIES,
                                        wanted);
  return near.error < far.error ? near : far;
}

// The power of z that the function goes as at a real infinity, or its sign. It is NaN if the
// function swings for ever.
XS_OUTLINE double growth_at_infinity(Workspace& space, const LongProblem& p) {
  const Long& c = p.parameter[2];
  const double degree = p.kind == Kind::tricomi ? infinity<double>() : degree_of(space, p, false);
  if (degree < infinity<double>()) return degree;
  if (p.kind == Kind::tricomi) return -as_double(p.parameter[0]);
  if (p.kind != Kind::gauss && !p.z.re.is_negative()) return 1;
  if (p.kind == Kind::limit) return as_double(c) > 0.5 ? -1 : nan<double>();
  if (p.kind == Kind::gauss && is_pole(c - p.parameter[0]) && is_pole(c - p.parameter[1])) {
    return -max(as_double(p.parameter[0]), as_double(p.parameter[1]));
  }
  double growth = -infinity<double>();
  for (int k = 0; k < uppers_of(p.kind); ++k) {
    if (!is_pole(c - p.parameter[k])) growth = max(growth, -as_double(p.parameter[k]));
  }
  return growth;
}

// The derivative of an order in z is the same function with its parameters raised by as much
// (DLMF 13.3.16, 13.3.23, 15.5.2).
XS_OUTLINE Bounded slow_value(Workspace& space, LongProblem p, int order, double wanted) {
  const double degree = degree_of(space, p, false);
  if (p.kind != Kind::tricomi && degree_of(p.parameter[2]) < degree) {
    if (p.kind == Kind::limit || order) return failure();
    return p.kind == Kind::gauss && p.z.is_zero() ? Bounded{{exact(space, 1)}} : infinite(space, 1);
  }
  if (order > degree) return {};
  const int precision = limbs_for(wanted + 48);
  const Long one = exact(space, 1);
  Long above = copied(one, precision), below = above;
  XS_ROLLED
  for (int n = 0; n < order; ++n) {
    for (int k = 0; k < uppers_of(p.kind); ++k) {
      above = above * p.parameter[k];
      p.parameter[k] = p.parameter[k] + one;
    }
    below = p.kind == Kind::tricomi ? -below : below * p.parameter[2];
    p.parameter[2] = p.parameter[2] + one;
  }
  if (below.is_zero()) return failure();
  const bool is_endless = log2_size(p.z) >= ENDLESS;
  const double growth = is_endless ? growth_at_infinity(space, p) : 0;
  const bool is_on_cut = p.kind == (p.z.re.is_negative() ? Kind::tricomi : Kind::gauss);
  if (is_nan(growth)) return failure();
  if (growth < 0 && !is_on_cut) return {};
  if (growth > 0 && p.kind == Kind::limit) {
    return infinite(space, gamma_sign(space, p.parameter[2]) * (below.is_negative() ? -1 : 1));
  }
  Bounded value = p.kind == Kind::gauss ? slow_gauss(space, p, wanted + 4)
                                        : slow_confluent(space, p, wanted + 4);
  if (order) {
    const LongComplex rise = {above * inverse_of(below, precision)};
    value = value * Bounded{rise, rounding_of(rise) + 18};
  }
  return growth > 0 ? value * infinite(space, 1) : value;
}

// The third derivative, which a central difference misses, is judged by the second.
XS_OUTLINE double bend_of(const Bounded (&at)[3]) {
  return log2_size(at[0].value + at[2].value - at[1].value - at[1].value);
}

// Over steps of 2^twos. `rounding` is the error that the difference has apart from the bend.
XS_OUTLINE Bounded central_difference(Workspace& space, const Bounded (&at)[3], i64 twos,
                                      double bend, double& rounding) {
  Bounded difference = at[2] + at[0] * Bounded{{exact(space, -1)}};
  rounding = difference.error, difference.error = max(rounding, bend);
  return difference * Bounded{{exact(space, 0.5, -twos)}};
}

XS_OUTLINE Bounded slow_slope(Workspace& space, const LongProblem& p, const Request& request) {
  const double wanted = request.bits + 6, scale = parameter_scale(space, p);
  // Gauss's function is symmetric in a and b. No precision would show that this slope is 0.
  const bool is_stationary = p.kind == Kind::gauss && request.rate[0] == -request.rate[1] &&
                             !request.rate[2] && (p.parameter[0] - p.parameter[1]).is_zero();
  for (double depth = wanted / 2 + 20, extra = 0;;) {
    const i64 twos = i64(scale - depth);
    Bounded at[3];
    XS_ROLLED
    for (int side = 0; side < 3; ++side) {
      LongProblem moved = p;
      XS_ROLLED
      for (int k = 0; k < 3; ++k)
        moved.parameter[k] = p.parameter[k] + exact(space, request.rate[k] * (side - 1), twos);
      at[side] = slow_value(space, moved, request.order, wanted + depth + extra + 8);
      const bool is_infinite =
          at[side].error <= NO_SIZE / 2 && log2_size(at[side].value) > ENDLESS / 2;
      if (at[side].has_failed() || is_infinite) return failure();
    }
    if (is_stationary) return {};
    const double bend = bend_of(at) - depth + 14;
    double rounding;
    const Bounded slope = central_difference(space, at, twos, bend, rounding);
    if (slope.accuracy() >= wanted) return slope;
    if (slope.error < UNSEEN + (request.is_final ? 0 : min(log2_size(at[1].value), 0.0))) return {};
    if (depth + extra > 64 * MOST_LIMBS) return slope;
    const double more =
        more_bits(wanted + depth + extra, slope.accuracy(), wanted) - (wanted + depth + extra);
    (bend > rounding ? depth : extra) += more;
  }
}

XS_OUTLINE Long exact(Workspace& space, Wide<double> x) {
  return is_finite(x.hi) ? exact(space, x.hi) + exact(space, x.lo)
                         : exact(space, flip_sign(1.0, x.hi), ENDLESS);
}

// x 2^-twos, to the nearest double words.
XS_OUTLINE Wide<double> words_of(Workspace& space, const Long& x, double twos) {
  const Long scaled = x * exact(space, 1, -i64(twos));
  const double hi = as_double(scaled);
  return Wide<double>::sum(hi, as_double(scaled - exact(space, hi)));
}

using SlowResult = Result<Complex<Wide<double>>>;

XS_OUTLINE SlowResult slow_result(Workspace& space, const LongProblem& p, const Request& request) {
  const bool is_slope = request.rate[0] || request.rate[1] || request.rate[2];
  const double wanted = request.bits + 6;
  Bounded f =
      is_slope ? slow_slope(space, p, request) : slow_value(space, p, request.order, wanted);
  double accuracy = f.accuracy();
  for (double bits = wanted; request.for_logarithm && accuracy >= bits;) {
    const Bounded excess = {f.value - LongComplex{exact(space, 1)}, f.error};
    if (excess.accuracy() >= wanted || f.error < UNSEEN) break;
    bits = more_bits(accuracy, excess.accuracy(), wanted);
    f = slow_value(space, p, request.order, bits);
    accuracy = f.accuracy() >= bits ? f.accuracy() : 0;
  }
  using W = Wide<double>;
  if (accuracy < request.bits) {
    const bool vanishes = f.error < UNSEEN && (f.value.is_zero() || request.is_final);
    const W blank = W(vanishes ? 0 : nan<double>());
    return {{blank, blank}, {0}};
  }
  const double size = log2_size(f.value), twos = abs(size) < 200 || f.value.is_zero() ? 0 : size;
  return {{words_of(space, f.value.re, twos), words_of(space, f.value.im, twos)}, {twos}};
}

// For finite parameters, and a z that is finite or a real infinity.
XS_ONCE(SlowResult, hypergeometric_in_long, Kind kind, bool is_real, const Request& request,
        const Several<Wide<double>, 3>& parameters, const Complex<Wide<double>>& z) {
  return with_workspace([&](Workspace& space) {
    const LongProblem p = {kind,
                           {exact(space, parameters.item[0]), exact(space, parameters.item[1]),
                            exact(space, parameters.item[2])},
                           {exact(space, z.re), exact(space, z.im)},
                           flip_sign(1.0, z.im.hi),
                           is_real};
    double largest = 0;
    for (const Wide<double>& x : parameters.item) largest = max(largest, abs(x.hi));
    const bool is_promised =
        largest <= PROMISED_PARAMETER || degree_of(space, p, false) <= PROMISED_DEGREE;
    space.work_left = is_promised ? PROMISED_WORK : OTHER_WORK;
    return slow_result(space, p, request);
  });
}

}  // namespace XS_NAMESPACE::hypergeometric
