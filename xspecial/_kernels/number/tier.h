// A constant that depends on how many bits the working number type has.
#pragma once
#include "number/big.h"

namespace XS_NAMESPACE {

template <class R>
XS_INLINE constexpr double by_tier(double plain, double wide, double big) {
  return same<Base<R>, Big> ? big : is_wide<Base<R>> ? wide : plain;
}

}  // namespace XS_NAMESPACE
