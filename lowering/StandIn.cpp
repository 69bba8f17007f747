// Each backend's ballot, in the shape of `gpu.ballot`.

#include "lowering/StandIn.h"

#include "ir/GpuBallot.h"
#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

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

static Value standIn(Operation *ballot, const Backend &backend) {
  OpBuilder builder(ballot);
  Location location = ballot->getLoc();
  Value predicate = ballot->getOperand(0);
  Type type = ballot->getResult(0).getType(), i32 = builder.getI32Type();
  auto create = [&](StringRef row, ValueRange operands, Type result) -> Value {
    return rowNamed(row).build(builder, operands, result)->getResult(0);
  };
  auto widen = [&](Value word) -> Value {
    return type == i32 ? word
                       : arith::ExtUIOp::create(builder, location, type, word);
  };

  if (backend == amdgpuBackend)
    return create("rocdl.ballot i64", predicate, type);
  if (backend == nvptxBackend) {
    Value all = arith::ConstantIntOp::create(builder, location, i32, -1);
    return widen(create("nvvm.vote.sync ballot", {all, predicate}, i32));
  }

  Value words = create("spirv.GroupNonUniformBallot", predicate,
                       typeOfSlot(Slot::Words, i32, i32));
  auto word = [&](int64_t index) {
    return widen(rowNamed("spirv.CompositeExtract")
                     .build(builder, words, i32, index)
                     ->getResult(0));
  };
  Value low = word(0);
  if (type == i32)
    return low;
  Value high = word(1);
  Value shift = arith::ConstantIntOp::create(builder, location, type, 32);
  high = arith::ShLIOp::create(builder, location, high, shift);
  return arith::OrIOp::create(builder, location, low, high);
}

void standInForBallots(Operation *root, const Target &target) {
  root->walk([&](Operation *op) {
    if (!isBallot(op))
      return;
    op->getResult(0).replaceAllUsesWith(standIn(op, target.backend()));
    op->erase();
  });
}

} // namespace lanefuzz
