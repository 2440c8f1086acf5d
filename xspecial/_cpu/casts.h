// Strided copies between an array's storage type and a kernel's contiguous buffer.
#pragma once
#include "kernel.h"

namespace xspecial {

using Cast = void (*)(const char* from, long from_stride, char* to, long to_stride, long count);

// Null where no kernel could need the cast. The flags mean the other byte order.
Cast find_cast(Type from, bool from_swapped, Type to, bool to_swapped);

int size_of(Type type);
const char* name_of(Type type);

}  // namespace xspecial
