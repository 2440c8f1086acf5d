// Runs a program on PyTorch's tensors, which it reads through DLPack.
#include "arrays.h"
// Python.h has to come first.
#include <sys/mman.h>
#include <unistd.h>

#include "casts.h"
#include "dlpack_abi.h"

namespace xspecial {
namespace {

using namespace dlpack;

// DLPack's kind of each `Type`.
constexpr Kind KINDS[] = {BOOL, INT,   INT,    INT,   INT,   UINT,    UINT,   UINT,
                          UINT, FLOAT, BFLOAT, FLOAT, FLOAT, COMPLEX, COMPLEX};

bool read_tensor(View& view, PyObject* object, const Exchange& exchange) {
  Tensor tensor;
  if (exchange.borrow(object, &tensor) || tensor.device_type != CPU) return false;
  for (int type = 0; type < int(Type::count); ++type) {
    if (KINDS[type] != tensor.kind || 8 * SIZES[type] != tensor.bits) continue;
    view = {tensor.data + tensor.byte_offset,
            tensor.shape,
            tensor.strides,
            SIZES[type],
            tensor.rank,
            Type(type)};
    return true;
  }
  return false;
}

// NumPy gives its own large arrays this hint. Faulting in small pages costs as much as a kernel.
void prefer_huge_pages([[maybe_unused]] char* start, [[maybe_unused]] unsigned long size) {
#ifdef MADV_HUGEPAGE
  if (size < 1ul << 22) return;
  const unsigned long skipped = -(unsigned long)start % getpagesize();
  madvise(start + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

}  // namespace

PyObject* apply_to_tensors(PyObject*, PyObject* const* args, Py_ssize_t count) {
  if (count < 2) return misuse();
  const auto* exchange = (const Exchange*)PyCapsule_GetPointer(args[0], "dlpack_exchange_api");
  const Program* program = exchange ? find_program(args[1]) : nullptr;
  if (!program) return nullptr;
  const Loop& loop = program->signature();
  if (exchange->major != 1 || count != 2 + loop.inputs + loop.outputs) return misuse();
  Argument scalars[MAX_INPUTS];
  View views[MAX_INPUTS + MAX_OUTPUTS], *outputs = views + loop.inputs;
  for (int k = 0; k < count - 2; ++k) {
    if (k < loop.inputs && read_argument(scalars[k], args[2 + k], false) && !scalars[k].array) {
      views[k] = {scalars[k].value, nullptr, nullptr, 0, 0, scalars[k].type};
    } else if (!read_tensor(views[k], args[2 + k], *exchange)) {
      return PyErr_Occurred() ? nullptr : misuse();
    }
  }
  BoundCall call;
  if (!program->bind(call, views, outputs)) return misuse();
  if (!call.size()) Py_RETURN_NONE;
  for (int k = 0; k < count - 2; ++k) {
    if (!views[k].data) return misuse();
  }
  for (int k = 0; k < loop.outputs; ++k) {
    prefer_huge_pages(outputs[k].data, call.size() * size_of(outputs[k].type));
  }
  if (!run_without_gil(call)) return nullptr;
  Py_RETURN_NONE;
}

}  // namespace xspecial
