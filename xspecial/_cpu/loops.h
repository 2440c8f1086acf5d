// Turns each XS_KERNEL declaration into a table of Loops, for the instruction set being compiled.
// The tables are constants: nothing here runs until the registry has chosen this instruction set.
#pragma once
#define XS_LOOPS(name, ...) \
  extern constexpr xspecial::Loops name##_loops = LoopTable<name##_kernel, __VA_ARGS__>::all;

#include "kernel.h"
#include "vectors.h"

namespace XS_NAMESPACE {

template <class T>
inline constexpr xspecial::Type TYPE = xspecial::Type::count;
#define XS_TYPE_OF(type, name) \
  template <>                  \
  inline constexpr xspecial::Type TYPE<type> = xspecial::Type::type;
XS_TYPES(XS_TYPE_OF)
#undef XS_TYPE_OF
template <>
inline constexpr xspecial::Type TYPE<Truth> = xspecial::Type::b8;

template <class T>
constexpr xspecial::Role ROLE = same<T, Integer>   ? xspecial::Role::integer
                                : same<T, Order>   ? xspecial::Role::order
                                : same<T, Partial> ? xspecial::Role::partial
                                : same<T, Length>  ? xspecial::Role::length
                                                   : xspecial::Role::value;
template <class T>
constexpr bool is_uniform = ROLE<T> >= xspecial::Role::order;
// The type in which the driver hands an input over.
template <class T>
using Held = Choose<is_uniform<T>, i64, Choose<same<T, Integer>, f64, T>>;

template <class T>
constexpr bool has_lanes = same<T, Truth> || same<T, f32> || same<T, f64> || is_complex<T>;

// How many elements make one pass of code without lanes. GCC takes no wider registers than the
// results of a pass fill.
template <class Out>
constexpr int PLAIN_LANES = same<Out, b8> && sizeof(Vector<f32>::Lane) == 64 ? 64 : 32;

template <class T>
struct Results {
  using Each = T;
  static constexpr int count = 1;
};
template <class T, int N>
struct Results<Several<T, N>> : Results<T> {
  static constexpr int count = N;
};
template <class T>
struct Results<Table<T>> : Results<T> {};

// The columns of a table that double lanes hold. Both precisions of the table share this type, and
// so the code that fills them. T is f64 or c128.
template <class T>
struct DoubleRows {
  using Single = Choose<is_complex<T>, c64, f32>;
  using X = typename Vector<T>::Lane;
  static constexpr long LANES = LaneTraits<X>::count;
  char* first;
  long count;
  bool is_single;
  const xspecial::Block& block;

  XS_INLINE void store(Order row, X x) const {
    char* to = first + row * block.table.row_bytes;
    // A table has more rows than the hardware follows by itself.
    XS_UNROLL
    for (unsigned line = 0; line < LANES * sizeof(T); line += 64) {
      __builtin_prefetch((const void*)((unsigned long)to + 2 * LANES * sizeof(T) + line), 1);
    }
    if (count < LANES || block.table.element_bytes < long(sizeof(Single))) {
      return store_converted(to, x);
    }
    if (!is_single) return Vector<T>::store(to, x);
    char twice[2 * LANES * sizeof(Single)];
    Vector<Single>::store(twice, narrow(x, x));
    __builtin_memcpy(to, twice, LANES * sizeof(Single));
  }

  XS_OUTLINE void store_where(Mask<X> wanted, Order row, X x) const {
    for (long lane = 0; lane < LANES && lane < count; ++lane) {
      if (!get_lane(wanted, lane)) continue;
      const T one = get_lane(x, lane);
      const Single narrowed = narrow(one, one);
      block.table.cast(is_single ? (const char*)&narrowed : (const char*)&one, 0,
                       first + row * block.table.row_bytes + lane * block.table.element_bytes, 0,
                       1);
    }
  }

  XS_OUTLINE void store_converted(char* to, X x) const {
    char whole[2 * LANES * sizeof(Single)];
    is_single ? Vector<Single>::store(whole, narrow(x, x)) : Vector<T>::store(whole, x);
    if (count > 0) {
      block.table.cast(whole, is_single ? sizeof(Single) : sizeof(T), to, block.table.element_bytes,
                       count < LANES ? count : LANES);
    }
  }
};

// One vector's columns of a table.
template <class T>
struct TableRows {
  Order length;
  char* first;
  long count;
  const xspecial::Block& block;

  template <class X>
  XS_INLINE void store(Order row, X x) const {
    constexpr long LANES = LaneTraits<X>::count;
    char* to = first + row * block.table.row_bytes;
    if (count >= LANES && block.table.element_bytes == sizeof(T)) return Vector<T>::store(to, x);
    char whole[LANES * sizeof(T)];
    Vector<T>::store(whole, x);
    block.table.cast(whole, sizeof(T), to, block.table.element_bytes,
                     count < LANES ? count : LANES);
  }

