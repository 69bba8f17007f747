lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp Features.cpp Generator.cpp
          Idioms.cpp LinkedOps.cpp Operations.cpp Pool.cpp SingleOpCase.cpp
          SupportedOps.cpp Sweep.cpp
  DEPENDS ir)
