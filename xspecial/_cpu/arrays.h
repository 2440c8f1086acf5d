// Runs a kernel on NumPy arrays. The public functions come here rather than through the ufuncs,
// whose buffering would cut a cast or broadcast call into pieces too small for threads.
#pragma once
#include "numpy_api.h"

namespace xspecial {

// An array, or a scalar held by value. It has no initialisers, as most of a call's go unused.
struct Argument {
  PyArrayObject* array;
  Type type;
  bool weak;
  bool small;  // a Python integer that every integer dtype holds
  alignas(double) char value[16];
};

// Fails, with no exception, on anything that Python has to look at.
bool read_argument(Argument& argument, PyObject* object, bool is_order);

// Returns the result, or a tuple of several. An `out` with no array gets a new one of `dtype`.
PyObject* execute(const Kernel& kernel, int index, Argument* inputs, Argument* outs,
                  PyArray_Descr* dtype);

// False if a signal, such as Ctrl-C, has raised an exception meanwhile.
bool run_without_gil(const Call& call);

// Raises TypeError. Python has checked a call already, and native checks only keep a mistake there
// from touching memory.
PyObject* misuse();

}  // namespace xspecial
