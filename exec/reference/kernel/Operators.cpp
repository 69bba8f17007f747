// Hands an instruction without an effect to its evaluator, and reads those that
// only move values.

#include "exec/reference/kernel/Step.h"

#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static void copyParts(const Values &from, unsigned first, const Values &to,
                      unsigned toFirst, unsigned count, const LaneSet &lanes) {
  for (unsigned part = 0; part < count; ++part)
    for (unsigned lane : lanes)
      to[toFirst + part][lane] = from[first + part][lane];
}

/// With an unknown condition, the result is what both values have in common.
static Scalar choose(const Scalar &condition, const Scalar &ifTrue,
                     const Scalar &ifFalse, unsigned width,
                     const Format *format) {
  const Scalar &chosen = condition.bits ? ifTrue : ifFalse;
  const Scalar &other = condition.bits ? ifFalse : ifTrue;
  if (condition.isKnown() || condition.isPoison() || chosen.hasObject() ||
      chosen.isPoison())
    return chosen.weakened(condition.uncertainty, width);
  if (format && condition.uncertainty.cause == Cause::Rounding)
    return eitherFloat({chosen, *format}, {other, *format},
                       condition.uncertainty);
  Scalar result = {chosen.bits,
                   chosen.unknown | other.unknown | (chosen.bits ^ other.bits),
                   0, condition.uncertainty};
  result.uncertainty.add(chosen.uncertainty);
  result.uncertainty.add({std::min(other.uncertainty.cause, Cause::Choice),
                          other.uncertainty.rule});
  if (!result.unknown)
    result.uncertainty.cause = Cause::None;
  return result;
}

static void select(Step &step) {
  const Format *format =
      step.op.getType()->isFPOrFPVectorTy() ? &step.resultFormat() : nullptr;
  for (unsigned part = 0; part < step.out.parts(); ++part)
    for (unsigned lane : step.active)
      step.out[part][lane] =
          choose(step.in[0].at(part / step.out.layout->partsPerElement, lane),
                 step.in[1][part][lane], step.in[2][part][lane],
                 step.out.width(part), format);
  applyFloatFlags(step);
}

static void freeze(Step &step) {
  passOn(step);
  for (unsigned part = 0; part < step.out.parts(); ++part) {
    for (unsigned lane : step.active) {
      Scalar &value = step.out[part][lane];
      if (value.isPoisonOrUndef())
        value = {value.bits,
                 value.unknown,
                 0,
                 {Cause::Choice, value.uncertainty.rule}};
    }
  }
}

static void bitcast(Step &step) {
  if (step.in[0].layout->elementWidth == step.out.layout->elementWidth)
    return passOn(step);
  SmallVector<Byte, 16> bytes(step.out.layout->storeSize);
  for (unsigned lane : step.active) {
    step.execution.layouts.pack(step.in[0], lane, bytes);
    step.execution.layouts.unpack(bytes, step.out, lane);
  }
}

/// The index of an element, which is 0 if it is out of range, and its
/// uncertainty.
static std::pair<unsigned, Uncertainty> elementIndex(const Step &step,
                                                     unsigned lane) {
  Integer index = step.in.back().integerAt(0, lane);
  if (index.bits.uge(step.in[0].elements()))
    return {0, {Cause::Poison}};
  return {index.bits.getZExtValue(), index.uncertainty};
}

static void extractElement(Step &step) {
  unsigned count = step.out.parts();
  for (unsigned lane : step.active) {
    auto [index, uncertainty] = elementIndex(step, lane);
    for (unsigned part = 0; part < count; ++part)
      step.out[part][lane] = step.in[0][index * count + part][lane].weakened(
          uncertainty, step.out.width(part));
  }
}

static void insertElement(Step &step) {
  unsigned count = step.in[1].parts();
  for (unsigned lane : step.active) {
    auto [index, uncertainty] = elementIndex(step, lane);
    for (unsigned part = 0; part < step.out.parts(); ++part)
      step.out[part][lane] = (part / count == index ? step.in[1][part % count]
                                                    : step.in[0][part])[lane]
                                 .weakened(uncertainty, step.out.width(part));
  }
}

static void shuffleVector(Step &step, ArrayRef<int> mask) {
  unsigned count = step.out.layout->partsPerElement,
           elements = step.in[0].elements();
  for (unsigned part = 0; part < step.out.parts(); ++part) {
    int source = mask[part / count];
    for (unsigned lane : step.active)
      step.out[part][lane] =
          source < 0 ? Scalar::poison(step.out.width(part))
                     : step.in[source / elements]
                              [source % elements * count + part % count][lane];
  }
}

static unsigned firstPartOf(const Step &step, ArrayRef<unsigned> indices) {
  Type *type = step.op.getOperand(0)->getType();
  unsigned part = 0;
  for (unsigned index : indices) {
    for (unsigned earlier = 0; earlier < index; ++earlier)
      part += step.execution.layouts
                  .of(ExtractValueInst::getIndexedType(type, earlier))
                  .parts.size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return part;
}

void evaluateOperator(Step &step) {
  switch (unsigned opcode = Operator::getOpcode(&step.op)) {
  case Instruction::FNeg:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FRem:
  case Instruction::FCmp:
  case Instruction::FPToUI:
  case Instruction::FPToSI:
  case Instruction::UIToFP:
  case Instruction::SIToFP:
  case Instruction::FPTrunc:
  case Instruction::FPExt:
    return evaluateFloatOperator(step, opcode);
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
    return resizeIntegers(step);
  case Instruction::BitCast:
    return bitcast(step);
  case Instruction::AddrSpaceCast:
    return castAddressSpace(step);
  case Instruction::GetElementPtr:
    return computeAddresses(step);
  case Instruction::Select:
    return select(step);
  case Instruction::Freeze:
    return freeze(step);
  case Instruction::ExtractElement:
    return extractElement(step);
  case Instruction::InsertElement:
    return insertElement(step);
  case Instruction::ShuffleVector:
    return shuffleVector(
        step, isa<ConstantExpr>(step.op)
                  ? cast<ConstantExpr>(step.op).getShuffleMask()
                  : cast<ShuffleVectorInst>(step.op).getShuffleMask());
  case Instruction::ExtractValue:
    return copyParts(
        step.in[0],
        firstPartOf(step, cast<ExtractValueInst>(step.op).getIndices()),
        step.out, 0, step.out.parts(), step.active);
  case Instruction::InsertValue:
    passOn(step);
    return copyParts(
        step.in[1], 0, step.out,
        firstPartOf(step, cast<InsertValueInst>(step.op).getIndices()),
        step.in[1].parts(), step.active);
  default:
    if (opcode == Instruction::ICmp || Instruction::isBinaryOp(opcode))
      return evaluateIntegerOperator(step);
    step.unsupported();
  }
}

} // namespace lanefuzz::kernelref
