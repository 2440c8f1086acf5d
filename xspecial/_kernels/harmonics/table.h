// Every degree and order up to given ones, from one pass along each column.
#pragma once
#include "harmonics/column.h"
#include "polynomials/parameterless.h"

namespace XS_NAMESPACE::harmonics {

// The rows are SciPy's: by derivative, then by degree, then by order as 0, 1, ..., m, -m, ..., -1.
struct Shape {
  Order n, m;
  int first, count;  // the lowest derivative in x or theta, and how many there are

  XS_INLINE Order block() const { return (n + 1) * (2 * m + 1); }
  XS_INLINE Order row(int derivative, Order degree, Order order) const {
    return derivative * block() + degree * (2 * m + 1) + (order < 0 ? 2 * m + 1 + order : order);
  }
};

template <class X>
struct Entry {
  Ranged<X> value;
  bool has_power;  // if not, the exponent is 0 in every lane

  template <class Y>
  XS_INLINE Y with_power(const Y& y) const {
    return has_power ? scaled(y, value.exponent.count) : y;
  }
  template <class Y>
  static XS_SHARED Y scaled(Y y, Doubles<X> count) {
    return ldexp(y, count);
  }
};

// Writes Legendre functions as they are.
template <class Rows>
struct LegendreWriter {
  Rows rows;

  XS_INLINE bool is_moderate() const { return true; }
  XS_INLINE void start_column(Order) {}
  template <class X>
  XS_INLINE void write(const Shape& shape, int derivative, Order n, Order m,
                       const Entry<X>& y) const {
    rows.store(shape.row(derivative, n, m), y.with_power(y.value.factor));
  }
  template <class X>
  XS_INLINE void clear(const Shape& shape, Order n, Order m) const {
    for (int d = 0; d < shape.count; ++d) rows.store(shape.row(d, n, m), from_real<X>(0));
  }
};

// The blocks of a harmonic's derivatives are its value, its gradient and its Hessian, in C's order.
XS_INLINE int order_in_theta(int block) { return 0x0112010 >> 4 * block & 15; }
XS_INLINE int order_in_phi(int block) { return 0x2110100 >> 4 * block & 15; }

// Multiplies them by exp(i m phi) and its derivatives.
template <class Rows, class V>
struct HarmonicWriter {
  Rows rows;
  Quadrant<V> phi;
  int blocks, first_in_phi;
  Complex<V> phases[3] = {};

  // A product with a tiny phase is subnormal, and so depends on when its power of two goes in.
  XS_INLINE bool is_moderate() const {
    return all(abs(phi.rest.hi) > 0x1p-200 || phi.rest.hi == 0);
  }
  XS_INLINE void start_column(Order m) {
    const Complex<V> phase = phase_of(phi, V(double(m)));
    XS_ROLLED
    for (int k = 0; k <= blocks / 3; ++k) phases[k] = turned(phase, V(double(m)), first_in_phi + k);
  }
  XS_SHARED void write(const Shape& shape, int derivative, Order n, Order m,
                       const Entry<V>& y) const {
    XS_ROLLED
    for (int block = 0; block < blocks; ++block) {
      if (order_in_theta(block) != derivative) continue;
      const Complex<V> value = y.with_power(phases[order_in_phi(block)] * y.value.factor);
      rows.store(shape.row(block, n, m), m < 0 ? conjugate_of(value) : value);
    }
  }
  template <class>
  XS_INLINE void clear(const Shape& shape, Order n, Order m) const {
    for (int k = 0; k < blocks; ++k) rows.store(shape.row(k, n, m), from_real<Complex<V>>(0));
  }
};

// k! for k = 0, 1, ..., which is the same in every lane.
struct RunningFactorial {
  Ranged<Wide<double>> value = ranged(Wide<double>(1));

  XS_INLINE void times(double k) {
    value.factor = value.factor * k;
    if (value.factor.hi > 0x1p200) value = polynomials::normalised(value);
  }
};

template <class Z>
XS_INLINE auto scaled_entry(const Ranged<Z>& y, const Ranged<Wide<double>>& scale, bool has_power) {
  using V = Doubles<Z>;
  const double unit = has_power ? 1 : two_to(scale.exponent.count);
  const Wide<V> factor(scale.factor.hi * unit, scale.factor.lo * unit);
  Entry<Like<V, Z>> entry = {{rounded(y.factor * factor), y.exponent}, has_power};
  if (has_power) entry.value.exponent.count = y.exponent.count + scale.exponent.count;
  return entry;
}

// root^m for m = 0, 1, .... On the cut a real root is NaN, so an even power comes from its square.
template <class Z>
struct RootPowers {
  Ranged<Z> even;

