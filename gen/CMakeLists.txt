lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp SwarmConfig.cpp Generator.cpp
          Idioms.cpp LinkedOps.cpp Operations.cpp ValuePool.cpp SingleOpCase.cpp
          SupportedOps.cpp Sweep.cpp
  DEPENDS ir)
