#include "driver.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <thread>

#include "casts.h"
#include "clock.h"
#include "floating_point.h"
#include "grouping.h"
#include "pool.h"
#include "runs.h"

namespace xspecial {
namespace {

// Elements per block: all buffers together stay in the first-level cache.
constexpr long BLOCK = 512;
constexpr long MAX_ELEMENT = 16;
// Rows shorter than this are gathered, several to a block.
constexpr long SHORT_ROW = 64;
// Waking a thread takes tens of microseconds, so less work than this stays with the caller.
constexpr double PARALLEL_SECONDS = 150e-6;
// A long call runs in slices, between which it can be cancelled. Asking takes the GIL, so is rare.
constexpr double SLICE_SECONDS = 2e-2, MOST_BLOCKS_IN_SLICE = 256, ASKING_SECONDS = 0.1;
// Enough to balance the work.
constexpr long TASKS_PER_THREAD = 8;

#ifdef __x86_64__
// AMD's cores fetch far enough ahead by themselves, and hints slow them.
const bool PREFETCH = (__builtin_cpu_init(), !__builtin_cpu_is("amd"));
#else
constexpr bool PREFETCH = true;
#endif

struct alignas(64) Buffer {
  char bytes[(BLOCK + MAX_LANES) * MAX_ELEMENT];
};

// A vector of ones in each type.
const auto ONES = [] {
  std::array<std::array<char, MAX_LANES * MAX_ELEMENT>, int(Type::count)> ones;
  for (int k = 0; k < int(Type::count); ++k) {
    const char one = 1;
    find_cast(Type::b8, false, Type(k), false)(&one, 0, ones[k].data(), size_of(Type(k)),
                                               MAX_LANES);
  }
  return ones;
}();

// Too large for the stack of every thread that may call us.
struct Scratch {
  Buffer inputs[MAX_INPUTS], outputs[MAX_OUTPUTS], gathered[MAX_INPUTS], results[MAX_OUTPUTS];
  Buffer converted[MAX_INPUTS], steps[MAX_SLOTS];
};

Scratch& thread_scratch() {
  thread_local const std::unique_ptr<Scratch> scratch(new Scratch);
  return *scratch;
}

// Copies `count` elements of `size` bytes from place from_index(k) to place to_index(k).
template <class From, class To>
void permute(const char* from, char* to, int size, long count, From from_index, To to_index) {
  const auto copy = [=](int bytes) {
    for (long k = 0; k < count; ++k) {
      std::memcpy(to + to_index(k) * bytes, from + from_index(k) * bytes, bytes);
    }
  };
  size == 4 ? copy(4) : size == 8 ? copy(8) : copy(size);
}

// Runs a call's blocks on one thread.
class Worker {
 public:
  explicit Worker(const Call& call) : call_(call), loop_(*call.loop) {}

  void run(long start, long end) {
    const long row = call_.shape[0];
    while (start < end) {
      const long left_in_row = call_.rank == 1 ? row - start : row - start % row;
      long count = std::min(end - start, end - start > BLOCK && needs_no_buffer() ? row : BLOCK);
      if (row >= SHORT_ROW) count = std::min(count, left_in_row);
      // A long block leaves its tail to the next, so that it can work in place.
      if (count >= SHORT_ROW) count &= -long(loop_.lanes);
      run_block(start, count, count <= left_in_row);
      start += count;
    }
  }

 private:
  bool is_uniform(int k) const { return loop_.role[k] >= Role::order; }

  // Whether a whole row can be one block, which counts for kernels that are bound by memory.
  bool needs_no_buffer() const {
    const auto contiguous = [](const Operand& x, Type type) {
      return x.type == type && !x.swapped && x.stride[0] == size_of(type);
    };
    for (int k = 0; k < loop_.inputs; ++k) {
      const Operand& x = call_.input[k];
      if (x.stride[0] && (is_uniform(k) || !contiguous(x, loop_.input[k]))) return false;
    }
    const auto direct = [&](const Operand& x) { return contiguous(x, loop_.output); };
    return call_.shape[0] > BLOCK && !call_.chain &&
           std::all_of(call_.output, call_.output + loop_.outputs, direct);
  }

