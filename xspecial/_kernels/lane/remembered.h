// Work on parameters alone, done once while they stay the same: for a scalar beside an array, and
// for the steps of a root finder.
#pragma once
#include "lane/lane.h"

namespace XS_NAMESPACE {

// work(parameters...), for a lambda that captures nothing. Each thread keeps its last result. Only
// vectors spread the cost of that over enough elements.
template <class F, class V, class... More>
XS_FLATTEN auto remembered(F work, V first, More... more) {
#ifdef XS_VECTOR_BYTES
  if constexpr (LaneTraits<V>::count > 1) {
    static_assert(__is_empty(F));
    static thread_local struct {
      V parameters[1 + sizeof...(More)];
      decltype(work(first, more...)) result;
      bool is_set;
    } last;
    const V parameters[] = {first, more...};
    if (!last.is_set || __builtin_memcmp(last.parameters, parameters, sizeof parameters)) {
      last = {{first, more...}, work(first, more...), true};
    }
    return last.result;
  } else
#endif
    return work(first, more...);
}

}  // namespace XS_NAMESPACE
