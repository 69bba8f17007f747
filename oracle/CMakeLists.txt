lanefuzz_library(oracle MLIR
  SOURCES
    Compare.cpp LaneGrid.cpp Oracle.cpp Packer.cpp SelfTest.cpp BatchFailurePredictor.cpp
    AlternativeRules.cpp ConfigComparison.cpp KernelOracle.cpp
  DEPENDS device lowering reference)
