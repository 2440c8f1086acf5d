// Lambert's W and Wright's omega (DLMF 4.13).
//
//   Real results             A rational guess and one step of Fritsch, Shafer and Crowley (real.h).
//   Complex results          One of three series as a guess, and two such steps (complex.h).
//   Beside a branch point    The series in the square root of the distance, alone.
#pragma once
#include "lambert/lambert.h"

namespace XS_NAMESPACE::lambert::kernel {

XS_KERNEL(lambertw, c64(f32, Integer), c128(f64, Integer), c64(c64, Integer), c128(c128, Integer))
XS_KERNEL(wrightomega, XS_EACH_FLOATING(XS_1))

XS_KERNEL(lambertw_slope, Several<c64, 2>(f32, Integer), Several<c128, 2>(f64, Integer),
          Several<c64, 2>(c64, Integer), Several<c128, 2>(c128, Integer))
XS_KERNEL(wrightomega_slope, Several<f32, 2>(f32), Several<f64, 2>(f64), Several<c64, 2>(c64),
          Several<c128, 2>(c128))

XS_LONG_IF_COMPLEX(lambertw, wrightomega, lambertw_slope, wrightomega_slope)

}  // namespace XS_NAMESPACE::lambert::kernel
