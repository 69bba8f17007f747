// The reference interpreter. It works from what each operation is documented to
// mean, and shares no semantics with the emulators.

#ifndef LANEFUZZ_EXEC_REFERENCE_REFERENCE_H
#define LANEFUZZ_EXEC_REFERENCE_REFERENCE_H

#include "exec/reference/Lane.h"
#include "ir/Inputs.h"

namespace lanefuzz {

struct OpRow;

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

/// Evaluates one case on any number of inputs. The case must be supported, and
/// must not change meanwhile.
class Reference {
public:
  explicit Reference(const Case &program);

  Evaluation evaluate(const Inputs &inputs,
                      uint64_t stepBudget = referenceStepBudget,
                      Observations *observations = nullptr);

private:
  class Wave;

  const Case &program;
  llvm::DenseSet<mlir::Operation *> inWholeWaveMode;
  llvm::DenseMap<mlir::Operation *, const OpRow *> rows;
  /// What the wave that is running holds. Each wave uses the memory again.
  llvm::DenseMap<mlir::Value, std::vector<Lane>> contents;
};

/// For a single set of inputs.
Evaluation evaluate(const Case &program, const Inputs &inputs,
                    uint64_t stepBudget = referenceStepBudget,
                    Observations *observations = nullptr);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_REFERENCE_H
