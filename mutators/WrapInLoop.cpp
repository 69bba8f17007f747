// Puts a few operations in a loop that lanes leave at different times.

#include "ir/ControlFlow.h"
#include "mutators/Mutators.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

bool wrapInLoop(CaseEditor &editor) {
  std::optional<OpSequence> sequence = editor.chooseSequence();
  if (!sequence)
    return false;
  ValuePool &pool = editor.pool;
  Type i32 = editor.builder.getI32Type();
  Value any = pool.takeVariable(i32, definedValue);
  Value upper = pool.compute<arith::AndIOp>(any, pool.constant(i32, 3));
  // From -1, every lane runs the body.
  Value lower = pool.constant(i32, editor.random.between(-1, 0));
  Value step = pool.constant(i32, 1);
  SmallVector<Value> inits;
  for (Value result : sequence->results)
    inits.push_back(pool.take(result.getType(), definedValue));
  Block &body = createCountedLoop(editor.builder, lower, upper, step, inits)
                    ->getRegion(0)
                    .emplaceBlock();
  Location location = editor.builder.getUnknownLoc();
  body.addArgument(i32, location);
  for (Value init : inits)
    body.addArgument(init.getType(), location);
  sequence->moveInto(body);

  // One iteration feeds the next, if an operand has the type for it.
  for (Value variable : body.getArguments().drop_front())
    for (OpOperand &use : sequence->operations.front()->getOpOperands())
      if (use.get().getType() == variable.getType() && editor.mayReplace(use) &&
          !editor.requiredOf(use).defined) {
        use.set(variable);
        return true;
      }
  return true;
}

} // namespace lanefuzz
