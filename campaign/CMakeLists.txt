lanefuzz_library(campaign MLIR
  SOURCES Bundler.cpp Campaign.cpp Importer.cpp Labour.cpp Probe.cpp
          Refusals.cpp Summary.cpp Tally.cpp Worker.cpp
  DEPENDS guidance report)
