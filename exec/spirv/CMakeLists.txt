lanefuzz_library(spirv
  SOURCES
    KernelBuilder.cpp BuiltIns.cpp Interpreter.cpp Module.cpp Opcode.cpp Subgroup.cpp
    CompositeOpcodes.cpp ControlOpcodes.cpp FloatOpcodes.cpp GroupOpcodes.cpp
    IntegerOpcodes.cpp MemoryOpcodes.cpp ReductionOpcodes.cpp
  DEPENDS common launch support llvm)
target_link_libraries(lanefuzz_spirv
  PUBLIC SPIRV-Headers::SPIRV-Headers SPIRV-Tools-static)
