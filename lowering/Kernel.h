// Wraps cases in kernels. A kernel loads its thread's inputs, runs the case's
// body as it stands, and stores the results.

#ifndef LANEFUZZ_LOWERING_KERNEL_H
#define LANEFUZZ_LOWERING_KERNEL_H

#include "ir/Case.h"
#include "lowering/Spelling.h"

namespace lanefuzz {

struct KernelModule {
  /// MLIR, as it is handed to `mlir-opt`.
  std::string text;
  /// The name of each case's kernel.
  Strings kernels;
};

/// The cases must be supported, and for one target.
KernelModule wrapInKernels(llvm::ArrayRef<const Case *> programs,
                           const MlirSpelling &spelling = {});

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_KERNEL_H
