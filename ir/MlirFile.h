// Loads all that an MLIR file holds: its plain functions, and its kernels.

#ifndef LANEFUZZ_IR_MLIRFILE_H
#define LANEFUZZ_IR_MLIRFILE_H

#include "ir/Load.h"

#include "mlir/IR/BuiltinOps.h"

namespace lanefuzz {

struct MlirKernel {
  std::string name;
  /// A container module, with a `gpu.module` that has no other kernel.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// What the flags and the attributes say.
  PartialConfig config;
};

struct MlirFile {
  std::vector<LoadedCase> functions;
  std::vector<MlirKernel> kernels;
};

/// As `loadCases`, but a file may hold kernels alone.
llvm::Expected<MlirFile> loadMlirFile(llvm::MemoryBufferRef buffer,
                                      const PartialConfig &flags,
                                      mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_MLIRFILE_H