  XS_INLINE Ranged<Z> next(const Point<Z>& at, Order m) {
    if (m % 2)
      return {even.factor * at.root.factor, {even.exponent.count + at.root.exponent.count}};
    return even = m ? polynomials::product(even, at.square) : even;
  }
};

template <int Most, class Z, class Writer>
XS_SHARED void fill_columns(Writer writer, const Shape shape, const Point<Z>& at, Norm norm) {
  using V = Doubles<Z>;
  const int count = Most ? shape.count : 1;
  const V size = size_of(at.x.factor), valid = size * 0 + 1;
  const bool is_moderate =
      writer.is_moderate() && all(at.x.exponent.count == 0 && (size > 0x1p-200 || size == 0));
  RunningFactorial odd, diagonal;  // (2m - 1)!! and (2m)!
  RootPowers<Z> powers = {ranged(from_real<Z>(valid))};
  for (Order m = 0; m <= shape.m; ++m) {
    for (Order n = 0; n < m && n <= shape.n; ++n) {
      writer.template clear<Like<V, Z>>(shape, n, m);
      writer.template clear<Like<V, Z>>(shape, n, -m);
    }
    if (m > shape.n) continue;
    writer.start_column(m);
    Column<Z, Most> column(at, V(double(m)), shape.first + count - 1);
    Weights<Z, Most> weights[Most ? 3 : 1];
    bool is_in_range = false;
    if constexpr (Most > 0) {
      XS_ROLLED
      for (int d = 0; d < count; ++d) set_weights(weights[d], at, shape.first + d, V(double(m)));
      column.q.now[0] = from_real<Z>(valid);
    } else {
      // The values start from root^m. Where its power of two is small it goes in too, which saves
      // the first terms from having one, and changes no bit.
      const Ranged<Z> power = powers.next(at, m);
      const V twos = power.exponent.count;
      is_in_range = is_moderate && m <= 30 && all(abs(twos) < 300);
      column.q.now[0] = is_in_range ? times_exactly(power.factor, two_to(twos)) : power.factor;
      column.q.exponent = is_in_range ? V(0) : twos;
    }
    RunningFactorial lower, upper = diagonal;
    const auto write = [&](double k) XS_IN_PLACE {
      const Order n = m + Order(k);
      const bool has_power = !is_in_range || k >= polynomials::STEPS_IN_RANGE;
      const auto scale = scale_of(norm, double(n), odd.value, lower.value, upper.value);
      XS_ROLLED
      for (int d = 0; d < count; ++d) {
        Ranged<Z> y = {column.q.now[0], {column.q.exponent}};
        if constexpr (Most > 0) {
          const int order = shape.first + d;
          y = weighted(column.q, weights[d], order);
          if (order > 2)
            y.factor = y.factor * unless_cancelled(at, order, V(double(n)), V(double(m)));
        }
        if (has_power) y.exponent.count = fma(column.shift, V(k), y.exponent.count);
        auto entry = scaled_entry(y, scale, has_power);
        writer.write(shape, d, n, m, entry);
        if (!m) continue;
        if (norm == Norm::none) {
          entry =
              scaled_entry(y, scale_of(norm, 0.0, odd.value, upper.value, upper.value), has_power);
        }
        if (m % 2) entry.value.factor = entry.value.factor * at.side;
        writer.write(shape, d, n, -m, entry);
      }
      lower.times(k + 1), upper.times(double(n + m + 1));
      return n < shape.n;
    };
    polynomials::recur(column.q, write, [&](double k) XS_IN_PLACE { column.step(k); });
    odd.times(2.0 * m + 1), diagonal.times(2.0 * m + 1), diagonal.times(2.0 * m + 2);
  }
}

template <class Z, class Writer>
XS_INLINE void fill_table(const Writer& writer, const Shape& shape, const Point<Z>& at, Norm norm) {
  // Python asks for nothing else, but a saved program could.
  if (shape.count < 1 || shape.count > 3 || shape.first + shape.count > HIGHEST_ORDER + 1) return;
  if constexpr (!is_complex<Z>) {
    if (shape.first + shape.count == 1) return fill_columns<0>(writer, shape, at, norm);
  }
  fill_columns<HIGHEST_ORDER>(writer, shape, at, norm);
}

// A short table of Legendre's polynomials, in the lanes that are inside [-1, 1].
template <class Rows, class V>
XS_SHARED void fill_low_degrees(Rows rows, Order highest, V x, Mask<V> inside) {
  polynomials::BoundedLegendre<V> p((Wide<V>(x)));
  const bool is_for_all = all(inside);
  const auto write = [&](double k) XS_IN_PLACE {
    const Order n = Order(k);
    is_for_all ? rows.store(n, p.value()) : rows.store_where(inside, n, p.value());
    return n < highest;
  };
  polynomials::recur(p, write, [&](double k) XS_IN_PLACE { p.step(k); });
}

}  // namespace XS_NAMESPACE::harmonics
