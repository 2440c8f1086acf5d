// log I, log K and I_(v+1) / I_v, for x >= 0. They are read from a solution's exponent and tilt, so
// they are in range wherever the results are.
#pragma once
#include "bessel/any_order.h"

namespace XS_NAMESPACE::bessel {

enum class Form { log_i, log_k, ratio };

// I or K at a signed order: value exp(exponent), with x f' / f = sign (base + tilt).
template <class R>
struct Logarithmic {
  R value, exponent, base, tilt;
  R stray;         // in a sum of two solutions, the part of the tilt that the lesser one causes
  Mask<R> is_far;  // where Debye's expansions hold
  Mask<R> is_fraction;  // where the continued fraction of `ratio_coefficients` is right
};

// For a finite order and 0 < x < infinity.
template <class R, class D = Doubles<R>>
XS_SHARED Logarithmic<R> logarithmic(bool of_k, const R& order, D x) {
  using B = Base<R>;
  const D size = abs(approx(order));
  const auto is_far = !is_near_for_modified<R>(size, x), is_whole = is_integer(size);
  // The descent is stable down to the order -1.
  const auto runs_on = D(!of_k) > 0 && !is_far && size < 1;
  const auto is_mirrored = approx(order) < 0 && !runs_on;
  const auto reflected = is_mirrored && D(!of_k) > 0;
  const R v = select(is_mirrored, -order, order);
  const Basis<R> basis = modified_basis(v, B(x), of_k || any(reflected));
  const D omitted = x * basis.omitted.re;
  const Solution<R>&i = basis.regular, &k = basis.singular;
  if (of_k)
    return {k.value, k.exponent - omitted, basis.base, -k.tilt / k.value, R(0), is_far, x < 0};
  Logarithmic<R> f = {i.value,
                      i.exponent + omitted,
                      basis.base,
                      i.tilt / i.value,
                      R(0),
                      is_far,
                      !reflected && !(is_far && x > size)};
  if (!any(reflected)) return f;
  const R weight = shared_sincospi(less_whole_turns(v)).sin * (constant<B>(INVERSE_PI) * D(2));
  // The larger term sets the exponent, and the base its sign.
  const R other = k.exponent - min(omitted, D(0x1p1000)), gap = other - f.exponent;
  const auto mixes = reflected && whole_size_of(weight) != 0 && approx(gap) > -EXP_SATURATES;
  const auto leads = mixes && approx(gap) > 0 && !is_whole;
  const R lesser = exp(select(leads, -gap, gap));
  // The ratio needs it to be relatively accurate.
  R k_tilt = k.tilt / k.value;
  patch(k_tilt, mixes && !is_whole && size < 64 && x >= 1 && (x <= size || !is_far),
        [&] { return precise_singular_tilt(v, R(x)); });
  const R i_term = select(leads, i.value * lesser, i.value);
  const R k_term = weight * select(leads, k.value, k.value * lesser), value = i_term + k_term;
  const R apart = k_tilt - f.tilt - times_exactly(basis.base, D(2));
  const R stray = apart * select(leads, -i_term, k_term) / value;
  return {select(mixes, value, f.value),
          select(leads, other, f.exponent),
          select(leads, -f.base, f.base),
          select(mixes, select(leads, k_tilt, f.tilt) + stray, f.tilt),
          select(mixes, stray, R(0)),
          is_far,
          f.is_fraction || (mixes && !is_whole && (x < 1 || approx(gap) > 180))};
}

// I_(v+1) / I_v.
template <class R, class D = Doubles<R>>
XS_SHARED R modified_ratio(const R& v, D x) {
  const Logarithmic<R> f = logarithmic(false, v, x);
  // At a negative order the difference could overflow.
  const D unit = select(approx(v) < -0x1p1000, D(0.25), D(1));
  const R above =
      times_exactly(f.base, unit) - times_exactly(v, unit) + times_exactly(f.tilt, unit);
  R ratio = times_exactly(above / x, 1 / unit);
  // The tilt is x times the ratio, and can underflow.
  const auto is_leading_term =
      x < abs(approx(v) + 1) * 0x1p-32 && (approx(v) >= 0 || !is_integer(approx(v)));
  patch(ratio, is_leading_term, [&] {
    const D lift = select(x < 0x1p-900, D(2), D(1));  // half of a subnormal would be rounded
    return R(x * (lift * 0.5)) / times_exactly(v + D(1), lift);
  });
  return ratio;
}

// The tilt's coefficients after the first: those of the leading solution, and the stray's.
template <class R, class D = Doubles<R>>
XS_OUTLINE Taylor<R> far_slopes(const Logarithmic<R>& f, D sign, const R& v, D x, Mask<R> by_x,
                                int last) {
  const D way = select(approx(f.base) < 0, D(-1), D(1));
  const R own = f.tilt - f.stray;
  Taylor<R> t;
  const auto relax = [&](const auto& first, const auto& order, const auto& at) {
    const auto relaxed = relaxed_slopes(first, sign * way, order, at, by_x, last);
    for (int j = 1; j <= last; ++j) t.item[j] = R(times_exactly(relaxed.item[j], way));
  };
  if (last == 1) relax(plain(own) * way, plain(v), x);
  // The derivative is an alternating sum of these.
  if constexpr (jet_depth<R> == 0) {
    if (last > 1) relax(times_exactly(own, way), v, R(x));
  }
  const auto strays = whole_size_of(f.stray) != 0;
  if (!any(strays)) return t;
  Taylor<R> lead = t;
  lead.item[0] = f.base + own, lead.item[1] = t.item[1] + select(by_x, x, D(0));
  const Taylor<R> stray = stray_slopes(f.stray, lead, last);
  for (int j = 1; j <= last; ++j) t.item[j] = select(strays, t.item[j] + stray.item[j], t.item[j]);
  return t;
}

// The derivative of order n >= 1 in x.
template <class R, class D = Doubles<R>>
XS_OUTLINE Scaled<R, Binary<D>> logarithmic_slope(Form form, int n, const R& order, D x) {
  using B = Base<R>;
  const bool of_k = form == Form::log_k, is_ratio = form == Form::ratio;
  Logarithmic<R> f = logarithmic(of_k, order, x);
  const R v = select(approx(order) < 0, -order, order);
  if constexpr (jet_depth<R> == 0) {
    if (of_k && n > 2)
      patch(f.tilt, !f.is_far && x >= 1, [&] { return -precise_singular_tilt(v, R(x)); });
  }
  const D sign = of_k ? -1 : 1, twos = binade_of(x), fraction = ldexp(x, -twos);
  const int last = is_ratio ? n : n - 1;
  const auto by_x = f.is_far && x > approx(v);
  // The first slope is the tilt itself, unless that underflows.
  const auto is_fraction = f.is_fraction && (D(last) > 0 || x < 0x1p-32);
  // The base x only adds a constant to the slope.
  const R offset = select(by_x, R(0), f.base) - (is_ratio ? order : R(0));
  Taylor<R> t =
      forward_slopes(f.tilt, sign, f.base, B(x), any(!f.is_far && !is_fraction) ? last : 0);
  if (last && any(f.is_far && !is_fraction)) {
    const Taylor<R> far = far_slopes(f, sign, v, x, by_x, last);
    for (int j = 1; j <= last; ++j) t.item[j] = select(f.is_far, far.item[j], t.item[j]);
  }
  t.item[0] = t.item[0] + offset;
  R slope = over_argument(t, last) * sign;
  if (!last) slope = slope + select(by_x, x * sign, D(0));
  // It may be near the largest number.
  const D room = select(approx(v) > 0x1p500 || x > 0x1p500, D(128), D(0));
  const B inverse = reciprocal(B(fraction));
  Scaled<R, Binary<D>> y = {times_exactly(slope, two_to(-room)) * integer_power(inverse, last + 1),
                            {room - twos * (last + 1)}};
  if (any(is_fraction)) {
    const D scale = binade_of(approx(v) + 1), lowered = scale * -last;
    const R own = ratio_coefficients(select(is_fraction, order, R(0)),
                                     B(select(is_fraction, x, D(1))), scale, last)
                      .item[last];
    // The logarithm has v log x as well, which leads unless v is 0 or tiny.
    const D power = room - twos * (last + 1);
    const R pole = times_exactly(order, two_to(-room) * (last % 2 ? -1 : 1)) *
                   integer_power(inverse, last + 1);
    const D shared = select(whole_size_of(v) == 0 || D(is_ratio) > 0, lowered, max(lowered, power));
    const R sum =
        ldexp(own, lowered - shared) + (is_ratio ? R(0) : ldexp(pole, min(power - shared, D(0))));
    y = {select(is_fraction, sum, y.factor), {select(is_fraction, shared, y.exponent.count)}};
  }
  y.factor = y.factor * D(small_factorial(last));
  return y;
}

// The function or a derivative. R is a Jet if `in_order` is not 0.
template <bool Differentiates, class R, class D>
XS_SHARED D logarithmic_function(Form form, int in_order, int in_argument, D order, D x) {
  const bool is_ratio = form == Form::ratio, of_k = form == Form::log_k;
  const bool is_value = !in_order && !in_argument;
  // The limits at the ends are those of the values just inside, where they are not infinite.
  const auto is_defined =
      x >= 0 && (is_finite(order) || (is_finite(x) && (of_k ? abs(order) : order) > 0));
  const auto at_zero = x == 0, at_end = !is_finite(x),
             is_ordinary = is_defined && is_finite(order) && !at_end;
  // A logarithm of such an order grows in proportion, and its exponent would saturate.
  const auto is_huge = abs(order) > 0x1p900 && D(is_value && !is_ratio) > 0;
  const D shrink = select(is_huge, D(0x1p-80), D(1));
  const R v = variable<R>(Base<R>(select(is_ordinary, order * shrink, D(0))));
  const D at =
      select(is_ordinary, select(at_zero, D(0x1p-1074), select(x > 1, x * shrink, x)), D(1));
  D y = 0, sign = 1;
  if (in_argument) {
    if constexpr (Differentiates) {
      const auto slope = logarithmic_slope(form, in_argument, v, at);
      y = ldexp(rounded(derivative_in(slope.factor, in_order)), slope.exponent.count);
    }
  } else if (is_ratio) {
    y = rounded(derivative_in(modified_ratio(v, at), in_order));
  } else {
    const Logarithmic<R> f = logarithmic(of_k, v, at);
    R logarithm = f.exponent + log(magnitude_of(f.value));
    // A small x was not shrunk. Such an order is whole, so its sign does not count.
    const D missed = select(is_huge && x <= 1, abs(order) * shrink * (of_k ? 1 : -1), D(0));
    logarithm = logarithm + constant<Base<R>>(LN2) * (missed * 80);
    sign = approx(f.value);
    y = select(sign > 0, rounded(derivative_in(logarithm, in_order)) / shrink, nan<D>());
  }
  const D inf = infinity<D>(), way = of_k ? -1 : 1;
  // Toward 0 a whole order -n makes the ratio overflow, and the logarithm's slope in the order,
  // which is -2 (-1)^n K / I. Each derivative in x turns the sign of that.
  if (!of_k && (in_order || (is_ratio && is_value))) {
    const D odd = select(is_odd(order) && D(in_order) == 1, D(-1), D(1));
    y = select(order < 0 && is_integer(order) && !is_finite(y),
               odd * ((in_argument + is_ratio) % 2 ? inf : -inf), y);
  }
  if (is_value && !is_ratio) {
    const auto falls = D(!of_k) > 0 && (order > 0 || is_integer(order));
    y = select(at_zero && sign > 0, select(falls, select(order == 0, D(0), -inf), inf), y);
    y = select(at_end, inf * way, select(is_finite(order), y, -inf * way));
  } else {
    const D at_infinity = !in_order && in_argument == !is_ratio ? way : D(0);
    y = select(at_end, at_infinity, select(is_finite(order), y, is_ratio ? D(0) : nan<D>()));
    y = select(at_zero && abs(y) < 0x1p-1000, D(0), y);
  }
  return select(is_defined, y, nan<D>());
}

template <class V>
XS_INLINE V logarithmic_value(Form form, V v, V x) {
  const auto code = [=](auto order, auto at) {
    return logarithmic_function<false, Working<V>>(form, 0, 0, order, at);
  };
  return in_double(code, v, x);
}

template <class V>
XS_INLINE V logarithmic_partial(Form form, Partial orders, V v, V x) {
  const auto code = [=](auto order, auto at) {
    using D = decltype(at);
    const int m = orders.in(0), n = orders.in(1);
    if (!m) return logarithmic_function<true, Wide<D>>(form, 0, n, order, at);
    D y = logarithmic_function<true, OrderJet<D>>(form, m, n, order, at);
    if (form == Form::log_k && m == 1) {
      patch(y, abs(order) < FLAT_ORDER,
            [&] { return logarithmic_function<true, OrderJet<D>>(form, 2, n, order, at) * order; });
    }
    return y;
  };
  return in_double(code, v, x);
}

#define XS_LOGARITHMIC(name, form)                        \
  template <class V>                                      \
  XS_INLINE V name(V v, V x) {                            \
    return logarithmic_value(Form::form, v, x);           \
  }                                                       \
  template <class V>                                      \
  XS_INLINE V name##_partial(Partial orders, V v, V x) {  \
    return logarithmic_partial(Form::form, orders, v, x); \
  }
XS_LOGARITHMIC(log_iv, log_i)
XS_LOGARITHMIC(log_kv, log_k)
XS_LOGARITHMIC(iv_ratio, ratio)
#undef XS_LOGARITHMIC

}  // namespace XS_NAMESPACE::bessel
