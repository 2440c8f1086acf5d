// Carlson's integrals and their slopes on the whole domain. Lanes take arguments of moderate size.
// Limits, extreme sizes and results that cancel go one at a time, in Big.
#pragma once
#include "elliptic/symmetric.h"

namespace XS_NAMESPACE::elliptic {

// Where duplication gives the right branch of a complex RJ: if the phases span less than pi, or two
// arguments are conjugates and the third is real (Carlson, 1995). He takes the right half-plane for
// the first case, which turns into the others since every step is homogeneous.
template <class X>
XS_OUTLINE Mask<X> suits_duplication(const X (&a)[4]) {
  Mask<X> right = a[3].re > 0, narrow = !is_on_the_cut(a[3]), paired = Doubles<X>(0) > 0;
  XS_ROLLED
  for (int j = 0; j < 3; ++j) {
    const X &x = a[j], &y = a[(j + 1) % 3], &z = a[(j + 2) % 3];
    right = right && x.re >= 0;
    paired = paired || (x.im == 0 && y.re == z.re && y.im == -z.im);
    XS_ROLLED
    for (int k = j + 1; k < 4; ++k) {
      const X& w = a[k];
      const Mask<X> across = (x.im < 0 && w.im > 0) || (x.im > 0 && w.im < 0);
      narrow = narrow && (!across || x.re / abs(x.im) > -w.re / abs(w.im));
    }
  }
  return right || narrow || (paired && !is_on_the_cut(a[3]));
}

// Sets `result`, and says so, where there is a pole, a limit at infinity, or no value.
template <class X>
XS_OUTLINE bool is_special(X& result, Integral which, int moving, X x, X y, X z, X p) {
  const X arguments[] = {x, y, z, p};
  const double infinite = infinity<double>();
  const bool needs_p = which == Integral::rc || which == Integral::rj;
  bool undefined = needs_p && size_of(p) == 0, unbounded = false;
  int zeros = 0;
  for (int k = 0; k < 4; ++k) {
    const X a = arguments[k];
    undefined |= is_nan(size_of(a)) || (k < 3 && is_on_the_cut(a));
    unbounded |= !is_finite(real_part(a)) || !is_finite(imaginary_part(a));
    zeros += k < 3 && size_of(a) == 0;
  }
  if constexpr (is_complex<X>) undefined |= which == Integral::rj && !suits_duplication(arguments);
  const auto give = [&](double value) { return result = from_real<X>(value), true; };
  if (undefined) return make_nan(result), true;
  if (which == Integral::rg || which == Integral::rg_slope) {
    if (unbounded) return give(which == Integral::rg ? infinite : 0);
    if (zeros < 2) return false;
    if (which == Integral::rg_slope && size_of(z) == 0) return give(infinite);
    const auto root = root_of(lift<Big>(x + y + z));
    result = rounded(which == Integral::rg ? root * 0.5 : reciprocal(root) * 0.25);
    return true;
  }
  if (which == Integral::mean_slope) {
    if (size_of(y) == 0) return give(0);
    return (zeros || unbounded) && give(is_finite(size_of(z)) ? infinite : 0);
  }
  const bool falls = which == Integral::rf_slope || moving != NO_ARGUMENT;
  const double pole = falls != is_on_the_cut(p) ? -infinite : infinite;
  if (size_of(p) == 0) return give(pole);
  if (unbounded) return give(0);
  if (zeros > 1) return give(moving == 3 ? -infinite : pole);
  return moving != NO_ARGUMENT && size_of(arguments[moving]) == 0 && give(pole);
}

template <Integral I, class Z, class X>
XS_OUTLINE X big_formula(int moving, X x, X y, X z, X p) {
  const bool may_cancel = is_complex<X> || jet_depth<Z> || is_on_the_cut(p);
  const double usual = may_cancel ? CANCELLING_TOLERANCE : DOUBLE_TOLERANCE;
  Attempt<X> attempt = {x, false};
  XS_ROLLED
  for (int again = 0; again < 2; ++again) {
    attempt = formula_in<I, Z>(moving, x, y, z, p, again ? BIG_TOLERANCE : usual);
    if (attempt.reliable) break;
  }
  return attempt.value;
}

template <class X>
XS_INLINE X big_value(Integral which, X x, X y, X z, X p) {
  using I = Integral;
  using Z = Like<Big, X>;
  X result;
  if (is_special(result, which, NO_ARGUMENT, x, y, z, p)) return result;
  if (which == I::rc) return big_formula<I::rc, Z>(NO_ARGUMENT, x, y, z, p);
  if (which == I::rd) return big_formula<I::rd, Z>(NO_ARGUMENT, x, y, z, p);
  if (which == I::rf) return big_formula<I::rf, Z>(NO_ARGUMENT, x, y, z, p);
  if (which == I::rg) return big_formula<I::rg, Z>(NO_ARGUMENT, x, y, z, p);
  if (which == I::rj) return big_formula<I::rj, Z>(NO_ARGUMENT, x, y, z, p);
  if (which == I::rf_slope) return big_formula<I::rf_slope, Z>(NO_ARGUMENT, x, y, z, p);
  if constexpr (!is_complex<X>) {
    if (which == I::mean_slope) return big_formula<I::mean_slope, Z>(NO_ARGUMENT, x, y, z, p);
  }
  return big_formula<I::rg_slope, Z>(NO_ARGUMENT, x, y, z, p);
}

template <class X>
XS_INLINE X big_slope(Integral which, int moving, X x, X y, X z, X p) {
  using I = Integral;
  using Z = Like<Jet<Big, 1>, X>;
  X result;
  if (is_special(result, which, moving, x, y, z, p)) return result;
  return with_big_jets([&] {
    if (which == I::rc) return big_formula<I::rc, Z>(moving, x, y, z, p);
    if (which == I::rd) return big_formula<I::rd, Z>(moving, x, y, z, p);
    return big_formula<I::rj, Z>(moving, x, y, z, p);
  });
}

XS_ONCE(double, real_carlson_value, int which, double x, double y, double z, double p) {
  return big_value(Integral(which), x, y, z, p);
}
XS_ONCE(double, real_carlson_slope, int which, int moving, double x, double y, double z, double p) {
  return big_slope(Integral(which), moving, x, y, z, p);
}
XS_ONCE(Complex<double>, complex_carlson_value, int which, Complex<double> x, Complex<double> y,
        Complex<double> z, Complex<double> p) {
  return big_value(Integral(which), x, y, z, p);
}
XS_ONCE(Complex<double>, complex_carlson_slope, int which, int moving, Complex<double> x,
        Complex<double> y, Complex<double> z, Complex<double> p) {
  return big_slope(Integral(which), moving, x, y, z, p);
}

template <bool Slope, class X>
XS_INLINE X scalar_carlson(Integral which, int moving, X x, X y, X z, X p) {
  if constexpr (is_complex<X>) {
    // A principal value of RJ needs real arguments.
    if (which == Integral::rj && is_on_the_cut(p) && x.im == 0 && y.im == 0 && z.im == 0) {
      const double value = scalar_carlson<Slope>(which, moving, x.re, y.re, z.re, p.re);
      return {value, is_nan(value) ? value : 0};
    }
    if constexpr (Slope) {
      return complex_carlson_slope(int(which), moving, x, y, z, p);
    } else {
      return complex_carlson_value(int(which), x, y, z, p);
    }
  } else if constexpr (Slope) {
    return real_carlson_slope(int(which), moving, x, y, z, p);
  } else {
    return real_carlson_value(int(which), x, y, z, p);
  }
}

template <bool Slope, class X>
XS_OUTLINE X with_hard_lanes(X result, Mask<X> hard, Integral which, int moving, Passed<X> x,
                             Passed<X> y, Passed<X> z, Passed<X> p) {
  const auto scalar = [=](auto... each) { return scalar_carlson<Slope>(which, moving, each...); };
  patch_each(result, hard, scalar, x, y, z, p);
  return result;
}

// Whether lanes can take an argument: its powers stay in range, and it is not all but on the cut.
template <class X>
XS_INLINE Mask<X> is_moderate(X x, double limit) {
  if constexpr (is_complex<X>) {
    return is_moderate(size_of(x), limit) && abs(x.im) > x.re * -0x1p-100;
  } else {
    return x > 1 / limit && x < limit;
  }
}

// The lanes that can be computed together. The others get arguments of 1.
template <class X>
XS_SHARED Mask<X> keep_ordinary(Integral which, int moving, double limit, X (&a)[4]) {
  const auto x = size_of(a[0]), y = size_of(a[1]), z = size_of(a[2]);
  Mask<X> ordinary = min(x + min(y, z), y + z) > 0;
  XS_UNROLL
  for (int k = 0; k < 3; ++k) {
    const bool may_be_zero = moving != k && which != Integral::mean_slope;
    ordinary = ordinary && (is_moderate(a[k], limit) || size_of(a[k]) == (may_be_zero ? 0 : -1));
  }
  if constexpr (is_complex<X>) {
    // Between two arguments that face each other across the cut, a sum of roots cancels.
    Mask<X> above = x < 0, below = above;
    for (const X& each : a) {
      const Mask<X> close = abs(each.im) < each.re * -0x1p-20;
      above = above || (close && each.im > 0), below = below || (close && each.im < 0);
    }
    ordinary = ordinary && is_moderate(a[3], limit) && !(above && below);
    if (which == Integral::rj) ordinary = ordinary && suits_duplication(a);
  } else {
    ordinary = ordinary && is_moderate(abs(a[3]), limit);
  }
  if (!all(ordinary)) {
    for (X& each : a) each = select(ordinary, each, from_real<X>(1));
  }
  return ordinary;
}

// X is double lanes, real or complex, and Z the number type to try first.
template <Integral I, class Z, class X>
XS_OUTLINE X carlson_in(int moving, Passed<X> x, Passed<X> y, Passed<X> z, Passed<X> p) {
  constexpr bool SLOPE = jet_depth<Z> > 0;
  constexpr bool HIGH_POWERS = SLOPE || is_complex<X> || I == Integral::mean_slope;
  constexpr double LIMIT = HIGH_POWERS ? 0x1p200 : I == Integral::rj ? 0x1p250 : 0x1p500;
  X a[] = {x, y, z, p};
  const Mask<X> ordinary = keep_ordinary(I, moving, LIMIT, a);
  const double tolerance = SLOPE || is_complex<X> ? CANCELLING_TOLERANCE : USUAL_TOLERANCE<Z>;
  const Attempt<X> first = formula_in<I, Z>(moving, a[0], a[1], a[2], a[3], tolerance);
  const Mask<X> hard = !(ordinary && first.reliable);
  return any(hard) ? with_hard_lanes<SLOPE, X>(first.value, hard, I, moving, x, y, z, p)
                   : first.value;
}

// Real float32 values are computed in plain doubles, and everything else in double-words.
template <Integral I, bool Slope = false, class X>
XS_INLINE X carlson(X x, X y, X z, X p, int moving = NO_ARGUMENT) {
  using W = Wide<Doubles<X>>;
  using R = Choose<Slope, Jet<W, 1>, Choose<is_complex<X>, W, Working<X>>>;
  const auto code = [=](const auto&... wide) {
    return carlson_in<I, Like<R, X>, Like<Doubles<X>, X>>(moving, wide...);
  };
  return in_double(code, x, y, z, p);
}

template <class X>
XS_INLINE X elliprc(X x, X y) {
  return carlson<Integral::rc>(x, from_real<X>(1), from_real<X>(1), y);
}
template <class X>
XS_INLINE X elliprd(X x, X y, X z) {
  return carlson<Integral::rd>(x, y, z, z);
}
template <class X>
XS_INLINE X elliprf(X x, X y, X z) {
  return carlson<Integral::rf>(x, y, z, from_real<X>(1));
}
template <class X>
XS_INLINE X elliprg(X x, X y, X z) {
  return carlson<Integral::rg>(x, y, z, from_real<X>(1));
}
template <class X>
XS_INLINE X elliprj(X x, X y, X z, X p) {
  return carlson<Integral::rj>(x, y, z, p);
}

// The operand of a first derivative.
XS_INLINE int operand_of(Partial order) {
  return order.in(0) ? 0 : order.in(1) ? 1 : order.in(2) ? 2 : 3;
}

// Moves that operand of a symmetric function to the last place.
template <class X>
XS_INLINE void move_last(int operand, X& x, X& y, X& z) {
  const X last = z;
  if (operand == 0) z = x, x = last;
  if (operand == 1) z = y, y = last;
}

template <class X>
XS_INLINE X elliprc_partial(Partial order, X x, X y) {
  return carlson<Integral::rc, true>(x, from_real<X>(1), from_real<X>(1), y, order.in(0) ? 0 : 3);
}
template <class X>
XS_INLINE X elliprd_partial(Partial order, X x, X y, X z) {
  return carlson<Integral::rd, true>(x, y, z, z, operand_of(order));
}
template <class X>
XS_INLINE X elliprf_partial(Partial order, X x, X y, X z) {
  move_last(operand_of(order), x, y, z);
  return carlson<Integral::rf_slope>(x, y, z, z);
}
template <class X>
XS_INLINE X elliprg_partial(Partial order, X x, X y, X z) {
  move_last(operand_of(order), x, y, z);
  return carlson<Integral::rg_slope>(x, y, z, from_real<X>(1));
}
template <class X>
XS_INLINE X elliprj_partial(Partial order, X x, X y, X z, X p) {
  return carlson<Integral::rj, true>(x, y, z, p, operand_of(order));
}

template <class V>
XS_INLINE V agm_partial(Partial order, V a, V b) {
  const V sign = a + b, moving = order.in(0) ? a : b, fixed = order.in(0) ? b : a;
  return carlson<Integral::mean_slope>(V(1), flip_sign(fixed, sign), flip_sign(moving, sign), V(1));
}

}  // namespace XS_NAMESPACE::elliptic
