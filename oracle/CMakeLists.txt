lanefuzz_library(oracle MLIR
  SOURCES
    Compare.cpp LaneGrid.cpp Oracle.cpp Packer.cpp SelfTest.cpp CompileHistory.cpp
  DEPENDS device lowering reference)
