// The reference interpreter. It works from what each operation is documented to
// mean, and shares no semantics with the emulators.

#ifndef LANEFUZZ_EXEC_REFERENCE_REFERENCE_H
#define LANEFUZZ_EXEC_REFERENCE_REFERENCE_H

#include "exec/reference/Lane.h"
#include "ir/Inputs.h"

namespace lanefuzz {

/// The most operations that one wave may run.
inline constexpr uint64_t referenceStepBudget = 1'000'000;

/// The elements of a value for a whole workgroup, thread by thread.
using ThreadValues = std::vector<Lane>;

struct Evaluation {
  struct Output {
    Port port;
    ThreadValues values;
  };

  /// Why the run has no result, if so. There are no outputs then.
  std::optional<std::string> undefined;
  /// Whether the reason is that it ran out of steps.
  bool endless = false;
  /// The memrefs, then the results.
  std::vector<Output> outputs;
  /// The most operations that any wave ran.
  uint64_t steps = 0;
  /// Whether a cross-lane operation ran with some lanes of its wave off.
  bool ranWithLanesOff = false;
  /// Whether a branch or a loop had turned them off. The lanes that a partial
  /// wave lacks do not count here.
  bool ranDiverged = false;
};

/// The last contents of each SSA value. It is unspecified in a thread that
/// never computed it.
using Observations = llvm::DenseMap<mlir::Value, ThreadValues>;

/// The case must be supported.
Evaluation evaluate(const Case &program, const Inputs &inputs,
                    uint64_t stepBudget = referenceStepBudget,
                    Observations *observations = nullptr);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_REFERENCE_H
