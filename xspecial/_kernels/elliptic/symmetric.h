// Carlson's symmetric integrals and their relatives, as formulas over any number type. The number
// type must hold every power of the arguments that arises; carlson.h sees to that.
#pragma once
#include "elliptic/duplication.h"

namespace XS_NAMESPACE::elliptic {

// Each takes x, y, z and p. RC is of x and p. The slopes are in z, and that of the mean is of y and
// z. Arguments that are not used are 1, but p is z where z = 0 is a pole.
enum class Integral { rc, rd, rf, rg, rj, rf_slope, rg_slope, mean_slope };

template <class Z>
XS_OUTLINE void sort_by_size(Z& x, Z& y, Z& z) {
  const auto order = [](Z& a, Z& b) {
    const Mask<Z> swap = size_of(a) > size_of(b);
    const Z smaller = choose(swap, b, a);
    b = choose(swap, a, b);
    a = smaller;
  };
  order(x, y), order(y, z), order(x, y);
}

template <class X>
XS_INLINE Mask<X> is_on_the_cut(const X& x) {
  return real_part(x) < 0 && imaginary_part(x) == 0;
}

template <class Z>
XS_INLINE Sum<Z> term(const Z& value) {
  return {value, size_of_wanted(value)};
}

// For y < 0, the principal value is sqrt(x / (x - y)) RC(x - y, -y) (DLMF 19.2.20).
template <class Z>
XS_OUTLINE Z degenerate(const Z& x, const Z& y, Mask<Z> principal, double tolerance) {
  const Z a = root_within(choose(principal, x - y, x), tolerance);
  const Z b = root_within(choose(principal, -y, y), tolerance);
  const Z mean = scaled(plus(a, b), 0.5);
  Z rc = borchardt(mean, mean * b, tolerance);
  patch(rc, principal, [&] { return rc * root_of(x) * inverse_of(a); });
  return rc;
}

// RJ for p < 0, from its value at a q > 0 (DLMF 19.20.14). It has zeros, beside which this cancels.
template <class Z>
XS_OUTLINE Sum<Z> principal_value(Z x, Z y, Z z, const Z& p, double tolerance) {
  sort_by_size(x, y, z);
  const Z inverse = inverse_of(y - p), step = (y - x) * inverse * (z - y), q = y + step;
  const Carlson<Z> at_q = duplicate(Kind::third, x, y, z, q, tolerance);
  const Z by_y = inverse_of(y);
  const Z rc = degenerate(z * by_y * x, q * by_y * p, Doubles<Z>(0) == 0, tolerance);
  return term(at_q.other * step * inverse) + term(scaled(at_q.first * inverse, -3)) +
         term(scaled(rc * inverse, 3));
}

// RJ for a p so large that duplication would be slow: 3 (RF - pi / (2 sqrt(p))) / p
// (DLMF 19.27.11).
template <class Z>
XS_OUTLINE Sum<Z> with_distant_pole(const Z& rf, const Z& p) {
  const Z half_pi = from_real<Z>(constant<Base<RealPart<Z>>>(PI) * 0.5);
  return term(scaled((rf - half_pi * inverse_of(nonzero_root(p))) * inverse_of(p), 3));
}

template <class Z>
XS_INLINE Sum<Z> third_kind(const Z& x, const Z& y, const Z& z, const Z& p, double tolerance) {
  const Mask<Z> principal = is_on_the_cut(approx(p));
  const Mask<Z> distant = size_of(p) > (size_of(x) + size_of(y) + size_of(z)) * 0x1p100;
  const Z pole = choose(principal || distant, choose(size_of(x) > size_of(y), x, y), p);
  const Carlson<Z> both = duplicate(Kind::third, x, y, z, pole, tolerance);
  Sum<Z> rj = {both.other, both.size};
  patch(rj, distant && !principal, [&] { return with_distant_pole(both.first, p); });
  if constexpr (!is_complex<Z>) {
    patch(rj, principal, [&] {
      const Z negative = choose(principal, p, Z(-1));
      return principal_value(x, y, z, negative, min(tolerance, CANCELLING_TOLERANCE));
    });
  }
  return rj;
}

// 2 RG = z RF - (x - z) (y - z) RD / 3 + sqrt(x y / z) (DLMF 19.21.10). Real terms are all positive
// if z is the middle argument.
template <class Z>
XS_INLINE Sum<Z> second_kind(Z x, Z y, Z z, double tolerance) {
  sort_by_size(x, z, y);
  const Carlson<Z> both = duplicate(Kind::second, x, y, z, z, tolerance);
  const Z a = z * both.first, b = third_of((z - x) * both.other * (y - z));
  const Z c = root_of(x) * inverse_of(nonzero_root(z)) * nonzero_root(y);
  return {scaled(a + b + c, 0.5), size_of(a) + size_of(b) + size_of(c)};
}

// z RD(x, y, z) / 12, which is 0 at z = 0. RG's slope in one argument is the sum of this in each of
// the other two (DLMF 19.18(i) and 19.21.9).
template <class Z>
XS_OUTLINE Sum<Z> part_of_slope(const Z& x, const Z& y, const Z& z, double tolerance) {
  const Z safe = choose(size_of(z) == 0, x, z);
  const Z rd = duplicate(Kind::second, x, y, safe, safe, tolerance).other;
  return term(scaled(third_of(z * rd), 0.25));
}

template <Integral I, class Z>
XS_INLINE Sum<Z> formula(const Z& x, const Z& y, const Z& z, const Z& p, double tolerance) {
  if constexpr (I == Integral::rc) {
    return {degenerate(x, p, is_on_the_cut(approx(p)), tolerance), 0};
  } else if constexpr (I == Integral::rf) {
    return {duplicate(Kind::first, x, y, z, z, tolerance).first, 0};
  } else if constexpr (I == Integral::rg) {
    return second_kind(x, y, z, tolerance);
  } else if constexpr (I == Integral::rj) {
    return third_kind(x, y, z, p, tolerance);
  } else if constexpr (I == Integral::rg_slope) {
    return part_of_slope(z, y, x, tolerance) + part_of_slope(z, x, y, tolerance);
  } else if constexpr (I == Integral::mean_slope) {
    // The mean of y and z is pi / (2 RF(0, y^2, z^2)) (DLMF 19.22.8).
    const Carlson<Z> both = duplicate(Kind::second, Z(0), y * y, z * z, z, tolerance);
    const Z ratio = both.other * z / (both.first * both.first);
    return {scaled(third_of(ratio * constant<Z>(PI)), 0.5), 0};
  } else {
    const Carlson<Z> both = duplicate(Kind::second, x, y, z, z, tolerance);
    if constexpr (I == Integral::rd) {
      return {both.other, both.size};
    } else {
      return {scaled(third_of(both.other), -0.5), both.size};  // DLMF 19.18.1
    }
  }
}

// Where no derivative is wanted.
constexpr int NO_ARGUMENT = -1;

// x in the number type Z, with a derivative of 1 or 0 if that has one.
template <class Z, class X>
XS_INLINE Z argument(const X& x, bool moves) {
  if constexpr (is_complex<Z>) {
    return {argument<RealPart<Z>>(x.re, moves), argument<RealPart<Z>>(x.im, false)};
  } else {
    return variable<Z>(x, double(moves));
  }
}

// The formula's value, or over a Jet its derivative in the argument at `moving`.
template <Integral I, class Z, class X>
XS_INLINE Attempt<X> formula_in(int moving, X x, X y, X z, X p, double tolerance) {
  const Sum<Z> sum =
      formula<I>(argument<Z>(x, moving == 0), argument<Z>(y, moving == 1),
                 argument<Z>(z, moving == 2), argument<Z>(p, moving == 3), tolerance);
  const X result = rounded(derivative_in(sum.value, jet_depth<Z>));
  return {result, size_of(result) >= sum.size * 0x1p-18};
}

}  // namespace XS_NAMESPACE::elliptic
