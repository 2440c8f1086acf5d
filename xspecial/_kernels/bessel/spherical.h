// Spherical Bessel functions. For a moderate order and a real argument they come from the
// elementary ones by recurrence. All else is a function of order n + 1/2.
#pragma once
#include "bessel/any_order.h"

namespace XS_NAMESPACE::bessel {

// The m-th derivative of j_n or i_n, from its power series (DLMF 10.53).
XS_ONCE(Complex<double>, spherical_series, int sign, int m, double n, Complex<double> argument) {
  const auto z = lift<Big>(argument);
  const int first = n < m ? (m - int(n) + 1) / 2 : 0;
  int power = int(n) + 2 * first;
  Big lead = 1;
  for (int k = 1; k <= n + first; ++k) lead = lead / Big(2 * k + 1);
  for (int k = 1; k <= first; ++k) lead = lead / Big(2 * k * sign);
  for (int k = 0; k < m; ++k) lead = lead * Big(power - k);
  Complex<Big> term = from_real<Complex<Big>>(lead);
  if (power > m) term = term * integer_power(z, power - m);
  Complex<Big> sum = term;
  const Complex<Big> square = z * z;
  for (int k = first + 1; k < first + 12 + 3 * size_of(argument); ++k) {
    power += 2;
    const Big above = double(power) * (power - 1) * sign;
    term = term * square *
           (above / (Big(double(power - m) * (power - m - 1)) * (2 * k * (2 * (n + k) + 1))));
    sum = sum + term;
  }
  return rounded(sum);
}

template <Kind Which, bool Differentiates, class R, class D, class X>
XS_OUTLINE X spherical_as_cylinder(int m, D n, X z) {
  const Request request = {Which, false, true, 0, m};
  X y = answer<Which, Differentiates, R>(request, sum_as<R>(max(n, D(0)), D(0.5)), z);
  if constexpr (Which == Kind::J || Which == Kind::I) {
    const D extent = extent_of(z), lost = max(n, D(2 * m)) * (2 * m);
    const auto is_near = m <= 2 ? n < 2 * m && extent < 0x1p-10
                                : n < m * m && extent * extent < min(lost, max(n * 80, D(80 * 80)));
    const auto series = [=](double order, auto at) {
      const Complex<double> sum =
          spherical_series(Which == Kind::I ? 1 : -1, m, order, number_as<Complex<double>>(at));
      if constexpr (is_complex<X>) {
        return sum;
      } else {
        return sum.re;
      }
    };
    patch_each(y, n >= 0 && (m ? is_near : n == 0 && extent == 0), series, n, z);
  }
  X undefined;
  make_nan(undefined);
  return select(n >= 0, y, undefined);
}

constexpr int LONGEST_ASCENT = 256;

// x times the functions of orders n and n + 1.
template <class R>
struct Neighbours {
  R at_order, above;
};

// From the orders -1 and 0 (DLMF 10.51.1, 10.51.4).
template <int S, class R, class D>
XS_INLINE Neighbours<R> ascend(R lower, R upper, D n, const R& inverse) {
  Neighbours<R> y = {lower, upper};
  for (int k = 0; any(n >= k); ++k) {
    const R next = loose_sum(upper * (inverse * D(2 * k + 1)), S > 0 ? lower : -lower);
    lower = upper, upper = next;
    y = {select(n == k, lower, y.at_order), select(n == k, upper, y.above)};
  }
  return {settled(y.at_order), settled(y.above)};
}

// The regular function from the singular one, by its own ratio (DLMF 10.10.1, 10.33.1) and their
// cross product (DLMF 10.50.3).
template <int S, class R, class D>
XS_INLINE Neighbours<R> regular_from(const Neighbours<R>& singular, D n, D x, Mask<D> wanted) {
  const D needed = fma(sqrt(x), D(S > 0 ? 6.4 : 3.4), D(10)) * (is_for_double<R> ? 1.0 : 0.72);
  const D unit = two_to(-binade_of(n + 32)), small_x = x * unit, square = small_x * small_x * S;
  const D first = fma(n, D(2), D(3)) * unit, step = unit + unit;
  const D tail = fraction_of_length<D>(
      select(wanted, floor(needed), D(2)), LONGEST_FRACTION, [&](D) { return square; },
      [&](D k) { return fma(k, step, first); });
  const R ratio = small_x / (product_as<R>(small_x, small_x * S) * tail + first);
  const R value =
      reciprocal(ratio * singular.at_order + (S > 0 ? singular.above : -singular.above));
  return {value, value * ratio};
}

// The value, or if m is 1 the slope (DLMF 10.51.2, 10.51.5), for x > 0. A result that is not finite
// asks for another method.
template <Kind Which, class R, class D>
XS_SHARED D spherical_by_recurrence(int m, D n, D x) {
  const R inverse = reciprocal(R(x));
  Neighbours<R> y;
  D scale = 1, largest;
  if constexpr (Which == Kind::J || Which == Kind::Y) {
    const auto [sin, cos] = sincos<R>(x);
    const auto ascends = D(Which == Kind::J) > 0 && x > n + 1,
               falls = D(Which == Kind::J) > 0 && !ascends;
    y = ascend<-1>(select(ascends, cos, sin), select(ascends, sin, -cos), n, inverse);
    largest = size_of(y.above);
    if (any(falls)) {
      const Neighbours<R> j = regular_from<-1>(y, n, min(x, n + 1), falls);
      y = {select(falls, j.at_order, y.at_order), select(falls, j.above, y.above)};
    }
  } else {
    const SplitExp<D> e = split_exp(-x);
    const R start =
        number_as<R>(e.wide_fraction()) * (Which == Kind::K ? constant<R>(PI) * D(0.5) : R(1));
    y = ascend<1>(start, start, n, inverse);
    largest = size_of(y.above);
    if constexpr (Which == Kind::I) y = regular_from<1>(y, n, x, x > 0);
    scale = two_to(Which == Kind::K ? e.exponent() : -e.exponent());
  }
  const R f = m ? y.at_order * inverse * n + (Which == Kind::I ? y.above : -y.above) : y.at_order;
  return select(largest < 0x1p800, rounded(f * inverse) * scale, nan<D>());
}

template <Kind Which, bool Differentiates, class R, class D, class X>
XS_INLINE X spherical_in_double(int m, D n, X z) {
  using General = Choose<Differentiates, Wide<D>, R>;
  if constexpr (is_complex<X>) {
    X y = spherical_as_cylinder<Which, Differentiates, General>(m, n, z);
    patch(y, z.im == 0 && abs(z.re) == infinity<D>() && n >= 0, [&] {
      const D inf = infinity<D>(), turns = Which == Kind::I ? n + m : D(m + 1);
      const D on_left = select(is_odd(turns), -inf, inf), on_right = Which == Kind::I ? inf : D(0);
      return X{Which == Kind::I || Which == Kind::K ? select(z.re < 0, on_left, on_right) : D(0),
               z.im};
    });
    return y;
  } else {
    // I's fraction grows with x, and K's scale must be normal.
    const D x = abs(z), reach = Which == Kind::I ? 512 : Which == Kind::K ? 700 : 0x1p400;
    auto recurs = D(m) <= 1 && n >= 0 && n <= LONGEST_ASCENT && x > 0x1p-400 && x < reach;
    if constexpr (Which == Kind::K) recurs = recurs && z > 0;
    D y = nan<D>();
    patch(y, recurs, [&] {
      const D of_size =
          spherical_by_recurrence<Which, R>(m, select(recurs, n, D(0)), select(recurs, x, D(2)));
      return select(is_odd(n + (m + (Which == Kind::Y))), flip_sign(of_size, z), of_size);
    });
    const auto at_end =
        D(m) == 0 && n >= 0 && flip_sign(D(1), z) > 0 && (x == 0 || x == infinity<D>());
    patch(y, !is_finite(y) && !at_end,
          [&] { return spherical_as_cylinder<Which, Differentiates, General>(m, n, z); });
    patch(y, at_end, [&] {
      const D at_zero = Which == Kind::Y   ? -infinity<D>()
                        : Which == Kind::K ? infinity<D>()
                                           : select(n == 0, D(1), D(0));
      return select(x == 0, at_zero, Which == Kind::I ? x : D(0));
    });
    return y;
  }
}

template <Kind Which, class N, class X>
XS_INLINE X spherical(N n, X z) {
  const auto code = [](auto at, auto order) {
    return spherical_in_double<Which, false, Working<RealPart<X>>>(0, order, at);
  };
  return in_double(code, z, n);
}

template <Kind Which, class N, class X>
XS_INLINE X spherical_partial(Partial orders, N n, X z) {
  const auto code = [=](auto at, auto order) {
    return spherical_in_double<Which, true, Working<RealPart<X>>>(orders.in(1), order, at);
  };
  return in_double(code, z, n);
}

#define XS_SPHERICAL(name, kind)                         \
  template <class N, class X>                            \
  XS_INLINE X name(N n, X z) {                           \
    return spherical<Kind::kind>(n, z);                  \
  }                                                      \
  template <class N, class X>                            \
  XS_INLINE X name##_partial(Partial orders, N n, X z) { \
    return spherical_partial<Kind::kind>(orders, n, z);  \
  }
XS_SPHERICAL(spherical_jn, J)
XS_SPHERICAL(spherical_yn, Y)
XS_SPHERICAL(spherical_in, I)
XS_SPHERICAL(spherical_kn, K)
#undef XS_SPHERICAL

}  // namespace XS_NAMESPACE::bessel
