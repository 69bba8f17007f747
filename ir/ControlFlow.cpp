// Builds, inspects and edits `scf.if`, `scf.for` and `scf.while`.

#include "ir/ControlFlow.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lanefuzz {

bool isBranch(Operation *op) { return isa<scf::IfOp>(op); }
bool isLoop(Operation *op) { return isa<scf::ForOp, scf::WhileOp>(op); }
bool isInBranch(Operation *op) { return op->getParentOfType<scf::IfOp>(); }

bool isStructuredTerminator(Operation *op) {
  return isa<func::ReturnOp, scf::YieldOp, scf::ConditionOp>(op);
}

Operation *createBranch(OpBuilder &builder, Value condition,
                        TypeRange results) {
  return scf::IfOp::create(builder, builder.getUnknownLoc(), results,
                           condition);
}

Operation *createCountedLoop(OpBuilder &builder, Value lower, Value upper,
                             Value step, ValueRange inits) {
  Operation *loop = scf::ForOp::create(builder, builder.getUnknownLoc(), lower,
                                       upper, step, inits);
  loop->getRegion(0).front().erase();
  return loop;
}

Operation *createWhileLoop(OpBuilder &builder, ValueRange inits) {
  return scf::WhileOp::create(builder, builder.getUnknownLoc(),
                              inits.getTypes(), inits);
}

void appendYield(Block &block, ValueRange values) {
  auto atEnd = OpBuilder::atBlockEnd(&block);
  scf::YieldOp::create(atEnd, atEnd.getUnknownLoc(), values);
}

void appendLoopTest(Block &block, Value goesOn, ValueRange values) {
  auto atEnd = OpBuilder::atBlockEnd(&block);
  scf::ConditionOp::create(atEnd, atEnd.getUnknownLoc(), goesOn, values);
}

MutableArrayRef<OpOperand> controlOperands(Operation *op) {
  return op->getOpOperands().take_front(
      isa<scf::ForOp>(op) ? 3 : isa<scf::IfOp, scf::ConditionOp>(op));
}

MutableArrayRef<OpOperand> controlOperandsOf(Operation *construct) {
  auto loop = dyn_cast<scf::WhileOp>(construct);
  return controlOperands(loop ? loop.getConditionOp() : construct);
}

SmallVector<OpOperand *> flowsInto(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *op =
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp();
  unsigned index = argument ? argument.getArgNumber()
                            : cast<OpResult>(value).getResultNumber();
  auto yielded = [&](unsigned region, unsigned position) {
    return &op->getRegion(region).front().back().getOpOperand(position);
  };

  if (isa<scf::IfOp>(op))
    return {yielded(0, index), yielded(1, index)};
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    if (value == loop.getInductionVar())
      return {&loop.getLowerBoundMutable(), &loop.getStepMutable()};
    index -= bool(argument);
    return {&loop.getInitArgsMutable()[index], yielded(0, index)};
  }
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (value.getParentBlock() == loop.getBeforeBody())
      return {&op->getOpOperand(index), yielded(1, index)};
    return {yielded(0, index + 1)};
  }
  return {};
}

SmallVector<Value> valuesLeaving(Operation *construct) {
  if (auto loop = dyn_cast<scf::WhileOp>(construct))
    return loop.getConditionOp().getArgs();
  SmallVector<Value> values;
  for (Region &region : construct->getRegions())
    if (!region.empty())
      llvm::append_range(values, region.front().getTerminator()->getOperands());
  return values;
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

bool dropUnusedPart(Operation *op) {
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return dropResult(branch);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return dropVariable(loop);
  auto loop = dyn_cast<scf::WhileOp>(op);
  return loop && dropVariable(loop);
}

/// Moves a block ahead of `op`, and returns its terminator's operands.
static SmallVector<Value> hoistBlock(Block &block, ValueRange arguments,
                                     Operation *op) {
  for (auto [argument, value] :
       llvm::zip_equal(block.getArguments(), arguments))
    argument.replaceAllUsesWith(value);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations(), block.begin(),
                                         std::prev(block.end()));
  return block.getTerminator()->getOperands();
}

void flatten(Operation *op, unsigned variant) {
  SmallVector<Value> results;
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    results = loop.getInitArgs();
    if (variant) {
      results.insert(results.begin(), loop.getLowerBound());
      results = hoistBlock(*loop.getBody(), results, op);
    }
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    results = loop.getInits();
    if (variant) {
      OpBuilder builder(op);
      IRMapping mapping;
      mapping.map(loop.getBeforeArguments(), results);
      for (Operation &inner : loop.getBeforeBody()->without_terminator())
        builder.clone(inner, mapping);
      results = llvm::map_to_vector(
          loop.getConditionOp().getArgs(),
          [&](Value value) { return mapping.lookupOrDefault(value); });
      results = hoistBlock(*loop.getAfterBody(), results, op);
    }
    results = hoistBlock(*loop.getBeforeBody(), results, op);
    results.erase(results.begin());
  } else if (!op->getRegion(variant).empty()) {
    results = hoistBlock(op->getRegion(variant).front(), {}, op);
  }
  op->replaceAllUsesWith(results);
  op->erase();
}

} // namespace lanefuzz
