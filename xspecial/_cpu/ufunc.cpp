// A NumPy ufunc for a kernel: the driver as its inner loop, and Python's rules as its promoter.
#include "numpy_api.h"
// Python.h has to come first.
#include <algorithm>
#include <cstring>
#include <map>
#include <string>

#include "casts.h"
#include "driver.h"

namespace xspecial {
namespace {

struct InnerLoop {
  const Kernel* kernel;
  int index;
  bool half;  // float16 in place of the loop's float32
  bool associative;

  // Of the operand at position k, which counts the inputs and then the outputs.
  Type stored(const Loop& loop, int k) const {
    if (k < loop.inputs && loop.role[k] == Role::integer) return Type::i64;
    const Type type = k < loop.inputs ? loop.input[k] : loop.output;
    return half && type == Type::f32 ? Type::f16 : type;
  }
};

// What a ufunc points into. Ufuncs live as long as the process, so this is never freed.
struct UfuncData {
  std::string name;
  PyObject* promote;
  std::vector<InnerLoop> loops;
  std::vector<void*> loop_pointers;
  std::vector<PyUFuncGenericFunction> functions;
  std::vector<char> types;
};
std::map<PyObject*, UfuncData*> data_of;

// `reduce` and `accumulate` hand the loop an output that a later element reads.
bool feeds_back(const Operand& output, const Operand& input, long count) {
  if (output.data == input.data && output.stride[0] == input.stride[0]) return !output.stride[0];
  const auto low = [=](const Operand& x) {
    return x.data + std::min(x.stride[0] * (count - 1), 0l);
  };
  const auto high = [=](const Operand& x) {
    return x.data + std::max(x.stride[0] * (count - 1), 0l) + size_of(x.type);
  };
  return low(output) < high(input) && low(input) < high(output);
}

// Combines neighbours, and then their results, so that the kernel gets whole vectors. It leaves the
// call's second input as the one element that remains, in `buffer`.
void reduce_by_pairs(Call& call, const Loop& loop, std::vector<char>& buffer) {
  const Operand total = call.input[0], output = call.output[0];
  Operand& rest = call.input[1];
  const long size = size_of(rest.type), most = (call.shape[0] + 1) / 2;
  buffer.resize(2 * most * size);
  call.loop = &loop;
  for (long count = call.shape[0], level = 0; count > 1; count = (count + 1) / 2, ++level) {
    char* const to = buffer.data() + level % 2 * most * size;
    if (count % 2)
      std::memcpy(to + count / 2 * size, rest.data + (count - 1) * rest.stride[0], size);
    call.input[0].data = rest.data, rest.data += rest.stride[0];
    call.input[0].stride[0] = rest.stride[0] *= 2;
    call.output[0].data = to, call.output[0].stride[0] = size, call.shape[0] = count / 2;
    run(call);
    rest.data = to, rest.stride[0] = size;
  }
  call.input[0] = total, call.output[0] = output, call.shape[0] = 1;
}

void inner_loop(char** data, const npy_intp* shape, const npy_intp* strides, void* pointer) {
  const InnerLoop& inner = *static_cast<const InnerLoop*>(pointer);
  const Loop& loop = inner.kernel->loop_for(inner.index, shape[0]);
  Call call;
  call.loop = &loop;
  call.rank = 1;
  call.shape[0] = shape[0];
  for (int k = 0; k < loop.inputs + loop.outputs; ++k) {
    Operand& operand = k < loop.inputs ? call.input[k] : call.output[k - loop.inputs];
    operand.data = data[k];
    operand.type = inner.stored(loop, k);
    operand.swapped = false;
    operand.stride[0] = strides[k];
  }
  const auto feeds = [&](const Operand& input) {
    return feeds_back(call.output[0], input, shape[0]);
  };
  if (std::none_of(call.input, call.input + loop.inputs, feeds)) return void(run(call));
  const Loop& for_one = inner.kernel->loop_for(inner.index, 1);
  const bool reduces = !strides[0] && data[0] == data[2] && !feeds(call.input[1]);
  if (!inner.associative || !reduces || shape[0] < 64 || loop.input[1] != loop.output) {
    call.loop = &for_one;
    return run_in_sequence(call);
  }
  constexpr long PIECE = 8192;
  std::vector<char> buffer;
  for (long start = 0; start < shape[0]; start += PIECE) {
    call.input[1].data = data[1] + start * strides[1], call.input[1].stride[0] = strides[1];
    call.shape[0] = std::min(PIECE, shape[0] - start);
    reduce_by_pairs(call, loop, buffer);
    call.loop = &for_one;
    run_in_sequence(call);
  }
}

// Asks Python with the scalar type of each input, None where NumPy has none yet, and the scalar
// type that the caller demands of the result, or None.
int promoter(PyObject* ufunc, PyArray_DTypeMeta* const given[], PyArray_DTypeMeta* const demanded[],
             PyArray_DTypeMeta* promoted[]) {
  const int inputs = ((PyUFuncObject*)ufunc)->nin;
  const Owned<> question(PyTuple_New(inputs + 1));
  if (!question) return -1;
  for (int k = 0; k <= inputs; ++k) {
    const PyArray_DTypeMeta* dtype = k < inputs ? given[k] : demanded[k];
    PyObject* scalar = dtype && dtype->scalar_type ? (PyObject*)dtype->scalar_type : Py_None;
    PyTuple_SET_ITEM(question.get(), k, Py_NewRef(scalar));
  }
  const Owned<> answer(PyObject_CallObject(data_of[ufunc]->promote, question.get()));
  if (!answer) return -1;
  for (int k = 0; k < ((PyUFuncObject*)ufunc)->nargs; ++k) {
    PyObject* dtype = (PyObject*)Py_TYPE(PyTuple_GetItem(answer.get(), std::min(k, inputs)));
    promoted[k] = (PyArray_DTypeMeta*)Py_NewRef(demanded[k] ? (PyObject*)demanded[k] : dtype);
  }
  return 0;
}

}  // namespace

PyObject* make_ufunc(PyObject*, PyObject* args) {
  const char *kernel_name, *name;
  PyObject *promote, *identity;
  if (!PyArg_ParseTuple(args, "ssOO", &kernel_name, &name, &promote, &identity)) return nullptr;
  const bool associative = identity != Py_None;
  const Kernel* kernel = find_kernel(kernel_name);
  if (!kernel) return nullptr;
  const Loops& loops = kernel->loops();
  const int inputs = loops.first->inputs, outputs = loops.first->outputs;
  if (loops.first->table) return PyErr_Format(PyExc_TypeError, "%s makes a table", kernel_name);

  UfuncData& data = *new UfuncData{name, Py_NewRef(promote), {}, {}, {}, {}};
  for (int index = 0; index < loops.count; ++index) {
    const Type* types = loops.first[index].input;
    if (std::count(types, types + inputs, Type::f32))
      data.loops.push_back({kernel, index, true, associative});
    data.loops.push_back({kernel, index, false, associative});
  }
  for (InnerLoop& inner : data.loops) {
    const Loop& loop = loops.first[inner.index];
    data.loop_pointers.push_back(&inner);
    data.functions.push_back(inner_loop);
    for (int k = 0; k < inputs + outputs; ++k) {
      data.types.push_back(char(TYPE_NUMBERS[int(inner.stored(loop, k))]));
    }
  }
  Owned<> ufunc(PyUFunc_FromFuncAndDataAndSignatureAndIdentity(
      data.functions.data(), data.loop_pointers.data(), data.types.data(), int(data.loops.size()),
      inputs, outputs, associative ? PyUFunc_IdentityValue : PyUFunc_None, data.name.c_str(),
      nullptr, 0, nullptr, associative ? identity : nullptr));
  const Owned<> any_types(PyTuple_New(inputs + outputs));
  const Owned<> capsule(PyCapsule_New((void*)promoter, "numpy._ufunc_promoter", nullptr));
  if (!ufunc || !any_types || !capsule) return nullptr;
  for (int k = 0; k < inputs + outputs; ++k)
    PyTuple_SET_ITEM(any_types.get(), k, Py_NewRef(Py_None));
  if (PyUFunc_AddPromoter(ufunc.get(), any_types.get(), capsule.get()) < 0) return nullptr;
  data_of[ufunc.get()] = &data;
  return ufunc.release();
}

}  // namespace xspecial
