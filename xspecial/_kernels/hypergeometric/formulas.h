// The formulas that give each function as one or two series, as a table. The lanes and the slow
// tier both read it.
#pragma once
#include "lane/platform.h"

namespace XS_NAMESPACE::hypergeometric {

// For a parameter, the sum k[0] a + k[1] b + k[2] c + k[3]. For a variable, the quotient
// (k[0] z + k[1]) / (k[2] z + k[3]). All zeros stand for a factor that is absent.
struct Form {
  double k[4];

  constexpr Form(double constant = 0) : k{0, 0, 0, constant} {}
  constexpr Form(double k0, double k1, double k2, double k3) : k{k0, k1, k2, k3} {}
  friend constexpr Form operator+(Form x, Form y) {
    return {x.k[0] + y.k[0], x.k[1] + y.k[1], x.k[2] + y.k[2], x.k[3] + y.k[3]};
  }
  friend constexpr Form operator-(Form x) { return {-x.k[0], -x.k[1], -x.k[2], -x.k[3]}; }
  friend constexpr Form operator-(Form x, Form y) { return x + -y; }
  constexpr bool is_present() const { return k[0] || k[1] || k[2] || k[3]; }
};

// The series whose n-th term is (a)_n (b)_n w^n / ((c)_n n!), or has only some of a, b and c.
// Without c it diverges, unless it terminates.
struct Shape {
  int uppers;
  bool has_lower;
};

// Where a Term keeps its forms. Some have two or three places.
enum Slot { UPPER, LOWER = 2, VARIABLE, GAMMA, RGAMMA = 7, BASE = 10, POWER = 12, GROWTH = 14 };

// A series, times gamma functions, reciprocals of those, principal powers and an exponential.
struct Term {
  Form form[GROWTH + 1];
  int slots = 0;  // a bit for each that is present

