cmake_minimum_required(VERSION 3.26)
project(xspecial LANGUAGES CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(KERNELS ${PROJECT_SOURCE_DIR}/xspecial/_kernels)
set(CPU ${PROJECT_SOURCE_DIR}/xspecial/_cpu)
include_directories(${KERNELS} ${CPU} ${PROJECT_BINARY_DIR})
# Equal bits everywhere need exactly the arithmetic that the source spells out.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wno-psabi $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-return-type-c-linkage>)

# Kernels are long runs of arithmetic, inlined by hand, in which these passes of GCC find little.
# Leaving them out saves a quarter of the build. XS_THOROUGH turns some on again for common paths;
# before GCC 12 that would also turn contraction on.
set(OPTIMISE -O2)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  set(PASSES
    code-hoisting crossjumping cse-follow-jumps devirtualize dse gcse ipa-bit-cp ipa-cp ipa-icf
    ipa-modref ipa-vrp isolate-erroneous-paths-dereference lra-remat optimize-strlen
    partial-inlining peephole2 rerun-cse-after-loop schedule-insns2 store-merging thread-jumps
    tree-bit-ccp tree-dominator-opts tree-pre tree-pta tree-reassoc tree-sink tree-slp-vectorize
    tree-slsr tree-tail-merge tree-vrp)
  list(TRANSFORM PASSES PREPEND -fno-)
  list(APPEND OPTIMISE -DXS_FEWER_PASSES ${PASSES})
endif()

# Instruction sets from the lowest up, each with its flags. Those without a width have scalar lanes.
set(ISAS baseline)
# GCC 12 fuses a scalar complex product that it vectorises, in spite of -ffp-contract=off.
set(SCALAR -fno-tree-vectorize)
set(baseline_FLAGS ${SCALAR})
set(once_FLAGS ${SCALAR} -DXS_DEFINES_ONCE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND ISAS fma avx2 avx512)
  # It calls the C library for each fused multiply-add, which leaves an optimiser little to gain.
  set(baseline_FLAGS -Og -DXS_QUICK_BUILD)
  set(fma_FLAGS ${SCALAR} -mfma -O1)
  set(avx2_FLAGS -DXS_VECTOR_BYTES=32 -mavx2 -mfma)
  set(avx512_FLAGS -DXS_VECTOR_BYTES=64 -mavx2 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl
    # GCC 12 takes its own intrinsics' undefined operands for mistakes.
    -Wno-uninitialized $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # GCC would copy lanes in smaller pieces, and the next load of a whole register would stall.
    set(COPIES -mmemcpy-strategy=vector_loop:4096:noalign,libcall:-1:noalign)
    list(APPEND avx2_FLAGS ${COPIES} -mmove-max=256 -mstore-max=256)
    list(APPEND avx512_FLAGS ${COPIES})
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND ISAS neon)
  set(neon_FLAGS -DXS_VECTOR_BYTES=16)
endif()

file(GLOB SOURCES CONFIGURE_DEPENDS ${CPU}/*.cpp)
Python_add_library(_xspecial MODULE WITH_SOABI ${SOURCES})
target_compile_options(_xspecial PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(${CPU}/casts.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(_xspecial PRIVATE Python::NumPy Threads::Threads)

# `once` is no instruction set: it holds the slow scalar functions that all of them call.
foreach(isa ${ISAS} once)
  add_library(${isa} OBJECT)
  target_compile_options(${isa} PRIVATE
    "$<$<CONFIG:Release>:${OPTIMISE}>" -DXS_NAMESPACE=xs_${isa} ${${isa}_FLAGS})
  target_link_libraries(_xspecial PRIVATE ${isa})
endforeach()

foreach(isa ${ISAS})
  target_precompile_headers(${isa} PRIVATE ${CPU}/loops.h)
endforeach()

file(GLOB FOLDERS CONFIGURE_DEPENDS RELATIVE ${KERNELS} ${KERNELS}/*)
foreach(folder ${FOLDERS})
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${KERNELS} ${KERNELS}/${folder}/*.h)
  set(lines "")
  foreach(header ${headers})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${KERNELS}/${header})
    file(STRINGS ${KERNELS}/${header} found REGEX "^(#include \"|XS_(KERNEL|PARTIAL|ONCE)\\()")
    string(APPEND lines "${found};")
  endforeach()

  string(REGEX MATCHALL "#include \"[^\"]+\"" LOWER_HEADERS "${lines}")
  list(FILTER LOWER_HEADERS EXCLUDE REGEX "\"${folder}/")
  list(REMOVE_DUPLICATES LOWER_HEADERS)
  list(JOIN LOWER_HEADERS "\n" LOWER_HEADERS)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" OWN_HEADERS)
  if(folder STREQUAL reductions)
    string(APPEND OWN_HEADERS "#include \"row_loops.h\"\n")
  endif()

  string(REGEX MATCHALL "XS_(KERNEL|PARTIAL)\\([a-z0-9_]+" names "${lines}")
  list(TRANSFORM names REPLACE "XS_PARTIAL(.*)" "\\1_partial")
  list(TRANSFORM names REPLACE ".*\\((.*)" "XS_LISTED(\\1, ${folder})\n")
  list(APPEND LISTED ${names})

  set(targets "")
  if(names)
    set(targets ${ISAS})
  endif()
  if(lines MATCHES "XS_ONCE")
    list(APPEND targets once)
  endif()
  foreach(target ${targets})
    configure_file(${CPU}/unit.cpp.in ${folder}.cpp @ONLY)
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${folder}.cpp)
  endforeach()
endforeach()
list(SORT LISTED)
list(JOIN LISTED "" LISTED)
file(CONFIGURE OUTPUT kernel_list.inc CONTENT "${LISTED}")

# Top-level, so that it is still found when a checkout's xspecial/ shadows the installed one.
install(TARGETS _xspecial DESTINATION .)
install(FILES _xspecial.pyi DESTINATION .)
