lanefuzz_library(machine SOURCES Memory.cpp Run.cpp DEPENDS launch llvm)
