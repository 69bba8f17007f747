lanefuzz_library(oracle MLIR
  SOURCES
    Compare.cpp LaneGrid.cpp Oracle.cpp Packer.cpp SelfTest.cpp Suspects.cpp
  DEPENDS device lowering reference)
