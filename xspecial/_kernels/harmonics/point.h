// Where a Legendre function is taken. That of degree n and order m >= 0 is root^m times the m-th
// derivative of P_n at x (DLMF 14.6.1, 14.6.3).
#pragma once
#include "math/sincos.h"
#include "polynomials/recurrence.h"

namespace XS_NAMESPACE::harmonics {

using polynomials::nearest;
using polynomials::Ranged;
using polynomials::ranged;

// The powers of two that stand for 0 at an end of the interval, and for infinity. Every limit there
// then comes out of the usual formulas: 0, a finite slope, or an infinite one with its sign.
constexpr double VANISHING = -0x1p20, ENDLESS = 0x1p20;

template <class Z>
struct Point {
  using V = Doubles<Z>;
  Ranged<Z> x;  // with a power of two only if it is large
  // The root is -sqrt(1 - x^2) for the cut outside [-1, 1], and sqrt(x - 1) sqrt(x + 1) for that
  // inside. In real lanes it is NaN on the cut, but its square is right.
  Ranged<Z> root, square;
  V side;         // the square over x^2 - 1
  V turn;         // -1 where the angle runs backward, and otherwise 1
  bool is_angle;  // whether derivatives are in the angle whose cosine is x
};

// sqrt(|x|) and the rest, signed for the quadrant of z so that the sign of zero picks a side.
template <class R, class V>
XS_INLINE Ranged<Complex<R>> complex_root(const Ranged<Complex<R>>& square, Complex<V> z, V side) {
  const Complex<R> u = square.factor;
  const Ranged<R> large =
      polynomials::square_root(Ranged<R>{(modulus(u) + modulus(u.re)) * V(0.5), square.exponent});
  const V unit = square.exponent.count - large.exponent.count * 2 + 1;
  const R small = modulus(u.im) * (unit * 0.5) / large.factor;
  const R re = select(u.re.hi >= 0, large.factor, small);
  const R im = flip_sign(select(u.re.hi >= 0, small, large.factor), z.im);
  const Complex<R> outside = {-re, flip_sign(im, z.re)}, inside = {flip_sign(re, z.re), im};
  return {select(side < 0, outside, inside), large.exponent};
}

// `cut` is SciPy's: 2 for the cut outside [-1, 1], and 3 for that inside.
template <class X, class V>
XS_SHARED Point<Like<Wide<V>, X>> point_at(X z, V cut) {
  using R = Wide<V>;
  using Z = Like<R, X>;
  const V side = select(cut == 2, V(-1), select(cut == 3, V(1), nan<V>()));
  const V size = max(abs(real_part(z)), abs(imaginary_part(z)));
  const V shift = max(polynomials::binade_of(size), V(0)), unit = two_to(-shift);
  Ranged<Z> x = {lift<R>(z * (unit * side * side)), {shift}};
  V one = unit;
  if constexpr (!is_complex<X>) {
    const auto is_endless = size == infinity<V>();
    x = select(is_endless, Ranged<Z>{R(flip_sign(side * side, z)), {V(ENDLESS)}}, x);
    one = select(is_endless, V(0), one);
  }
  Ranged<Z> square =
      polynomials::product(polynomials::normalised(Ranged<Z>{x.factor - one, x.exponent}),
                           polynomials::normalised(Ranged<Z>{(x.factor + one) * side, x.exponent}));
  square =
      select(size_of(square.factor) == 0, Ranged<Z>{from_real<Z>(1), {V(2 * VANISHING)}}, square);
  Ranged<Z> root;
  if constexpr (is_complex<X>) {
    root = complex_root(square, z, side);
  } else {
    root = polynomials::square_root(square);
    root.factor = flip_sign(root.factor, select(side < 0, side, z));
  }
  return {x, root, square, side, V(1), false};
}

// The point cos(theta). One of the sine and cosine is a polynomial and the other follows from it,
// which keeps the relative accuracy of 1 - x beside a pole.
//
// `south` is pi in the caller's precision. It counts as inside [0, pi] even if it was rounded up.
template <class V>
XS_SHARED Point<Wide<V>> point_at_angle(V theta, double south) {
  using R = Wide<V>;
  const Quadrant<V> q = reduce_angle<R>(theta);
  const Ranged<R> rest = polynomials::normalised(ranged(q.rest));
  const auto is_tiny = rest.exponent.count < -100;
  const R turns = select(is_tiny, R(0), q.rest) * constant<R>(INVERSE_PI);
  const R small = turns * polynomial(turns * turns, SINPI), large = sqrt(V(1) - small * small);
  const V quadrant = fma(floor(q.count * 0.25), V(-4), q.count);
  const auto is_polar = quadrant == 0 || quadrant == 2;
  Ranged<R> sine = select(is_tiny, rest, polynomials::normalised(ranged(small)));
  sine = select(theta == 0, Ranged<R>{R(1), {V(VANISHING)}}, sine);
  sine = select(is_polar, sine, ranged(large));
  sine.factor = select(quadrant >= 2, -sine.factor, sine.factor);
  const R cosine = select(is_polar, large, small);
  const V turn = select(theta == south, V(1), flip_sign(V(1), sine.factor.hi));
  const Ranged<R> root = {flip_sign(sine.factor, -turn), sine.exponent};
  return {ranged(select(quadrant == 1 || quadrant == 2, -cosine, cosine)),
          root,
          polynomials::product(root, root),
          V(-1),
          turn,
          true};
}

// exp(i m phi) for a whole m, given phi's quadrant.
template <class V>
XS_SHARED Complex<V> phase_of(const Quadrant<V>& phi, V m) {
  using R = Wide<V>;
  const V quadrant = fma(floor(phi.count * 0.25), V(-4), phi.count);
  const SinCos<R> y = sincospi((phi.rest * constant<R>(INVERSE_PI) + quadrant * 0.5) * m);
  return {rounded(y.cos), rounded(y.sin)};
}

// The derivative of that order of exp(i m phi), from its value.
template <class V>
XS_INLINE Complex<V> turned(Complex<V> phase, V m, int order) {
  if (!order) return phase;
  const V size = rounded(integer_power(Wide<V>(m), order));
  for (int k = 0; k < order % 4; ++k) phase = times_i(phase);
  return phase * size;
}

}  // namespace XS_NAMESPACE::harmonics
