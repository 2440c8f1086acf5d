// How an elementwise kernel reads and writes one operand.
#pragma once
#include "_gpu/layout.h"

namespace XS_NAMESPACE {

// What is known of the elements along the innermost axis. A dense operand is aligned for a pack.
enum class Access { value, repeated, dense, strided, unaligned };

template <class T, int N>
struct alignas(sizeof(T) * N) Pack {
  T item[N];
};

template <class... Operands>
struct List {};

// The operand at position K, which is held as Stored and seen by the kernel as Computed.
template <int K, class Stored, class Computed, Access How>
struct Operand {
  using Value = Computed;
  static constexpr int POSITION = K, BYTES = sizeof(Stored);

  template <class L>
  static XS_INLINE char* address(const L& layout, const typename L::Place& place) {
    if constexpr (How == Access::dense) {
      return layout.template address<1>(K, place) + u64(place.along[0]) * BYTES;
    } else {
      return layout.template address<How == Access::repeated>(K, place);
    }
  }

  template <class L>
  static XS_INLINE Computed load(const L& layout, const typename L::Place& place) {
    Stored x;
    if constexpr (How == Access::value) {
      const u64 word[2] = {layout.word[K][0], layout.word[K][1]};
      XS_BUILTIN(memcpy)(&x, word, sizeof x);
    } else if constexpr (How == Access::unaligned) {
      XS_BUILTIN(memcpy)(&x, address(layout, place), sizeof x);
    } else if constexpr (How == Access::dense) {
      x = reinterpret_cast<const Pack<Stored, 1>*>(address(layout, place))->item[0];
    } else {
      x = *reinterpret_cast<const Stored*>(address(layout, place));
    }
    return convert<Computed>(x);
  }

  template <class L>
  static XS_INLINE void store(const L& layout, const typename L::Place& place, Computed result,
                              i64 beyond = 0) {
    const Stored x = convert<Stored>(result);
    char* to = address(layout, place) + beyond;
    if constexpr (How == Access::unaligned) {
      XS_BUILTIN(memcpy)(to, &x, sizeof x);
    } else if constexpr (How == Access::dense) {
      *reinterpret_cast<Pack<Stored, 1>*>(to) = {x};
    } else {
      *reinterpret_cast<Stored*>(to) = x;
    }
  }

  // The N elements from a place on, along the innermost axis.
  template <int N, class L>
  static XS_INLINE Several<Computed, N> load_pack(const L& layout, typename L::Place place) {
    Several<Computed, N> pack;
    if constexpr (How == Access::dense) {
      const auto stored = *reinterpret_cast<const Pack<Stored, N>*>(address(layout, place));
      XS_UNROLL
      for (int k = 0; k < N; ++k) pack.item[k] = convert<Computed>(stored.item[k]);
    } else {
      XS_UNROLL
      for (int k = 0; k < N; ++k, ++place.along[0]) pack.item[k] = load(layout, place);
    }
    return pack;
  }

  // `result(k)` gives each element.
  template <int N, class L, class F>
  static XS_INLINE void store_pack(const L& layout, typename L::Place place, F result) {
    if constexpr (How != Access::dense) {
      XS_UNROLL
      for (int k = 0; k < N; ++k, ++place.along[0]) store(layout, place, result(k));
    } else {
      Pack<Stored, N> stored;
      XS_UNROLL
      for (int k = 0; k < N; ++k) stored.item[k] = convert<Stored>(result(k));
      *reinterpret_cast<Pack<Stored, N>*>(address(layout, place)) = stored;
    }
  }
};

// An order that the kernel is compiled for.
template <Order N>
struct Fixed {
  template <class... Anything>
  static XS_INLINE Order load(const Anything&...) {
    return N;
  }

  template <int Count, class... Anything>
  static XS_INLINE Several<Order, Count> load_pack(const Anything&...) {
    Several<Order, Count> pack;
    for (Order& n : pack.item) n = N;
    return pack;
  }
};

// What a kernel gets in place of a table's Length: this thread's column.
template <class Count, class Out>
struct TableRows {
  template <class L>
  struct Column {
    Order length;
    typename L::Place place;
    const L& launch;

    template <class X>
    XS_INLINE void store(Order row, X x) const {
      Out::store(launch, place, convert<typename Out::Value>(x), row * launch.size * Out::BYTES);
    }
    template <class X>
    XS_INLINE void store_where(bool wanted, Order row, X x) const {
      if (wanted) store(row, x);
    }
    XS_INLINE Column of_doubles(int /*part*/) const { return *this; }
  };

  template <class L>
  static XS_INLINE Column<L> load(const L& launch, const typename L::Place& place) {
    return {Count::load(launch, place), place, launch};
  }
};

}  // namespace XS_NAMESPACE
