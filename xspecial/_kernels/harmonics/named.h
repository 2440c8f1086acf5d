// The public functions. One whose name ends in `_step` has a leading axis of derivatives, or is a
// whole table, which Python views in SciPy's shape.
#pragma once
#include "harmonics/lpmv.h"
#include "harmonics/table.h"

namespace XS_NAMESPACE::harmonics {

template <class V>
constexpr double SOUTH_POLE = Scalar<V>(PI.hi);

XS_INLINE Norm norm_if(Order is_normalised) { return is_normalised ? Norm::interval : Norm::none; }

template <class V>
XS_SHARED Complex<V> harmonic(int in_theta, int in_phi, V n, V m, V theta, V phi, double south) {
  const Ranged<V> size =
      legendre_function(point_at_angle(theta, south), Norm::sphere, in_theta, n, m);
  const auto exists = abs(m) <= n;
  const Complex<V> phase = phase_of(reduce_angle<Wide<V>>(phi), select(exists, m, V(0)));
  return select(exists, ldexp(turned(phase, m, in_phi) * size.factor, size.exponent.count),
                from_real<Complex<V>>(0));
}

template <class N, class V>
XS_INLINE Complex<V> harmonic_in_lanes(int in_theta, int in_phi, N n, N m, V theta, V phi) {
  const auto code = [=](auto polar, auto azimuth, auto degree, auto order) {
    return harmonic(in_theta, in_phi, degree, order, polar, azimuth, SOUTH_POLE<V>);
  };
  return in_double(code, theta, phi, n, m);
}

template <class N, class V>
XS_INLINE Complex<V> sph_harm_y_partial(Partial order, N n, N m, V theta, V phi) {
  return harmonic_in_lanes(order.in(2), order.in(3), n, m, theta, phi);
}
template <class N, class V>
XS_INLINE Complex<V> sph_harm_y(N n, N m, V theta, V phi) {
  return harmonic_in_lanes(0, 0, n, m, theta, phi);
}

template <class Rows, class N, class X>
XS_INLINE void legendre_p_step_partial(Partial order, Rows rows, N n, X z) {
  using V = RealPart<X>;
  XS_ROLLED
  for (int d = 0; d < rows.length; ++d) {
    rows.store(
        d, polynomials::polynomial_of({polynomials::LEGENDRE, order.in(2) + d}, n, V(0), V(0), z));
  }
}

template <class Rows, class N, class X>
XS_INLINE void assoc_legendre_p_step_partial(Partial order, Rows rows, Order norm, N n, N m, N cut,
                                             X z) {
  const auto code = [&](auto part, auto t, auto degree, auto signed_m, auto kind) {
    const auto at = point_at(t, kind);
    XS_ROLLED
    for (int d = 0; d < rows.length; ++d) {
      part.store(d,
                 nearest(legendre_function(at, norm_if(norm), order.in(5) + d, degree, signed_m)));
    }
  };
  rows_in_double(code, rows, z, n, m, cut);
}

template <class Rows, class N, class V>
XS_INLINE void sph_legendre_p_step_partial(Partial order, Rows rows, N n, N m, V theta) {
  const auto code = [&](auto part, auto t, auto degree, auto signed_m) {
    const auto at = point_at_angle(t, SOUTH_POLE<V>);
    XS_ROLLED
    for (int d = 0; d < rows.length; ++d) {
      part.store(d,
                 nearest(legendre_function(at, Norm::sphere, order.in(3) + d, degree, signed_m)));
    }
  };
  rows_in_double(code, rows, theta, n, m);
}

template <class Rows, class N, class V>
XS_INLINE void sph_harm_y_step_partial(Partial order, Rows rows, N n, N m, V theta, V phi) {
  XS_ROLLED
  for (int block = 0; block < rows.length; ++block) {
    rows.store(block, harmonic_in_lanes(order.in(3) + order_in_theta(block),
                                        order.in(4) + order_in_phi(block), n, m, theta, phi));
  }
}

template <class Rows, class X, class V>
XS_SHARED void legendre_table(Rows rows, Shape shape, Norm norm, X z, V cut) {
  fill_table(LegendreWriter<Rows>{rows}, shape, point_at(z, cut), norm);
}

XS_INLINE Shape shape_of(Order rows, Order n, Order m, int first) {
  // A division would take as long as a short table.
  const Order block = Shape{n, m, 0, 0}.block();
  return {n, m, first, rows == block ? 1 : int(rows / block)};
}

template <class Rows, class X>
XS_INLINE void legendre_p_all_step_partial(Partial order, Rows rows, Order n, X z) {
  const Shape shape = shape_of(rows.length, n, 0, order.in(2));
  const auto code = [&](auto part, auto t) {
    if constexpr (is_complex<X>) {
      legendre_table(part, shape, Norm::none, t, Doubles<X>(2));
    } else {
      const bool is_short =
          n <= polynomials::BoundedLegendre<double>::HIGHEST && shape.first + shape.count == 1;
      const auto inside = abs(t) <= (is_short ? 1 : -1);
      if (!all(inside)) legendre_table(part, shape, Norm::none, t, Doubles<X>(2));
      if (any(inside)) fill_low_degrees(part, n, t, inside);
    }
  };
  rows_in_double(code, rows, z);
}

template <class Rows, class N, class X>
XS_INLINE void assoc_legendre_p_all_step_partial(Partial order, Rows rows, Order norm, Order n,
                                                 Order m, N cut, X z) {
  const Shape shape = shape_of(rows.length, n, m, order.in(5));
  const auto code = [&](auto part, auto t, auto kind) {
    legendre_table(part, shape, norm_if(norm), t, kind);
  };
  rows_in_double(code, rows, z, cut);
}

template <class Rows, class V>
XS_INLINE void sph_legendre_p_all_step_partial(Partial order, Rows rows, Order n, Order m,
                                               V theta) {
  const Shape shape = shape_of(rows.length, n, m, order.in(3));
  const auto code = [&](auto part, auto t) {
    fill_table(LegendreWriter<decltype(part)>{part}, shape, point_at_angle(t, SOUTH_POLE<V>),
               Norm::sphere);
  };
  rows_in_double(code, rows, theta);
}

template <class Rows, class V>
XS_SHARED void harmonic_table(Rows rows, Shape shape, int in_phi, V theta, V phi, double south) {
  const HarmonicWriter<Rows, V> writer = {rows, reduce_angle<Wide<V>>(phi), shape.count, in_phi};
  shape.count = shape.count / 3 + 1;
  fill_table(writer, shape, point_at_angle(theta, south), Norm::sphere);
}

template <class Rows, class V>
XS_INLINE void sph_harm_y_all_step_partial(Partial order, Rows rows, Order n, Order m, V theta,
                                           V phi) {
  const Shape shape = shape_of(rows.length, n, m, order.in(3));
  const auto code = [&](auto part, auto polar, auto azimuth) {
    harmonic_table(part, shape, order.in(4), polar, azimuth, SOUTH_POLE<V>);
  };
  rows_in_double(code, rows, theta, phi);
}

// A table is its own derivative of order 0.
#define XS_TABLE_OF_VALUES(name)                                  \
  template <class... Operands>                                    \
  XS_INLINE void name(Operands... operands) {                     \
    name##_partial(Partial(0, sizeof...(Operands)), operands...); \
  }
XS_TABLE_OF_VALUES(legendre_p_step)
XS_TABLE_OF_VALUES(assoc_legendre_p_step)
XS_TABLE_OF_VALUES(sph_legendre_p_step)
XS_TABLE_OF_VALUES(sph_harm_y_step)
XS_TABLE_OF_VALUES(legendre_p_all_step)
XS_TABLE_OF_VALUES(assoc_legendre_p_all_step)
XS_TABLE_OF_VALUES(sph_legendre_p_all_step)
XS_TABLE_OF_VALUES(sph_harm_y_all_step)
#undef XS_TABLE_OF_VALUES

}  // namespace XS_NAMESPACE::harmonics
