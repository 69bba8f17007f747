lanefuzz_library(oracle MLIR
  SOURCES
    Compare.cpp Emulators.cpp LaneGrid.cpp Linker.cpp Oracle.cpp Packer.cpp
    SelfTest.cpp Suspects.cpp
  DEPENDS amdgpu device lowering ptx reference spirv)
set_source_files_properties(Linker.cpp PROPERTIES
  COMPILE_DEFINITIONS LANEFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
