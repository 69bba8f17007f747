lanefuzz_library(support SOURCES Child.cpp)
