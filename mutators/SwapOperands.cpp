// Swaps two operands of one type.

#include "mutators/Mutators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

bool swapOperands(CaseEditor &editor) {
  auto partnerOf = [&](OpOperand &use) -> OpOperand * {
    for (OpOperand &other : use.getOwner()->getOpOperands())
      if (other.get() != use.get() &&
          other.get().getType() == use.get().getType() &&
          editor.mayReplace(other))
        return &other;
    return nullptr;
  };
  OpOperand *use = editor.chooseOperand([&](OpOperand &use) {
    // Such a select may guard a value that is undefined in the other lanes.
    bool isGuard = mlir::isa<arith::SelectOp>(use.getOwner()) &&
                   editor.constraints.mustBeDefined(use.getOwner());
    return !isGuard && editor.mayChange(use.getOwner()) && partnerOf(use);
  });
  if (!use)
    return false;
  OpOperand *partner = partnerOf(*use);
  Value first = use->get();
  use->set(partner->get());
  partner->set(first);
  return true;
}

} // namespace lanefuzz
