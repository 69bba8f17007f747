lanefuzz_library(lowering MLIR
  SOURCES Arguments.cpp CommandLines.cpp CompileServer.cpp CrashReport.cpp
          ExternalToolchain.cpp Failure.cpp Kernel.cpp LinkedToolchain.cpp
          LlvmTools.cpp MlirTools.cpp ModuleText.cpp Ptxas.cpp Recipe.cpp
          ReducePass.cpp SpirvTools.cpp StandIn.cpp Tool.cpp
  DEPENDS ir)
target_link_libraries(lanefuzz_lowering PRIVATE SPIRV-Tools-static)
