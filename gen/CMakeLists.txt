lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp SwarmConfig.cpp Generator.cpp
          Idioms.cpp LinkedToolchainOps.cpp PerLaneOps.cpp ValuePool.cpp SingleOpCase.cpp
          SupportedOps.cpp Sweep.cpp
  DEPENDS ir)
