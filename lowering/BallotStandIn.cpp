// Finds and replaces each `gpu.ballot`.

#include "lowering/BallotStandIn.h"

#include "ir/GpuBallot.h"
#include "lowering/backends/Descriptor.h"

using namespace mlir;

namespace lanefuzz {

static bool isBallot(Operation *op) {
  return op->getName().getStringRef() == gpuBallotName;
}

bool needsStandIn(const Case &program) {
  bool found = false;
  program.function().walk([&](Operation *op) { found |= isBallot(op); });
  return found;
}

void standInForBallots(Operation *root, const Target &target) {
  root->walk([&](Operation *op) {
    if (!isBallot(op))
      return;
    OpBuilder builder(op);
    Value result = op->getResult(0);
    result.replaceAllUsesWith(descriptorOf(target).buildBallot(
        builder, op->getOperand(0), result.getType()));
    op->erase();
  });
}

} // namespace lanefuzz
