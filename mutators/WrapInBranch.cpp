// Puts a few operations under a branch. The other lanes get other values.

#include "ir/ControlFlow.h"
#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool wrapInBranch(CaseEditor &bench) {
  std::optional<Stretch> stretch = bench.chooseStretch();
  if (!stretch)
    return false;
  OpBuilder &builder = bench.builder;
  Value condition = bench.pool.takeVariable(builder.getI1Type(), definedValue);
  SmallVector<Value> otherwise;
  for (Value result : stretch->results)
    otherwise.push_back(bench.pool.take(result.getType(), definedValue));

  Operation *branch =
      createBranch(builder, condition, ValueRange(otherwise).getTypes());
  stretch->moveInto(branch->getRegion(0).emplaceBlock());
  appendYield(branch->getRegion(1).emplaceBlock(), otherwise);
  return true;
}

} // namespace lanefuzz
