// Replaces an operand by another value.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool changeOperand(CaseEditor &editor) {
  OpOperand *use = editor.chooseOperand();
  if (!use)
    return false;
  Value old = use->get();
  use->set(editor.pool.takeVariable(old.getType(), editor.requiredOf(*use)));
  return use->get() != old;
}

} // namespace lanefuzz
