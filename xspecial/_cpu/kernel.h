// What the driver knows of a kernel. Plain data only: this is shared with code that is compiled for
// instruction sets the CPU may lack.
#pragma once

namespace xspecial {

constexpr int MAX_INPUTS = 16, MAX_OUTPUTS = 4, MAX_LANES = 64;

// The C++ type and Python's name of each storage type, in the order of `Type`.
#define XS_TYPES(X)   \
  X(b8, "bool")       \
  X(i8, "int8")       \
  X(i16, "int16")     \
  X(i32, "int32")     \
  X(i64, "int64")     \
  X(u8, "uint8")      \
  X(u16, "uint16")    \
  X(u32, "uint32")    \
  X(u64, "uint64")    \
  X(f16, "float16")   \
  X(bf16, "bfloat16") \
  X(f32, "float32")   \
  X(f64, "float64")   \
  X(c64, "complex64") \
  X(c128, "complex128")

#define XS_ENUMERATE(type, name) type,
enum class Type : unsigned char { XS_TYPES(XS_ENUMERATE) count };
#undef XS_ENUMERATE

// What an input is for; see lane/signature.h. From `order` on, it is the same in every lane.
enum class Role : unsigned char { value, integer, order, partial, length };

// A strided copy from one storage type to another.
using Cast = void (*)(const char* from, long from_stride, char* to, long to_stride, long count);

// Contiguous operands of a whole number of vectors. An input that is the same throughout has a step
// of 0 and holds one vector. One that is the same in every lane always is, and holds one element.
struct Block {
  const char* input[MAX_INPUTS];
  long step[MAX_INPUTS];  // bytes from one vector to the next
  char* output[MAX_OUTPUTS];
  long vectors;
  bool prefetch;
  // A table is written straight to its array, whose rows need not hold whole vectors.
  struct {
    long count, element_bytes, row_bytes;
    Cast cast;
  } table;
};

// One signature of a kernel.
struct Loop {
  void (*run)(const Block&);
  bool (*has_partial)(long packed);  // null unless it is a kernel of derivatives
  int lanes, inputs, outputs;
  bool table;
  Role role[MAX_INPUTS];
  Type input[MAX_INPUTS];
  Type output;
};

struct Loops {
  const Loop* first;
  int count;
};

}  // namespace xspecial
