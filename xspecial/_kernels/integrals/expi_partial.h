// The derivatives of the exponential, hyperbolic and complex circular integrals, to any order.
// Those of order m + 1 are made of G_m, the m-th derivative of exp(z) / z, at z and -z. As in
// sici_partial.h, it comes from a recurrence for |z| > m, and else from its pole and a series.
#pragma once
#include "integrals/complex_expi.h"
#include "method/series.h"
#include "number/scaled.h"

namespace XS_NAMESPACE::integrals {

// 1 / z for a finite z. At 0 its exponent is beyond every range.
template <class D>
XS_OUTLINE Scaled<Complex<Wide<D>>, Binary<D>> scaled_inverse(Complex<D> z) {
  const auto zero = size_of(z) == 0;
  const D exponent = algebraic::even_exponent(z);
  const Complex<D> unit = {flip_sign(D(1), z.re), D(0)};
  return {reciprocal(lift<Wide<D>>(select(zero, unit, ldexp(z, -exponent)))),
          {select(zero, D(4000), -exponent)}};
}

// (-1)^m m! / z^m, given 1 / z. A long product passes far out of range before it comes back.
template <class D>
XS_OUTLINE Scaled<Complex<D>, Binary<D>> falling_powers(
    int m, const Scaled<Complex<Wide<D>>, Binary<D>>& inverse) {
  auto product = from_real<Complex<Wide<D>>>(D(1));
  D exponent = inverse.exponent.count * m;
  XS_ROLLED
  for (int k = 1; k <= m; ++k) {
    product = product * inverse.factor * D(-k);
    const D shift = split_binade(size_of(product), 1).exponent;
    product = times_exactly(product, two_to(-shift));
    exponent = exponent + shift;
  }
  return {rounded(product), {exponent}};
}

template <class D>
struct PoleAndRest {
  Complex<D> pole, rest;
};

// G_m(z) 2^doublings.
template <class D>
XS_OUTLINE PoleAndRest<D> exp_over_z_derivative(int m, Complex<D> z, int doublings) {
  using Z = Complex<D>;
  z.re = clamp(z.re, -LARGEST, LARGEST);
  const auto inverse = scaled_inverse(z);
  const Z fraction = rounded(inverse.factor), step = ldexp(fraction, inverse.exponent.count);
  Z factor = from_real<Z>(1), pole = from_real<Z>(0);
  XS_ROLLED
  for (int k = 1; k <= m; ++k) factor = 1 - factor * step * D(k);
  factor = factor * fraction;
  const auto near = squared_modulus(z) <= double(m) * m;
  patch(factor, near, [&] {
    const int last = m + 22 + int(9 * sqrt(double(m)));
    return nested_series<Z>(m + 2, last, [&](int k) { return z / D(-k); }) / D(m + 1);
  });
  patch(pole, near, [&] {
    const auto powers = falling_powers(m, inverse);
    return ldexp(powers.factor * fraction,
                 powers.exponent.count + inverse.exponent.count + doublings);
  });
  return {pole,
          times_complex_exp(factor, select(near, D(0), inverse.exponent.count) + doublings, z)};
}

// The derivatives of order m + 1 of Shi and Chi.
template <class D>
XS_OUTLINE Several<Complex<D>, 2> hyperbolic_derivatives(int m, Complex<D> z) {
  using Z = Complex<D>;
  const PoleAndRest<D> at_z = exp_over_z_derivative(m, z, -1);
  const Z mirrored = exp_over_z_derivative(m, -z, -1).rest * D(m % 2 ? -1 : 1);
  Z shi = at_z.rest + mirrored;
  // That cancels beside 0. This is the sum of z^k / (k! (m + k + 1)) over the k of m's parity.
  patch(shi, squared_modulus(z) < 1, [&] {
    const int first = m % 2;
    const Z sum = nested_series<Z>(1, 10, [&](int j) {
      const double k = first + 2 * j;
      return z * z * D((m + k - 1) / (k * (k - 1) * (m + k + 1)));
    });
    return (first ? sum * z : sum) / D(m + first + 1);
  });
  return {{shi, at_z.pole * D(2) + (at_z.rest - mirrored)}};
}

// Those of order n of Si(z) = -i Shi(iz), and of Ci(z), which is Chi(iz) plus a constant.
template <class D>
XS_INLINE Several<Complex<D>, 2> circular_derivatives(int n, Complex<D> z) {
  Several<Complex<D>, 2> y = hyperbolic_derivatives(n - 1, times_i(z));
  XS_ROLLED
  for (int k = 0; k < (n - 1) % 4; ++k) y = {{times_i(y.item[0]), times_i(y.item[1])}};
  return {{y.item[0], times_i(y.item[1])}};
}

// x as a complex number.
template <class X>
XS_INLINE auto in_the_plane(X x) {
  return Complex<RealPart<X>>{real_part(x), imaginary_part(x)};
}

// The result as an X, which may be real.
template <class X, class Z>
XS_INLINE X like_the_operand(Z result) {
  if constexpr (is_complex<X>) {
    return result;
  } else {
    return result.re;
  }
}

// exp(x / 2), whose square may be out of range. Where that would be far out, x is moved in.
template <class V>
XS_SHARED V root_of_exp(V& x) {
  x = clamp(x, -2 * EXP_NORMAL<V>, 2 * EXP_NORMAL<V>);
  const SplitExp<V> e = split_exp(x * Scalar<V>(0.5));
  return times_two_to_shifted(e.fraction(), e.shifted);
}

template <class X>
XS_INLINE X expi_partial(Partial order, X x) {
  const int m = order.total() - 1;
  if constexpr (!is_complex<X>) {
    if (m == 0) {
      const X root = root_of_exp(x);
      return root / x * root;
    }
  }
  const auto derivative = [=](auto z) {
    const auto [pole, rest] = exp_over_z_derivative(m, z, 0);
    return pole + rest;
  };
  return like_the_operand<X>(in_double(derivative, in_the_plane(x)));
}

// E1(z) and -Ei(-z) differ by a constant.
template <class X>
XS_INLINE X exp1_partial(Partial order, X x) {
  if constexpr (!is_complex<X>) x = select(x < 0, nan<X>(), abs(x));
  const X mirrored = expi_partial(order, -x);
  return order.total() % 2 ? mirrored : -mirrored;
}

template <class X>
XS_INLINE Several<X, 2> shichi_partial(Partial order, X x) {
  const int m = order.total() - 1;
  if constexpr (!is_complex<X>) {
    if (m == 0) {
      using T = Scalar<X>;
      X size = abs(x);
      const X root = root_of_exp(size), least = max(X(T(0x1p-60)), size);
      const X half_gap = fast_expm1(min(X(20), least) * -2) * T(-0.5);
      return {{half_gap / least * root * root, flip_sign((1 - half_gap) / size * root * root, x)}};
    }
  }
  const auto y = in_double([=](auto z) { return hyperbolic_derivatives(m, z); }, in_the_plane(x));
  return {{like_the_operand<X>(y.item[0]), like_the_operand<X>(y.item[1])}};
}

}  // namespace XS_NAMESPACE::integrals
