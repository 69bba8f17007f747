// Reads inline assembly that does nothing but keep the compiler from moving
// code.

#include "exec/reference/kernel/Step.h"

namespace lanefuzz::kernelref {

void evaluateInlineAssembly(Step &step) {
  step.execution.stop(KernelEvaluation::Status::Unsupported, nullptr,
                      "inline assembly");
}

} // namespace lanefuzz::kernelref
