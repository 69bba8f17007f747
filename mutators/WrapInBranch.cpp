// Puts a few operations under a branch. The other lanes get other values.

#include "mutators/Mutators.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lanefuzz {

bool wrapInBranch(Workbench &bench) {
  std::optional<Stretch> stretch = bench.chooseStretch();
  if (!stretch)
    return false;
  OpBuilder &builder = bench.builder;
  Value condition = bench.pool.takeVariable(builder.getI1Type(), definedValue);
  SmallVector<Value> otherwise;
  for (Value result : stretch->results)
    otherwise.push_back(bench.pool.take(result.getType(), definedValue));

  Location location = builder.getUnknownLoc();
  auto branch = scf::IfOp::create(builder, location,
                                  ValueRange(otherwise).getTypes(), condition);
  stretch->moveInto(branch.getThenRegion().emplaceBlock());
  builder.createBlock(&branch.getElseRegion());
  scf::YieldOp::create(builder, location, otherwise);
  return true;
}

} // namespace lanefuzz
