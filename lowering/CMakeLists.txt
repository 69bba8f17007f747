lanefuzz_library(lowering MLIR
  SOURCES Arguments.cpp CompileServer.cpp Failure.cpp Kernel.cpp
          LinkedToolchain.cpp LlvmTools.cpp MlirTools.cpp Recipe.cpp
  DEPENDS ir)
