lanefuzz_library(launch SOURCES Target.cpp)
