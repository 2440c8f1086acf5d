// Legendre functions (DLMF 14.3, 14.6) and spherical harmonics (DLMF 14.30).
//
//   A whole degree        A power of sqrt(1 - x^2) (point.h) times a polynomial, which recurs in
//   the
//                         degree (column.h). A table keeps every term (table.h).
//   A fractional degree   The same power times the hypergeometric function (lpmv.h, gauss_part.h).
//   Derivatives           The product rule, with weights that are finite at the poles (weights.h).
//
// All of it is in double-words with a separate exponent, for either precision.
#pragma once
#include "harmonics/named.h"

#define XS_HARMONIC(T) Complex<T>(Integer, Integer, T, T)
#define XS_PARTIAL_HARMONIC(T) Complex<T>(Partial, Integer, Integer, T, T)
#define XS_LEGENDRE_ROWS(T) Table<T>(Length, Integer, T)
#define XS_PARTIAL_LEGENDRE_ROWS(T) Table<T>(Partial, Length, Integer, T)
#define XS_ASSOCIATED_ROWS(T) Table<T>(Length, Order, Integer, Integer, Integer, T)
#define XS_PARTIAL_ASSOCIATED_ROWS(T) Table<T>(Partial, Length, Order, Integer, Integer, Integer, T)
#define XS_SPHERICAL_ROWS(T) Table<T>(Length, Integer, Integer, T)
#define XS_PARTIAL_SPHERICAL_ROWS(T) Table<T>(Partial, Length, Integer, Integer, T)
#define XS_HARMONIC_ROWS(T) Table<Complex<T>>(Length, Integer, Integer, T, T)
#define XS_PARTIAL_HARMONIC_ROWS(T) Table<Complex<T>>(Partial, Length, Integer, Integer, T, T)
#define XS_LEGENDRE_TABLE(T) Table<T>(Length, Order, T)
#define XS_PARTIAL_LEGENDRE_TABLE(T) Table<T>(Partial, Length, Order, T)
#define XS_ASSOCIATED_TABLE(T) Table<T>(Length, Order, Order, Order, Integer, T)
#define XS_PARTIAL_ASSOCIATED_TABLE(T) Table<T>(Partial, Length, Order, Order, Order, Integer, T)
#define XS_SPHERICAL_TABLE(T) Table<T>(Length, Order, Order, T)
#define XS_PARTIAL_SPHERICAL_TABLE(T) Table<T>(Partial, Length, Order, Order, T)
#define XS_HARMONIC_TABLE(T) Table<Complex<T>>(Length, Order, Order, T, T)
#define XS_PARTIAL_HARMONIC_TABLE(T) Table<Complex<T>>(Partial, Length, Order, Order, T, T)

namespace XS_NAMESPACE::harmonics::kernel {

// A table's rows may be second derivatives already.
XS_INLINE bool has_table_derivative(Partial order) { return order.total() <= HIGHEST_ORDER - 2; }

XS_KERNEL(lpmv, XS_EACH_REAL(XS_3))
XS_KERNEL(sph_harm_y, XS_EACH_REAL(XS_HARMONIC))
XS_KERNEL(legendre_p_step, XS_EACH_FLOATING(XS_LEGENDRE_ROWS))
XS_KERNEL(assoc_legendre_p_step, XS_EACH_FLOATING(XS_ASSOCIATED_ROWS))
XS_KERNEL(sph_legendre_p_step, XS_EACH_REAL(XS_SPHERICAL_ROWS))
XS_KERNEL(sph_harm_y_step, XS_EACH_REAL(XS_HARMONIC_ROWS))
XS_KERNEL(legendre_p_all_step, XS_EACH_FLOATING(XS_LEGENDRE_TABLE))
XS_KERNEL(assoc_legendre_p_all_step, XS_EACH_FLOATING(XS_ASSOCIATED_TABLE))
XS_KERNEL(sph_legendre_p_all_step, XS_EACH_REAL(XS_SPHERICAL_TABLE))
XS_KERNEL(sph_harm_y_all_step, XS_EACH_REAL(XS_HARMONIC_TABLE))

XS_PARTIAL(lpmv, !order.in(0) && order.in(1) <= 1 && order.in(2) <= HIGHEST_ORDER,
           XS_EACH_REAL(XS_PARTIAL_3))
XS_PARTIAL(sph_harm_y, order.in(2) <= HIGHEST_ORDER && order.in(3) <= HIGHEST_ORDER,
           XS_EACH_REAL(XS_PARTIAL_HARMONIC))
XS_PARTIAL(legendre_p_step, true, XS_EACH_FLOATING(XS_PARTIAL_LEGENDRE_ROWS))
XS_PARTIAL(assoc_legendre_p_step, has_table_derivative(order),
           XS_EACH_FLOATING(XS_PARTIAL_ASSOCIATED_ROWS))
XS_PARTIAL(sph_legendre_p_step, has_table_derivative(order),
           XS_EACH_REAL(XS_PARTIAL_SPHERICAL_ROWS))
XS_PARTIAL(sph_harm_y_step, has_table_derivative(order), XS_EACH_REAL(XS_PARTIAL_HARMONIC_ROWS))
XS_PARTIAL(legendre_p_all_step, has_table_derivative(order),
           XS_EACH_FLOATING(XS_PARTIAL_LEGENDRE_TABLE))
XS_PARTIAL(assoc_legendre_p_all_step, has_table_derivative(order),
           XS_EACH_FLOATING(XS_PARTIAL_ASSOCIATED_TABLE))
XS_PARTIAL(sph_legendre_p_all_step, has_table_derivative(order),
           XS_EACH_REAL(XS_PARTIAL_SPHERICAL_TABLE))
XS_PARTIAL(sph_harm_y_all_step, has_table_derivative(order),
           XS_EACH_REAL(XS_PARTIAL_HARMONIC_TABLE))

XS_LONG(lpmv, lpmv_partial, sph_harm_y, sph_harm_y_partial)

}  // namespace XS_NAMESPACE::harmonics::kernel
