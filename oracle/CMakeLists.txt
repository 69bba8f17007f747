lanefuzz_library(oracle MLIR
  SOURCES Compare.cpp Emulators.cpp LaneGrid.cpp Oracle.cpp
  DEPENDS amdgpu lowering reference)
