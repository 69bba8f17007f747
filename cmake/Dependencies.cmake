# Finds MLIR 22, CLI11 and SPIRV-Tools. Defines lanefuzz::llvm and lanefuzz::mlir, which work
# with shared and with static builds of LLVM.

# Distributions keep LLVM out of the default search path. MLIR_DIR and
# CMAKE_PREFIX_PATH come first.
find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib64/llvm22)
if(NOT "AMDGPU" IN_LIST LLVM_TARGETS_TO_BUILD OR NOT "NVPTX" IN_LIST LLVM_TARGETS_TO_BUILD)
  message(FATAL_ERROR "The LLVM in ${LLVM_DIR} lacks the AMDGPU or the NVPTX target")
endif()
find_package(CLI11 2 REQUIRED CONFIG)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(SPIRV-Headers REQUIRED CONFIG)

add_library(lanefuzz::llvm INTERFACE IMPORTED)
target_include_directories(lanefuzz::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(lanefuzz::llvm INTERFACE ${llvm_definitions})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(lanefuzz::llvm INTERFACE -fno-rtti)
endif()

add_library(lanefuzz::mlir INTERFACE IMPORTED)
target_include_directories(lanefuzz::mlir INTERFACE ${MLIR_INCLUDE_DIRS})

if(LLVM_LINK_LLVM_DYLIB)
  target_link_libraries(lanefuzz::llvm INTERFACE LLVM)
else()
  llvm_map_components_to_libnames(llvm_libraries
    AMDGPU NVPTX BinaryFormat CodeGen FileCheck MCDisassembler Object Passes
    Support)
  target_link_libraries(lanefuzz::llvm INTERFACE ${llvm_libraries})
endif()

if(LLVM_LINK_LLVM_DYLIB AND TARGET MLIR)
  target_link_libraries(lanefuzz::mlir INTERFACE MLIR lanefuzz::llvm)
else()
  target_link_libraries(lanefuzz::mlir INTERFACE
    MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
    MLIRToLLVMIRTranslationRegistration MLIRParser lanefuzz::llvm)
endif()
