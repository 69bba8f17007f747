lanefuzz_library(ptx
  SOURCES
    FunctionParser.cpp InstructionBuilder.cpp Lexer.cpp Modifiers.cpp
    Parser.cpp Syntax.cpp
    Barriers.cpp Floats.cpp InstructionNames.cpp Interpreter.cpp Matrix.cpp
    MemoryAccess.cpp Opcode.cpp SpecialRegisters.cpp Thread.cpp Warp.cpp
    AsyncOpcodes.cpp AtomicOpcodes.cpp BitOpcodes.cpp CompareOpcodes.cpp
    ControlOpcodes.cpp ConvertOpcodes.cpp CrossLaneOpcodes.cpp FloatOpcodes.cpp
    IntegerOpcodes.cpp MatrixOpcodes.cpp MemoryOpcodes.cpp VideoOpcodes.cpp
    WarpgroupOpcodes.cpp
  DEPENDS common launch support llvm)
