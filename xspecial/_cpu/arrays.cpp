#include "arrays.h"

#include <algorithm>
#include <cstring>

#include "casts.h"

namespace xspecial {

bool run_without_gil(const Call& call) {
  // Below this many elements, giving up the GIL costs more than the call.
  if (call.size() < 128) return run(call);
  PyThreadState* state = PyEval_SaveThread();
  const bool finished = run(call, [&] {
    PyEval_RestoreThread(state);
    const bool raised = PyErr_CheckSignals() < 0;
    state = PyEval_SaveThread();
    return raised;
  });
  PyEval_RestoreThread(state);
  return finished;
}

PyObject* misuse() { return PyErr_Format(PyExc_TypeError, "the operands do not fit the kernel"); }

namespace {

// Makes the operand one contiguous row, or one repeated element.
void describe(Operand& operand, Argument& argument) {
  PyArrayObject* array = argument.array;
  operand.data = array ? PyArray_BYTES(array) : argument.value;
  operand.type = argument.type;
  operand.swapped = array && PyArray_ISBYTESWAPPED(array);
  operand.stride[0] = array && PyArray_NDIM(array) ? PyArray_ITEMSIZE(array) : 0;
}

// Whether every input is 0-d, or C-contiguous with the shape of `model`, and clear of `out`.
bool is_one_row(const Argument* inputs, int count, PyArrayObject* model, PyArrayObject* out) {
  if (out && !(PyArray_IS_C_CONTIGUOUS(out) && PyArray_ISWRITEABLE(out))) return false;
  if (out && !PyArray_SAMESHAPE(out, model)) return false;
  return std::all_of(inputs, inputs + count, [&](const Argument& input) {
    PyArrayObject* a = input.array;
    if (!a || a == out) return true;
    if (PyArray_NDIM(a) && !(PyArray_IS_C_CONTIGUOUS(a) && PyArray_SAMESHAPE(a, model)))
      return false;
    return !out || PyArray_BYTES(a) + PyArray_NBYTES(a) <= PyArray_BYTES(out) ||
           PyArray_BYTES(out) + PyArray_NBYTES(out) <= PyArray_BYTES(a);
  });
}

// One result as it is, and several as a tuple.
template <class Item>
PyObject* results_of(const Loop& loop, Item item) {
  return loop.outputs == 1 ? item(0) : tuple_of(loop.outputs, item);
}

// NumPy's iterator broadcasts, allocates, sorts and merges the axes, and copies on overlap. We only
// read the layout that it arrives at.
PyObject* run_any_layout(Call& call, const Argument* inputs, const Argument* outs,
                         PyArray_Descr* dtype) {
  constexpr npy_uint32 ELEMENTWISE = NPY_ITER_OVERLAP_ASSUME_ELEMENTWISE;
  constexpr int MOST = MAX_INPUTS + MAX_OUTPUTS;
  const Loop& loop = *call.loop;
  PyArrayObject* arrays[MOST];
  PyArray_Descr* dtypes[MOST] = {};
  npy_uint32 flags[MOST];
  Operand* operands[MOST];
  int count = 0;
  for (; count < loop.outputs; ++count) {
    arrays[count] = outs[count].array;
    dtypes[count] = arrays[count] ? nullptr : dtype;
    flags[count] = NPY_ITER_WRITEONLY | NPY_ITER_ALLOCATE | NPY_ITER_NO_SUBTYPE |
                   NPY_ITER_NO_BROADCAST | ELEMENTWISE;
    operands[count] = &call.output[count];
  }
  for (int k = 0; k < loop.inputs; ++k) {
    std::fill_n(call.input[k].stride, MAX_RANK, 0);
    if (!inputs[k].array) continue;
    arrays[count] = inputs[k].array;
    flags[count] = NPY_ITER_READONLY | ELEMENTWISE;
    operands[count++] = &call.input[k];
  }
  NpyIter* iterator =
      NpyIter_MultiNew(count, arrays, NPY_ITER_ZEROSIZE_OK | NPY_ITER_COPY_IF_OVERLAP,
                       loop.table ? NPY_CORDER : NPY_KEEPORDER, NPY_NO_CASTING, flags, dtypes);
  if (!iterator) return nullptr;
  Owned<> result(results_of(loop, [&](int k) {
    return Py_NewRef(arrays[k] ? arrays[k] : NpyIter_GetOperandArray(iterator)[k]);
  }));
  if (result && NpyIter_GetIterSize(iterator)) {
    // Without a multi-index, the iterator lists its axes from the innermost out.
    call.rank = std::max(NpyIter_GetNDim(iterator), 1);
    call.shape[0] = 1;
    NpyIter_GetShape(iterator, call.shape);
    for (int k = 0; k < count; ++k) {
      operands[k]->data = NpyIter_GetDataPtrArray(iterator)[k];
      operands[k]->stride[0] = 0;
      for (int axis = 0; axis < NpyIter_GetNDim(iterator); ++axis) {
        operands[k]->stride[axis] = NpyIter_GetAxisStrideArray(iterator, axis)[k];
      }
    }
    if (!run_without_gil(call)) result.reset();
  }
  return NpyIter_Deallocate(iterator) ? result.release() : nullptr;
}

// Returns each `out` that has an array, and for the others a new array of `dtype`, or a scalar in
// place of a 0-d one. `for_one` is the loop to take if there is just one element.
PyObject* execute(Call& call, const Loop& for_one, Argument* inputs, Argument* outs,
                  PyArray_Descr* dtype) {
  const Loop& loop = *call.loop;
  call.rank = 1;
  PyArrayObject* model = nullptr;
  for (int k = 0; k < loop.outputs; ++k) {
    PyArrayObject* out = outs[k].array;
    outs[k].type = *storage_type(out ? PyArray_DESCR(out) : dtype);
    describe(call.output[k], outs[k]);
    if (out) model = out;
  }
  for (int k = 0; k < loop.inputs; ++k) {
    describe(call.input[k], inputs[k]);
    if (!model && inputs[k].array && PyArray_NDIM(inputs[k].array)) model = inputs[k].array;
  }
  if (!model) {
    call.shape[0] = 1;
    call.loop = &for_one;
    run(call);
    return results_of(loop, [&](int k) { return PyArray_Scalar(outs[k].value, dtype, nullptr); });
  }
  for (int k = 0; k < loop.outputs; ++k) {
    if (!is_one_row(inputs, loop.inputs, model, outs[k].array))
      return run_any_layout(call, inputs, outs, dtype);
  }
  PyObject* result = results_of(loop, [&](int k) {
    if (outs[k].array) return Py_NewRef(outs[k].array);
    outs[k].array = (PyArrayObject*)PyArray_Empty(PyArray_NDIM(model), PyArray_DIMS(model),
                                                  (PyArray_Descr*)Py_NewRef(dtype), 0);
    describe(call.output[k], outs[k]);
    return (PyObject*)outs[k].array;
  });
  if (!result) return nullptr;
  call.shape[0] = PyArray_SIZE(model);
  if (call.shape[0] == 1) call.loop = &for_one;
  if (!run_without_gil(call)) Py_CLEAR(result);
  return result;
}

template <class T>
bool hold(Argument& argument, Type type, T value) {
  argument.type = type;
  argument.weak = true;
  std::memcpy(argument.value, &value, sizeof value);
  return true;
}

}  // namespace

bool read_argument(Argument& argument, PyObject* object, bool is_order) {
  std::optional<Type> type;
  argument.array = nullptr;
  argument.weak = argument.small = false;
  if (PyArray_CheckExact(object)) {
    argument.array = (PyArrayObject*)object;
    type = storage_type(PyArray_DESCR(argument.array));
  } else if (PyFloat_CheckExact(object)) {
    return !is_order && hold(argument, Type::f64, PyFloat_AS_DOUBLE(object));
  } else if (PyComplex_CheckExact(object)) {
    return !is_order && hold(argument, Type::c128, PyComplex_AsCComplex(object));
  } else if (PyLong_CheckExact(object)) {
    constexpr long long EXACT = 1ll << 53;
    int overflow;
    const long long value = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow || value > EXACT || value < (is_order ? 0 : -EXACT)) return false;
    argument.small = 0 <= value && value <= 127;
    return hold(argument, Type::i64, value);
  } else if (!is_order && PyArray_IsScalar(object, Generic)) {
    const Owned<PyArray_Descr> dtype(PyArray_DescrFromScalar(object));
    if (dtype) type = storage_type(dtype.get());
    if (type && PyArray_Pack(dtype.get(), argument.value, object) < 0) return false;
  }
  if (type) argument.type = *type;
  return type.has_value();
}

