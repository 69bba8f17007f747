lanefuzz_library(spirv
  SOURCES
    BuiltIns.cpp Constants.cpp ExecutionModes.cpp InstructionCoverage.cpp
    Interpreter.cpp KernelBuilder.cpp SourceLocations.cpp Module.cpp Opcode.cpp
    Pointers.cpp Real.cpp Subgroup.cpp Type.cpp
    AtomicOpcodes.cpp CompositeOpcodes.cpp ControlOpcodes.cpp FloatOpcodes.cpp
    GroupOpcodes.cpp IntegerOpcodes.cpp MathOpcodes.cpp MatrixOpcodes.cpp
    MemoryOpcodes.cpp ReductionOpcodes.cpp
  DEPENDS common launch support llvm)
target_link_libraries(lanefuzz_spirv
  PUBLIC SPIRV-Headers::SPIRV-Headers SPIRV-Tools-static)
