lanefuzz_library(amdgpu
  SOURCES
    Alu.cpp Binder.cpp CodeObject.cpp Decoder.cpp Dispatch.cpp Dpp.cpp
    Emulator.cpp Memory.cpp Metadata.cpp Opcode.cpp Readings.cpp Syntax.cpp
    Wave.cpp
    CompareOpcodes.cpp ControlOpcodes.cpp CrossLaneOpcodes.cpp FloatOpcodes.cpp
    MemoryOpcodes.cpp ScalarOpcodes.cpp VectorOpcodes.cpp
  DEPENDS launch support llvm)
