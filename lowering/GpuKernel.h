// Gives a `gpu.func` kernel the LLVM IR that the reference reads.

#ifndef LANEFUZZ_LOWERING_GPUKERNEL_H
#define LANEFUZZ_LOWERING_GPUKERNEL_H

#include "ir/KernelCase.h"

#include "mlir/IR/BuiltinOps.h"

namespace lanefuzz {

/// Makes `module` the program of a case whose kernel, target and launch are
/// set. The linked MLIR converts it for the reference, with no optional pass.
/// `gpu.all_reduce` is first written out as its documentation defines it, so
/// that its lowering is tested. An error is the reason why it is unsupported.
llvm::Error setGpuKernel(KernelCase &program, mlir::ModuleOp module);

/// The module in `program.mlir`, which lanefuzz has printed.
mlir::OwningOpRef<mlir::ModuleOp> parseGpuKernel(const KernelCase &program,
                                                 mlir::MLIRContext &context);

/// A conversion states ranges for the results of intrinsics, which MLIR's own
/// operations do not promise. They can be wrong, so the reference gets none.
void dropStatedRanges(llvm::Module &module);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_GPUKERNEL_H
