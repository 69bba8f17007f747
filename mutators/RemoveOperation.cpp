// Removes an operation, a branch or a loop, so that cases do not only grow.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool removeOperation(CaseEditor &bench) {
  Operation *op = bench.chooseOperation([&](Operation *op) {
    return bench.constraints.rowOf(op) &&
           !op->hasTrait<OpTrait::ConstantLike>() &&
           llvm::all_of(op->getUses(),
                        [&](OpOperand &use) { return bench.mayReplace(use); });
  });
  if (!op)
    return false;
  Facts demand = {bench.constraints.mustBeDefined(op)};
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(
          bench.pool.takeVariable(result.getType(), demand));
  op->erase();
  return true;
}

} // namespace lanefuzz