PyObject* execute(const Kernel& kernel, int index, Argument* inputs, Argument* outs,
                  PyArray_Descr* dtype) {
  Call call;
  call.loop = &kernel.loops().first[index];
  return execute(call, kernel.loop_for(index, 1), inputs, outs, dtype);
}

namespace {

bool can_hold(PyArray_Descr* dtype, const Loop& loop) {
  const auto type = storage_type(dtype);
  return type && find_cast(loop.output, false, *type, false);
}

bool read_inputs(Argument* inputs, PyObject* operands, const Loop& loop) {
  if (PyTuple_GET_SIZE(operands) != loop.inputs) return false;
  for (int k = 0; k < loop.inputs; ++k) {
    if (!read_argument(inputs[k], PyTuple_GET_ITEM(operands, k), false)) return false;
    if (!find_cast(inputs[k].type, false, loop.input[k], false)) return false;
  }
  return true;
}

bool read_outs(Argument* outs, PyObject* given, const Loop& loop) {
  if (PyTuple_GET_SIZE(given) != loop.outputs) return false;
  for (int k = 0; k < loop.outputs; ++k) {
    PyObject* out = PyTuple_GET_ITEM(given, k);
    outs[k].array = out == Py_None ? nullptr : (PyArrayObject*)out;
    if (outs[k].array && !(PyArray_Check(out) && can_hold(PyArray_DESCR(outs[k].array), loop)))
      return false;
  }
  return true;
}

// The driver takes a table's first row for its output.
PyObject* fill_table(const Kernel& kernel, int index, Argument* inputs, PyArrayObject* table) {
  if (!table || !PyArray_NDIM(table) || !PyArray_ISCARRAY(table)) return misuse();
  const Loop& loop = kernel.loops().first[index];
  for (int k = 0; k < loop.inputs; ++k) {
    if (loop.role[k] < Role::order) continue;
    if (inputs[k].array || inputs[k].type != Type::i64) return misuse();
    if (loop.role[k] == Role::length && std::memcmp(inputs[k].value, PyArray_DIMS(table), 8))
      return misuse();
  }
  if (!PyArray_SIZE(table)) return Py_NewRef(table);
  const Owned<> first(Py_BuildValue("iO", 0, Py_Ellipsis));
  const Owned<> row(first ? PyObject_GetItem((PyObject*)table, first.get()) : nullptr);
  if (!row) return nullptr;
  Argument out;
  out.array = (PyArrayObject*)row.get();
  return Owned<>(execute(kernel, index, inputs, &out, nullptr)) ? Py_NewRef(table) : nullptr;
}

const Loop* find_loop(const Kernel* kernel, int index) {
  const bool exists = kernel && index >= 0 && index < kernel->loops().count;
  return exists ? &kernel->loops().first[index] : nullptr;
}

}  // namespace

