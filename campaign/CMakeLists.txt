lanefuzz_library(campaign MLIR
  SOURCES Bundler.cpp Campaign.cpp ResultImporter.cpp BatchRunner.cpp Probe.cpp
          ChangedCode.cpp InvalidForms.cpp Summary.cpp Tally.cpp Worker.cpp
  DEPENDS guidance report)
