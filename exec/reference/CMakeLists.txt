lanefuzz_library(reference MLIR
  SOURCES Amd.cpp Arith.cpp Gpu.cpp LoopExits.cpp Nvidia.cpp Reference.cpp
          Semantics.cpp Spirv.cpp
  DEPENDS ir)
