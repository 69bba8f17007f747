lanefuzz_library(gen MLIR
  SOURCES ControlFlow.cpp CrossLane.cpp SwarmConfig.cpp Generator.cpp
          Idioms.cpp LinkedToolchainOps.cpp PerLaneOps.cpp ValuePool.cpp SingleOpCase.cpp
          SupportedOps.cpp Sweep.cpp
          kernel/Atomics.cpp kernel/Branches.cpp kernel/BufferResources.cpp kernel/Calls.cpp kernel/Floats.cpp
          kernel/FunctionWriter.cpp kernel/GpuKernelGenerator.cpp kernel/Graphs.cpp
          kernel/Integers.cpp kernel/IrValuePool.cpp
          kernel/Joins.cpp kernel/KernelGenerator.cpp kernel/KernelSwarm.cpp
          kernel/LaneIntrinsics.cpp kernel/Loops.cpp kernel/MathIntrinsics.cpp
          kernel/OwnMemory.cpp kernel/PoisonFlags.cpp kernel/SharedMemory.cpp
          kernel/Vectors.cpp
  DEPENDS ir)
