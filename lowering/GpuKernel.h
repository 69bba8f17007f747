// Gives a `gpu.func` kernel the LLVM IR that the reference reads.

#ifndef LANEFUZZ_LOWERING_GPUKERNEL_H
#define LANEFUZZ_LOWERING_GPUKERNEL_H

#include "ir/MlirFile.h"
#include "launch/Launch.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// On AMD, MLIR asks ROCm's device library for the size of a launch. This gives
/// the module those two functions, for this launch.
void defineLaunchSizes(mlir::ModuleOp module, Dim3 threads, Dim3 grid);

/// The linked MLIR converts it, with no optional pass. `gpu.all_reduce` is
/// first written out as its documentation defines it, so that its lowering is
/// tested. An error is the reason why the kernel is unsupported.
llvm::Expected<std::string> referenceIrOf(const MlirKernel &kernel,
                                          const Target &target);

/// A conversion states ranges for the results of intrinsics, which MLIR's own
/// operations do not promise. They can be wrong, so the reference gets none.
void dropStatedRanges(llvm::Module &module);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_GPUKERNEL_H
