// The Airy functions of a real x, in the lanes' own precision. Up to |x| = 15 there is a polynomial
// on every half of a binade of |x| + 1. With zeta = 2 |x|^(3/2) / 3, it gives
//
//   |x| < 2   the functions themselves;
//   x >= 2    Ai exp(zeta) and Bi exp(-zeta);
//   x <= -2   the parts of (Ai + i Bi) exp(i zeta), which do not oscillate.
#pragma once
#include "bessel/any_order.h"

namespace XS_NAMESPACE::bessel {

// The slopes are Ai', z Ai, Bi' and z Bi. Such a product can be normal where its factor is not.
enum class AiryForm { plain, scaled, slopes };

template <class D>
XS_SHARED Several<Complex<D>, 4> airy_of_complex(Complex<D> z, AiryForm form) {
  const bool scaled = form == AiryForm::scaled, slopes = form == AiryForm::slopes;
  const auto is_defined = is_finite(z.re) && is_finite(z.im);
  const Complex<D> above = select(is_defined, Complex<D>{z.re, abs(z.im)}, Complex<D>{1, 0});
  const auto terms = airy_above_axis(lift<Wide<D>>(above), scaled);
  Several<Complex<D>, 4> y;
  XS_ROLLED
  for (int k = 0; k < 4; ++k) {
    auto term = terms.item[k ^ slopes];
    if (slopes && k % 2) term.factor = term.factor * lift<Wide<D>>(above);
    const Complex<D> value = rounded(term);
    const auto is_real = z.im == 0 && (z.re >= 0 || D(!scaled || k > 1) > 0);
    y.item[k] =
        select(is_defined, Complex<D>{value.re, flip_sign(select(is_real, D(0), value.im), z.im)},
               Complex<D>{nan<D>(), nan<D>()});
  }
  return y;
}

template <class V>
XS_OUTLINE Several<V, 4> airy_of_large(V x, AiryForm form) {
  const bool scaled = form == AiryForm::scaled, slopes = form == AiryForm::slopes;
  const auto code = [=](auto t) {
    using D = decltype(t);
    const auto values = airy_of_complex(Complex<D>{t, 0}, form);
    const D inf = infinity<D>();
    const D on_right[] = {0, scaled ? -inf : D(-0.0), scaled ? D(0) : inf, inf};
    Several<D, 4> y;
    for (int k = 0; k < 4; ++k) {
      const D on_left = k % 2 || slopes ? nan<D>() : D(0);
      y.item[k] =
          select(t == inf, on_right[k ^ slopes], select(t == -inf, on_left, values.item[k].re));
    }
    return y;
  };
  return in_double(code, x);
}

template <bool Scaled, class V>
XS_INLINE Several<V, 4> airy_in_pieces(V x) {
  using T = Scalar<V>;
  using W = Wide<V>;
  const V size = abs(x);
  // Both start at an exponent whose last three bits are zero, and the negative ones eight pieces
  // on.
  const V stretch = select(x < 0, V(32), V(2));
  const Bits<V> piece = to_bits(fma(size, stretch, stretch)) >> (FRACTION_BITS<V> - 1);
  const V offset = x - lookup(by_precision<V>(AIRY_CENTRES_F32, AIRY_CENTRES_F64), piece);
  Several<V, 4> y = {{piecewise(piece, offset, by_precision<V>(AI_F32, AI_F64)),
                      piecewise(piece, offset, by_precision<V>(AI_SLOPE_F32, AI_SLOPE_F64)),
                      piecewise(piece, offset, by_precision<V>(BI_F32, BI_F64)),
                      piecewise(piece, offset, by_precision<V>(BI_SLOPE_F32, BI_SLOPE_F64))}};
  const auto& two_thirds = by_precision<V>(TWO_THIRDS_WORDS_F32, TWO_THIRDS_WORDS_F64);
  // The sum picked the piece, so it decides here too. The least size keeps the products normal.
  const auto is_outer = size + 1 >= 3;
  const V normal = max(size, V(T(is_single<V> ? 0x1p-40 : 0x1p-80)));
  const W zeta = sqrt(W(normal)) * normal * W(two_thirds[0], two_thirds[1]);
  patch(y, x > 0 && (Scaled ? !is_outer : is_outer), [&] {
    const W signed_zeta = Scaled ? -zeta : zeta;
    Several<V, 4> moved;
    XS_UNROLL
    for (int k = 0; k < 4; k += 2) {
      const SplitExp<V> e = k ? split_exp(signed_zeta.hi, signed_zeta.lo)
                              : split_exp(-signed_zeta.hi, -signed_zeta.lo);
      const V power = times_two_to_shifted(V(1), e.shifted), excess = e.head + e.tail;
      moved.item[k] = fma(y.item[k], excess, y.item[k]) * power;
      moved.item[k + 1] = fma(y.item[k + 1], excess, y.item[k + 1]) * power;
    }
    return moved;
  });
  patch(y, x < 0 && is_outer, [&] {
    Quadrant<V> angle = reduce_angle<W>(zeta.hi);
    angle.rest = angle.rest + zeta.lo;
    const auto [sin, cos] = sincos<W>(angle);
    Several<V, 4> turned;
    XS_UNROLL
    for (int k = 0; k < 2; ++k) {
      const V a = y.item[k], b = y.item[k + 2];
      turned.item[k] = fma(a, cos.hi, fma(b, sin.hi, fma(a, cos.lo, b * sin.lo)));
      turned.item[k + 2] = fma(b, cos.hi, fma(-a, sin.hi, fma(b, cos.lo, -a * sin.lo)));
    }
    return turned;
  });
  return y;
}

template <AiryForm Form, class V>
XS_INLINE Several<V, 4> airy_functions(V x) {
  constexpr bool SCALED = Form == AiryForm::scaled;
  const auto is_small = abs(x) + 1 < 16;
  Several<V, 4> y = airy_in_pieces<SCALED>(select(is_small, x, V(0)));
  if (Form == AiryForm::slopes) y = {{y.item[1], x * y.item[0], y.item[3], x * y.item[2]}};
  patch(y, !is_small, [&] { return airy_of_large(select(is_small, V(16), x), Form); });
  // There the scale of Ai is not real.
  for (int k = 0; k < 2 * SCALED; ++k) y.item[k] = select(x < 0, nan<V>(), y.item[k]);
  return y;
}

template <AiryForm Form, class V>
XS_INLINE Several<Complex<V>, 4> airy_functions(Complex<V> z) {
  return in_double([](auto t) { return airy_of_complex(t, Form); }, z);
}

template <class X>
XS_INLINE Several<X, 4> airy(X z) {
  return airy_functions<AiryForm::plain>(z);
}
template <class X>
XS_INLINE Several<X, 4> airye(X z) {
  return airy_functions<AiryForm::scaled>(z);
}
template <class X>
XS_INLINE Several<X, 4> airy_slope(X z) {
  return airy_functions<AiryForm::slopes>(z);
}

// With the scale's rate r = +-sqrt(x), a scaled function f and its slope g have f' = g + r f and
// g' = x f + r g. For 0 <= x <= 4.
template <class D>
XS_OUTLINE Several<D, 4> airye_derivative_near_zero(int order, D x) {
  using W = Wide<D>;
  const auto terms = airy_above_axis(Complex<W>{W(x), W(0)}, true);
  const W root = select(x > 0, root_of(W(x)), W(0));
  Several<D, 4> y;
  XS_ROLLED
  for (int k = 0; k < 4; k += 2) {
    const W f = terms.item[k].factor.re, g = terms.item[k + 1].factor.re, rate = k ? -root : root;
    W df = g + f * rate, dg = f * x + g * rate;
    if (order == 2) {
      const W bend = reciprocal(rate + rate), ddf = dg + f * bend + df * rate;
      dg = f + df * x + g * bend + dg * rate, df = ddf;
    }
    const auto finish = [&](const W& sum, const W& own) {
      const D at_zero = approx(own) * (k ? -infinity<D>() : infinity<D>());
      return select(x == 0 && D(order) == 2, at_zero, rounded(Scaled{sum, terms.item[k].exponent}));
    };
    y.item[k] = finish(df, f), y.item[k + 1] = finish(dg, g);
  }
  return y;
}

constexpr double AIRYE_FAR = 12;

// Those formulas cancel by a power of zeta. So from x = 4 to AIRYE_FAR, each function is taken as
// x^p times a scaled Bessel function E of zeta (DLMF 9.6.1 to 9.6.5). This is x^order times a
// derivative, over it.
template <class D>
XS_OUTLINE D airye_relative_derivative(int order, int which, D x) {
  using W = Wide<D>;
  const D at = clamp(x, 4, AIRYE_FAR), zeta = at * sqrt(at) / 1.5, p = 0.5 * (1 + which % 2);
  const W third = constant<W>(THIRD) * (p + p);
  D e[3] = {0, 0, 0};
  XS_ROLLED
  for (int term = 0; term < (order + 1) * (1 + which / 2); ++term) {
    const Request request = {which < 2 ? Kind::K : Kind::I, true, false, 0, term % (order + 1)};
    D& sum = e[request.in_argument];
    sum = sum + of_real_argument<1, true, W>(request, term <= order ? third : -third, zeta).re;
  }
  const D lever = zeta * 1.5, first = e[1] / e[0] * lever;
  if (order == 1) return first + p;
  return fma(e[2] / e[0] * lever, lever, fma(first, p + p + 0.5, p * (p - 1)));
}

// The same from there on, where the asymptotic series are differentiated by terms (DLMF 9.7(ii)).
template <class D>
XS_OUTLINE D far_airye_relative_derivative(int order, int which, D x) {
  const auto& series = AIRY_EXPANSIONS[which % 2];
  const D at = clamp(x, AIRYE_FAR, 0x1p60), u = (which < 2 ? -1.5 : 1.5) / (at * sqrt(at));
  D sum = 0, derivative = 0;
  XS_ROLLED
  for (int k = 2 * length(series[0]); k >= 0; --k) {
    const double c = k ? series[k % 2][(k - 1) / 2] : 1, power = which % 2 * 0.5 - 0.25 - 1.5 * k;
    sum = fma(sum, u, D(c));
    derivative = fma(derivative, u, D(c * power * (order == 1 ? 1 : power - 1)));
  }
  return derivative / sum;
}

template <class D>
XS_OUTLINE Several<D, 4> airye_derivative(int order, D x) {
  const Several<D, 4> value = airye(x);
  const D bi = value.item[2], slope = value.item[3];
  Several<D, 4> y = {
      {nan<D>(), nan<D>(), order == 1 ? slope : x * bi, order == 1 ? x * bi : fma(x, slope, bi)}};
  patch(y, x >= 0 && x < 4, [&] { return airye_derivative_near_zero(order, clamp(x, 0, 4)); });
  patch(y, x >= 4, [&] {
    Several<D, 4> far;
    XS_ROLLED
    for (int k = 0; k < 4; ++k) {
      D relative = far_airye_relative_derivative(order, k, x);
      patch(relative, x >= 4 && x < AIRYE_FAR,
            [&] { return airye_relative_derivative(order, k, x); });
      const D first = value.item[k] * relative / x;
      far.item[k] = select(is_finite(x), order == 1 ? first : first / x, D(0));
    }
    return far;
  });
  return y;
}

template <class V>
XS_INLINE Several<V, 4> airye_partial(Partial order, V x) {
  return in_double([=](auto t) { return airye_derivative(order.total(), t); }, x);
}

}  // namespace XS_NAMESPACE::bessel
