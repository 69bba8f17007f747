lanefuzz_library(campaign MLIR
  SOURCES Campaign.cpp Summary.cpp Tally.cpp Worker.cpp
  DEPENDS gen triage)
