lanefuzz_library(reference MLIR
  SOURCES AmdDpp.cpp AmdNonDpp.cpp Arith.cpp Float.cpp Gpu.cpp LoopExits.cpp
          Nvidia.cpp Reference.cpp Semantics.cpp Spirv.cpp
  DEPENDS ir)
