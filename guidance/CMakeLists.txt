lanefuzz_library(guidance MLIR
  SOURCES Brood.cpp Cells.cpp Corpus.cpp Seeds.cpp
  DEPENDS mutators oracle)
