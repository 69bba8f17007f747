// Spreads "varying" from the inputs until nothing changes.

#include "triage/Uniformity.h"

#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"

using namespace mlir;

namespace lanefuzz {

bool Uniformity::diverges(Operation *construct) const {
  return !llvm::all_of(controlOperandsOf(construct),
                       [&](OpOperand &use) { return isUniform(use.get()); });
}

bool Uniformity::isUnderDivergence(Operation *op) const {
  Operation *parent = op->getParentOp();
  return !isa<func::FuncOp>(parent) &&
         (diverges(parent) || isUnderDivergence(parent));
}

void Uniformity::follow(ValueRange values) {
  for (Value value : values)
    for (OpOperand *source : flowsInto(value))
      if (!isUniform(source->get()))
        varying.insert(value);
}

void Uniformity::visit(Operation *op, const Target &target) {
  for (Region &region : op->getRegions())
    follow(region.getArguments());
  follow(op->getResults());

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
