cmake_minimum_required(VERSION 3.26)
project(xspecial LANGUAGES CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(KERNELS ${PROJECT_SOURCE_DIR}/xspecial/_kernels)
set(CPU ${PROJECT_SOURCE_DIR}/xspecial/_cpu)

# Instruction sets from the lowest up, each with its flags. The baseline has scalar lanes.
set(ISAS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND ISAS avx2 avx512)
  set(avx2_FLAGS -DXS_VECTOR_BYTES=32 -mavx2 -mfma)
  set(avx512_FLAGS -DXS_VECTOR_BYTES=64 -mavx2 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND ISAS neon)
  set(neon_FLAGS -DXS_VECTOR_BYTES=16)
endif()

file(GLOB SOURCES CONFIGURE_DEPENDS ${CPU}/*.cpp)
file(GLOB FOLDERS CONFIGURE_DEPENDS RELATIVE ${KERNELS} ${KERNELS}/*)
set(LISTED "")
set(UNITS "")
foreach(folder ${FOLDERS})
  # A folder whose headers have XS_KERNEL lines is compiled once per instruction set.
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${KERNELS} ${KERNELS}/${folder}/*.h)
  set(includes "")
  foreach(header ${headers})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${KERNELS}/${header})
    file(STRINGS ${KERNELS}/${header} declarations REGEX "^XS_KERNEL\\(")
    foreach(declaration ${declarations})
      string(REGEX MATCH "\\(([a-z0-9_]+)" _ "${declaration}")
      string(APPEND LISTED "XS_LISTED(${CMAKE_MATCH_1}, \"${header}\")\n")
      string(APPEND includes "#include \"${header}\"\n")
    endforeach()
  endforeach()
  if(includes)
    foreach(isa ${ISAS})
      set(unit ${PROJECT_BINARY_DIR}/${folder}_${isa}.cpp)
      file(CONFIGURE OUTPUT ${unit} CONTENT "#include \"loops.h\"\n${includes}")
      set_source_files_properties(${unit} PROPERTIES
        COMPILE_OPTIONS "-O2;-DXS_NAMESPACE=xs_${isa};${${isa}_FLAGS}")
      list(PREPEND UNITS ${unit})
    endforeach()
  endif()
endforeach()
file(CONFIGURE OUTPUT kernel_list.inc CONTENT "${LISTED}")

# The kernels know nothing of Python, so one build folder serves every environment.
add_library(kernels OBJECT ${UNITS})
set_target_properties(kernels PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(kernels PUBLIC ${KERNELS} ${CPU})
# Equal bits everywhere need exactly the arithmetic that the source spells out.
target_compile_options(kernels PUBLIC
  -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wno-psabi)

Python_add_library(_xspecial MODULE WITH_SOABI ${SOURCES})
target_include_directories(_xspecial PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(_xspecial PRIVATE kernels Python::NumPy Threads::Threads)
# Top-level, so that it is still found when a checkout's xspecial/ shadows the installed one.
install(TARGETS _xspecial DESTINATION .)
