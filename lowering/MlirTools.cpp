// Runs MLIR's parser, passes and translation.

#include "lowering/MlirTools.h"

#include "ir/Context.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class PassAnnouncer : public PassInstrumentation {
public:
  explicit PassAnnouncer(std::function<void(StringRef)> onPass)
      : onPass(std::move(onPass)) {}

  void runBeforePass(Pass *pass, Operation *) override {
    onPass(pass->getArgument());
  }

private:
  std::function<void(StringRef)> onPass;
};

} // namespace

MlirTools::MlirTools(std::function<void(StringRef)> onPass)
    : onPass(std::move(onPass)), context(createContext()) {
  DialectRegistry registry;
  registerAllToLLVMIRTranslations(registry);
  context->appendDialectRegistry(registry);
}

OwningOpRef<ModuleOp> MlirTools::parse(StringRef text) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      text, ParserConfig(context.get(), /*verifyAfterParse=*/false),
      "kernels.mlir");
  if (!module)
    return nullptr;
  // A kernel at a time, so that the report of a crash names it.
  for (auto kernels : module->getOps<gpu::GPUModuleOp>())
    for (auto kernel : kernels.getOps<gpu::GPUFuncOp>()) {
      llvm::PrettyStackTraceFormat activity("Verifying %s",
                                            kernel.getName().str().c_str());
      if (failed(verify(kernel)))
        return nullptr;
    }
  return module;
}

PassManager *MlirTools::passManager(StringRef passPipeline) {
  std::unique_ptr<PassManager> &manager = passManagers[passPipeline];
  if (manager)
    return manager.get();
  FailureOr<OpPassManager> parsed = parsePassPipeline(passPipeline);
  if (failed(parsed))
    return nullptr;
  manager = std::make_unique<PassManager>(context.get(), "builtin.module");
  static_cast<OpPassManager &>(*manager) = std::move(*parsed);
  manager->addInstrumentation(std::make_unique<PassAnnouncer>(onPass));
  return manager.get();
}

std::unique_ptr<llvm::Module>
MlirTools::translate(ModuleOp module, llvm::LLVMContext &llvmContext) {
  // Given the outer module, the translation silently leaves the kernels out.
  auto kernels = module.getOps<gpu::GPUModuleOp>();
  if (kernels.empty()) {
    module.emitError("the passes left no gpu.module");
    return nullptr;
  }
  return translateModuleToLLVMIR(*kernels.begin(), llvmContext,
                                 "LLVMDialectModule",
                                 /*disableVerification=*/true);
}

} // namespace lanefuzz
