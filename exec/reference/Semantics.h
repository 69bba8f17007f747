// An MLIR operation is read by one function, its evaluator, which takes one
// step for the active lanes of one wave. What it has in common with LLVM IR is
// in core/.

#ifndef LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H
#define LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H

#include "exec/reference/core/Lanes.h"
#include "ir/OpRow.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// An operation takes a step for each element of its result.
struct Step {
  mlir::Operation *op;
  const OpRow &row;
  const Target &target;
  /// The lanes that hold a thread, and those of them that take this step.
  const LaneSet &present, &active;
  /// The thread that is lane 0 of this wave.
  unsigned firstThread;
  unsigned element;
  unsigned mlirVersion;

  /// Each operand and each result, indexed by lane. A step writes the active
  /// lanes alone.
  llvm::SmallVector<const Lane *, 4> in;
  llvm::SmallVector<Lane *, 2> out;

  /// Set by a step whose behaviour is undefined, such as "divides by zero".
  llvm::StringRef undefined;

  llvm::SmallVector<int64_t> immediates() const {
    return *row.readImmediates(op);
  }

  /// For an operation that reads a whole vector to make a scalar.
  const Lane *elementOf(unsigned operand, unsigned index) const {
    return in[operand] + index * target.waveSize;
  }
};

using Evaluator = void (*)(Step &);
/// By the name of a row, or of an operation for all its rows.
using EvaluatorTable = llvm::StringMap<Evaluator>;

void addArithEvaluators(EvaluatorTable &evaluators);
void addFloatEvaluators(EvaluatorTable &evaluators);
void addAmdEvaluators(EvaluatorTable &evaluators);
void addAmdLaneEvaluators(EvaluatorTable &evaluators);
void addGpuEvaluators(EvaluatorTable &evaluators);
void addNvidiaEvaluators(EvaluatorTable &evaluators);
void addSpirvEvaluators(EvaluatorTable &evaluators);

Evaluator evaluatorOf(const OpRow &row);

/// Nothing unless the operand is defined and the same in all active lanes.
std::optional<uint64_t> uniformOperand(const Step &step, unsigned position);
/// Of the first operand. `kind` is such as "add", "umin" or "minui".
Lane reduceLanes(const Step &step, llvm::StringRef kind, const LaneSet &lanes);

/// Without `old`, a lane that is not written is unspecified.
void moveLanes(Step &step, const Lane *value, const Lane *old, Routing routing);
void readFirstLane(Step &step);
/// Unspecified unless the second operand is uniform and names an active lane.
void readLane(Step &step);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H
