// What another version of `mlir-opt` has printed. It is read in generic form
// and with no dialect loaded, so that operations and attributes of any version
// pass through as they are.

#ifndef LANEFUZZ_LOWERING_GENERICFORMMODULE_H
#define LANEFUZZ_LOWERING_GENERICFORMMODULE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace lanefuzz {

class GenericFormModule {
public:
  /// Finds the first operation with the name `kernelModuleOp` directly inside
  /// the module. Given the outer module, `mlir-translate` rejects a
  /// `spirv.module`, and silently emits nothing for a `gpu.module`.
  static llvm::Expected<GenericFormModule>
  parse(llvm::StringRef genericForm, llvm::StringRef kernelModuleOp);

  /// Adds what `spirv-update-vce` leaves out, and returns the attribute as it
  /// is printed. Nothing if the module has no requirements that the linked MLIR
  /// can read.
  std::optional<std::string> completeSpirvRequirements();

  /// That operation alone.
  std::string printKernels() const;

private:
  std::unique_ptr<mlir::MLIRContext> context;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::Operation *kernels = nullptr;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_GENERICFORMMODULE_H
