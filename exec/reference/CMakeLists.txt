# The core of lane semantics, and its readers for LLVM IR and for MLIR.
lanefuzz_library(lanes
  SOURCES core/AmdLanes.cpp core/Dpp.cpp core/FloatLanes.cpp core/Floats.cpp core/Integers.cpp
          core/Lanes.cpp core/NvidiaLanes.cpp
  DEPENDS launch llvm)

lanefuzz_library(kernelreference
  SOURCES
    kernel/Access.cpp kernel/Atomics.cpp kernel/Branches.cpp kernel/Calls.cpp
    kernel/Constants.cpp kernel/Execution.cpp kernel/FloatBounds.cpp
    kernel/FunctionInfo.cpp kernel/Layout.cpp kernel/Memory.cpp
    kernel/Ordering.cpp kernel/Outputs.cpp kernel/Step.cpp kernel/ValueText.cpp
    kernel/Wave.cpp
    kernel/FloatOperators.cpp kernel/IntegerOperators.cpp
    kernel/MemoryInstructions.cpp kernel/Operators.cpp
    kernel/AmdBufferIntrinsics.cpp kernel/AmdLaneIntrinsics.cpp
    kernel/AmdLaunchIntrinsics.cpp kernel/AmdMathIntrinsics.cpp
    kernel/FloatIntrinsics.cpp kernel/GenericIntrinsics.cpp
    kernel/InlineAssembly.cpp kernel/MatrixIntrinsics.cpp
    kernel/NvidiaIntrinsics.cpp kernel/NvidiaMathIntrinsics.cpp
  DEPENDS lanes)
target_precompile_headers(lanefuzz_kernelreference PRIVATE
  <llvm/Analysis/PostDominators.h>
  <llvm/IR/CycleInfo.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/IR/Operator.h>
  <llvm/Support/FormatVariadic.h>)

lanefuzz_library(reference MLIR
  SOURCES AmdDpp.cpp AmdNonDpp.cpp Arith.cpp Float.cpp Gpu.cpp LoopExits.cpp
          Nvidia.cpp Reference.cpp Semantics.cpp Spirv.cpp
  DEPENDS ir kernelreference)
