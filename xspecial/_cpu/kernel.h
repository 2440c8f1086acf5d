// What the driver knows of a kernel. Plain data only: this is shared with code that is compiled for
// instruction sets the CPU may lack.
#pragma once

namespace xspecial {

constexpr int MAX_INPUTS = 4, MAX_LANES = 32;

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

// Contiguous operands of a whole number of vectors. An input that is the same throughout has a step
// of 0 and holds one vector. An Order always is, and holds one element.
struct Block {
  const char* input[MAX_INPUTS];
  long step[MAX_INPUTS];  // bytes from one vector to the next
  char* output;
  long vectors;
  bool prefetch;
};

// One signature of a kernel.
struct Loop {
  void (*run)(const Block&);
  int lanes;
  int inputs;
  int order;  // which input is an Order, or -1
  Type input[MAX_INPUTS];
  Type output;
};

struct Loops {
  const Loop* first;
  int count;
};

}  // namespace xspecial
