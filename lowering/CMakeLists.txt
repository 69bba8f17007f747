lanefuzz_library(lowering MLIR
  SOURCES PortLayout.cpp ClangCommands.cpp CompileServer.cpp CrashReport.cpp CrossLaneIntrinsics.cpp
          ExternalToolchain.cpp FailureLog.cpp GenericFormModule.cpp Kernel.cpp
          LinkedToolchain.cpp Lld.cpp LlvmTools.cpp MlirTools.cpp InstallPrefix.cpp
          Ptxas.cpp Recipe.cpp SubgroupReducePass.cpp SpellingProbes.cpp SpirvTools.cpp
          BallotStandIn.cpp Tool.cpp Toolchain.cpp
          CaseFile.cpp CudaSource.cpp FileTargets.cpp GpuKernel.cpp
          LlvmKernel.cpp PassOutputs.cpp
          backends/Amdgpu.cpp backends/Descriptor.cpp backends/Nvptx.cpp
          backends/CodeDigests.cpp backends/Spirv.cpp
  DEPENDS amdgpu ir ptx spirv)
target_link_libraries(lanefuzz_lowering PRIVATE SPIRV-Tools-static)
set_source_files_properties(CudaSource.cpp Lld.cpp PROPERTIES
  COMPILE_DEFINITIONS LANEFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
