// Computes an operand again inside the branch or loop that uses it.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool sinkIntoRegion(CaseEditor &bench) {
  OpOperand *use = bench.chooseOperand([&](OpOperand &use) {
    Operation *source = use.get().getDefiningOp();
    return source && source->getBlock() != use.getOwner()->getBlock() &&
           bench.mayChange(source) && bench.mayMove(source);
  });
  if (!use)
    return false;
  auto result = cast<OpResult>(use->get());
  use->set(bench.builder.clone(*result.getOwner())
               ->getResult(result.getResultNumber()));
  return true;
}

} // namespace lanefuzz
