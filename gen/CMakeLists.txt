lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp Features.cpp Generator.cpp
          Idioms.cpp Operations.cpp Pool.cpp Repertoire.cpp Specimen.cpp
          Sweep.cpp
  DEPENDS ir)
