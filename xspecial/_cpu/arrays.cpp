// Runs a kernel on NumPy arrays. The public functions come here rather than through the ufuncs,
// whose buffering would cut a cast or broadcast call into pieces too small for threads.
#include "numpy_api.h"
// Python.h has to come first.
#include <structmember.h>

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "casts.h"
#include "driver.h"

namespace xspecial {
namespace {

// Below this many elements, giving up the GIL costs more than the call.
constexpr long RELEASE_GIL_FROM = 128;

// An array, or a scalar held by value.
struct Argument {
  PyArrayObject* array = nullptr;
  Type type;
  bool weak = false;
  bool small = false;  // a Python integer that every integer dtype holds
  alignas(double) char value[16];
};

void run_without_gil(const Call& call) {
  if (call.size() < RELEASE_GIL_FROM) return run(call);
  PyThreadState* state = PyEval_SaveThread();
  run(call);
  PyEval_RestoreThread(state);
}

// Makes the operand one contiguous row, or one repeated element.
void describe(Operand& operand, Argument& argument) {
  PyArrayObject* array = argument.array;
  operand.data = array ? PyArray_BYTES(array) : argument.value;
  operand.type = argument.type;
  operand.swapped = array && PyArray_ISBYTESWAPPED(array);
  operand.stride[0] = array && PyArray_NDIM(array) ? PyArray_ITEMSIZE(array) : 0;
}

// Whether every array is 0-d, or C-contiguous with the shape of `model`, and clear of `out`.
bool is_one_row(const Argument* inputs, int count, PyArrayObject* model, PyArrayObject* out) {
  if (out && !(PyArray_IS_C_CONTIGUOUS(out) && PyArray_ISWRITEABLE(out))) return false;
  return std::all_of(inputs, inputs + count, [&](const Argument& input) {
    PyArrayObject* a = input.array;
    if (!a || a == out) return true;
    if (PyArray_NDIM(a) && !(PyArray_IS_C_CONTIGUOUS(a) && PyArray_SAMESHAPE(a, model)))
      return false;
    return !out || PyArray_BYTES(a) + PyArray_NBYTES(a) <= PyArray_BYTES(out) ||
           PyArray_BYTES(out) + PyArray_NBYTES(out) <= PyArray_BYTES(a);
  });
}

// NumPy's iterator broadcasts, allocates, sorts and merges the axes, and copies on overlap. We only
// read the layout that it arrives at.
PyObject* run_any_layout(Call& call, const Argument* inputs, PyArray_Descr* dtype,
                         PyArrayObject* out) {
  constexpr npy_uint32 ELEMENTWISE = NPY_ITER_OVERLAP_ASSUME_ELEMENTWISE;
  PyArrayObject* arrays[MAX_INPUTS + 1] = {out};
  PyArray_Descr* dtypes[MAX_INPUTS + 1] = {out ? nullptr : dtype};
  npy_uint32 flags[MAX_INPUTS + 1] = {NPY_ITER_WRITEONLY | NPY_ITER_ALLOCATE | NPY_ITER_NO_SUBTYPE |
                                      NPY_ITER_NO_BROADCAST | ELEMENTWISE};
  Operand* operands[MAX_INPUTS + 1] = {&call.output};
  int count = 1;
  for (int k = 0; k < call.loop->inputs; ++k) {
    std::fill_n(call.input[k].stride, MAX_RANK, 0);
    if (!inputs[k].array) continue;
    arrays[count] = inputs[k].array;
    flags[count] = NPY_ITER_READONLY | ELEMENTWISE;
    operands[count++] = &call.input[k];
  }
  NpyIter* iterator =
      NpyIter_MultiNew(count, arrays, NPY_ITER_ZEROSIZE_OK | NPY_ITER_COPY_IF_OVERLAP,
                       NPY_KEEPORDER, NPY_NO_CASTING, flags, dtypes);
  if (!iterator) return nullptr;
  Owned<> result(Py_NewRef(out ? out : NpyIter_GetOperandArray(iterator)[0]));
  if (NpyIter_GetIterSize(iterator)) {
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
    run_without_gil(call);
  }
  return NpyIter_Deallocate(iterator) ? result.release() : nullptr;
}

// Returns `out`, or a new array of `dtype`, or a scalar in place of a new 0-d array.
PyObject* execute(const Kernel& kernel, int index, Argument* inputs, PyArray_Descr* dtype,
                  PyArrayObject* out) {
  const Loop& loop = kernel.loops().first[index];
  Call call;
  call.loop = &loop;
  call.rank = 1;
  PyArrayObject* model = out;
  for (int k = 0; k < loop.inputs; ++k) {
    describe(call.input[k], inputs[k]);
    if (!model && inputs[k].array && PyArray_NDIM(inputs[k].array)) model = inputs[k].array;
  }
  Argument result;
  result.type = *storage_type(dtype);
  result.array = out;
  describe(call.output, result);
  if (!model) {
    call.shape[0] = 1;
    call.loop = &kernel.loop_for(index, 1);
    run(call);
    return PyArray_Scalar(result.value, dtype, nullptr);
  }
  if (!is_one_row(inputs, loop.inputs, model, out)) return run_any_layout(call, inputs, dtype, out);
  PyObject* array = out ? Py_NewRef(out)
                        : PyArray_Empty(PyArray_NDIM(model), PyArray_DIMS(model),
                                        (PyArray_Descr*)Py_NewRef(dtype), 0);
  if (!array) return nullptr;
  result.array = (PyArrayObject*)array;
  describe(call.output, result);
  call.shape[0] = PyArray_SIZE(model);
  call.loop = &kernel.loop_for(index, call.shape[0]);
  run_without_gil(call);
  return array;
}

template <class T>
bool hold(Argument& argument, Type type, T value) {
  argument.type = type;
  argument.weak = true;
  std::memcpy(argument.value, &value, sizeof value);
  return true;
}

// Fails, with no exception, on anything that Python has to look at.
bool read_argument(Argument& argument, PyObject* object, bool is_order) {
  std::optional<Type> type;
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

// Serves plain NumPy calls without entering Python.
class Caller {
 public:
  Caller(const Kernel& kernel, PyObject* resolve) : kernel_(kernel), resolve_(Py_NewRef(resolve)) {}

  // Null, perhaps with an exception, for any other call.
  PyObject* try_directly(PyObject* const* args, Py_ssize_t count) {
    const Loops& loops = kernel_.loops();
    const int arity = loops.first->inputs;
    if (count != arity + 1) return nullptr;
    Argument inputs[MAX_INPUTS];
    unsigned key = 0;
    for (int k = 0; k < arity; ++k) {
      if (!read_argument(inputs[k], args[k], k == loops.first->order)) return nullptr;
      const Argument& input = inputs[k];
      key =
          key << 8 | unsigned(input.type) << 3 | !input.array << 2 | input.weak << 1 | input.small;
    }
    const Plan* plan = find_plan(key, args, arity);
    if (!plan || !plan->dtype) return nullptr;
    PyArrayObject* out = nullptr;
    if (args[arity] != Py_None) {
      out = (PyArrayObject*)args[arity];
      if (!PyArray_CheckExact(out) || PyArray_DESCR(out) != plan->dtype.get()) return nullptr;
      if (!PyArray_ISONESEGMENT(out)) return nullptr;
    }
    return execute(kernel_, plan->loop, inputs, plan->dtype.get(), out);
  }

 private:
  struct Plan {
    int loop;
    Owned<PyArray_Descr> dtype;  // null if only Python will do
  };

  const Plan* find_plan(unsigned key, PyObject* const* args, int arity) {
    if (const auto known = plans_.find(key); known != plans_.end()) return &known->second;
    const Owned<> answer(PyObject_Vectorcall(resolve_.get(), args, arity, nullptr));
    if (!answer) return nullptr;
    Plan plan = {};
    if (answer.get() != Py_None) {
      PyObject* dtype;
      if (!PyArg_ParseTuple(answer.get(), "iO!", &plan.loop, &PyArrayDescr_Type, &dtype))
        return nullptr;
      plan.dtype.reset((PyArray_Descr*)Py_NewRef(dtype));
    }
    return &plans_.emplace(key, std::move(plan)).first->second;
  }

  const Kernel& kernel_;
  const Owned<> resolve_;
  std::unordered_map<unsigned, Plan> plans_;
};

// What the subclass adds at the end of an instance. Functions live as long as the process.
struct Shortcut {
  vectorcallfunc call;
  Caller* caller;
};

Shortcut& shortcut_of(PyObject* self) {
  return *reinterpret_cast<Shortcut*>((char*)self + Py_TYPE(self)->tp_vectorcall_offset);
}

PyObject* call(PyObject* self, PyObject* const* args, size_t flags, PyObject*) {
  const Py_ssize_t count = PyVectorcall_NARGS(flags);
  if (PyObject* result = shortcut_of(self).caller->try_directly(args, count)) return result;
  // `__call__` raises these again, in better words.
  if (PyErr_Occurred()) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError) && !PyErr_ExceptionMatches(PyExc_ValueError)) {
      return nullptr;
    }
    PyErr_Clear();
  }
  const Owned<> general(PyObject_GetAttrString(self, "__call__"));
  return general ? PyObject_Vectorcall(general.get(), args, count, nullptr) : nullptr;
}

}  // namespace

