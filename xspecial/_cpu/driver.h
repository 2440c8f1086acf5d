// The one loop driver: strides, casts, tails, orders, overlap, threads and the floating-point mode.
// It knows nothing of Python, and runs without the GIL.
#pragma once
#include <functional>

#include "kernel.h"

namespace xspecial {

constexpr int MAX_RANK = 64, MAX_SLOTS = 48;

struct Operand {
  char* data;
  Type type;
  bool swapped;
  long stride[MAX_RANK];  // in bytes
};

// One kernel of a chain. A slot is a chain's input, or after those an earlier step's output.
struct Step {
  const Loop* loop;
  const int* slot;
};

// Kernels that run one after another on each block, so that their results stay in the cache.
struct Chain {
  Step step[MAX_SLOTS];
  int count;
  int result;  // a slot
};

// Axes run from the innermost out, and there is at least one.
struct Call {
  const Loop* loop;
  const Chain* chain = nullptr;  // runs in place of the loop, which then only describes it
  int rank;
  long shape[MAX_RANK];
  // A table is contiguous, and its output is its first row.
  Operand input[MAX_INPUTS], output[MAX_OUTPUTS];

  long size() const;
};

// An output may be an input, but must not otherwise overlap one.
// A long call asks `is_cancelled` now and then, on the caller's thread. If that says yes, it stops
// with part of the output written, and returns false.
bool run(const Call& call, const std::function<bool()>& is_cancelled = nullptr);

// A flat range of the elements, on this thread.
void run_in_order(const Call& call, long start, long end);

// One element after another, for an output that feeds back into an input.
void run_in_sequence(const Call& call);

}  // namespace xspecial
