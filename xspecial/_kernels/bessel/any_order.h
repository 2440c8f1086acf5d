// The kernels of any real order: each chooses a number type, and says what it asks for.
#pragma once
#include "bessel/ascent.h"
#include "bessel/complex.h"

namespace XS_NAMESPACE::bessel {

// The number that carries derivatives in the order.
template <class D>
using OrderJet = Jet<Wide<D>, 2>;

// Below this, K's slope in the order is the order times its curvature. The general method would
// leave a small error where that slope is 0.
constexpr double FLAT_ORDER = 0x1p-36;

template <Kind Which, bool Differentiates, class R, class D = Doubles<R>>
XS_INLINE Complex<D> answer(Request request, const Base<R>& order, Complex<Doubles<R>> z) {
  if constexpr (Which == Kind::H1 || Which == Kind::H2) {
    // On the real axis each part is computed by itself. A scaled one's derivatives would cancel.
    const bool is_unfit = request.scaled && Differentiates;
    auto is_real = is_unfit ? extent_of(z) == 0 : z.im == 0;
    Complex<D> y = z;
    for (int below = 0; below < 2; ++below) {
      const D side = 1 - 2 * below;
      patch(y, is_real && flip_sign(side, z.im) > 0, [&] {
        Request above = request;
        above.kind = (Which == Kind::H1) != below ? Kind::H1 : Kind::H2, above.scaled = false;
        const Complex<D> h = of_real_argument<-1, Differentiates, R>(above, order, z.re);
        return Complex<D>{h.re, h.im * side};
      });
    }
    if constexpr (!Differentiates) {
      // It has the bits of Y.
      const D of_y =
          by_ascent_if_any<Kind::Y, R>(false, approx(order), select(is_real, z.re, D(0)));
      y.im = select(is_finite(of_y), Which == Kind::H1 ? of_y : -of_y, y.im);
    }
    if (request.scaled && !Differentiates) {
      const auto turns = is_real && z.re != 0 && is_finite(z.re);
      is_real = is_real && (!turns || size_of(y) < 0x1p1000);
      patch(y, turns, [&] {
        const auto [sin, cos] = sincos<Wide<D>>(Which == Kind::H1 ? -z.re : z.re);
        return rounded(Complex<Wide<D>>{cos, sin} * y);
      });
    }
    patch(y, !is_real, [&] { return of_complex_argument<Differentiates, R>(request, order, z); });
    return y;
  } else {
    return of_complex_argument<Differentiates, R>(request, order, z);
  }
}

template <Kind Which, bool Differentiates, class R, class D = Doubles<R>>
XS_INLINE auto answer(Request request, const Base<R>& order, Doubles<R> x) {
  constexpr bool MODIFIED = Which == Kind::I || Which == Kind::K;
  if constexpr (Which == Kind::H1 || Which == Kind::H2) {
    return answer<Which, Differentiates, R>(request, order, Complex<D>{x, 0});
  } else {
    request.scaled = request.scaled && MODIFIED;
    if constexpr (!Differentiates) {
      // The methods give the same, but at full cost.
      const D v = approx(order);
      if (!request.spherical && all(x == 0 && flip_sign(D(1), x) > 0 && v >= 0 && v < 0x1p16)) {
        if (Which == Kind::J || Which == Kind::I) return select(v == 0, D(1), D(0));
        return Which == Kind::K ? infinity<D>() : -infinity<D>();
      }
      const bool falls = Which == Kind::K && !request.scaled && !request.spherical;
      if (falls && all(x > 760 && v * v < x)) return D(0);
    }
    D y = nan<D>();
    if constexpr (!Differentiates && (Which == Kind::K || Which == Kind::Y)) {
      if (!request.spherical) y = by_ascent_if_any<Which, R>(request.scaled, approx(order), x);
    }
    patch(y, !is_finite(y), [&] {
      return of_real_argument<MODIFIED ? 1 : -1, Differentiates, R>(request, order, x).re;
    });
    return y;
  }
}

template <Kind Which, bool Scaled, class V, class X>
XS_INLINE auto cylinder(V v, X z) {
  const auto code = [](auto at, auto order) {
    using R = Working<V>;
    return answer<Which, false, R>({Which, Scaled, false, 0, 0}, R(order), at);
  };
  return in_double(code, z, v);
}

template <Kind Which, bool Scaled, class V, class X>
XS_INLINE auto cylinder_partial(Partial orders, V v, X z) {
  const auto code = [=](auto at, auto order) {
    using D = decltype(order);
    Request request = {Which, Scaled, false, orders.in(0), orders.in(1)};
    if (!request.in_order) return answer<Which, true, Wide<D>>(request, Wide<D>(order), at);
    if constexpr (Which == Kind::I && !Scaled && !is_complex<X>) {
      // There it overflows at any order but 0, and its factor v / x must not underflow first.
      order = select(at > 2048 && order != 0, flip_sign(max(abs(order), D(0.5)), order), order);
    }
    auto y = answer<Which, true, OrderJet<D>>(request, Wide<D>(order), at);
    if (Which == Kind::K && request.in_order++ == 1) {
      patch(y, abs(order) < FLAT_ORDER,
            [&] { return answer<Which, true, OrderJet<D>>(request, Wide<D>(order), at) * order; });
    }
    return y;
  };
  return in_double(code, z, v);
}

// The time of a derivative in z grows with its order.
constexpr int HIGHEST_ORDER = 256;

template <Kind Which, class V, class X>
XS_INLINE auto cylinder_derivative(V v, X z, Order n) {
  const auto code = [](auto at, auto order, Order times) {
    using W = Wide<decltype(order)>;
    return answer<Which, true, W>({Which, false, false, 0, int(times)}, W(order), at);
  };
  if (n > 0 && n <= HIGHEST_ORDER) return in_double(code, z, v, n);
  auto y = cylinder<Which, false>(v, z);
  if (n) make_nan(y);
  return y;
}

#define XS_CYLINDER(name, kind, scaled)                        \
  template <class V, class X>                                  \
  XS_INLINE auto name(V v, X z) {                              \
    return cylinder<Kind::kind, scaled>(v, z);                 \
  }                                                            \
  template <class V, class X>                                  \
  XS_INLINE auto name##_partial(Partial orders, V v, X z) {    \
    return cylinder_partial<Kind::kind, scaled>(orders, v, z); \
  }
XS_CYLINDER(jv, J, false)
XS_CYLINDER(yv, Y, false)
XS_CYLINDER(iv, I, false)
XS_CYLINDER(kv, K, false)
XS_CYLINDER(hankel1, H1, false)
XS_CYLINDER(hankel2, H2, false)
XS_CYLINDER(jve, J, true)
XS_CYLINDER(yve, Y, true)
XS_CYLINDER(ive, I, true)
XS_CYLINDER(kve, K, true)
XS_CYLINDER(hankel1e, H1, true)
XS_CYLINDER(hankel2e, H2, true)
#undef XS_CYLINDER

#define XS_DERIVATIVE(name, kind)                    \
  template <class V, class X>                        \
  XS_INLINE auto name(V v, X z, Order n) {           \
    return cylinder_derivative<Kind::kind>(v, z, n); \
  }
XS_DERIVATIVE(jvp, J)
XS_DERIVATIVE(yvp, Y)
XS_DERIVATIVE(ivp, I)
XS_DERIVATIVE(kvp, K)
XS_DERIVATIVE(h1vp, H1)
XS_DERIVATIVE(h2vp, H2)
#undef XS_DERIVATIVE

}  // namespace XS_NAMESPACE::bessel
