// The complex logarithm on the whole plane, compiled once for the families that call it.
#pragma once
#include "logarithm/complex_log.h"

namespace XS_NAMESPACE::logarithm {

template <class D>
XS_SHARED Complex<D> shared_complex_log(Complex<D> z) {
  return complex_log(z);
}
XS_EXPORT(Complex<DoubleLanes> shared_complex_log(Complex<DoubleLanes>))

}  // namespace XS_NAMESPACE::logarithm
