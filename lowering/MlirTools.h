// What `mlir-opt` and `mlir-translate` do, in this process. Like those tools,
// they write diagnostics to standard error.

#ifndef LANEFUZZ_LOWERING_MLIRTOOLS_H
#define LANEFUZZ_LOWERING_MLIRTOOLS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace lanefuzz {

class MlirTools {
public:
  /// `onPass` gets the name of each pass as it starts.
  explicit MlirTools(std::function<void(llvm::StringRef)> onPass);

  /// Parses a module and verifies its kernels. Null on failure.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef text);

  /// Null if the text is no pass pipeline.
  mlir::PassManager *passManager(llvm::StringRef passPipeline);

  /// Translates the `gpu.module` inside `module`. Null on failure.
  std::unique_ptr<llvm::Module> translate(mlir::ModuleOp module,
                                          llvm::LLVMContext &llvmContext);

private:
  std::function<void(llvm::StringRef)> onPass;
  std::unique_ptr<mlir::MLIRContext> context;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_MLIRTOOLS_H
