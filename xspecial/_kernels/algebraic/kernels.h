// Products, quotients, roots, signs, and the parts and modulus of a complex number.
//
// Operands of moderate size take the textbook formulas (DLMF 1.9(i)), in double-words where their
// roundings would pass the bound. Larger and smaller ones are first scaled by a power of two
// (range.h). Infinities and NaN follow the array API standard, and then Annex G of C99.
#pragma once
#include "algebraic/cbrt.h"
#include "algebraic/copysign.h"
#include "algebraic/divide.h"
#include "algebraic/modulus.h"
#include "algebraic/multiply.h"
#include "algebraic/parts.h"
#include "algebraic/sqrt.h"

namespace XS_NAMESPACE::algebraic::kernel {

XS_KERNEL(multiply, XS_EACH_INTEGER(XS_2), XS_EACH_FLOATING(XS_2))
XS_KERNEL(square, XS_EACH_INTEGER(XS_1), XS_EACH_FLOATING(XS_1))
XS_KERNEL(divide, XS_EACH_FLOATING(XS_2))
XS_KERNEL(reciprocal, XS_EACH_FLOATING(XS_1))
XS_KERNEL(sqrt, XS_EACH_FLOATING(XS_1))
XS_KERNEL(rsqrt, XS_EACH_FLOATING(XS_1))
XS_KERNEL(cbrt, XS_EACH_REAL(XS_1))
XS_KERNEL(softsign, XS_EACH_FLOATING(XS_1))
XS_KERNEL(abs, XS_EACH_INTEGER(XS_1), XS_EACH_REAL(XS_1), f32(c64), f64(c128))
XS_KERNEL(real, XS_EACH_INTEGER(XS_1), XS_EACH_REAL(XS_1), f32(c64), f64(c128))
XS_KERNEL(imag, XS_EACH_INTEGER(XS_1), XS_EACH_REAL(XS_1), f32(c64), f64(c128))
XS_KERNEL(floor, XS_EACH_INTEGER(XS_1), XS_EACH_FLOATING(XS_1))
XS_KERNEL(ceil, XS_EACH_INTEGER(XS_1), XS_EACH_FLOATING(XS_1))
XS_KERNEL(round, XS_EACH_INTEGER(XS_1), XS_EACH_FLOATING(XS_1))
XS_KERNEL(conj, XS_EACH_INTEGER(XS_1), XS_EACH_FLOATING(XS_1))
XS_KERNEL(copysign, XS_EACH_INTEGER(XS_2), XS_EACH_REAL(XS_2))

XS_PARTIAL(divide, true, XS_EACH_FLOATING(XS_PARTIAL_2))
XS_PARTIAL(copysign, true, XS_EACH_REAL(XS_PARTIAL_2))
XS_KERNEL(abs_slope, XS_EACH_FLOATING(XS_1))
XS_KERNEL(negative_step, XS_EACH_FLOATING(XS_1))
XS_KERNEL(sum_step, XS_EACH_FLOATING(XS_2))
XS_KERNEL(vanishing_product_step, XS_EACH_FLOATING(XS_2))

XS_LONG(divide_partial)

}  // namespace XS_NAMESPACE::algebraic::kernel
