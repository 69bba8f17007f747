// Swaps two operands of one type.

#include "mutators/Mutators.h"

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
    return editor.mayChange(use.getOwner()) && partnerOf(use);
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
