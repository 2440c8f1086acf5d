// erf, erfc, erfcx and wofz, real and complex, and their derivatives.
#pragma once
#include "error/faddeeva.h"

namespace XS_NAMESPACE {

template <class X>
XS_INLINE X erf(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_erf(z, is_single<X>); }, x);
  } else {
    return real_erf(x);
  }
}

template <class X>
XS_INLINE X erfc(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_erfc(z, is_single<X>); }, x);
  } else {
    return real_erfc(x);
  }
}

template <class X>
XS_INLINE X erfcx(X x) {
  if constexpr (is_complex<X>) {
    return in_double([](auto z) { return complex_erfcx(0, z, is_single<X>); }, x);
  } else {
    const X right = erfcx_nonnegative(abs(x)), left = min(x, X(0));
    X result = right;
    patch(result, x < 0, [&] { return fma(fast_exp(Wide<X>::product(left, left)), X(2), -right); });
    return result;
  }
}

template <class X>
XS_INLINE auto wofz_of_order(int n, X x) {
  if constexpr (is_complex<X>) {
    return in_double([&](auto z) { return complex_wofz(n, z, is_single<X>); }, x);
  } else {
    return wofz_of_order(n, Complex<X>{x, X(0)});
  }
}

template <class X>
XS_INLINE auto wofz(X x) {
  return wofz_of_order(0, x);
}

// erf' = 2 exp(-x^2) / sqrt(pi).
template <class X>
XS_INLINE X erf_partial(Order order, X x) {
  const Doubles<X> factor = 2 * INVERSE_SQRT_PI;
  return in_double([&](auto z) { return gaussian_derivative(jet_order(order) - 1, z, -2, factor); },
                   x);
}

template <class X>
XS_INLINE X erfcx_partial(Order order, X x) {
  if constexpr (is_complex<X>) {
    return in_double([&](auto z) { return complex_erfcx(jet_order(order), z, is_single<X>); }, x);
  } else {
    return in_double([&](auto t) { return erfcx_derivative(jet_order(order), t); }, x);
  }
}

template <class X>
XS_INLINE auto wofz_partial(Order order, X x) {
  return wofz_of_order(jet_order(order), x);
}

XS_KERNEL(erf, f32(f32), f64(f64), c64(c64), c128(c128))
XS_KERNEL(erfc, f32(f32), f64(f64), c64(c64), c128(c128))
XS_KERNEL(erfcx, f32(f32), f64(f64), c64(c64), c128(c128))
XS_KERNEL(wofz, c64(f32), c128(f64), c64(c64), c128(c128))
XS_KERNEL(erf_partial, f32(Order, f32), f64(Order, f64), c64(Order, c64), c128(Order, c128))
XS_KERNEL(erfcx_partial, f32(Order, f32), f64(Order, f64), c64(Order, c64), c128(Order, c128))
XS_KERNEL(wofz_partial, c64(Order, f32), c128(Order, f64), c64(Order, c64), c128(Order, c128))

}  // namespace XS_NAMESPACE
