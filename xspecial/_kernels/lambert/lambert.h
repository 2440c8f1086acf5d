// lambertw and wrightomega, real and complex, and the two factors that their derivatives are made
// of: the slope, and 1 / (1 + w).
#pragma once
#include "algebraic/divide.h"
#include "lambert/complex.h"

namespace XS_NAMESPACE::lambert {

template <class D>
XS_OUTLINE Complex<D> quotient(Complex<D> a, Complex<D> b) {
  return algebraic::any_quotient(a, b);
}

// w / (1 + w) and 1 / (1 + w).
template <class X>
XS_INLINE Several<X, 2> slopes_in_log(const Root<X>& root) {
  const X w = root.item[0], one = from_real<X>(1);
  X inverse;
  if constexpr (is_complex<X>) {
    inverse = quotient(one, root.item[1]);
  } else {
    inverse = 1 / root.item[1];
  }
  return {{select(size_of(w) > 4, 1 - inverse, w * inverse), inverse}};
}

// W, or if `Slope` the factors of its derivatives.
template <bool Slope, class D>
XS_INLINE Several<Complex<D>, 2> on_any_branch(Complex<D> z, D k, bool single) {
  const Root<Complex<D>> root = complex_lambert(z, k, single);
  if constexpr (Slope) {
    const auto [ratio, inverse] = slopes_in_log(root).item;
    return {{select(size_of(root.item[0]) == 0, inverse, quotient(ratio, z)), inverse}};
  } else {
    return root;
  }
}

// The same for any operand. A real one with a real result stays in real lanes.
template <bool Slope, class X, class K>
XS_INLINE auto lambert_at(X x, K k) {
  using V = RealPart<X>;
  using Pair = Several<Complex<V>, 2>;
  const auto in_the_plane = [](auto z, auto n) { return on_any_branch<Slope>(z, n, is_single<V>); };
  if constexpr (is_complex<X>) {
    return in_double(in_the_plane, x, k);
  } else {
    const V branch = in_double([](auto, auto n) { return n; }, x, k);
    const auto lower = branch == -1 && x < 0;
    const auto is_real = (branch == 0 || lower) && from_branch_point(x) > 0;
    Several<V, 2> y = real_lambert(select(is_real, x, V(1)), lower && is_real);
    if constexpr (Slope) {
      y = slopes_in_log(y);
      y.item[0] = select(x == 0, V(1), y.item[0] / x);
    }
    Pair result = {{{y.item[0], V(0)}, {y.item[1], V(0)}}};
    patch(result, !is_real, [&] { return in_double(in_the_plane, Complex<V>{x, V(0)}, k); });
    return result;
  }
}

template <class X, class K>
XS_INLINE auto lambertw(X x, K k) {
  return lambert_at<false>(x, k).item[0];
}

template <class X, class K>
XS_INLINE auto lambertw_slope(X x, K k) {
  return lambert_at<true>(x, k);
}

template <class X>
XS_INLINE X wrightomega(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_omega(z, is_single<X>).item[0]; }, x);
  } else {
    return real_omega(x);
  }
}

template <class X>
XS_INLINE Several<X, 2> wrightomega_slope(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return slopes_in_log(complex_omega(z, is_single<X>)); }, x);
  } else {
    const X w = real_omega(x);
    return slopes_in_log(Root<X>{{w, w + 1}});
  }
}

}  // namespace XS_NAMESPACE::lambert
