// Seed to kernel, in LLVM IR or as a `gpu.func`.
//
// A generated kernel is valid, terminates, is defined on all inputs and has no
// race. Each value that it computes reaches a buffer. The same arguments give
// the same kernel on every machine.

#ifndef LANEFUZZ_GEN_KERNEL_KERNELGENERATOR_H
#define LANEFUZZ_GEN_KERNEL_KERNELGENERATOR_H

#include "gen/Generator.h"
#include "ir/KernelCase.h"
#include "support/Random.h"

#include "llvm/Config/llvm-config.h"

namespace lanefuzz {

/// What the toolchain under test can compile.
struct KernelSupport {
  SupportedOpsSource supportedOps;
  unsigned llvmVersion = LLVM_VERSION_MAJOR;
};

/// The kernel with this number in the stream of `flags.config.seed` and
/// `target`, whose backend must use LLVM. What `flags` leave open of its
/// configuration is drawn too. Each `attempt` gives another kernel.
KernelCase generateKernel(mlir::MLIRContext &context,
                          const PartialKernelConfig &flags,
                          const Target &target, uint64_t number,
                          const KernelSupport &support = {},
                          unsigned attempt = 0);

/// The same for a `gpu.func` with reductions over its workgroup. Its `llvmIr`
/// is empty, until `setGpuKernel` of lowering/ fills it in.
KernelCase generateGpuKernel(mlir::MLIRContext &context,
                             const PartialKernelConfig &flags,
                             const Target &target, uint64_t number,
                             unsigned attempt = 0);

/// What both start from: a name, a pipeline and a seed for the inputs.
KernelCase drawConfiguration(Random &random, const PartialKernelConfig &flags,
                             const Target &target, uint64_t number);

/// The most threads that a generated kernel can have.
inline constexpr unsigned maxGeneratedThreads = 256;

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_KERNEL_KERNELGENERATOR_H
