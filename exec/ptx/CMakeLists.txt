lanefuzz_library(ptx
  SOURCES
    InstructionBuilder.cpp InstructionNames.cpp Interpreter.cpp Lexer.cpp Opcode.cpp Parser.cpp
    SpecialRegisters.cpp Warp.cpp
    BitOpcodes.cpp CompareOpcodes.cpp ControlOpcodes.cpp CrossLaneOpcodes.cpp
    FloatOpcodes.cpp IntegerOpcodes.cpp MemoryOpcodes.cpp
  DEPENDS common launch support llvm)
