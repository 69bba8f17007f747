// SPIR-V's last steps: MLIR's serializer, and SPIRV-Tools. Like the tools that
// they stand for, these write diagnostics to standard error and exit on an
// error.

#ifndef LANEFUZZ_LOWERING_SPIRVTOOLS_H
#define LANEFUZZ_LOWERING_SPIRVTOOLS_H

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/IR/BuiltinOps.h"

namespace lanefuzz {

/// Adds to the requirements of a module what `spirv-update-vce` leaves out. It
/// may be of another version, so its operations need not be registered.
mlir::spirv::VerCapExtAttr
completeRequirements(mlir::spirv::VerCapExtAttr given, mlir::Operation *module);

/// Serializes the `spirv.module` inside `module`.
std::string serializeSpirv(mlir::ModuleOp module, bool statesRequirements);

/// By the rules of Vulkan.
void validateSpirv(llvm::StringRef binary);

std::string disassembleSpirv(llvm::StringRef binary);
std::string assembleSpirv(llvm::StringRef text);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_SPIRVTOOLS_H
