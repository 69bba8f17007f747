lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp Features.cpp Generator.cpp
          Operations.cpp Pool.cpp
  DEPENDS ir)
