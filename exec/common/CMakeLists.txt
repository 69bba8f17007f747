lanefuzz_library(common
  SOURCES Memory.cpp Run.cpp Tracer.cpp
  DEPENDS launch llvm)
