// How a family publishes its kernels, and what their signatures are made of.
//
// A signature is a function type over lane/storage.h's names and the types below, such as
// f32(Order, f32). Without integer or b8 values it runs as lane code, and otherwise as scalar code
// for the compiler to vectorise.
#pragma once
#include "lane/storage.h"

namespace XS_NAMESPACE {

// The four kinds of integer operand take no part in promotion. The first is lane.h's Order.

// A signed integer for each lane, exact up to 2^53. It arrives as double lanes; beside float lanes,
// as something that `in_double` takes.
struct Integer;

// Which derivative a kernel is asked for. __init__.py, beside the families, packs it.
class Partial {
 public:
  XS_INLINE Partial(Order packed, int operands) : packed_(packed), operands_(operands) {}

  // The order in one operand, counted from 0.
  XS_INLINE int in(int operand) const {
    const int bits = operands_ <= 4 ? 16 : 8;
    return int(packed_ >> bits * operand & ((1 << bits) - 1));
  }
  XS_INLINE int total() const {
    int sum = 0;
    for (int k = 0; k < operands_; ++k) sum += in(k);
    return sum;
  }
  XS_INLINE bool is_first_in(int operand) const { return total() == 1 && in(operand) == 1; }

 private:
  u64 packed_;
  int operands_;
};

// The number of rows of a Table. In its place the kernel gets an object with that `length`, whose
// store(row, value) it calls for every row.
struct Length;

// A result with one more leading axis than the operands. The kernel returns nothing.
template <class T>
struct Table;

// A b8 result that lane code gives as lanes of 0 or 1.
struct Truth : b8 {};

// N results of one type.
template <class X, int N>
struct Several {
  X item[N];
};

template <class X, int N>
struct LaneTraits<Several<X, N>> : LaneTraits<X> {};

template <class X, int N>
XS_INLINE Several<X, N> select(Mask<X> mask, const Several<X, N>& yes, const Several<X, N>& no) {
  Several<X, N> result;
  XS_UNROLL
  for (int k = 0; k < N; ++k) result.item[k] = select(mask, yes.item[k], no.item[k]);
  return result;
}

template <class X, int N>
XS_INLINE auto narrow(const Several<X, N>& low, const Several<X, N>& high) {
  Several<decltype(narrow(low.item[0], high.item[0])), N> result;
  XS_UNROLL
  for (int k = 0; k < N; ++k) result.item[k] = narrow(low.item[k], high.item[k]);
  return result;
}

// `in_double` for a table. The code gets rows that take double lanes, and then the operands.
template <class F, class Rows, class X, class... More>
XS_INLINE void rows_in_double(F code, Rows rows, X x, More... more) {
  if constexpr (!is_single<X>) {
    code(rows.of_doubles(0), x, more...);
  } else {
    code(rows.of_doubles(0), widen(x, 0), widen(more, 0)...);
    if constexpr (LaneTraits<X>::count > 1)
      code(rows.of_doubles(1), widen(x, 1), widen(more, 1)...);
  }
}

template <class V>
XS_INLINE void make_nan(V& x) {
  x = nan<V>();
}
template <class V>
XS_INLINE void make_nan(Complex<V>& z) {
  z = {nan<V>(), nan<V>()};
}
template <class X, int N>
XS_INLINE void make_nan(Several<X, N>& results) {
  for (X& x : results.item) make_nan(x);
}

// Rules ask only for the derivatives that exist. Any other is NaN, and a table is left as it is.
template <class Kernel, class... Args>
XS_INLINE auto call_partial(Order packed, Args... args) {
  const Partial order(packed, sizeof...(Args));
  using Result = decltype(Kernel::compute(order, args...));
  if (Kernel::exists(order)) return Kernel::compute(order, args...);
  if constexpr (!same<Result, void>) {
    Result result;
    make_nan(result);
    return result;
  }
}

}  // namespace XS_NAMESPACE

// The CPU build defines this to make loops. The GPU backend reads what that build recorded.
#ifndef XS_LOOPS
#define XS_LOOPS(...)
#endif

// XS_KERNEL(name, signature...) publishes the overloads of `name`. It stands in a family's
// kernels.h, in the namespace `kernel` of that family. A function goes in that namespace too if the
// toolkit has its name for a narrower domain, as with log.
#define XS_KERNEL(name, ...)                   \
  struct name##_kernel {                       \
    template <class... Args>                   \
    static XS_INLINE auto call(Args... args) { \
      return (name)(args...);                  \
    }                                          \
  };                                           \
  XS_LOOPS(name, __VA_ARGS__)

// XS_PARTIAL(name, condition, signature...) publishes `name_partial`, whose first argument is a
// Partial. The condition on that `order` says which derivatives exist, for Python too.
#define XS_PARTIAL(name, condition, ...)                                                     \
  struct name##_partial_kernel {                                                             \
    static XS_INLINE bool exists(Partial order) { return order.total() > 0 && (condition); } \
    template <class... Args>                                                                 \
    static XS_INLINE auto compute(Partial order, Args... args) {                             \
      return (name##_partial)(order, args...);                                               \
    }                                                                                        \
    template <class... Args>                                                                 \
    static XS_INLINE auto call(Order packed, Args... args) {                                 \
      return call_partial<name##_partial_kernel>(packed, args...);                           \
    }                                                                                        \
  };                                                                                         \
  XS_LOOPS(name##_partial, __VA_ARGS__)

// XS_LONG(name...) lists the kernels whose usual path calls out of line, or takes hundreds of
// instructions. _gpu/headers.py reads the lists, and spares these kernels its quick pass.
#define XS_LONG(...)
#define XS_LONG_IF_COMPLEX(...)

// The signatures that the macro F makes of each type of a kind.
#define XS_EACH_INTEGER(F) F(i8), F(i16), F(i32), F(i64), F(u8), F(u16), F(u32), F(u64)
#define XS_EACH_REAL(F) F(f32), F(f64)
#define XS_EACH_FLOATING(F) F(f32), F(f64), F(c64), F(c128)

// The usual signatures, by their number of operands.
#define XS_1(T) T(T)
#define XS_2(T) T(T, T)
#define XS_3(T) T(T, T, T)
#define XS_4(T) T(T, T, T, T)
#define XS_PARTIAL_1(T) T(Partial, T)
#define XS_PARTIAL_2(T) T(Partial, T, T)
#define XS_PARTIAL_3(T) T(Partial, T, T, T)
#define XS_PARTIAL_4(T) T(Partial, T, T, T, T)
