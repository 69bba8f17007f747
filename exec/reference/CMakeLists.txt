lanefuzz_library(reference MLIR
  SOURCES Amd.cpp Arith.cpp Gpu.cpp LoopExits.cpp Reference.cpp
  DEPENDS ir)
