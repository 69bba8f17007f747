lanefuzz_library(ir MLIR
  SOURCES Case.cpp Config.cpp ConfigFormat.cpp Context.cpp Inputs.cpp Load.cpp OpRow.cpp
          OpTable.cpp Ports.cpp
  DEPENDS launch support)
