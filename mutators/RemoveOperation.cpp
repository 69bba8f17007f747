// Removes an operation, a branch or a loop, so that cases do not only grow.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool removeOperation(CaseEditor &editor) {
  Operation *op = editor.chooseOperation([&](Operation *op) {
    return editor.constraints.rowOf(op) &&
           !op->hasTrait<OpTrait::ConstantLike>() &&
           llvm::all_of(op->getUses(),
                        [&](OpOperand &use) { return editor.mayReplace(use); });
  });
  if (!op)
    return false;
  Guarantees required = {editor.constraints.mustBeDefined(op)};
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(
          editor.pool.takeVariable(result.getType(), required));
  op->erase();
  return true;
}

} // namespace lanefuzz
