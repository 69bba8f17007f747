lanefuzz_library(oracle MLIR
  SOURCES
    Compare.cpp LaneGrid.cpp Oracle.cpp Packer.cpp SelfTest.cpp BatchFailurePredictor.cpp
  DEPENDS device lowering reference)
