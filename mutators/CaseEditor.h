// A case that is about to be changed once, with what mutators need to choose a
// place in it and to write new operations there.

#ifndef LANEFUZZ_MUTATORS_CASEEDITOR_H
#define LANEFUZZ_MUTATORS_CASEEDITOR_H

#include "gen/ValuePool.h"
#include "mutators/MutationConstraints.h"

namespace lanefuzz {

/// Consecutive operations that may run with other lanes than they do now.
struct OpSequence {
  llvm::SmallVector<mlir::Operation *> operations;
  /// The results that are used after it. Each is of a convertible type.
  llvm::SmallVector<mlir::Value> results;

  /// Moves the operations to the end of `body`, which has no terminator yet.
  /// It yields the results, and those of its parent take their place.
  void moveInto(mlir::Block &body) const;
};

class CaseEditor {
public:
  CaseEditor(Case &program, const Case *donor, Random &random,
             const SupportedOps &supported);

  /// Whether the pool can convert to and from this type.
  bool isConvertible(mlir::Type type) const;
  /// Whether `op` follows its row's pattern, and may compute something else.
  bool mayChange(mlir::Operation *op) const;
  /// Whether other lanes may run `op`.
  bool mayMove(mlir::Operation *op) const;
  bool mayReplace(mlir::OpOperand &use) const {
    return !constraints.isFixed(use) && isConvertible(use.get().getType());
  }
  /// What a value must satisfy to take the operand's place.
  Guarantees requiredOf(mlir::OpOperand &use) const {
    return {constraints.mustBeDefined(use)};
  }

  // Each of these favours cross-lane operations and their neighbours, and gives
  // nothing if nothing suits. The insertion point is then before the chosen
  // operation, and the pool offers what is in scope there. Only one may be
  // called.
  mlir::Operation *
  chooseOperation(llvm::function_ref<bool(mlir::Operation *)> suits);
  /// Among those that may be replaced.
  mlir::OpOperand *
  chooseOperand(llvm::function_ref<bool(mlir::OpOperand &)> suits = nullptr);
  std::optional<OpSequence> chooseSequence();

  /// Puts an operation of `row`, with the same results, in the place of `op`.
  void rebuild(mlir::Operation *op, const OpRow &row,
               llvm::ArrayRef<int64_t> immediates);

  Case &program;
  /// Another supported case, or null.
  const Case *donor;
  Random &random;
  const SwarmConfig swarm;
  const MutationConstraints constraints;
  mlir::OpBuilder builder;
  ValuePool pool;

private:
  void recordGuarantees(mlir::Operation *op);
  bool crossesLanes(mlir::Operation *op) const;
  void setInsertionPoint(mlir::Operation *op);
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_CASEEDITOR_H
