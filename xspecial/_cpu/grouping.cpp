#include "grouping.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "casts.h"
#include "clock.h"
#include "floating_point.h"
#include "runs.h"

namespace xspecial {
namespace {

// The elements that are sorted together. Their copies stay in the second-level cache.
constexpr long SPAN = 8192, LEAST_SPAN = 256;
constexpr long PER_BUCKET = 8, MOST_BUCKETS = SPAN / PER_BUCKET;
// Each real part of an operand is an axis, which a sample divides into bins of equal counts.
constexpr int MOST_AXES = 5, SAMPLES = 64;
// What sorting costs an element, and the share of a call that may be lost on trying it.
constexpr double SORTING_SECONDS = 2e-9, RISKED_SHARE = 0.08;
// One span can be slow by chance.
constexpr int CHANCES = 2;

// A float's sign, exponent and leading fraction bits.
constexpr int CELL_BITS = 13, CELLS = 1 << CELL_BITS;

struct Scratch {
  uint32_t floats[2 * SPAN];
  uint16_t place[SPAN];  // an element's bucket, and then where it goes
  std::vector<char> copies;
};

bool varies(const Call& call, const Operand& x) {
  return std::any_of(x.stride, x.stride + call.rank, [](long stride) { return stride != 0; });
}

int parts_of(const Operand& x) { return x.type == Type::c64 || x.type == Type::c128 ? 2 : 1; }

// Appends each value's bin to its bucket, as a last digit.
void add_axis(const uint32_t* floats, int stride, long count, int bins, uint16_t* bucket) {
  // Cells in the order of their values: the negative ones are reversed.
  constexpr int HALF = CELLS / 2;
  const auto cell_of = [&](long k) { return int(floats[k * stride] >> (32 - CELL_BITS)); };
  int sample[SAMPLES];
  for (int k = 0; k < SAMPLES; ++k) {
    const int cell = cell_of((k * count + k * k) / SAMPLES % count);
    sample[k] = cell < HALF ? cell : HALF - 1 - cell;
  }
  std::sort(sample, sample + SAMPLES);
  uint8_t bin_of[CELLS];
  for (int bin = 0, low = -HALF, high; bin < bins; ++bin, low = high) {
    high = bin + 1 < bins ? sample[(bin + 1) * SAMPLES / bins] : HALF;
    const int from = std::max(low, 0), to = std::min(high, 0);
    if (from < high) std::memset(bin_of + from, bin, high - from);
    if (low < to) std::memset(bin_of + HALF - to, bin, to - low);
  }
  for (long k = 0; k < count; ++k) bucket[k] = bucket[k] * bins + bin_of[cell_of(k)];
}

// Replaces each bucket by the element's place. Buckets follow a path that turns at each edge of
// their grid, so that a vector which spans two has neighbours.
void assign_places(int axes, int bins, long count, uint16_t* bucket) {
  uint16_t path[MOST_BUCKETS] = {}, next[MOST_BUCKETS] = {};
  int length = 1;
  for (int axis = 0; axis < axes; ++axis, length *= bins) {
    for (int k = length - 1; k >= 0; --k) {
      const int first = path[k] * bins;
      for (int j = 0; j < bins; ++j) path[k * bins + j] = first + (k % 2 ? bins - 1 - j : j);
    }
  }
  for (long k = 0; k < count; ++k) ++next[bucket[k]];
  for (int k = 0, total = 0; k < length; ++k) total += std::exchange(next[path[k]], total);
  for (long k = 0; k < count; ++k) bucket[k] = next[bucket[k]]++;
}

// Returns false if the elements are as good as grouped already.
bool find_places(const Call& call, long start, long count, Scratch& scratch) {
  const DefaultFloatingPoint mode;  // a cast may overflow
  const Operand* chosen[MOST_AXES];
  int operands = 0, axes = 0;
  for (int k = 0; k < call.loop->inputs; ++k) {
    const Operand& x = call.input[k];
    if (varies(call, x) && axes + parts_of(x) <= MOST_AXES) {
      chosen[operands++] = &x, axes += parts_of(x);
    }
  }
  if (!axes) return false;
  const int bins = std::clamp(int(std::pow(count / PER_BUCKET, 1.0 / axes) + 1e-9), 2, SAMPLES);
  std::fill_n(scratch.place, count, 0);
  for (int k = 0; k < operands; ++k) {
    const Operand& x = *chosen[k];
    const int parts = parts_of(x);
    const Cast cast = find_cast(x.type, x.swapped, parts == 2 ? Type::c64 : Type::f32, false);
    for_each_run(call, x, start, count, [&](Run run) {
      cast(run.data, run.stride, reinterpret_cast<char*>(scratch.floats + run.first * parts),
           run.step * parts * sizeof(float), run.length);
    });
    for (int part = 0; part < parts; ++part) {
      add_axis(scratch.floats + part, parts, count, bins, scratch.place);
    }
  }
  int changes = 0;
  for (long k = 1; k < count; ++k) changes += scratch.place[k] != scratch.place[k - 1];
  if (changes < count / PER_BUCKET) return false;
  assign_places(axes, bins, count, scratch.place);
  return true;
}

// Copies an input to its places in `grouped`, or an output back from them.
template <bool IsInput>
void move_elements(const Call& call, const Operand& x, long start, long count,
                   const uint16_t* place, char* grouped) {
  const int size = size_of(x.type);
  for_each_run(call, x, start, count, [=](Run run) {
    const auto copy = [=](int bytes) __attribute__((always_inline)) {
      for (long k = 0; k < run.length; ++k) {
        char *home = run.data + k * run.stride,
             *away = grouped + place[run.first + k * run.step] * bytes;
        std::memcpy(IsInput ? away : home, IsInput ? home : away, bytes);
      }
    };
    size == 4 ? copy(4) : size == 8 ? copy(8) : size == 16 ? copy(16) : copy(size);
  });
}

}  // namespace

Grouping::Grouping(const Call& call, double seconds) : call_(call), seconds_(seconds) {
  const double risked = SORTING_SECONDS * std::min(call.size(), CHANCES * SPAN);
  const bool is_promising =
      seconds > LEAST_SECONDS && risked < RISKED_SHARE * seconds * call.size();
  chances_ = is_promising && !call.loop->table && call.loop->lanes > 1 ? CHANCES : 0;
}

void Grouping::run(long start, long end) {
  while (chances_ > 0 && end - start >= LEAST_SPAN) {
    const long count = std::min(end - start, SPAN);
    run_grouped(start, count) ? chances_ = CHANCES : --chances_;
    start += count;
  }
  run_in_order(call_, start, end);
}

// Returns whether it paid.
bool Grouping::run_grouped(long start, long count) const {
  thread_local const std::unique_ptr<Scratch> scratch(new Scratch);
  const Loop& loop = *call_.loop;
  const auto began = Clock::now();
  if (!find_places(call_, start, count, *scratch)) {
    run_in_order(call_, start, start + count);
    return false;
  }
  Call grouped;
  grouped.loop = &loop, grouped.chain = call_.chain, grouped.rank = 1, grouped.shape[0] = count;
  long bytes = 0;
  for (int k = 0; k < loop.inputs; ++k) bytes += size_of(call_.input[k].type) * SPAN;
  for (int k = 0; k < loop.outputs; ++k) bytes += size_of(call_.output[k].type) * SPAN;
  if (long(scratch->copies.size()) < bytes) scratch->copies.resize(bytes);
  char* unused = scratch->copies.data();
  const auto describe = [&](Operand& copy, const Operand& x) {
    copy.data = x.data, copy.type = x.type, copy.swapped = x.swapped, copy.stride[0] = 0;
    if (!varies(call_, x)) return false;
    copy.data = unused, copy.stride[0] = size_of(x.type), unused += SPAN * size_of(x.type);
    return true;
  };
  for (int k = 0; k < loop.inputs; ++k) {
    if (describe(grouped.input[k], call_.input[k])) {
      move_elements<true>(call_, call_.input[k], start, count, scratch->place,
                          grouped.input[k].data);
    }
  }
  for (int k = 0; k < loop.outputs; ++k) describe(grouped.output[k], call_.output[k]);

  const auto sorted = Clock::now();
  run_in_order(grouped, 0, count);
  const double computing = seconds_since(sorted);
  for (int k = 0; k < loop.outputs; ++k) {
    if (!grouped.output[k].stride[0]) continue;
    move_elements<false>(call_, call_.output[k], start, count, scratch->place,
                         grouped.output[k].data);
  }
  // The second test ends it where the elements have become cheaper than those that were timed.
  const double taken = seconds_since(began);
  return taken < 0.9 * seconds_ * count && computing > 0.5 * taken;
}

}  // namespace xspecial
