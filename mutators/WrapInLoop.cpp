// Puts a few operations in a loop that lanes leave at different times.

#include "ir/ControlFlow.h"
#include "mutators/Mutators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

bool wrapInLoop(CaseEditor &bench) {
  std::optional<Stretch> stretch = bench.chooseStretch();
  if (!stretch)
    return false;
  Pool &pool = bench.pool;
  Type i32 = bench.builder.getI32Type();
  Value any = pool.takeVariable(i32, definedValue);
  Value upper = pool.compute<arith::AndIOp>(any, pool.constant(i32, 3));
  // From -1, every lane runs the body.
  Value lower = pool.constant(i32, bench.random.between(-1, 0));
  Value step = pool.constant(i32, 1);
  SmallVector<Value> inits;
  for (Value result : stretch->results)
    inits.push_back(pool.take(result.getType(), definedValue));
  Block &body = createCountedLoop(bench.builder, lower, upper, step, inits)
                    ->getRegion(0)
                    .emplaceBlock();
  Location location = bench.builder.getUnknownLoc();
  body.addArgument(i32, location);
  for (Value init : inits)
    body.addArgument(init.getType(), location);
  stretch->moveInto(body);

  // One iteration feeds the next, if an operand has the type for it.
  for (Value variable : body.getArguments().drop_front())
    for (OpOperand &use : stretch->operations.front()->getOpOperands())
      if (use.get().getType() == variable.getType() && bench.mayReplace(use) &&
          !bench.demandOn(use).defined) {
        use.set(variable);
        return true;
      }
  return true;
}

} // namespace lanefuzz
