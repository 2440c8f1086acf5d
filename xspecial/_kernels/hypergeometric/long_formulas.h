// A formula of the table in Long, at rising precision until it is accurate.
#pragma once
#include "hypergeometric/long_functions.h"

namespace XS_NAMESPACE::hypergeometric {

struct LongProblem {
  Kind kind;
  Long parameter[3];
  LongComplex z;
  double side;  // has the sign of z's imaginary part
  bool is_real;
};

XS_OUTLINE Long sum_for(Workspace& space, const LongProblem& p, const Form& form) {
  Long sum = exact(space, form.k[3]);
  XS_ROLLED
  for (int k = 0; k < 3; ++k) {
    if (form.k[k]) sum = signed_sum(sum, p.parameter[k], form.k[k] < 0);
  }
  return sum;
}

// The numerator of a variable, or with `part` 1 its denominator.
XS_OUTLINE LongComplex line_for(Workspace& space, const LongProblem& p, const Form& form,
                                int part = 0) {
  return p.z * exact(space, form.k[2 * part]) + LongComplex{exact(space, form.k[2 * part + 1])};
}

XS_OUTLINE Bounded series_for(Workspace& space, const LongProblem& p, int formula, const Term& t,
                              double bits) {
  LongComplex above = line_for(space, p, t.form[VARIABLE]),
              below = line_for(space, p, t.form[VARIABLE], 1);
  if (!below.im.is_zero()) {
    const LongComplex conjugate = {below.re, -below.im};
    above = above * conjugate, below = below * conjugate;
  }
  return sum_of(space,
                {FORMULAS[formula].shape, sum_for(space, p, t.form[UPPER]),
                 sum_for(space, p, t.form[UPPER + 1]), sum_for(space, p, t.form[LOWER]), above,
                 below.re, formula == GAUSS_LOPEZ_TEMME},
                bits);
}

XS_OUTLINE Bounded term_for(Workspace& space, const LongProblem& p, int formula, const Term& t,
                            double bits) {
  XS_ROLLED
  for (int slot = RGAMMA; slot < BASE; ++slot) {
    if (t.form[slot].is_present() && is_pole(sum_for(space, p, t.form[slot]))) return {};
  }
  const Bounded series = series_for(space, p, formula, t, bits);
  if (series.has_failed()) return series;
  const int precision = limbs_for(bits + 16);
  Long above = copied(exact(space, 1), precision), below = above;
  Bounded exponent;
  XS_ROLLED
  for (int slot = GAMMA; slot < BASE; ++slot) {
    if (!t.form[slot].is_present()) continue;
    const LongGamma g = gamma_of(space, sum_for(space, p, t.form[slot]), bits);
    exponent =
        exponent + (slot < RGAMMA ? g.exponent : Bounded{{-g.exponent.value.re}, g.exponent.error});
    Long& product = slot < RGAMMA ? above : below;
    product = product * g.factor;
  }
  XS_ROLLED
  for (int k = 0; k < 2; ++k) {
    const Form& base = t.form[BASE + k];
    const Long power = sum_for(space, p, t.form[POWER + k]);
    if (power.is_zero()) continue;
    const double side = flip_sign(p.side, base.k[0]),
                 needed = bits + 4 + max(log2_size(power), 0.0);
    exponent = exponent + log_of(space, line_for(space, p, base), side, needed) * Bounded{{power}};
  }
  LongComplex growth = line_for(space, p, t.form[GROWTH]);
  if (abs(as_double(growth.re)) > LARGEST_EXPONENT) {
    if (abs(as_double(exponent.value.re)) > LARGEST_EXPONENT / 4) return failure();
    growth.re = exact(space, flip_sign(LARGEST_EXPONENT, as_double(growth.re)));
  }
  exponent = exponent + Bounded{growth};
  return series * exp_of(space, exponent, bits) * Bounded{{above * inverse_of(below, precision)}};
}

// In Hankel's expansion z becomes its square root, which is also the phase of a wave.
XS_OUTLINE LongProblem with_square_root(Workspace& space, LongProblem p, double bits) {
  const double needed = bits + max(log2_size(p.z) / 2, 0.0) + 24;
  const bool is_imaginary = p.z.im.is_zero() && p.z.re.is_negative();
  const Bounded logarithm =
      log_of(space, is_imaginary ? LongComplex{-p.z.re} : p.z, p.side, needed);
  const LongComplex root = exp_of(space, logarithm * Bounded{{exact(space, 0.5)}}, needed).value;
  p.z = copied(
      is_imaginary ? LongComplex{Long(), flip_sign(1.0, p.side) < 0 ? -root.re : root.re} : root,
      MOST_LIMBS);
  return p;
}

// To the relative accuracy `wanted`, or as near as it gets. Its terms may cancel by `expected`.
XS_OUTLINE Bounded by_formula(Workspace& space, const LongProblem& p, int formula, double wanted,
                              double expected = 0) {
  const Formula& f = FORMULAS[formula];
  double before = infinity<double>();
  for (double bits = wanted + expected + 16;;) {
    const LongProblem q = formula == LIMIT_ASYMPTOTIC ? with_square_root(space, p, bits) : p;
    Bounded sum = term_for(space, q, formula, f.term[0], bits);
    if (f.terms > 1 && !sum.has_failed()) sum = sum + term_for(space, q, formula, f.term[1], bits);
    if (p.is_real) sum.value.im = Long();
    if (sum.accuracy() >= wanted || !(sum.error < before - 4) || bits >= 64 * MOST_LIMBS)
      return sum;
    before = sum.error;
    bits = min(more_bits(bits, sum.accuracy(), wanted), 64.0 * MOST_LIMBS);
  }
}

}  // namespace XS_NAMESPACE::hypergeometric
