// What other families need to multiply a hypergeometric function by gamma functions.
#pragma once
#include "hypergeometric/estimate.h"

namespace XS_NAMESPACE::hypergeometric {

XS_EXPORT(Scaled<Wide<DoubleLanes>> reciprocal_gamma(const Wide<DoubleLanes>&))
XS_EXPORT(Scaled<Jet<Wide<DoubleLanes>, 1>> reciprocal_gamma(const Jet<Wide<DoubleLanes>, 1>&))

}  // namespace XS_NAMESPACE::hypergeometric
