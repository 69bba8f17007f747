// Asks LLVM's value tracking. If that is wrong, the reference sees poison and
// checks less, so no false alarm can follow.

#include "gen/kernel/PoisonFlags.h"

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static void addFlags(BinaryOperator &op, const SimplifyQuery &query) {
  Value *left = op.getOperand(0), *right = op.getOperand(1);
  auto setWrapFlags = [&](OverflowResult asUnsigned, OverflowResult asSigned) {
    op.setHasNoUnsignedWrap(asUnsigned == OverflowResult::NeverOverflows);
    op.setHasNoSignedWrap(asSigned == OverflowResult::NeverOverflows);
  };
  if (op.getOpcode() == Instruction::Add) {
    setWrapFlags(computeOverflowForUnsignedAdd(left, right, query),
                 computeOverflowForSignedAdd(left, right, query));
  } else if (op.getOpcode() == Instruction::Sub) {
    setWrapFlags(computeOverflowForUnsignedSub(left, right, query),
                 computeOverflowForSignedSub(left, right, query));
  } else if (op.getOpcode() == Instruction::Mul) {
    setWrapFlags(computeOverflowForUnsignedMul(left, right, query),
                 computeOverflowForSignedMul(left, right, query));
  } else if (auto *disjoint = dyn_cast<PossiblyDisjointInst>(&op)) {
    disjoint->setIsDisjoint(haveNoCommonBitsSet(left, right, query));
  } else if (op.isShift()) {
    KnownBits value = computeKnownBits(left, query);
    APInt most = computeKnownBits(right, query).getMaxValue();
    if (op.getOpcode() == Instruction::Shl)
      op.setHasNoUnsignedWrap(most.ule(value.countMinLeadingZeros()));
    else
      op.setIsExact(most.ule(value.countMinTrailingZeros()));
  }
}

void addProvablePoisonFlags(Module &module) {
  SimplifyQuery query(module.getDataLayout());
  for (Function &function : module)
    for (Instruction &instruction : instructions(function)) {
      if (auto *op = dyn_cast<BinaryOperator>(&instruction))
        addFlags(*op, query);
      else if (isa<PossiblyNonNegInst>(instruction))
        instruction.setNonNeg(
            isKnownNonNegative(instruction.getOperand(0), query));
      else if (isa<TruncInst>(instruction))
        instruction.setHasNoUnsignedWrap(
            computeKnownBits(instruction.getOperand(0), query)
                .countMaxActiveBits() <=
            instruction.getType()->getScalarSizeInBits());
    }
}

} // namespace lanefuzz::kernelgen
