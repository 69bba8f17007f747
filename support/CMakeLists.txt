# Apart, so that a program can start children without linking LLVM.
lanefuzz_library(process SOURCES Child.cpp ProcessTree.cpp)
lanefuzz_library(support SOURCES Error.cpp Files.cpp DEPENDS process llvm)
