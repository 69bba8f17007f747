lanefuzz_library(guidance MLIR
  SOURCES MutantSource.cpp OpCoverage.cpp KeptCases.cpp Seeds.cpp
  DEPENDS mutators oracle)
