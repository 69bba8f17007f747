lanefuzz_library(common
  SOURCES Memory.cpp LaunchState.cpp FeatureTracer.cpp
  DEPENDS launch llvm)
