// A value in lanes that knows its error, and the factors that formulas multiply it by.
//
// Throughout, P is the type of the parameters, which is Wide or a Jet of that for a slope. X is
// that of the argument, Wide and real or complex, and Z is that of a value: P, or its complex form.
#pragma once
#include "gamma/factorial.h"
#include "hypergeometric/request.h"
#include "math/scaled.h"

namespace XS_NAMESPACE::hypergeometric {

// value 2^twos. `error` is absolute, in the same unit, and holds for a Jet's slope too. `drift` is
// a relative error that comes from elementary functions, and that no effort lessens.
template <class Z, class V = Doubles<Z>>
struct Estimate {
  Z value;
  V error, drift, twos;
};

using XS_NAMESPACE::select;

template <class Z>
XS_INLINE Estimate<Z> select(Mask<Z> mask, const Estimate<Z>& yes, const Estimate<Z>& no) {
  return {select(mask, yes.value, no.value), select(mask, yes.error, no.error),
          select(mask, yes.drift, no.drift), select(mask, yes.twos, no.twos)};
}

// The size of every part and derivative together.
template <class Z>
XS_INLINE Doubles<Z> bulk_of(const Z& z) {
  if constexpr (is_complex<Z>) {
    return whole_size_of(z.re) + whole_size_of(z.im);
  } else {
    return whole_size_of(z);
  }
}

// The modulus, in plain lanes.
template <class Z>
XS_INLINE Doubles<Z> length_of(const Z& z) {
  if constexpr (is_complex<Z>) {
    return modulus(approx(z));
  } else {
    return size_of(z);
  }
}

// x r, where r is real and may be a Jet.
template <class X, class P>
XS_INLINE Like<P, X> times(const X& x, const P& r) {
  if constexpr (is_complex<X>) {
    return {r * x.re, r * x.im};
  } else {
    return r * x;
  }
}

// Operations that would take long to compile if they were inlined wherever they are needed once.
template <class A, class B>
XS_SHARED A product_of(const A& a, const B& b) {
  return a * b;
}
template <class X>
XS_SHARED X quotient_of(const X& a, const X& b) {
  return a / b;
}
template <class Z>
XS_SHARED Z sum_of(const Z& a, const Z& b) {
  return a + b;
}
// z 2^k, flushed to zero far below the normal range.
template <class Z, class V>
XS_SHARED Z doubled(const Z& z, V k) {
  return times_exactly(z, two_to(clamp(k, -1023, 1023)));
}

template <class V>
XS_INLINE V log2_size(V x) {
  return split_binade(max(x, V(0x1p-1000)), 1).exponent;
}

template <class Z, class F>
XS_INLINE void multiply(Estimate<Z>& e, const F& factor) {
  e.value = product_of(e.value, factor), e.error = e.error * bulk_of(factor);
}

template <class Z>
XS_OUTLINE Estimate<Z> operator+(const Estimate<Z>& x, const Estimate<Z>& y) {
  using V = Doubles<Z>;
  const auto level = [](const Estimate<Z>& e) {
    return select(bulk_of(e.value) + e.error == 0, V(-0x1p60), e.twos);
  };
  const V twos = max(level(x), level(y));
  const V own = two_to(clamp(x.twos - twos, -1023, 0)),
          other = two_to(clamp(y.twos - twos, -1023, 0));
  const Z sum = sum_of(times_exactly(x.value, own), times_exactly(y.value, other));
  const V error = x.error * own + y.error * other;
  const V drifted = bulk_of(x.value) * x.drift * own + bulk_of(y.value) * y.drift * other;
  if constexpr (jet_depth<Z> > 0) return {sum, error + drifted, 0, twos};
  return {sum, error, select(drifted == 0, V(0), drifted / size_of(sum)), twos};
}

// The error of Wide's elementary functions, for each unit of what multiplies them.
constexpr double ELEMENTARY_ERROR = 0x1p-69;

// The logarithm of a factor. Its error is `doubt` times ELEMENTARY_ERROR.
template <class Z, class V = Doubles<Z>>
struct Exponent {
  Z value;
  V doubt, slope_doubt;
};

template <class Z>
XS_OUTLINE void multiply_by_exp(Estimate<Z>& e, const Exponent<Z>& x) {
  using P = RealPart<Z>;
  using V = Doubles<Z>;
  const V level = approx(real_part(x.value)), twos = round(level * LOG2_E);
  multiply(e, shared_exp(real_part(x.value) - constant<Wide<V>>(LN2) * twos));
  const V turns_error = size_of(imaginary_part(x.value)) * 0x1p-103;
  if constexpr (is_complex<Z>) {
    const P angle = select(turns_error < 0x1p-53, x.value.im, P(V(0)));
    const SinCos<P> turn = shared_sincospi(angle * constant<Wide<V>>(INVERSE_PI));
    multiply(e, Z{turn.cos, turn.sin});
  }
  e.twos = e.twos + twos;
  e.drift = e.drift + (x.doubt + 4) * ELEMENTARY_ERROR + abs(level) * 0x1p-103 +
            select(turns_error < 0x1p-53, turns_error, V(2));
  if constexpr (jet_depth<Z> > 0)
    e.error = fma(size_of(e.value), x.slope_doubt * ELEMENTARY_ERROR, e.error);
}

// Multiplies by the principal base^power, where `side` has the sign of the base's imaginary part.
// Real lanes take the real part of that.
template <class Z, class P, class X, class V>
XS_OUTLINE void take_power(Exponent<Z>& exponent, P& weight, const X& base, V side, const P& power,
                           Mask<V> lanes) {
  X logarithm;
  if constexpr (is_complex<X>) {
    const Turns<Wide<V>> angle = angle_of(base, Complex<V>{base.re.hi, side});
    logarithm = {shared_log(squared_modulus(base)) * V(0.5),
                 constant<Wide<V>>(PI) * (angle.rest + angle.whole)};
  } else {
    logarithm = shared_log(modulus(base));
    const auto negative = lanes && base.hi < 0;
    patch(weight, negative, [&] { return product_of(weight, shared_sincospi(power).cos); });
  }
  const V rough = min(size_of(logarithm) * 4, V(2));
  exponent.value = select(lanes, sum_of(exponent.value, times(logarithm, power)), exponent.value);
  exponent.doubt = select(lanes, fma(size_of(power), rough, exponent.doubt), exponent.doubt);
  exponent.slope_doubt = select(lanes, exponent.slope_doubt + rough, exponent.slope_doubt);
}

// 1 / Gamma(x), for any real x. On the left it is DLMF 5.5.3.
template <class P>
XS_OUTLINE Scaled<P> reciprocal_gamma(const P& x) {
  const auto left = approx(x) <= 0;
  const gamma::Factored<P> f = gamma::factorial_of(select(left, -x, x));
  Scaled<P> result = {product_of(x, f.factor.below), select(left, f.exponent, -f.exponent)};
  patch(result.factor, left, [&] {
    return quotient_of(shared_sincospi(x).sin, f.factor.below * constant<Base<P>>(PI));
  });
  return result;
}

}  // namespace XS_NAMESPACE::hypergeometric
