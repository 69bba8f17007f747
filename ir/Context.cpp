// Creates MLIR contexts.

#include "ir/Context.h"

#include "ir/GpuBallot.h"
#include "ir/OpTable.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

using namespace mlir;

namespace lanefuzz {

std::unique_ptr<MLIRContext> createContext() {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  // Printing an operation verifies it, and the verifier may be what crashes.
  context->printOpOnDiagnostic(false);
  context->getOrLoadDialect("func");
  for (const OpRow &row : opTable())
    context->getOrLoadDialect(row.opName.split('.').first);
  registerGpuBallot(*context);
  return context;
}

} // namespace lanefuzz
