// The one loop driver: strides, casts, tails, orders, overlap, threads and the floating-point mode.
// It knows nothing of Python, and runs without the GIL.
#pragma once
#include "kernel.h"

namespace xspecial {

constexpr int MAX_RANK = 64;

struct Operand {
  char* data;
  Type type;
  bool swapped;
  long stride[MAX_RANK];  // in bytes
};

// Axes run from the innermost out, and there is at least one.
struct Call {
  const Loop* loop;
  int rank;
  long shape[MAX_RANK];
  Operand input[MAX_INPUTS], output;

  long size() const;
};

// The output may be an input, but must not otherwise overlap one.
void run(const Call& call);

// One element after another, for an output that feeds back into an input.
void run_in_sequence(const Call& call);

}  // namespace xspecial
