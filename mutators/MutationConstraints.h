// What a mutator must leave alone if a case is to stay defined. The analysis is
// a conservative heuristic, and the reference makes the final check.

#ifndef LANEFUZZ_MUTATORS_MUTATIONCONSTRAINTS_H
#define LANEFUZZ_MUTATORS_MUTATIONCONSTRAINTS_H

#include "ir/Case.h"
#include "ir/OpRow.h"

namespace lanefuzz {

class MutationConstraints {
public:
  /// The case must be supported. What is added to it later is unconstrained.
  explicit MutationConstraints(const Case &program);

  /// Null for a terminator.
  const OpRow *rowOf(mlir::Operation *op) const { return rows.lookup(op); }

  /// Whether the operand must stay: it is an immediate, or a precondition, an
  /// address or a loop's termination depends on it.
  bool isFixed(mlir::OpOperand &use) const { return fixedUses.contains(&use); }
  /// Whether any of those depends on what `op` computes.
  bool isFixed(mlir::Operation *op) const;

  /// Whether the run is undefined unless the value is defined.
  bool mustBeDefined(mlir::OpOperand &use) const {
    return definedUses.contains(&use);
  }
  bool mustBeDefined(mlir::Operation *op) const;

  /// Whether `op`, or an operation in it, depends on which lanes reach it.
  bool dependsOnLanes(mlir::Operation *op) const {
    return laneDependent.contains(op);
  }

private:
  using Uses = llvm::SmallVector<mlir::OpOperand *>;

  void findRoots(mlir::Operation *op, Uses &exact, Uses &bounded);
  void fix(Uses uses, bool throughClamps);

  llvm::DenseMap<mlir::Operation *, const OpRow *> rows;
  llvm::DenseSet<mlir::OpOperand *> fixedUses, definedUses;
  llvm::DenseSet<mlir::Value> fixedValues, definedValues;
  llvm::DenseSet<mlir::Operation *> laneDependent;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATIONCONSTRAINTS_H
