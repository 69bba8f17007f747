lanefuzz_library(guidance MLIR
  SOURCES Brood.cpp Cells.cpp KeptCases.cpp Seeds.cpp
  DEPENDS mutators oracle)
