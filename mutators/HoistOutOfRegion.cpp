// Moves an operation ahead of its branch or loop.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool hoistOutOfRegion(CaseEditor &editor) {
  Operation *op = editor.chooseOperation([&](Operation *op) {
    return !isa<func::FuncOp>(op->getParentOp()) && editor.mayChange(op) &&
           editor.mayMove(op) &&
           llvm::none_of(op->getOperands(), [&](Value operand) {
             Operation *source = operand.getDefiningOp();
             return operand.getParentBlock() == op->getBlock() &&
                    !(source && source->hasTrait<OpTrait::ConstantLike>());
           });
  });
  if (!op)
    return false;
  for (Value operand : op->getOperands())
    if (operand.getParentBlock() == op->getBlock())
      operand.getDefiningOp()->moveBefore(op->getParentOp());
  op->moveBefore(op->getParentOp());
  return true;
}

} // namespace lanefuzz
