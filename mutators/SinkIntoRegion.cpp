// Computes an operand again inside the branch or loop that uses it.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool sinkIntoRegion(CaseEditor &editor) {
  OpOperand *use = editor.chooseOperand([&](OpOperand &use) {
    Operation *source = use.get().getDefiningOp();
    return source && source->getBlock() != use.getOwner()->getBlock() &&
           editor.mayChange(source) && editor.mayMove(source);
  });
  if (!use)
    return false;
  auto result = cast<OpResult>(use->get());
  use->set(editor.builder.clone(*result.getOwner())
               ->getResult(result.getResultNumber()));
  return true;
}

} // namespace lanefuzz
