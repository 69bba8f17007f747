// Replaces an operand by a constant, or a constant by another.

#include "mutators/Mutators.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lanefuzz {

bool makeConstant(CaseEditor &editor) {
  OpOperand *use = editor.chooseOperand();
  if (!use)
    return false;
  Attribute before, after;
  matchPattern(use->get(), m_Constant(&before));
  use->set(editor.pool.randomConstant(use->get().getType()));
  matchPattern(use->get(), m_Constant(&after));
  return before != after;
}

} // namespace lanefuzz
