// Dead code elimination for the reducer.

#include "triage/Cleanup.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace lanefuzz {

static bool isDead(Operation *op) {
  return op->use_empty() && !op->hasTrait<OpTrait::IsTerminator>() &&
         !op->walk([](memref::StoreOp) {
              return WalkResult::interrupt();
            }).wasInterrupted();
}

/// The number of an operation's results is fixed, so this makes a new one.
static void eraseResult(Operation *op, unsigned index) {
  SmallVector<Type> types(op->getResultTypes());
  types.erase(types.begin() + index);
  Operation *smaller = OpBuilder(op).insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        {}, op->getNumRegions()));
  for (auto [to, from] : llvm::zip(smaller->getRegions(), op->getRegions()))
    to.takeBody(from);
  for (OpResult result : smaller->getResults()) {
    unsigned number = result.getResultNumber();
    op->getResult(number + (number >= index)).replaceAllUsesWith(result);
  }
  op->erase();
}

static bool dropResult(scf::IfOp branch) {
  for (OpResult result : branch.getResults()) {
    if (!result.use_empty())
      continue;
    branch.thenYield()->eraseOperand(result.getResultNumber());
    branch.elseYield()->eraseOperand(result.getResultNumber());
    eraseResult(branch, result.getResultNumber());
    return true;
  }
  if (!branch.elseBlock() || branch.getNumResults() ||
      !branch.elseBlock()->without_terminator().empty())
    return false;
  branch.elseBlock()->erase();
  return true;
}

static bool dropVariable(scf::ForOp loop) {
  for (auto [index, variable] : llvm::enumerate(loop.getRegionIterArgs())) {
    if (!variable.use_empty() || !loop.getResult(index).use_empty())
      continue;
    loop.getBody()->getTerminator()->eraseOperand(index);
    loop.getBody()->eraseArgument(variable.getArgNumber());
    loop.getInitArgsMutable().erase(index);
    eraseResult(loop, index);
    return true;
  }
  return false;
}

static bool dropVariable(scf::WhileOp loop) {
  for (auto [index, variable] : llvm::enumerate(loop.getBeforeArguments())) {
    if (!variable.use_empty())
      continue;
    loop.getYieldOp()->eraseOperand(index);
    loop.getBeforeBody()->eraseArgument(index);
    loop->eraseOperand(index);
    return true;
  }
  for (auto [index, variable] : llvm::enumerate(loop.getAfterArguments())) {
    if (!variable.use_empty() || !loop.getResult(index).use_empty())
      continue;
    loop.getConditionOp().getArgsMutable().erase(index);
    loop.getAfterBody()->eraseArgument(index);
    eraseResult(loop, index);
    return true;
  }
  return false;
}

static bool simplify(Operation *op) {
  if (isDead(op)) {
    op->erase();
    return true;
  }
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return dropResult(branch);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return dropVariable(loop);
  auto loop = dyn_cast<scf::WhileOp>(op);
  return loop && dropVariable(loop);
}

void removeDeadCode(func::FuncOp function) {
  for (bool changed = true; changed;) {
    changed = false;
    function.getBody().walk<WalkOrder::PostOrder, ReverseIterator>(
        [&](Operation *op) { changed |= simplify(op); });
  }
  llvm::BitVector unused;
  for (Value argument : function.getArguments())
    unused.push_back(argument.use_empty());
  (void)function.eraseArguments(unused);
}

} // namespace lanefuzz
