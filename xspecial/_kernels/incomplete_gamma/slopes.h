// Derivatives at interior points. Those in x are closed forms in rho and K. Those in a come from
// log T = log rho - log K, whose two slopes share their sign.
//
// A derivative in a can be as large as 1 / a, and one in x as 1 / x. So each is carried times
// min(a, 1) or x, and those factors are divided out in the exponent.
#pragma once
#include "incomplete_gamma/rate.h"
#include "math/jet.h"

namespace XS_NAMESPACE {
namespace igamma {

enum class Side { lower, upper };
enum class Scale { linear, log };

XS_INLINE int sign_of(Side side) { return side == Side::lower ? 1 : -1; }

struct Orders {
  int in_a, in_x;

  XS_INLINE explicit Orders(Order packed) : in_a(order_in(packed, 0)), in_x(order_in(packed, 1)) {}
  XS_INLINE int total() const { return in_a + in_x; }
  XS_INLINE bool exist() const { return total() == 1 || total() == 2; }
};

template <class V>
struct TailSlopes {
  Mask<V> lower;
  V sign, rate, excess, rate_slope;  // as in Rate, and dK / da
  V unit;                            // min(a, 1)
  Wide<V> log_unit;
  V of_density;     // unit d log(rho) / da
  V first, second;  // unit d log(T) / da, and unit^2 times the second derivative
  V curvature;      // unit (d^2 T / da^2) / T
};

template <class V>
XS_OUTLINE TailSlopes<V> tail_slopes(const Point<V>& p) {
  const auto rate = rate_at<Taylor<V>>(p);
  const Taylor<V> density = log_density_slopes(p), k = rate.reduced;
  // log T is this plus log a, unless the rate was divided by a.
  const Taylor<V> regular = density - log_with_value(k, V(0));
  const V unit = min(p.a, V(1)), ratio = unit / p.a, pole = select(rate.divided, V(0), ratio);
  const V slope = regular.first, bend = fma(slope, slope, regular.second);
  const V first = fma(unit, slope, pole);
  // At the peak of a large a the bend cancels by sqrt(a). With u = x / a - 1, the uniform expansion
  // gives T_aa / T_a = log1p(u) + (u - 1 / a) / (12 a) there.
  const V offset = p.offset().hi, u = offset / p.a;
  const auto at_peak = p.a > 0x1p20 && abs(offset) < sqrt(p.a) * 0x1p-10;
  const V turning = log1p(u) + (u - 1 / p.a) / p.a / 12;
  return {rate.lower,
          rate.sign(),
          rate.value(p.a),
          rate.excess,
          select(rate.divided, fma(k.first, p.a, k.value), k.first),
          unit,
          select(p.a < 1, p.log_a, Wide<V>(V(0))),
          fma(unit, density.first, ratio),
          first,
          fma(unit * unit, regular.second, -pole * pole),
          select(at_peak, first * turning, fma(unit, bend, 2 * pole * slope))};
}

// x + 1 - a, which is -x times the slope of the log of the density in x.
template <class V>
XS_INLINE V beyond_mode(const Point<V>& p) {
  return (p.offset() + V(1)).hi;
}

template <class V>
XS_INLINE V log_tail_partial(Orders orders, const Point<V>& p, const TailSlopes<V>& t) {
  const V x = p.x.hi;
  if (orders.in_x == 0) return orders.in_a == 1 ? t.first / t.unit : t.second / t.unit / t.unit;
  if (orders.in_x == 1) return t.sign * (orders.in_a == 1 ? t.rate_slope : t.rate) / x;
  const V bend = select(t.lower, t.excess + 1, t.excess);
  return select(bend == 0, V(0), -(t.rate / x) * (bend / x));
}

template <class V>
XS_INLINE V interior_partial(Side side, Scale scale, Orders orders, const Point<V>& p) {
  const Density<V> rho = density_at(p);
  // The derivative of P is factor exp(exponent).
  Wide<V> exponent = rho.exponent - p.log_x * V(orders.in_x);
  V factor = orders.in_x == 2 ? -rho.factor * min(beyond_mode(p), V(LARGEST / 2)) : rho.factor;
  if (orders.in_a == 0 && scale == Scale::linear) return scaled(factor * sign_of(side), exponent);

  const TailSlopes<V> t = tail_slopes(p);
  const V tail_factor = rho.factor / t.rate;
  if (orders.in_a > 0) {
    exponent = exponent - t.log_unit;
    factor = orders.in_x == 1 ? factor * t.of_density
                              : t.sign * tail_factor * (orders.in_a == 1 ? t.first : t.curvature);
  }
  factor = factor * sign_of(side);
  if (scale == Scale::linear) return scaled(factor, exponent);

  // The other lanes want log C, C = 1 - T: its derivatives are C' / C and C'' / C - (C' / C)^2.
  const V complement = 1 - scaled(tail_factor, rho.exponent);
  if (orders.total() == 2) {
    const V one = orders.in_a == 2 ? t.sign * tail_factor * t.first : rho.factor;
    const V other = orders.in_a == 0 ? t.sign * rho.factor : tail_factor * t.first;
    const V fall = scaled(other, orders.in_a == 2 ? exponent : rho.exponent);
    factor = fma(one * sign_of(side), fall / complement, factor);
  }
  return select(t.sign == sign_of(side), log_tail_partial(orders, p, t),
                scaled(factor / complement, exponent));
}

}  // namespace igamma
}  // namespace XS_NAMESPACE