PyObject* apply(PyObject*, PyObject* args) {
  const char* name;
  int index;
  PyObject *operands, *given;
  PyArray_Descr* dtype;
  if (!PyArg_ParseTuple(args, "siO!O!O!", &name, &index, &PyTuple_Type, &operands,
                        &PyArrayDescr_Type, &dtype, &PyTuple_Type, &given)) {
    return nullptr;
  }
  const Kernel* kernel = find_kernel(name);
  if (!kernel) return nullptr;
  const Loop* loop = find_loop(kernel, index);
  Argument inputs[MAX_INPUTS], outs[MAX_OUTPUTS];
  if (!loop || !can_hold(dtype, *loop)) return misuse();
  if (!read_inputs(inputs, operands, *loop) || !read_outs(outs, given, *loop)) return misuse();
  if (loop->table) return fill_table(*kernel, index, inputs, outs[0].array);
  return execute(*kernel, index, inputs, outs, dtype);
}

PyObject* apply_chain(PyObject*, PyObject* args) {
  PyObject *text, *operands, *given;
  PyArray_Descr* dtype;
  if (!PyArg_ParseTuple(args, "OO!O!O!", &text, &PyTuple_Type, &operands, &PyArrayDescr_Type,
                        &dtype, &PyTuple_Type, &given)) {
    return nullptr;
  }
  const Program* program = find_program(text);
  if (!program) return nullptr;
  BoundCall call;
  program->bind(call, 0);
  const Loop& whole = *call.loop;
  Argument inputs[MAX_INPUTS], out;
  if (!call.chain || !can_hold(dtype, whole)) return misuse();
  if (!read_inputs(inputs, operands, whole) || !read_outs(&out, given, whole)) return misuse();
  return execute(call, whole, inputs, &out, dtype);
}

}  // namespace xspecial