PyObject* with_shortcut(PyObject*, PyObject* args) {
  PyTypeObject* base;
  if (!PyArg_ParseTuple(args, "O!", &PyType_Type, &base)) return nullptr;
  PyMemberDef members[] = {
      {"__vectorcalloffset__", T_PYSSIZET, base->tp_basicsize, READONLY, nullptr}, {}};
  PyType_Slot slots[] = {{Py_tp_members, members}, {}};
  PyType_Spec spec = {"xspecial._dispatch.FastFunction", int(base->tp_basicsize + sizeof(Shortcut)),
                      0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL, slots};
  return PyType_FromSpecWithBases(&spec, (PyObject*)base);
}

PyObject* open_shortcut(PyObject*, PyObject* args) {
  const char* name;
  PyObject *function, *resolve;
  if (!PyArg_ParseTuple(args, "OsO", &function, &name, &resolve)) return nullptr;
  const Kernel* kernel = find_kernel(name);
  if (!kernel) return nullptr;
  shortcut_of(function) = {call, new Caller(*kernel, resolve)};
  Py_RETURN_NONE;
}

PyObject* apply(PyObject*, PyObject* args) {
  const char* name;
  int index;
  PyObject *arrays, *out;
  PyArray_Descr* dtype;
  if (!PyArg_ParseTuple(args, "siO!O!O", &name, &index, &PyTuple_Type, &arrays, &PyArrayDescr_Type,
                        &dtype, &out)) {
    return nullptr;
  }
  const Kernel* kernel = find_kernel(name);
  if (!kernel) return nullptr;
  const auto misuse = [&] { return PyErr_Format(PyExc_TypeError, "operands do not fit %s", name); };
  const Loops& loops = kernel->loops();
  if (index < 0 || index >= loops.count) return misuse();
  const Loop& loop = loops.first[index];
  const auto result = storage_type(dtype);
  if (PyTuple_GET_SIZE(arrays) != loop.inputs || !result) return misuse();
  if (!find_cast(loop.output, false, *result, false)) return misuse();
  if (out != Py_None &&
      !(PyArray_Check(out) && storage_type(PyArray_DESCR((PyArrayObject*)out)) == result)) {
    return misuse();
  }
  Argument inputs[MAX_INPUTS];
  for (int k = 0; k < loop.inputs; ++k) {
    if (!read_argument(inputs[k], PyTuple_GET_ITEM(arrays, k), false)) return misuse();
    if (!find_cast(inputs[k].type, false, loop.input[k], false)) return misuse();
  }
  return execute(*kernel, index, inputs, dtype, out == Py_None ? nullptr : (PyArrayObject*)out);
}

}  // namespace xspecial
