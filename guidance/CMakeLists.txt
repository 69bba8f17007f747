lanefuzz_library(guidance MLIR
  SOURCES MutantSource.cpp Cells.cpp KeptCases.cpp Seeds.cpp
  DEPENDS mutators oracle)
