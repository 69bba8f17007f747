// Replaces an operand by a value that the backend knows to be uniform.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool makeUniform(CaseEditor &editor) {
  OpOperand *use = editor.chooseOperand([&](OpOperand &use) {
    return !editor.pool.guaranteesOf(use.get()).uniform;
  });
  if (use)
    use->set(editor.pool.takeVariable(use->get().getType(), uniformValue));
  return use;
}

} // namespace lanefuzz
