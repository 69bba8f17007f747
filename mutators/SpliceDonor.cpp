// Passes an operand through a piece of another case.

#include "mutators/Mutators.h"

#include "mutators/Graft.h"

using namespace mlir;

namespace lanefuzz {

bool spliceDonor(CaseEditor &bench) {
  if (!bench.donor)
    return false;
  SmallVector<Value> roots;
  for (Operation &op : bench.donor->function().front())
    for (Value result : op.getResults())
      if (!op.hasTrait<OpTrait::ConstantLike>() &&
          bench.isPlain(result.getType()))
        roots.push_back(result);
  if (roots.empty())
    return false;
  Value root = bench.random.pick(roots);
  return graft(bench, *bench.donor, root, bench.random.between(4, 20));
}

} // namespace lanefuzz
