// Quotients of gamma functions: beta (DLMF 5.12.1), Pochhammer's symbol (DLMF 5.2(iii)) and
// binomial coefficients.
//
//   betaln, moderate operands   Stirling's formula with its large terms cancelled on paper
//                               (quick_betaln.h).
//   beta, positive operands     A quotient of factorials (beta.h, gamma/factorial.h).
//   All else                    gamma/quotient.h, which reflects, and rounds no sum of operands.
//   Derivatives                 Differences of polygammas (gamma/quotient_partial.h).
//   comb, perm                  Tables of factorials for small whole numbers, and otherwise a
//                               quotient of factorials (counting.h, repetition.h).
#pragma once
#include "beta/beta.h"
#include "beta/repetition.h"

namespace XS_NAMESPACE::beta::kernel {

XS_KERNEL(beta, XS_EACH_REAL(XS_2))
XS_KERNEL(betaln, XS_EACH_REAL(XS_2))
XS_KERNEL(poch, XS_EACH_REAL(XS_2))
XS_KERNEL(binom, XS_EACH_REAL(XS_2))
XS_KERNEL(comb, XS_EACH_REAL(XS_2))
XS_KERNEL(perm, XS_EACH_REAL(XS_2))

XS_PARTIAL(beta, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(betaln, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(poch, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(binom, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(comb, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_PARTIAL(perm, order.total() <= gamma::HIGHEST_ORDER, XS_EACH_REAL(XS_PARTIAL_2))
XS_KERNEL(repetition_step, XS_EACH_REAL(XS_2))
XS_PARTIAL(repetition_step, order.total() == 1, XS_EACH_REAL(XS_PARTIAL_2))

XS_LONG(poch, binom, beta_partial, betaln_partial, poch_partial, binom_partial)
XS_LONG(comb, perm, comb_partial, perm_partial, repetition_step, repetition_step_partial)

}  // namespace XS_NAMESPACE::beta::kernel
