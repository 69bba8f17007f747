lanefuzz_library(ir MLIR
  SOURCES AttributeJson.cpp Case.cpp Config.cpp ConfigFormat.cpp
          Context.cpp ControlFlow.cpp EmbeddedLlvm.cpp GpuBallot.cpp Inputs.cpp
          IntrinsicCalls.cpp KernelCase.cpp KernelCaseFormat.cpp LlvmText.cpp
          Load.cpp OpRow.cpp OpTable.cpp ArgsAndResults.cpp TrunkSyntax.cpp
          LlvmConventions.cpp WholeWave.cpp
          rows/AmdDpp.cpp rows/AmdNonDpp.cpp rows/Gpu.cpp rows/Nvidia.cpp
          rows/Scalar.cpp rows/Spirv.cpp
  DEPENDS launch support)
