// Debye's expansions (DLMF 10.19(ii), 10.41(ii)). With rho^2 = v^2 + S z^2 and p = v / rho,
//
//   regular  = exp(eta) / sqrt(2 pi rho) sum of u_k(p^2) / rho^k,   eta = rho - v asinh(v / z),
//   singular = pi times the same with -eta and -rho^k.
//
// Written in powers of 1 / rho, they hold for a large argument as well as for a large order.
#pragma once
#include "bessel/basis.h"

namespace XS_NAMESPACE::bessel {

// The expansions are used where both |rho| and eta's distance from a turning point reach this.
template <class Z>
constexpr int DEBYE_REACH = is_for_double<Z> ? 30 : 16;
template <class Z>
constexpr int DEBYE_TERMS = !is_for_double<Z> ? 9
                            : jet_depth<Z>    ? 22
                                              : 17;

template <class Z>
struct DebyeSums {
  // The terms from k = 1 on, and the same for the slope, in which u_k gains k + 1/2 + p d/dp.
  Z even, odd, even_slope, odd_slope;
};

template <int Terms, class Z>
XS_SHARED DebyeSums<Z> debye_sums(const Z& inverse_rho, const Z& p_squared) {
  using D = Doubles<Z>;
  const Z zero = from_real<Z>(0), step = inverse_rho * inverse_rho;
  Z sum = zero, other = zero, slope = zero, other_slope = zero;
  XS_ROLLED
  for (int k = Terms - 1; k > 0; --k) {
    const double* c = DEBYE + k * (k + 1) / 2;
    Z u = from_real<Z>(c[k]), du = zero;
    XS_ROLLED
    for (int j = k - 1; j >= 0; --j) du = fma(du, p_squared, u), u = fma(u, p_squared, D(c[j]));
    const Z next = fma(other, step, u);
    const Z next_slope = fma(other_slope, step, fma(du + du, p_squared, u * D(k + 0.5)));
    other = sum, other_slope = slope, sum = next, slope = next_slope;
  }
  return {other * step, sum * inverse_rho, other_slope * step, slope * inverse_rho};
}

// asinh(q) for a q whose sixth power is negligible.
template <class X>
XS_INLINE X asinh_near_zero(const X& q) {
  const X square = q * q;
  return q - q * square * (20.0 - square * 9.0) / 120.0;
}

// eta - z + added for S = 1, less whole turns. The real part saturates, and a phase that 192 bits
// cannot hold is NaN.
XS_ONCE(Complex<Wide<double>>, exact_debye_exponent, Wide<double> order,
        Complex<Wide<double>> argument, double added) {
  const Big v = number_as<Big>(order);
  const auto z = number_as<Complex<Big>>(argument);
  const Complex<Big> rho = sqrt(z * z + v * v), q = reciprocal(z) * v;
  const Complex<Big> angle = size_of(q) < 0x1p-32 ? asinh_near_zero(q) : log((rho + v) / z);
  Complex<Big> excess = (reciprocal(rho + z) * v - angle) * v;
  // Beside such a phase the real part is noise, which could hide the NaN behind a 0.
  if (excess.im.exponent > 120 && excess.im.exponent > excess.re.exponent + 120) excess.re = 0;
  return saturated_and_reduced(excess + Big(added));
}

template <class X>
struct DebyeExponent {
  X value, angle;  // the derivative in the order is minus the angle
  Doubles<X> omitted;
};

// eta, or for S = 1 mostly eta - z. `rho` is in units of 2^twos.
template <int S, class B, class X, class D = Doubles<B>>
XS_SHARED DebyeExponent<X> debye_exponent(const B& v, const X& z, const X& rho, D twos,
                                          Mask<B> wanted) {
  const B small_v = times_exactly(v, two_to(-twos));
  const D apart = twos - binade_of(extent_of(z)), lift = select(apart > 60, apart, D(0));
  const X own_z = ldexp(z, lift - twos);
  X angle = log_of((rho + small_v) / own_z) + constant<B>(LN2) * lift, value;
  if constexpr (S > 0) {
    patch(angle, approx(v) < extent_of(z) * 0x1p-12,
          [&] { return asinh_near_zero(reciprocal(own_z) * small_v); });
    value = (reciprocal(rho + times_exactly(z, two_to(-twos))) * small_v - angle) * v;
  } else {
    value = times_exactly(rho, two_to(twos)) - angle * v;
  }
  // Large terms need more bits, unless they leave the result far out of range.
  const D terms = approx(v) * size_of(angle), x = S > 0 ? approx(real_part(z)) : D(0);
  const D excess = approx(real_part(value)), whole = abs(excess + x);
  auto exactly = terms > 0x1p16;
  if constexpr (is_complex<X>) {
    // Then only the signs of its parts count, which a phase of 30 bits gives.
    exactly = exactly && !(abs(excess) > terms / 16 && x < terms / 64 && terms < 0x1p30);
  } else {
    exactly = exactly && whole < terms / 16;
  }
  exactly = wanted && (exactly || approx(v) > 0x1p990);
  D omitted = S > 0 ? 1 : 0;
  if (any(exactly)) {
    using W = Wide<D>;
    const auto includes_x = exactly && !(abs(excess) < whole && approx(v) <= 0x1p990);
    auto exact = number_as<Complex<W>>(value), argument = number_as<Complex<W>>(z);
    if constexpr (S < 0) argument = {argument.im, argument.re};
    patch_each(exact, exactly, exact_debye_exponent, number_as<W>(v), argument,
               select(includes_x, x, D(0)));
    if constexpr (is_complex<X>) {
      value = number_as<X>(exact);
    } else {
      value = number_as<X>(exact.re);
    }
    omitted = select(includes_x, D(0), omitted);
  }
  return {value, angle, omitted};
}

// For S = -1 it needs x < v.
template <int S, class R, class X, class Z = Like<R, X>>
XS_SHARED Basis<Z> debye_basis(const R& v, const X& z, Mask<R> wanted) {
  using D = Doubles<R>;
  using B = Base<R>;
  // With rho at 4 or more, no value passes 1, and z times it stays finite.
  const D twos = binade_of(max(approx(v), extent_of(z))) - 3, unit = two_to(-twos);
  const R small_v = times_exactly(v, unit);
  const X small_z = times_exactly(z, unit), square = times_exactly(small_z * small_z, D(S));
  const Z rho = sqrt(number_as<Z>(square) + small_v * small_v), inverse = reciprocal(rho);
  const auto [excess, angle, omitted] =
      debye_exponent<S>(derivative_in(v, 0), z, derivative_in(rho, 0), twos, wanted);
  Z exponent = number_as<Z>(excess);
  if constexpr (jet_depth<R> > 0) {
    const R h = v - v.d[0];
    exponent = exponent - (times_exactly(inverse, unit * 0.5) * h + angle) * h;
  }

  auto p = plain(inverse) * plain(small_v), inverse_rho = plain(inverse) * unit;
  if constexpr (S < 0 || is_complex<X>) {
    // Beside a huge order's turning point the powers of p would overflow. There only p^2 / rho
    // counts.
    const D excess = binade_of(max(extent_of(p), D(0x1p22))) - 22;
    p = p * two_to(-excess), inverse_rho = inverse_rho * two_to(excess + excess);
  }
  const auto sums = debye_sums<DEBYE_TERMS<R>>(inverse_rho, p * p);
  const auto by_z = extent_of(z) > (S > 0 ? approx(v) : infinity<D>());
  const Z base = select(by_z, number_as<Z>(z), number_as<Z>(v));
  // rho - base, as a quotient.
  const Z gap = select(by_z, number_as<Z>(small_v), number_as<Z>(times_exactly(small_z, D(S)))) *
                reciprocal(rho + times_exactly(base, unit)) *
                select(by_z, number_as<Z>(v), number_as<Z>(z));
  const Z bend = inverse * inverse * square, root = sqrt(inverse * constant<B>(INVERSE_TWO_PI));
  const B shrinking = constant<B>(LN2) * (twos * -0.5);
  const auto solution = [&](D sign, const Z& amplitude) {
    const Z sum = from_real<Z>(1) + fma(sums.odd, sign, sums.even);
    const Z slope = from_real<Z>(0.5) + fma(sums.odd_slope, sign, sums.even_slope);
    return Solution<Z>{amplitude * sum, amplitude * (times_exactly(gap, sign) * sum - bend * slope),
                       times_exactly(exponent, sign) + shrinking};
  };
  // Where this condition changes, the second term is negligible.
  return {solution(1, root),
          solution(-1, root * constant<B>(PI)),
          base,
          {omitted, D(1)},
          approx(imaginary_part(z)) > approx(v)};
}

}  // namespace XS_NAMESPACE::bessel
