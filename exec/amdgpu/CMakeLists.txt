lanefuzz_library(amdgpu
  SOURCES
    Alu.cpp InstructionBuilder.cpp CodeObject.cpp WaitCounters.cpp Coverage.cpp Decoder.cpp
    Dispatch.cpp Dpp.cpp Emulator.cpp Floats.cpp RegisterUsage.cpp
    InstructionCache.cpp Metadata.cpp Opcode.cpp HardwareAssumptions.cpp Syntax.cpp
    VgprMsb.cpp WaitStates.cpp Wave.cpp
    CompareOpcodes.cpp ControlOpcodes.cpp ConversionOpcodes.cpp
    CrossLaneOpcodes.cpp FloatOpcodes.cpp MemoryOpcodes.cpp ScalarOpcodes.cpp
    VectorOpcodes.cpp
  DEPENDS launch common support llvm)