  long vectors_for(long count) const {
    return (count + loop_.lanes - 1) >> __builtin_ctz(loop_.lanes);
  }

  // Fills a buffer's last vector with ones, which no kernel finds hard.
  void pad(Buffer& buffer, Type type, long count) const {
    const long missing = -count & (loop_.lanes - 1);
    if (!missing) return;
    const int size = size_of(type);
    std::memcpy(buffer.bytes + count * size, ONES[int(type)].data(), missing * size);
  }

  // The operand's own memory, if the kernel can use that as it is.
  char* in_place(const Operand& operand, Type type, long start, long count, bool one_row) const {
    if (operand.type != type || operand.swapped) return nullptr;
    if (!one_row && !rows_join(call_, operand)) return nullptr;
    if (operand.stride[0] != size_of(type) || count & (loop_.lanes - 1)) return nullptr;
    char* address = nullptr;
    for_each_run(call_, operand, start, 1, [&](Run part) { address = part.data; });
    return address;
  }

  void load(Block& block, int k, long start, long count, bool one_row) {
    const Operand& operand = call_.input[k];
    const Type type = loop_.input[k];
    const long size = size_of(type);
    block.step[k] = loop_.lanes * size;
    if ((block.input[k] = in_place(operand, type, start, count, one_row))) return;
    char* buffer = scratch_.inputs[k].bytes;
    block.input[k] = buffer;
    const Cast cast = find_cast(operand.type, operand.swapped, type, false);
    const long* strides = operand.stride;
    const bool uniform =
        std::all_of(strides, strides + (one_row ? 1 : call_.rank), [](long s) { return s == 0; });
    if (uniform && (is_uniform(k) || count >= loop_.lanes)) {
      block.step[k] = 0;
      const long copies = is_uniform(k) ? 1 : loop_.lanes;
      for_each_run(call_, operand, start, 1,
                   [&](Run part) { cast(part.data, 0, buffer, size, copies); });
      return;
    }
    for_each_run(call_, operand, start, count, [&](Run part) {
      cast(part.data, part.stride, buffer + part.first * size, part.step * size, part.length);
    });
    pad(scratch_.inputs[k], type, count);
  }

  void run_block(long start, long count, bool one_row) {
    Block block;
    int orders[MAX_INPUTS], varying = 0;
    for (int k = 0; k < loop_.inputs; ++k) {
      load(block, k, start, count, one_row);
      if (is_uniform(k) && block.step[k]) orders[varying++] = k;
    }
    block.vectors = vectors_for(count);
    block.prefetch = PREFETCH;
    if (loop_.table) return run_table(block, start, count);
    for (int k = 0; k < loop_.outputs; ++k) {
      char* direct = in_place(call_.output[k], loop_.output, start, count, one_row);
      block.output[k] = direct ? direct : scratch_.outputs[k].bytes;
    }
    varying ? run_by_order(block, count, orders, varying) : compute(block);
    for (int k = 0; k < loop_.outputs; ++k) {
      if (block.output[k] != scratch_.outputs[k].bytes) continue;
      const Operand& output = call_.output[k];
      const Cast cast = find_cast(loop_.output, false, output.type, output.swapped);
      const long size = size_of(loop_.output);
      for_each_run(call_, output, start, count, [&](Run part) {
        cast(block.output[k] + part.first * size, part.step * size, part.data, part.stride,
             part.length);
      });
    }
  }

  void run_table(Block& block, long start, long count) const {
    const Operand& output = call_.output[0];
    const long size = size_of(output.type);
    block.output[0] = output.data + start * size;
    block.table = {count, size, call_.size() * size,
                   find_cast(loop_.output, false, output.type, false)};
    loop_.run(block);
  }

  void compute(const Block& block) const { call_.chain ? run_chain(block) : loop_.run(block); }

