lanefuzz_library(guidance MLIR
  SOURCES MutantSource.cpp OpCoverage.cpp KeptCases.cpp SeedFiles.cpp
  DEPENDS mutators oracle)
