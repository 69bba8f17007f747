// Spreads "varying" from the inputs until nothing changes.

#include "triage/Uniformity.h"

#include "ir/OpTable.h"
#include "ir/Ports.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lanefuzz {

bool Uniformity::diverges(Operation *construct) const {
  if (auto loop = dyn_cast<scf::WhileOp>(construct))
    return !isUniform(loop.getConditionOp().getCondition());
  // A condition, or two bounds and a step.
  return !llvm::all_of(
      construct->getOperands().take_front(isa<scf::ForOp>(construct) ? 3 : 1),
      [&](Value value) { return isUniform(value); });
}

bool Uniformity::isUnderDivergence(Operation *op) const {
  Operation *parent = op->getParentOp();
  return !isa<func::FuncOp>(parent) &&
         (diverges(parent) || isUnderDivergence(parent));
}

void Uniformity::flow(ValueRange from, ValueRange to) {
  for (auto [source, sink] : llvm::zip(from, to))
    if (!isUniform(source))
      varying.insert(sink);
}

void Uniformity::visit(Operation *op, const Target &target) {
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    flow({loop.getLowerBound()}, {loop.getInductionVar()});
    flow({loop.getStep()}, {loop.getInductionVar()});
    flow(loop.getInitArgs(), loop.getRegionIterArgs());
    flow(loop.getYieldedValues(), loop.getRegionIterArgs());
    flow(loop.getRegionIterArgs(), loop.getResults());
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    flow(loop.getInits(), loop.getBeforeArguments());
    flow(loop.getYieldOp().getOperands(), loop.getBeforeArguments());
    flow(loop.getConditionOp().getArgs(), loop.getAfterArguments());
    flow(loop.getConditionOp().getArgs(), loop.getResults());
  } else if (isa<scf::YieldOp>(op) && isa<scf::IfOp>(op->getParentOp())) {
    flow(op->getOperands(), op->getParentOp()->getResults());
  }

  const OpRow *row = findRow(op, target);
  if (!row || row->uniformResult)
    return;
  bool followsOperands = row->category == Category::Constant ||
                         row->category == Category::Scalar ||
                         row->category == Category::Part;
  if (op->getNumRegions()
          ? diverges(op)
          : !followsOperands || !llvm::all_of(op->getOperands(), [&](Value v) {
              return isUniform(v);
            }))
    varying.insert_range(op->getResults());
}

Uniformity::Uniformity(const Case &program) {
  func::FuncOp function = program.function();
  for (BlockArgument argument : function.getArguments())
    if (!function.getArgAttr(argument.getArgNumber(), uniformAttrName))
      varying.insert(argument);
  for (size_t known = -1;
       std::exchange(known, varying.size()) != varying.size();)
    function.getBody().walk(
        [&](Operation *op) { visit(op, *program.config.pipeline.target); });
}

} // namespace lanefuzz
