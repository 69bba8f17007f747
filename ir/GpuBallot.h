// `gpu.ballot`, which is newer than MLIR 22: `%mask = gpu.ballot %true : i64`.

#ifndef LANEFUZZ_IR_GPUBALLOT_H
#define LANEFUZZ_IR_GPUBALLOT_H

#include "mlir/IR/MLIRContext.h"

namespace lanefuzz {

inline constexpr llvm::StringLiteral gpuBallotName = "gpu.ballot";

/// Adds the operation to the GPU dialect, so that cases can be written with it.
void registerGpuBallot(mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_GPUBALLOT_H
