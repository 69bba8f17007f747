// Swaps two operands of one type.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool swapOperands(CaseEditor &bench) {
  auto partnerOf = [&](OpOperand &use) -> OpOperand * {
    for (OpOperand &other : use.getOwner()->getOpOperands())
      if (other.get() != use.get() &&
          other.get().getType() == use.get().getType() &&
          bench.mayReplace(other))
        return &other;
    return nullptr;
  };
  OpOperand *use = bench.chooseOperand([&](OpOperand &use) {
    return bench.mayChange(use.getOwner()) && partnerOf(use);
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
