lanefuzz_library(lowering MLIR
  SOURCES Arguments.cpp CompileServer.cpp Failure.cpp Kernel.cpp
          LinkedToolchain.cpp LlvmTools.cpp MlirTools.cpp Ptxas.cpp Recipe.cpp
          SpirvTools.cpp StandIn.cpp
  DEPENDS ir)
target_link_libraries(lanefuzz_lowering PRIVATE SPIRV-Tools-static)
