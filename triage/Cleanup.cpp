// Dead code elimination for the reducer.

#include "triage/Cleanup.h"

#include "ir/ControlFlow.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace lanefuzz {

static bool isDead(Operation *op) {
  return op->use_empty() && !op->hasTrait<OpTrait::IsTerminator>() &&
         !op->walk([](memref::StoreOp) {
              return WalkResult::interrupt();
            }).wasInterrupted();
}

static bool simplify(Operation *op) {
  if (isDead(op)) {
    op->erase();
    return true;
  }
  return dropUnusedPart(op);
}

void removeDeadCode(func::FuncOp function) {
  for (bool changed = true; changed;) {
    changed = false;
    function.getBody().walk<WalkOrder::PostOrder, ReverseIterator>(
        [&](Operation *op) { changed |= simplify(op); });
  }
  llvm::BitVector unused;
  for (Value argument : function.getArguments())
    unused.push_back(argument.use_empty());
  (void)function.eraseArguments(unused);
}

} // namespace lanefuzz
