lanefuzz_library(testing MLIR SOURCES Cases.cpp Planted.cpp DEPENDS campaign)
