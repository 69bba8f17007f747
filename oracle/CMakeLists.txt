lanefuzz_library(oracle MLIR
  SOURCES Compare.cpp LaneGrid.cpp Oracle.cpp
  DEPENDS amdgpu lowering reference)
