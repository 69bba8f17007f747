// Puts a few operations under a branch. The other lanes get other values.

#include "ir/ControlFlow.h"
#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool wrapInBranch(CaseEditor &editor) {
  std::optional<OpSequence> sequence = editor.chooseSequence();
  if (!sequence)
    return false;
  OpBuilder &builder = editor.builder;
  Value condition = editor.pool.takeVariable(builder.getI1Type(), definedValue);
  SmallVector<Value> otherwise;
  for (Value result : sequence->results)
    otherwise.push_back(editor.pool.take(result.getType(), definedValue));

  Operation *branch =
      createBranch(builder, condition, ValueRange(otherwise).getTypes());
  sequence->moveInto(branch->getRegion(0).emplaceBlock());
  appendYield(branch->getRegion(1).emplaceBlock(), otherwise);
  return true;
}

} // namespace lanefuzz