  constexpr Term with(int slot, Form x) const {
    Term term = *this;
    term.form[slot] = x, term.slots |= x.is_present() << slot;
    return term;
  }
  constexpr Term with(int slot, Form x, Form y) const { return with(slot, x).with(slot + 1, y); }
  constexpr Term times_gamma(Form x, Form y = 0, Form z = 0) const {
    return with(GAMMA, x, y).with(GAMMA + 2, z);
  }
  constexpr Term over_gamma(Form x, Form y = 0, Form z = 0) const {
    return with(RGAMMA, x, y).with(RGAMMA + 2, z);
  }
  constexpr Term times_power(Form base, Form power) const {
    return with(BASE, base, form[BASE]).with(POWER, power, form[POWER]);
  }
  constexpr Term times_exp(Form x) const { return with(GROWTH, x); }
};

struct Formula {
  Shape shape;
  int terms;
  Term term[2];
};

// Formulas of one shape stand together, so that lanes can take different ones at once.
enum FormulaName {
  GAUSS_SERIES,
  GAUSS_EULER,
  GAUSS_PFAFF,
  GAUSS_AT_ONE,
  GAUSS_BESIDE_ONE,
  GAUSS_FAR_FROM_ONE,
  GAUSS_FAR_FROM_ZERO,
  GAUSS_BESIDE_ONE_PFAFF,
  GAUSS_LARGE_A,
  GAUSS_LARGE_B,
  GAUSS_LARGE_MINUS_A,
  GAUSS_LARGE_MINUS_B,
  GAUSS_LARGE_MINUS_C,
  GAUSS_LOPEZ_TEMME,
  KUMMER_SERIES,
  KUMMER_REFLECTED,
  KUMMER_ASYMPTOTIC,
  TRICOMI_AT_ZERO,
  TRICOMI_BESIDE_ZERO,
  TRICOMI_WRONSKIAN,
  TRICOMI_ASYMPTOTIC,
  LIMIT_SERIES,
  LIMIT_ASYMPTOTIC,
};

namespace forms {

constexpr Form A = {1, 0, 0, 0}, B = {0, 1, 0, 0}, C = {0, 0, 1, 0}, S = C - A - B;
constexpr Form ZERO = {0, 0, 0, 1}, Z = {1, 0, 0, 1}, MINUS_Z = {-1, 0, 0, 1};
constexpr Form ONE_LESS_Z = {-1, 1, 0, 1}, INVERSE = {0, 1, 1, 0}, MINUS_INVERSE = {0, -1, 1, 0};
constexpr Form ONE_LESS_INVERSE = {1, -1, 1, 0};
constexpr Shape F01 = {0, true}, F11 = {1, true}, F21 = {2, true}, F20 = {2, false};

constexpr Term series(Form a, Form b, Form c, Form variable) {
  return Term().with(UPPER, a, b).with(LOWER, c, variable);
}

constexpr Term at_one(Term t) { return t.times_gamma(C, S).over_gamma(C - A, C - B); }
constexpr Term singular_at_one(Term t) {
  return t.times_gamma(C, -S).over_gamma(A, B).times_power(ONE_LESS_Z, S);
}
// The part that goes as z^-a, where b is the other upper parameter.
constexpr Term at_infinity(Form a, Form b, Form upper, Form variable, Form base) {
  const Term t = series(a, upper, a - b + 1, variable);
  return t.times_gamma(C, b - a).over_gamma(b, C - a).times_power(base, -a);
}
// In these two, the large parameter is only in the series' lower parameters, which are positive.
constexpr Formula large_upper(Form a, Form b) {
  const Term smooth = series(b, b - C + 1, 1 - S, ONE_LESS_INVERSE).over_gamma(1 - S, C - b);
  const Term wave = series(1 - b, C - b, a - b + 1, INVERSE).over_gamma(b, a - b + 1);
  return {F21,
          2,
          {smooth.times_gamma(C, a - C + 1).times_power(MINUS_Z, -b),
           wave.times_gamma(C, a - C + 1).times_power(Z, b - C).times_power(ONE_LESS_Z, S)}};
}
constexpr Formula large_negative_upper(Form a, Form b) {
  const Term smooth = series(b, b - C + 1, b - a + 1, INVERSE).over_gamma(b - a + 1, C - b);
  const Term wave = series(1 - b, C - b, 1 + S, ONE_LESS_INVERSE).over_gamma(b, 1 + S);
  return {F21,
          2,
          {smooth.times_gamma(C, 1 - a).times_power(Z, -b),
           wave.times_gamma(C, 1 - a).times_power(MINUS_Z, b - C).times_power(ONE_LESS_Z, S)}};
}
// Hankel's expansion, in which z is the square root of the argument. 2 sqrt(pi) is two gammas.
constexpr Term bessel_wave(double sign) {
  const Term t = series(C - 0.5, 1.5 - C, 0, {0, sign, 4, 0}).times_gamma(C).over_gamma(0.5, 3);
  return t.times_power({sign, 0, 0, 1}, 0.5 - C).times_exp({2 * sign, 0, 0, 1});
}

XS_TABLE Formula FORMULAS[] = {
    // DLMF 15.2.1, 15.8.1 twice, and 15.4.20.
    {F21, 1, {series(A, B, C, Z)}},
    {F21, 1, {series(C - A, C - B, C, Z).times_power(ONE_LESS_Z, S)}},
    {F21, 1, {series(A, C - B, C, {1, 0, 1, -1}).times_power(ONE_LESS_Z, -A)}},
    {F21, 1, {at_one(series(0, 0, 1, ZERO))}},
    // DLMF 15.8.4, 15.8.3, 15.8.2 and 15.8.5.
    {F21,
     2,
     {at_one(series(A, B, 1 - S, ONE_LESS_Z)),
      singular_at_one(series(C - B, C - A, 1 + S, ONE_LESS_Z))}},
    {F21,
     2,
     {at_infinity(A, B, C - B, {0, 1, -1, 1}, ONE_LESS_Z),
      at_infinity(B, A, C - A, {0, 1, -1, 1}, ONE_LESS_Z)}},
    {F21,
     2,
     {at_infinity(A, B, A - C + 1, INVERSE, MINUS_Z),
      at_infinity(B, A, B - C + 1, INVERSE, MINUS_Z)}},
    {F21,
     2,
     {at_one(series(A, A - C + 1, 1 - S, ONE_LESS_INVERSE)).times_power(Z, -A),
      singular_at_one(series(C - A, 1 - A, 1 + S, ONE_LESS_INVERSE)).times_power(Z, A - C)}},
    // Kummer's other connections (DLMF 15.10(ii)), with Euler's and Pfaff's transformations.
    large_upper(A, B),
    large_upper(B, A),
    large_negative_upper(A, B),
    large_negative_upper(B, A),
    {F21,
     2,
     {series(A, B, 1 - S, ONE_LESS_Z).times_gamma(A - C + 1, B - C + 1).over_gamma(1 - C, 1 - S),
      series(1 - A, 1 - B, 2 - C, Z)
          .times_gamma(A - C + 1, B - C + 1, C)
          .over_gamma(2 - C, A, B)
          .times_power(Z, 1 - C)
          .times_power(ONE_LESS_Z, S)}},
    // Lopez and Temme (2013). Its series has F(-n, b; c; 2) in place of (b)_n / (c)_n.
    {F21, 1, {series(A, B, C, {1, 0, 1, -2}).times_power({-0.5, 1, 0, 1}, -A)}},
    // DLMF 13.2.2, 13.2.39 and 13.7.2.
    {F11, 1, {series(A, 0, C, Z)}},
    {F11, 1, {series(C - A, 0, C, MINUS_Z).times_exp(Z)}},
    {F20,
     2,
     {series(1 - A, C - A, 0, INVERSE)
          .times_gamma(C)
          .over_gamma(A)
          .times_power(Z, A - C)
          .times_exp(Z),
      series(A, A - C + 1, 0, MINUS_INVERSE)
          .times_gamma(C)
          .over_gamma(C - A)
          .times_power(MINUS_Z, -A)}},
    // DLMF 13.2.42 twice.
    {F11, 1, {series(0, 0, 1, ZERO).times_gamma(1 - C).over_gamma(A - C + 1)}},
    {F11,
     2,
     {series(A, 0, C, Z).times_gamma(1 - C).over_gamma(A - C + 1),
      series(A - C + 1, 0, 2 - C, Z).times_gamma(C - 1).over_gamma(A).times_power(Z, 1 - C)}},
    // No sum, but two ways to pair U with Kummer's function and their Wronskian (wronskian.h).
    {F11,
     2,
     {series(A, 0, C, Z).times_gamma(C).over_gamma(A).times_power(Z, 1 - C).times_exp(Z),
      series(A - C + 1, 0, 2 - C, Z).times_gamma(2 - C).over_gamma(A - C + 1).times_exp(Z)}},
    // DLMF 13.7.3.
    {F20, 1, {series(A, A - C + 1, 0, MINUS_INVERSE).times_power(Z, -A)}},
    // DLMF 16.2.1, and 10.39.9 with 10.40.5.
    {F01, 1, {series(0, 0, C, Z)}},
    {F20, 2, {bessel_wave(1), bessel_wave(-1)}},
};

}  // namespace forms

using forms::FORMULAS;

}  // namespace XS_NAMESPACE::hypergeometric
