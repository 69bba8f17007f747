# lanefuzz_library(NAME SOURCES ... [DEPENDS ...] [MLIR]) defines the library
# lanefuzz_NAME. With MLIR it shares the precompiled header of MLIR's dialects,
# which cuts the time to compile a file from many seconds to about one.

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wno-unused-parameter
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A timestamp in the precompiled header would defeat ccache.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(lanefuzz_precompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(lanefuzz_precompiled PUBLIC lanefuzz::mlir)
target_precompile_headers(lanefuzz_precompiled PRIVATE
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/GPU/IR/GPUDialect.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/IR/Builders.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/IRMapping.h>
  <mlir/Pass/PassManager.h>)

function(lanefuzz_use_mlir target)
  target_link_libraries(${target} PUBLIC lanefuzz::mlir)
  target_precompile_headers(${target} REUSE_FROM lanefuzz_precompiled)
endfunction()

function(lanefuzz_library name)
  cmake_parse_arguments(ARG "MLIR" "" "SOURCES;DEPENDS" ${ARGN})
  add_library(lanefuzz_${name} STATIC ${ARG_SOURCES})
  add_library(lanefuzz::${name} ALIAS lanefuzz_${name})
  list(TRANSFORM ARG_DEPENDS PREPEND lanefuzz::)
  target_link_libraries(lanefuzz_${name} PUBLIC ${ARG_DEPENDS})
  if(ARG_MLIR)
    lanefuzz_use_mlir(lanefuzz_${name})
  endif()
endfunction()