  XS_INLINE auto of_doubles(int part) const {
    using Rows = DoubleRows<Choose<is_complex<T>, c128, f64>>;
    const long skipped = part * Rows::LANES;
    return Rows{first + skipped * block.table.element_bytes, count - skipped, is_single<T>, block};
  }
};

template <class Kernel, class Signature>
struct LoopOf;

template <class Kernel, class Result, class... In>
struct LoopOf<Kernel, Result(In...)> {
  using Out = typename Results<Result>::Each;
  static constexpr int INPUTS = sizeof...(In), OUTPUTS = Results<Result>::count;
  static constexpr bool TABLE = same<Result, Table<Out>>;
  static constexpr bool LANE_CODE =
      has_lanes<Out> && ((has_lanes<Held<In>> || is_uniform<In>) && ...);
  static constexpr bool SINGLE = ((same<In, f32> || same<In, c64>) || ...);
  static constexpr int LANES =
      LANE_CODE ? LaneTraits<typename Vector<Choose<SINGLE, f32, f64>>::Lane>::count
                : PLAIN_LANES<Out>;
  template <class T>
  using Mover = Choose<same<Result, Out> && is_complex<Out> && (same<In, Out> && ...), AnyOrder<T>,
                       Vector<T>>;
  static_assert(INPUTS <= xspecial::MAX_INPUTS && OUTPUTS <= xspecial::MAX_OUTPUTS);
  static_assert(LANE_CODE || same<Result, Out>);

  template <class T>
  static XS_INLINE auto load(const xspecial::Block& block, const char* from, long step, long v) {
    if constexpr (same<T, Length>) {
      char* first = block.output[0] + v * LANES * block.table.element_bytes;
      return TableRows<Out>{Vector<Order>::load(from), first, block.table.count - v * LANES, block};
    } else if constexpr (is_uniform<T>) {
      return Vector<Order>::load(from);
#ifdef XS_VECTOR_BYTES
    } else if constexpr (same<T, Integer> && SINGLE) {
      from += v * step;
      return TwiceTheDoubles{{Vector<f64>::load(from), Vector<f64>::load(from + LANES * 4)}};
#endif
    } else {
      return Mover<Held<T>>::load(from + v * step);
    }
  }

  template <class T>
  static XS_INLINE T element(const char* vector, int k) {
    const char* from = is_uniform<T> ? vector : vector + k * sizeof(T);
    if constexpr (is_complex<T>) {
      return {Unaligned<Scalar<T>>::load(from), Unaligned<Scalar<T>>::load(from + sizeof(T) / 2)};
    } else {
      return Unaligned<T>::load(from);
    }
  }

  // A kernel fills the reorder buffer, which keeps the hardware from fetching far enough ahead.
  template <class T, int ForWriting>
  static XS_INLINE void prefetch(const char* vector) {
    if constexpr (!is_uniform<T> && LANES > 1) {
      XS_UNROLL
      for (unsigned line = 0; line < LANES * sizeof(Held<T>); line += 64) {
        __builtin_prefetch((const void*)((unsigned long)vector + 2048 + line), ForWriting);
      }
    }
  }

  template <unsigned long... K, unsigned long... J>
  static XS_INLINE void run_indexed(const xspecial::Block& block, std::index_sequence<K...>,
                                    std::index_sequence<J...>) {
    // Copies, which a store to an output cannot change.
    const char* const input[] = {block.input[K]...};
    char* const output[] = {block.output[J]...};
    const long step[] = {block.step[K]...}, vectors = block.vectors;
    const bool ahead = block.prefetch && !TABLE;
    for (long v = 0; v < vectors; ++v) {
      const long at = v * LANES * sizeof(Out);
      if (ahead) {
        (prefetch<In, 0>(input[K] + v * step[K]), ...);
        (prefetch<Out, 1>(output[J] + at), ...);
      }
      if constexpr (TABLE) {
        Kernel::call(load<In>(block, input[K], step[K], v)...);
      } else if constexpr (OUTPUTS > 1) {
        const auto results = Kernel::call(load<In>(block, input[K], step[K], v)...);
        (Vector<Out>::store(output[J] + at, results.item[J]), ...);
      } else if constexpr (LANE_CODE) {
        Mover<Out>::store(output[0] + at, Kernel::call(load<In>(block, input[K], step[K], v)...));
      } else {
        // A fixed count, and results that cannot alias the inputs, let the compiler vectorise.
        Out results[LANES];
        for (int k = 0; k < LANES; ++k) {
          results[k] = Kernel::call(element<In>(input[K] + v * step[K], k)...);
        }
        __builtin_memcpy(output[0] + at, results, sizeof results);
      }
    }
  }
  static XS_THOROUGH void run(const xspecial::Block& block) {
    run_indexed(block, std::make_index_sequence<INPUTS>(), std::make_index_sequence<OUTPUTS>());
  }

  static constexpr auto has_partial() -> bool (*)(long) {
    if constexpr ((same<In, Partial> || ...)) {
      return [](long packed) { return Kernel::exists(Partial(packed, INPUTS - 1)); };
    } else {
      return nullptr;
    }
  }

  static constexpr xspecial::Loop loop = {
      run,           has_partial(),       LANES,    INPUTS, OUTPUTS, TABLE,
      {ROLE<In>...}, {TYPE<Held<In>>...}, TYPE<Out>};
};

template <class Kernel, class... Signatures>
struct LoopTable {
  static constexpr xspecial::Loop each[] = {LoopOf<Kernel, Signatures>::loop...};
  static constexpr xspecial::Loops all = {each, sizeof...(Signatures)};
};

}  // namespace XS_NAMESPACE
