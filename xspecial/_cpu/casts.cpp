#include "casts.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace xspecial {
namespace {

using namespace xs;

template <class T>
void swap_bytes(T& x) {
  constexpr int PART = is_complex<T> ? sizeof(T) / 2 : sizeof(T);
  char* bytes = reinterpret_cast<char*>(&x);
  for (size_t at = 0; at < sizeof(T); at += PART) std::reverse(bytes + at, bytes + at + PART);
}

template <class From, class To, bool FromSwapped, bool ToSwapped>
void cast(const char* from, long from_stride, char* to, long to_stride, long count) {
  const auto copy = [=](long from_step, long to_step) {
    for (long k = 0; k < count; ++k) {
      From x;
      std::memcpy(&x, from + k * from_step, sizeof x);
      if (FromSwapped) swap_bytes(x);
      To y = convert<To>(x);
      if (ToSwapped) swap_bytes(y);
      std::memcpy(to + k * to_step, &y, sizeof y);
    }
  };
  // Constant steps let the compiler vectorise, which for swapped bytes only slows the build.
  if (!FromSwapped && !ToSwapped && from_stride == sizeof(From) && to_stride == sizeof(To)) {
    copy(sizeof(From), sizeof(To));
  } else {
    copy(from_stride, to_stride);
  }
}

template <class T>
constexpr bool is_half = same<T, f16> || same<T, bf16>;

template <class From, class To>
constexpr bool needed =
    same<From, To> || is_complex<To> || (std::is_floating_point_v<To> && !is_complex<From>) ||
    (is_half<To> && (same<From, f32> || sizeof(From) == 1)) ||
    (std::is_integral_v<To> && (std::is_integral_v<From> || same<From, b8>));

template <class From, class To>
Cast pick(bool from_swapped, bool to_swapped) {
  if constexpr (needed<From, To>) {
    if (from_swapped) return cast<From, To, true, false>;
    if (!to_swapped) return cast<From, To, false, false>;
    if constexpr (same<From, To> || !is_half<From>) return cast<From, To, false, true>;
  }
  return nullptr;
}

template <class From>
Cast pick(bool from_swapped, Type to, bool to_swapped) {
#define XS_PICK(type, name) pick<From, type>,
  static constexpr Cast (*BY_TYPE[])(bool, bool) = {XS_TYPES(XS_PICK)};
#undef XS_PICK
  return BY_TYPE[int(to)](from_swapped, to_swapped);
}

}  // namespace

Cast find_cast(Type from, bool from_swapped, Type to, bool to_swapped) {
#define XS_PICK(type, name) pick<type>,
  static constexpr Cast (*BY_TYPE[])(bool, Type, bool) = {XS_TYPES(XS_PICK)};
  return BY_TYPE[int(from)](from_swapped, to, to_swapped);
}

const char* name_of(Type type) {
#define XS_NAME(type, name) name,
  static constexpr const char* NAMES[] = {XS_TYPES(XS_NAME)};
  return NAMES[int(type)];
}

}  // namespace xspecial
