// Follows values backwards from the uses that depend on them.

#include "mutators/MutationConstraints.h"

#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "ir/WholeWave.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lanefuzz {

/// The operands from which a value is computed or copied.
static SmallVector<OpOperand *> inflowsOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions())
    return flowsInto(value);
  SmallVector<OpOperand *> inflows(
      llvm::make_pointer_range(op->getOpOperands()));
  if (auto load = dyn_cast<memref::LoadOp>(op))
    for (Operation *user : load.getMemRef().getUsers())
      if (isa<memref::StoreOp>(user))
        inflows.push_back(&user->getOpOperand(0));
  return inflows;
}

/// Whether `op` brings any first operand into a range.
static bool isClamp(Operation *op) {
  return isa_and_nonnull<arith::AndIOp, arith::MaxUIOp, arith::MaxSIOp,
                         arith::MinSIOp, arith::ShRSIOp>(op) &&
         matchPattern(op->getOperand(1), m_Constant());
}

static bool rowDependsOnLanes(const OpRow &row, const Target &target) {
  return row.allowsImmediates || row.category == Category::WholeWave ||
         row.operandWith(Precondition::MemberMask) ||
         row.operandWith(Precondition::ShuffleWidth) ||
         (row.needsConvergence && row.needsConvergence(target));
}

/// Of the `bounded` operands only the range matters.
void MutationConstraints::findRoots(Operation *op, Uses &exact, Uses &bounded) {
  using enum Precondition;
  auto add = [](Uses &to, MutableArrayRef<OpOperand> uses) {
    llvm::append_range(to, llvm::make_pointer_range(uses));
  };
  MutableArrayRef<OpOperand> uses = op->getOpOperands();
  const OpRow *row = rowOf(op);
  MutableArrayRef<OpOperand> deciding = controlOperands(op);
  if (isBranch(op)) {
    definedUses.insert(deciding.data());
    add(exact, deciding.take_front(dependsOnLanes(op)));
  } else if (!deciding.empty()) {
    add(dependsOnLanes(isLoop(op) ? op : op->getParentOp()) ? exact : bounded,
        deciding);
  } else if (row && row->category == Category::Memory) {
    add(bounded, uses.drop_front(isa<memref::StoreOp>(op)));
  } else if (row && row->hasTypes) {
    add(exact, uses.drop_front(row->operands.size()));
    for (auto [rule, use] : llvm::zip(row->operands, uses)) {
      if (llvm::is_contained({Uniform, UniformLane, UniformSourceLane,
                              ShuffleWidth, MemberMask},
                             rule.precondition))
        exact.push_back(&use);
      else if (rule.precondition != None && rule.precondition != LaneAddress)
        bounded.push_back(&use);
    }
  }
}

void MutationConstraints::fix(Uses uses, bool throughClamps) {
  while (!uses.empty()) {
    OpOperand *use = uses.pop_back_val();
    fixedUses.insert(use);
    if (!fixedValues.insert(use->get()).second)
      continue;
    Operation *source = use->get().getDefiningOp();
    if (!throughClamps && isClamp(source))
      uses.push_back(&source->getOpOperand(1));
    else
      llvm::append_range(uses, inflowsOf(use->get()));
  }
}

MutationConstraints::MutationConstraints(const Case &program) {
  const Target &target = *program.config.pipeline.target;
  DenseSet<Operation *> wholeWave = cantFail(findWholeWaveOperations(program));
  Uses exact, bounded;
  // The walk meets inner operations first.
  program.function().getBody().walk([&](Operation *op) {
    const OpRow *row = rows[op] = findRow(op, target);
    if (wholeWave.contains(op) || (row && rowDependsOnLanes(*row, target)))
      laneDependent.insert(op);
    if (dependsOnLanes(op))
      laneDependent.insert(op->getParentOp());
  });
  program.function().getBody().walk(
      [&](Operation *op) { findRoots(op, exact, bounded); });
  fix(exact, /*throughClamps=*/true);
  fix(bounded, /*throughClamps=*/false);

  Uses pending(definedUses.begin(), definedUses.end());
  llvm::append_range(pending, fixedUses);
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    definedUses.insert(use);
    if (definedValues.insert(use->get()).second)
      llvm::append_range(pending, inflowsOf(use->get()));
  }

  // Whole-wave mode must keep its shape, but may compute anything.
  for (Operation *op : wholeWave) {
    bool starts = rowOf(op)->category == Category::WholeWave;
    for (OpOperand &use : op->getOpOperands().drop_front(starts))
      fixedUses.insert(&use);
    for (OpOperand &use : op->getUses())
      fixedUses.insert(&use);
  }
}

bool MutationConstraints::isFixed(Operation *op) const {
  return llvm::any_of(op->getResults(), [&](Value result) {
    return fixedValues.contains(result);
  });
}

bool MutationConstraints::mustBeDefined(Operation *op) const {
  return llvm::any_of(op->getResults(), [&](Value result) {
    return definedValues.contains(result);
  });
}

} // namespace lanefuzz