  __attribute__((noinline)) void run_chain(const Block& block) const {
    struct Slot {
      const char* data;
      Type type;
      bool varies;
    };
    const Chain& chain = *call_.chain;
    const long count = block.vectors * loop_.lanes;
    Slot slots[MAX_SLOTS];
    int used = 0;
    for (; used < loop_.inputs; ++used) {
      slots[used] = {block.input[used], loop_.input[used], block.step[used] != 0};
    }
    for (int index = 0; index < chain.count; ++index) {
      const Step& step = chain.step[index];
      const Loop& loop = *step.loop;
      Block part;
      for (int k = 0; k < loop.inputs; ++k) {
        const Slot& slot = slots[step.slot[k]];
        const long size = size_of(loop.input[k]);
        part.input[k] = slot.data;
        part.step[k] = slot.varies ? loop.lanes * size : 0;
        if (slot.type == loop.input[k]) continue;
        char* converted = scratch_.converted[k].bytes;
        find_cast(slot.type, false, loop.input[k], false)(slot.data, size_of(slot.type), converted,
                                                          size, slot.varies ? count : loop.lanes);
        part.input[k] = converted;
      }
      for (int k = 0; k < loop.outputs; ++k, ++used) {
        part.output[k] = used == chain.result ? block.output[0] : scratch_.steps[used].bytes;
        slots[used] = {part.output[k], loop.output, true};
      }
      part.vectors = count / loop.lanes;
      part.prefetch = block.prefetch;
      loop.run(part);
    }
  }

  // Sorts a block by the listed inputs, so that the kernel gets full vectors of one order at a
  // time.
  __attribute__((noinline)) void run_by_order(const Block& block, long count, const int* listed,
                                              int varying) const {
    constexpr uint64_t BUCKETS = 64;
    const auto order = [&](int which, long k) {
      uint64_t value;
      std::memcpy(&value, block.input[listed[which]] + k * sizeof value, sizeof value);
      return value;
    };
    uint64_t leading[BLOCK];
    std::memcpy(leading, block.input[listed[0]], count * sizeof(uint64_t));
    const auto before = [&](int a, int b) {
      if (varying == 1) return leading[a] < leading[b];
      int which = 0;
      while (which + 1 < varying && order(which, a) == order(which, b)) ++which;
      return order(which, a) < order(which, b);
    };
    const auto bucket = [&](long k) { return std::min(leading[k], BUCKETS - 1); };
    short sorted[BLOCK], first[BUCKETS + 1] = {};
    for (long k = 0; k < count; ++k) ++first[bucket(k) + 1];
    for (uint64_t b = 1; b < BUCKETS; ++b) first[b] += first[b - 1];
    const short in_order = varying == 1 ? first[BUCKETS - 1] : 0;
    for (long k = 0; k < count; ++k) sorted[first[bucket(k)]++] = short(k);
    std::sort(sorted + in_order, sorted + count, before);

    Block group = block;
    for (int k = 0; k < loop_.outputs; ++k) group.output[k] = scratch_.results[k].bytes;
    for (long begin = 0, end = 0; begin < count; begin = end) {
      const auto is_later = [&](int k) { return before(sorted[begin], k); };
      end = std::partition_point(sorted + begin, sorted + count, std::not_fn(is_later)) - sorted;
      const auto home = [&](long k) { return sorted[begin + k]; };
      const auto packed = [](long k) { return k; };
      for (int k = 0; k < loop_.inputs; ++k) {
        if (!block.step[k]) continue;
        const int size = size_of(loop_.input[k]);
        if (is_uniform(k)) {
          group.input[k] = block.input[k] + home(0) * size;
          group.step[k] = 0;
          continue;
        }
        permute(block.input[k], scratch_.gathered[k].bytes, size, end - begin, home, packed);
        pad(scratch_.gathered[k], loop_.input[k], end - begin);
        group.input[k] = scratch_.gathered[k].bytes;
      }
      group.vectors = vectors_for(end - begin);
      compute(group);
      for (int k = 0; k < loop_.outputs; ++k) {
        permute(group.output[k], block.output[k], size_of(loop_.output), end - begin, packed, home);
      }
    }
  }

