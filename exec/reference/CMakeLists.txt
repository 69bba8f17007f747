lanefuzz_library(reference MLIR
  SOURCES Amd.cpp AmdLanes.cpp Arith.cpp Float.cpp Gpu.cpp LoopExits.cpp
          Nvidia.cpp Reference.cpp Semantics.cpp Spirv.cpp
  DEPENDS ir)
