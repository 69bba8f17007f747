// Parses cases for tests.

#include "tests/support/Cases.h"

#include "ir/Context.h"

#include "mlir/IR/Verifier.h"

namespace lanefuzz::test {

mlir::MLIRContext &context() {
  static mlir::MLIRContext *shared = createContext().release();
  return *shared;
}

const Target &target(llvm::StringRef name) { return *findTarget(name); }

Case parseCase(llvm::StringRef text, llvm::StringRef targetName,
               const PartialConfig &flags) {
  std::vector<LoadedCase> cases =
      orDie(loadCases({text, "test.mlir"}, flags, context()));
  return cases.front().in(cases.front().config.simplest(target(targetName)));
}

bool isValid(const Case &program) {
  bool crashes = false;
  program.function().walk([&](mlir::Operation *op) {
    crashes |= op->getName().getStringRef() == "amdgpu.dpp" &&
               isa<mlir::VectorType>(op->getResult(0).getType());
  });
  return crashes || succeeded(mlir::verify(program.function()));
}

} // namespace lanefuzz::test