  const DefaultFloatingPoint mode_;
  const Call& call_;
  const Loop& loop_;
  Scratch& scratch_ = thread_scratch();
};

}  // namespace

long Call::size() const {
  long size = 1;
  for (int axis = 0; axis < rank; ++axis) size *= shape[axis];
  return size;
}

void run_in_order(const Call& call, long start, long end) { Worker(call).run(start, end); }

namespace {

// How many elements to pass, so that most of what a vector moves lies within cache lines. NumPy's
// arrays start 16 bytes into one, which costs a kernel that is bound by memory a quarter more.
long elements_to_align(const Call& call) {
  constexpr long LINE = 64;
  long bytes[LINE] = {};
  const auto vote = [&](const Operand& x) {
    const long size = size_of(x.type), ahead = -uintptr_t(x.data) & (LINE - 1);
    if (x.stride[0] != size) return;
    for (long k = ahead / size; k < LINE; k += LINE / size) bytes[k] += size;
  };
  std::for_each(call.input, call.input + call.loop->inputs, vote);
  std::for_each(call.output, call.output + call.loop->outputs, vote);
  return call.rank == 1 ? std::max_element(bytes, bytes + LINE) - bytes : 0;
}

bool run_long(const Call& call, long threads, const std::function<bool()>& is_cancelled) {
  const DefaultFloatingPoint mode;  // for the arithmetic on times
  auto asked = Clock::now();
  long timed = BLOCK + elements_to_align(call);
  run_in_order(call, 0, timed);
  double seconds = seconds_since(asked);
  if (seconds > Grouping::LEAST_SECONDS * BLOCK) {
    // The first block may have paid for cold caches and fresh pages.
    asked = Clock::now();
    run_in_order(call, timed, timed + BLOCK);
    timed += BLOCK;
    seconds = std::min(seconds, seconds_since(asked));
  }
  const long size = call.size(), blocks = (size - timed + BLOCK - 1) / BLOCK;
  Grouping grouping(call, seconds / BLOCK);
  std::atomic<bool> cancelled = false;
  const std::thread::id caller = std::this_thread::get_id();
  const long slice = BLOCK * long(std::clamp(SLICE_SECONDS / seconds, 1.0, MOST_BLOCKS_IN_SLICE));
  const auto run_range = [&](long start, long end) {
    for (; start < end && !cancelled; start += slice) {
      grouping.run(start, std::min(start + slice, end));
      if (is_cancelled && std::this_thread::get_id() == caller &&
          seconds_since(asked) > ASKING_SECONDS) {
        cancelled = is_cancelled(), asked = Clock::now();
      }
    }
  };
  if (threads == 1 || seconds * blocks < PARALLEL_SECONDS) {
    run_range(timed, size);
    return !cancelled;
  }
  const long share = BLOCK * (1 + (blocks - 1) / (threads * TASKS_PER_THREAD));
  // Threads that first touch the same huge page of the output each clear it, so tasks that run
  // together come from regions far apart.
  const long regions = std::min(threads, blocks),
             per_region = 1 + (size - timed - 1) / (share * regions);
  run_in_parallel(regions * per_region, [&](long task) {
    const long start = timed + (task % regions * per_region + task / regions) * share;
    run_range(start, std::min(start + share, size));
  });
  return !cancelled;
}

}  // namespace

bool run(const Call& call, const std::function<bool()>& is_cancelled) {
  const long size = call.size();
  const bool is_long = size >= 3 * BLOCK;
  const long threads = is_long ? threads_for_caller() : 1;
  if (has_small_stack()) {
    on_large_stack(
        [&] { is_long ? void(run_long(call, threads, nullptr)) : run_in_order(call, 0, size); });
    return true;
  }
  if (is_long) return run_long(call, threads, is_cancelled);
  Worker(call).run(0, size);
  return true;
}

void run_in_sequence(const Call& call) {
  const auto each = [&] {
    Worker worker(call);
    for (long k = 0, size = call.size(); k < size; ++k) worker.run(k, k + 1);
  };
  has_small_stack() ? on_large_stack(each) : each();
}

}  // namespace xspecial
