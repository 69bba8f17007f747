// SPIR-V's last steps: MLIR's serializer, and SPIRV-Tools. Like the tools that
// they stand for, these write diagnostics to standard error and exit on an
// error.

#ifndef LANEFUZZ_LOWERING_SPIRVTOOLS_H
#define LANEFUZZ_LOWERING_SPIRVTOOLS_H

#include "mlir/IR/BuiltinOps.h"

namespace lanefuzz {

/// Adds to the `spirv.module` inside `module` what `spirv-update-vce` leaves
/// out of its requirements.
void stateSpirvRequirements(mlir::ModuleOp module);

/// Serializes the `spirv.module` inside `module`.
std::string serializeSpirv(mlir::ModuleOp module);

/// By the rules of Vulkan.
void validateSpirv(llvm::StringRef binary);

std::string disassembleSpirv(llvm::StringRef binary);
std::string assembleSpirv(llvm::StringRef text);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_SPIRVTOOLS_H
