lanefuzz_library(campaign MLIR
  SOURCES Bundler.cpp Campaign.cpp ResultImporter.cpp BatchRunner.cpp Probe.cpp
          ChangedCode.cpp GeneratedSources.cpp InvalidForms.cpp KernelRunner.cpp Summary.cpp Tally.cpp Worker.cpp
  DEPENDS guidance report)
