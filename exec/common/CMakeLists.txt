lanefuzz_library(common SOURCES Memory.cpp Run.cpp DEPENDS launch llvm)
