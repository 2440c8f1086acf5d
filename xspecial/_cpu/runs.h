// Walks a flat range of a call's elements through the strides of one operand.
#pragma once
#include <algorithm>

#include "driver.h"

namespace xspecial {

// Whether an operand's rows follow on from each other, as one long row.
inline bool rows_join(const Call& call, const Operand& operand) {
  for (int axis = 1; axis < call.rank; ++axis) {
    if (operand.stride[axis] != operand.stride[axis - 1] * call.shape[axis - 1]) return false;
  }
  return true;
}

// Evenly spaced elements of an operand, and their places in a block.
struct Run {
  char* data;
  long stride, first, step, length;
};

// Calls visit(run) until each element within a flat range has been in one run.
template <class Visit>
void for_each_run(const Call& call, const Operand& operand, long start, long count, Visit visit) {
  const long* strides = operand.stride;
  if (rows_join(call, operand))
    return visit(Run{operand.data + start * strides[0], strides[0], 0, 1, count});
  long index[MAX_RANK];
  char* at = operand.data;
  for (int axis = 0; axis < call.rank; ++axis) {
    index[axis] = start % call.shape[axis];
    start /= call.shape[axis];
    at += index[axis] * strides[axis];
  }
  const long row = call.shape[0];
  for (long done = 0;;) {
    const long rows = index[0] || row * row >= count - done
                          ? 0
                          : std::min((count - done) / row, call.shape[1] - index[1]);
    if (rows > row) {
      // Many short rows are fewer runs as columns.
      for (long k = 0; k < row; ++k)
        visit(Run{at + k * strides[0], strides[1], done + k, row, rows});
      done += rows * row;
      index[1] += rows - 1;
      at += (rows - 1) * strides[1];
    } else {
      const long length = std::min(count - done, row - index[0]);
      visit(Run{at, strides[0], done, 1, length});
      done += length;
    }
    if (done == count) return;
    int axis = 0;
    do {
      at -= index[axis] * strides[axis];
      index[axis++] = 0;
    } while (index[axis] + 1 == call.shape[axis]);
    ++index[axis];
    at += strides[axis];
  }
}

}  // namespace xspecial
