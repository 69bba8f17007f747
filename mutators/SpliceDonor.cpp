// Passes an operand through a piece of another case.

#include "mutators/Mutators.h"

#include "mutators/CopySlice.h"

using namespace mlir;

namespace lanefuzz {

bool spliceDonor(CaseEditor &editor) {
  if (!editor.donor)
    return false;
  SmallVector<Value> roots;
  for (Operation &op : editor.donor->function().front())
    for (Value result : op.getResults())
      if (!op.hasTrait<OpTrait::ConstantLike>() &&
          editor.isConvertible(result.getType()))
        roots.push_back(result);
  if (roots.empty())
    return false;
  Value root = editor.random.pick(roots);
  return copySlice(editor, *editor.donor, root, editor.random.between(4, 20));
}

} // namespace lanefuzz
