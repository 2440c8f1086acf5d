// Carlson's duplication, over any number type, real or complex (DLMF 19.26(iii) and 19.36(i)).
// With l = sqrt(x y) + sqrt(y z) + sqrt(z x), a step adds l to every argument:
//
//   RF(x, y, z)    = 2 RF(x + l, y + l, z + l)
//   RD(x, y, z)    = 2 RD(x + l, y + l, z + l) + 3 / (sqrt(z) (z + l))
//   RJ(x, y, z, p) = 2 RJ(x + l, y + l, z + l, p + l) + 6 RC(1, 2 sqrt(p) (p + l) / d) / d,
//
// where d is the product of sqrt(p) + sqrt(x) and its two likes. Each step halves the logarithm of
// a large ratio of x, y and z, and quarters a small relative difference. A series finishes the job.
#pragma once
#include "math/complex.h"
#include "method/iterate.h"
#include "number/attempt.h"

namespace XS_NAMESPACE::elliptic {

// The relative differences at which the series take over. Their coefficients are doubles, so the
// error is near 2^-53 times the square of a small tolerance.
constexpr double SINGLE_TOLERANCE = 0.16, DOUBLE_TOLERANCE = 0.07;
constexpr double CANCELLING_TOLERANCE = 0x1p-12, BIG_TOLERANCE = 0x1p-36;
constexpr int SERIES_DEGREE = 12, MOST_STEPS = 100;
// More terms in p alone are cheap, and let double-words stop at the single tolerance in p.
constexpr int POLE_DEGREE = 22;

template <class Z>
constexpr bool is_big = same<Base<RealPart<Z>>, Big>;

template <class Z>
constexpr double USUAL_TOLERANCE = is_plain<Z> ? SINGLE_TOLERANCE : DOUBLE_TOLERANCE;

// A number's value, for decisions. A Big one may be beyond the range of a double.
template <class Z>
XS_INLINE auto leading(const Z& z) {
  if constexpr (is_big<Z>) {
    return derivative_in(z, 0);
  } else {
    return approx(z);
  }
}

XS_INLINE i64 exponent_of(const Big& x) { return x.exponent; }
XS_INLINE i64 exponent_of(const Complex<Big>& z) {
  return z.re.exponent > z.im.exponent ? z.re.exponent : z.im.exponent;
}

// Of leading values.
template <class X>
XS_INLINE Mask<X> differ(const X& a, const X& b, double tolerance) {
  if constexpr (is_big<X>) {
    return two_to(clamp(double(exponent_of(a - b) - exponent_of(b) + 2), -99, 0)) > tolerance;
  } else {
    return size_of(a - b) > size_of(b) * (is_complex<X> ? tolerance * SQRT_HALF : tolerance);
  }
}

// Real lanes are the common path. The other types are compiled for size: in this family their
// arithmetic is out of line, which halves the time of the build.
template <class Z>
constexpr bool is_common = is_plain<Z> || is_wide<Z>;

// A copy of a Jet would cost a GPU more stack than a reference does.
template <class A>
using Handed = Choose<jet_depth<A> != 0, const A&, Passed<A>>;

template <class Z, class F, class... A>
XS_OUTLINE Z out_of_line(F code, Handed<A>... operands) {
  return code(operands...);
}

// The Z that `code` makes of the operands, inline only on the common path.
template <class Z, class F, class... A>
XS_FLATTEN Z compactly(F code, const A&... operands) {
  if constexpr (is_common<Z>) {
    return code(operands...);
  } else {
    return out_of_line<Z, F, A...>(code, operands...);
  }
}

#define XS_COMPLEX_OUT_OF_LINE(op)                                             \
  template <class R, If<!is_plain<R>> = 0>                                     \
  XS_INLINE Complex<R> operator op(const Complex<R>& a, const Complex<R>& b) { \
    const auto code = [](const auto&... z) {                                   \
      return XS_NAMESPACE::operator op<R, Complex<R>>(z...);                   \
    };                                                                         \
    return compactly<Complex<R>>(code, a, b);                                  \
  }
XS_COMPLEX_OUT_OF_LINE(+)
XS_COMPLEX_OUT_OF_LINE(-)
XS_COMPLEX_OUT_OF_LINE(*)
#undef XS_COMPLEX_OUT_OF_LINE

template <class V>
XS_OUTLINE Jet<Wide<V>, 1> operator*(const Jet<Wide<V>, 1>& a, const Jet<Wide<V>, 1>& b) {
  return XS_NAMESPACE::operator* <Wide<V>, Wide<V>, 1>(a, b);
}

template <class Z>
XS_INLINE Z inverse_of(const Z& z) {
  return compactly<Z>([](const Z& a) { return reciprocal(a); }, z);
}
template <class Z>
XS_INLINE Z nonzero_root(const Z& z) {
  return compactly<Z>([](const Z& a) { return sqrt(a); }, z);
}
template <class Z>
XS_INLINE Z scaled(const Z& z, Doubles<Z> factor) {
  return compactly<Z>([](const Z& a, Doubles<Z> b) { return a * b; }, z, factor);
}
template <class Z>
XS_INLINE Z third_of(const Z& z) {
  return compactly<Z>([](const Z& a) { return a * constant<Base<RealPart<Z>>>(THIRD); }, z);
}
template <class Z>
XS_INLINE Z choose(Mask<Z> mask, const Z& yes, const Z& no) {
  return compactly<Z>([](const auto&... a) { return select(a...); }, mask, yes, no);
}
template <class Z>
XS_INLINE Z product_plus(const Z& a, const Z& b, const Z& c) {
  return compactly<Z>([](const auto&... z) { return fma(z...); }, a, b, c);
}

// For a power of two.
template <class Z>
XS_INLINE Z shifted(const Z& z, Doubles<Z> power) {
  if constexpr (is_wide<Z>) {
    return times_exactly(z, power);
  } else {
    return scaled(z, power);
  }
}

// The square root of a number that may be 0.
template <class Z>
XS_INLINE Z root_of(const Z& z) {
  if constexpr (is_plain<Z>) {
    return sqrt(z);
  } else if constexpr (is_big<Z>) {
    return exponent_of(leading(z)) == Big::ZERO_EXPONENT ? z : nonzero_root(z);
  } else {
    return choose(size_of(z) == 0, z, nonzero_root(z));
  }
}

// The same within an iteration. Unless terms cancel, four bits of a low word are enough.
// Subtracting the bits of the root gives that much of its inverse, and spares a division.
template <class Z>
XS_INLINE Z root_within(const Z& z, double tolerance) {
  if constexpr (is_wide<Z>) {
    if (tolerance >= DOUBLE_TOLERANCE) {
      const auto root = sqrt(z.hi);
      const auto half_inverse = from_bits(Bits<Z>(to_bits(1.0) + to_bits(0.475)) - to_bits(root));
      return {root, (fma(-root, root, z.hi) + z.lo) * half_inverse};
    }
  }
  return root_of(z);
}

// Real terms are positive here, so their sum need not be renormalised.
template <class Z>
XS_INLINE Z plus(const Z& a, const Z& b) {
  if constexpr (is_wide<Z>) {
    return loose_sum(a, b);
  } else {
    return a + b;
  }
}

// Calls step(n) for n from 2 to the series' degree.
template <class Z, class F>
XS_FLATTEN void for_each_degree(F step) {
  if constexpr (is_plain<Z>) {
    XS_UNROLL
    for (int n = 2; n <= SERIES_DEGREE; ++n) step(n);
  } else {
    XS_ROLLED
    for (int n = 2; n <= SERIES_DEGREE; ++n) step(n);
  }
}

// z (1 + t), for a small t.
template <class Z>
XS_INLINE Z plus_fraction(const Z& z, const Plain<Z>& t) {
  if constexpr (is_wide<Z>) {
    const Z part = z * t, sum = Z::ordered_sum(z.hi, part.hi);
    return {sum.hi, sum.lo + (z.lo + part.lo)};
  } else {
    return z + z * number_as<Z>(t);
  }
}

// 1 - z, for a z near 1.
template <class Z>
XS_INLINE Z deficit(const Z& z) {
  if constexpr (is_wide<Z>) {
    return Z::ordered_sum(1 - z.hi, -z.lo);
  } else {
    return from_real<Z>(1) - z;
  }
}

// RC(a^2, y), by Borchardt's mean of a and sqrt(y), and then the series of atan(t) / t.
template <class Z>
XS_FLATTEN Z borchardt_inline(Z a, Z y, double tolerance) {
  using P = Plain<Z>;
  const auto far = [&] { return differ(leading(y), leading(a) * leading(a), tolerance); };
  iterate(far(), MOST_STEPS, [&](int, Mask<Z> active) {
    const Z b = root_within(y, tolerance), mean = shifted(plus(a, b), 0.5);
    a = choose(active, mean, a);
    y = choose(active, mean * b, y);
    return far();
  });
  const Z inverse = inverse_of(a), e = deficit(y * (inverse * inverse));
  const P t = plain(e);
  // The even and the odd terms run side by side.
  const P square = t * t;
  P tail = from_real<P>(0), other = tail;
  for_each_degree<P>([&](int n) {
    const P next =
        product_plus(other, square, from_real<P>(1.0 / (2 * (SERIES_DEGREE + 2 - n) + 1)));
    other = tail, tail = next;
  });
  const Z rest = number_as<Z>(product_plus(other, t, tail) * square);
  if constexpr (is_wide<Z>) {
    if (tolerance >= DOUBLE_TOLERANCE) return plus_fraction(inverse, fma(t, P(THIRD.hi), rest.hi));
  }
  return inverse + inverse * (third_of(e) + rest);
}

template <class Z, If<is_common<Z>> = 0>
XS_INNER_LOOP Z borchardt(const Z& a, const Z& y, double tolerance) {
  return borchardt_inline(a, y, tolerance);
}
template <class Z, If<!is_common<Z>> = 0>
XS_OUTLINE Z borchardt(const Z& a, const Z& y, double tolerance) {
  return borchardt_inline(a, y, tolerance);
}

// Which integral is wanted beside RF: none, RD or RJ.
enum class Kind { first, second, third };

template <class Z>
struct Carlson {
  Z first, other;
  Doubles<Z> size;  // of the terms of `other`, if it is complex
};

// The size of a number, or of its derivative if it has one.
template <class Z>
XS_INLINE Doubles<Z> size_of_wanted(const Z& z) {
  return size_of(derivative_in(z, jet_depth<Z>));
}

// The series of DLMF 19.19 about the mean m of x, y and z. With X = 1 - x / m and so on, let T(n)
// be the coefficients of ((1 - X t) (1 - Y t) (1 - Z t))^(-1/2), and U(n) those of that over 1 - P
// t:
//
//   RF = m^(-1/2) sum of T(n) / (2 n + 1),   RJ = m^(-3/2) sum of 3 U(n) / (2 n + 3).
template <class Z>
XS_FLATTEN Carlson<Z> near_the_mean(Kind kind, const Z& x, const Z& y, const Z& z, const Z& p) {
  using P = Plain<Z>;
  const Z mean = third_of(plus(plus(x, y), z));
  const Z scale = inverse_of(nonzero_root(mean)), inverse = scale * scale;
  const auto deviation = [&](const Z& w) { return plain(mean - w) * plain(inverse); };
  const P dx = deviation(x), dy = deviation(y), dz = -(dx + dy);
  const P dp = kind == Kind::third ? deviation(p) : dz;
  const P minus_e2 = dz * dz - dx * dy, e3 = dx * dy * dz;
  P oldest = from_real<P>(0), older = from_real<P>(1), old = oldest;
  P first = oldest, u = dp, other = scaled(dp, 0.6);
  for_each_degree<P>([&](int n) {
    const P t =
        product_plus(scaled(minus_e2, (n - 1.0) / n), older, scaled(e3, (n - 1.5) / n) * oldest);
    oldest = older, older = old, old = t;
    u = product_plus(u, dp, t);
    first = product_plus(t, from_real<P>(1.0 / (2 * n + 1)), first);
    other = product_plus(u, from_real<P>(3.0 / (2 * n + 3)), other);
  });
  if constexpr (is_wide<Z>) {
    if (kind == Kind::third) {
      P tail = 0;
      XS_UNROLL
      for (int n = POLE_DEGREE; n > SERIES_DEGREE; --n) tail = fma(tail, dp, P(3.0 / (2 * n + 3)));
      other = fma(u * dp, tail, other);
    }
  }
  const Z cube = scale * inverse;
  return {plus_fraction(scale, first), plus_fraction(cube, other), 0};
}

// RC(1, w / d) / d. Only real numbers can do without the quotient, which chooses the branch.
template <class Z>
XS_INLINE Z pole_term(const Z& d, const Z& w, double tolerance) {
  if constexpr (is_complex<Z>) {
    const Z inverse = inverse_of(d);
    return borchardt(from_real<Z>(1), w * inverse, tolerance) * inverse;
  } else if constexpr (is_wide<Z>) {
    return borchardt_inline(d, w * d, tolerance);
  } else {
    return borchardt(d, w * d, tolerance);
  }
}

template <class Z>
XS_FLATTEN Carlson<Z> duplicate_inline(Kind kind, Z x, Z y, Z z, Z p, double tolerance) {
  using V = Doubles<Z>;
  Z sum = from_real<Z>(0);
  V weight = 1;
  // There is always one step, since arguments that look close may lie across the cut.
  iterate(weight > 0, MOST_STEPS, [&]([[maybe_unused]] int n, Mask<Z> active) {
    // In a long run, the low words would grow too large for rough roots.
    if constexpr (is_wide<Z>) {
      if (n >= 5) {
        const auto settle = [&](Z& w) { w = select(active, Z::ordered_sum(w.hi, w.lo), w); };
        settle(x), settle(y), settle(z), settle(p);
      }
    }
    const Z a = root_within(x, tolerance), b = root_within(y, tolerance);
    const Z c = root_within(z, tolerance);
    const Z ab = plus(a, b), ac = plus(a, c), bc = plus(b, c);
    // As a product, x + l cannot cancel.
    x = choose(active, ab * ac, x);
    y = choose(active, ab * bc, y);
    z = choose(active, ac * bc, z);
    Mask<Z> far =
        differ(leading(x), leading(z), tolerance) || differ(leading(y), leading(z), tolerance);
    if (kind == Kind::second) {
      sum = choose(active, plus(sum, shifted(inverse_of(c * z), weight)), sum);
    } else if (kind == Kind::third) {
      const Z r = root_within(p, tolerance), d = plus(r, a) * plus(r, b) * plus(r, c);
      p = choose(active, plus(p, plus(a * b, c * ab)), p);
      const Z term = pole_term(d, choose(active, shifted(r * p, 2), d), tolerance);
      sum = choose(active, plus(sum, shifted(term, weight)), sum);
      const bool relaxed = is_wide<Z> && tolerance == DOUBLE_TOLERANCE;
      far = far || differ(leading(p), leading(z), relaxed ? SINGLE_TOLERANCE : tolerance);
    }
    weight = select(active, weight + weight, weight);
    return far;
  });
  const Carlson<Z> rest = near_the_mean(kind, x, y, z, p);
  const Z last = shifted(rest.other, weight);
  sum = scaled(sum, kind == Kind::third ? 6 : 3);
  return {shifted(rest.first, weight), plus(sum, last),
          is_complex<Z> ? size_of_wanted(sum) + size_of_wanted(last) : V(0)};
}

// For arguments off the cut, of which at most one of x, y and z is 0. Only the third kind reads p,
// which must not be above 2^100 times the others.
template <class Z, If<is_common<Z>> = 0>
XS_INNER_LOOP Carlson<Z> duplicate(Kind kind, const Z& x, const Z& y, const Z& z, const Z& p,
                                   double tolerance) {
  return duplicate_inline(kind, x, y, z, p, tolerance);
}
template <class Z, If<!is_common<Z>> = 0>
XS_OUTLINE Carlson<Z> duplicate(Kind kind, const Z& x, const Z& y, const Z& z, const Z& p,
                                double tolerance) {
  return duplicate_inline(kind, x, y, z, p, tolerance);
}

}  // namespace XS_NAMESPACE::elliptic
