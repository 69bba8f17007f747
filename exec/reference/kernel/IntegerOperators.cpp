// Reads the instructions on integers and pointers. It keeps the bits that are
// known of a value, and the object that an address belongs to.

#include "exec/reference/kernel/Step.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz::kernelref {

using enum IntOp;

static APInt unknownBitsOf(IntOp op, const Integer &a, const Integer &b,
                           PoisonFlags flags, unsigned width) {
  APInt either = a.unknown | b.unknown, all = APInt::getAllOnes(width);
  // Other bits could break a promise.
  if (flags.any() && a.uncertainty.cause != Cause::Address)
    return all;
  switch (op) {
  case And:
    return either & (a.bits | a.unknown) & (b.bits | b.unknown);
  case Or:
    return either & (~a.bits | a.unknown) & (~b.bits | b.unknown);
  case Xor:
    return either;
  case Add:
  case Sub:
  case Mul:
    return all << either.countr_zero();
  case Shl:
  case LShr:
  case AShr:
    return b.unknown.isZero() ? computeInt(op, a.unknown, b.bits).value_or(all)
                              : all;
  case URem:
    return b.unknown.isZero() && b.bits.isPowerOf2() ? a.unknown & (b.bits - 1)
                                                     : all;
  case Eq:
  case Ne:
    return APInt(1, ((a.bits ^ b.bits) & ~either).isZero());
  default:
    return all;
  }
}

Integer computeInteger(IntOp op, const Integer &a, const Integer &b,
                       PoisonFlags flags) {
  unsigned width = op >= Eq ? 1 : a.bits.getBitWidth();
  Integer result = {APInt(width, 0), APInt(width, 0), a.uncertainty};
  result.uncertainty.add(b.uncertainty);
  if (IntOrPoison bits = computeInt(op, a.bits, b.bits, flags))
    result.bits = std::move(*bits);
  else
    result.uncertainty.add({Cause::Poison});
  if (result.uncertainty.cause != Cause::None &&
      result.uncertainty.cause != Cause::Poison)
    result.unknown = unknownBitsOf(op, a, b, flags, width);
  return result;
}

Scalar offsetPointer(const Scalar &pointer, const Scalar &offset,
                     unsigned width) {
  if (!pointer.hasObject() && offset.hasObject())
    return offsetPointer(offset, pointer, width);
  Scalar result = pointer.hasObject()
                      ? pointer.weakened(offset.uncertainty, width)
                      : Scalar()
                            .weakened(pointer.uncertainty, width)
                            .weakened(offset.uncertainty, width);
  result.bits = (pointer.bits + offset.bits) & maskOf(width);
  if (result.hasObject() && !offset.isKnown())
    result.note = std::max(pointer.note, Note::PointerIntoObject);
  return result;
}

static PoisonFlags flagsOf(const User &op) {
  PoisonFlags flags;
  if (const auto *wraps = dyn_cast<OverflowingBinaryOperator>(&op))
    flags = {wraps->hasNoSignedWrap(), wraps->hasNoUnsignedWrap()};
  else if (const auto *truncation = dyn_cast<TruncInst>(&op))
    flags = {truncation->hasNoSignedWrap(), truncation->hasNoUnsignedWrap()};
  else if (const auto *exact = dyn_cast<PossiblyExactOperator>(&op))
    flags.exact = exact->isExact();
  else if (const auto *disjoint = dyn_cast<PossiblyDisjointInst>(&op))
    flags.disjoint = disjoint->isDisjoint();
  else if (const auto *comparison = dyn_cast<ICmpInst>(&op))
    flags.sameSign = comparison->hasSameSign();
  return flags;
}

static IntOp intOpOf(const User &op) {
  if (const auto *comparison = dyn_cast<ICmpInst>(&op))
    return comparisonOf(comparison->getPredicate());
  // clang-format off
  switch (Operator::getOpcode(&op)) {
  case Instruction::Add: return Add;
  case Instruction::Sub: return Sub;
  case Instruction::Mul: return Mul;
  case Instruction::UDiv: return UDiv;
  case Instruction::SDiv: return SDiv;
  case Instruction::URem: return URem;
  case Instruction::SRem: return SRem;
  case Instruction::Shl: return Shl;
  case Instruction::LShr: return LShr;
  case Instruction::AShr: return AShr;
  case Instruction::And: return And;
  case Instruction::Or: return Or;
  default: return Xor;
  }
  // clang-format on
}

/// `IntOp` has them in LLVM's order.
IntOp comparisonOf(unsigned predicate) {
  return IntOp(unsigned(Eq) + predicate - CmpInst::ICMP_EQ);
}

/// Whether two addresses, of which `a` has an object, compare the same wherever
/// the objects lie.
static bool isComparable(const Step &step, IntOp op, const Scalar &a,
                         const Scalar &b) {
  if (a.note != Note::Pointer)
    return false;
  if (b.note == Note::Pointer && a.payload == b.payload)
    return op <= Ule;
  const Memory &memory = step.execution.memory;
  auto isInside = [&](const Scalar &pointer) {
    const Object *object = memory.objectOf(pointer);
    return object && (pointer.bits - object->address < object->size ||
                      object->space == Object::Space::Code);
  };
  if (op > Ne || !isInside(a))
    return false;
  if (b.note == Note::Pointer)
    return isInside(b);
  // Shared and private memory start at 0, and their null is all ones.
  Type *type = step.op.getOperand(0)->getType()->getScalarType();
  bool isGeneric = type->isPointerTy() && type->getPointerAddressSpace() == 0;
  return b.isKnown() && (b.bits == maskOf(step.in[0].width()) ||
                         (b.bits == 0 && (isGeneric || !isUInt<32>(a.bits))));
}

/// Bytes that an operation only moves keep their notes.
static void moveNotes(Layouts &layouts, const Scalar &from, unsigned fromWidth,
                      int shift, Scalar &result, unsigned width) {
  if (from.note == Note::None || result.isPoison() || fromWidth % 8 ||
      width % 8 || shift % 8)
    return;
  SmallVector<Byte, 8> source(fromWidth / 8), bytes(width / 8);
  layouts.split(from, source);
  layouts.split(result, bytes);
  for (int index = 0; index < int(bytes.size()); ++index)
    if (unsigned at = index - shift / 8;
        at < source.size() && source[at].unknown)
      bytes[index] = source[at];
  Rule rule = result.uncertainty.rule;
  result = layouts.join(bytes).weakened({Cause::None, rule}, width);
}

/// Adds to the result what follows from the notes of the operands.
static void applyNotes(Step &step, IntOp op, Scalar a, Scalar b,
                       Scalar &result) {
  unsigned width = step.in[0].width();
  Scalar known = {result.bits, 0, 0, {Cause::None, result.uncertainty.rule}};
  bool commutes = op == Add || op == And || op == Or || op == Xor;
  if (commutes && a.note == Note::None)
    std::swap(a, b);
  Layouts &layouts = step.execution.layouts;
  if (op >= Eq) {
    if (isComparable(step, op, a, b) || isComparable(step, op, b, a))
      result = known;
  } else if (op == Sub && a.note == Note::Pointer && b.note == Note::Pointer &&
             a.payload == b.payload) {
    result = known;
  } else if (a.hasObject() && !b.hasObject() &&
             (op == Add || op == Sub || flagsOf(step.op).disjoint ||
              (commutes && b.isKnown() &&
               !(a.unknown & (op == And ? ~b.bits : b.bits))))) {
    b.bits = result.bits - a.bits;
    result = offsetPointer(a, b, width);
  } else if ((op == Shl || op == LShr) && b.isKnown()) {
    moveNotes(layouts, a, width, op == Shl ? int(b.bits) : -int(b.bits), result,
              width);
  } else if (op == Or) {
    auto bytesInUse = [](const Scalar &value) {
      unsigned used = 0;
      for (unsigned byte = 0; byte < 8; ++byte)
        used |= unsigned(uint8_t((value.bits | value.unknown) >> 8 * byte) != 0)
                << byte;
      return used;
    };
    if (!(bytesInUse(a) & bytesInUse(b)))
      for (const Scalar &operand : {a, b})
        moveNotes(layouts, operand, width, 0, result, width);
  }
}

void evaluateIntegerOperator(Step &step) {
  IntOp op = intOpOf(step.op);
  PoisonFlags flags = flagsOf(step.op);
  bool isNarrow = step.in[0].layout->partsPerElement == 1;
  for (unsigned element = 0; element < step.out.elements(); ++element) {
    for (unsigned lane : step.active) {
      Integer a = step.in[0].integerAt(element, lane),
              b = step.in[1].integerAt(element, lane);
      if (isDivision(op)) {
        auto defined = [](const Integer &value) {
          return value.uncertainty.cause < Cause::Undef ? value.bits
                                                        : IntOrPoison();
        };
        if (StringRef problem = divisionProblem(op, defined(a), defined(b));
            !problem.empty())
          return step.undefinedIn(lane, problem);
      }
      step.out.setInteger(element, lane, computeInteger(op, a, b, flags));
      Scalar &result = step.out.at(element, lane);
      if (isNarrow && !result.isKnown() && !result.isPoison())
        applyNotes(step, op, step.in[0].at(element, lane),
                   step.in[1].at(element, lane), result);
    }
  }
}

void resizeIntegers(Step &step) {
  bool isSigned = Operator::getOpcode(&step.op) == Instruction::SExt;
  const auto *extension = dyn_cast<PossiblyNonNegInst>(&step.op);
  PoisonFlags flags = flagsOf(step.op);
  unsigned from = step.in[0].layout->elementWidth,
           to = step.out.layout->elementWidth;
  auto resize = [&](const APInt &bits) {
    return isSigned ? bits.sextOrTrunc(to) : bits.zextOrTrunc(to);
  };
  for (unsigned element = 0; element < step.out.elements(); ++element) {
    for (unsigned lane : step.active) {
      Integer value = step.in[0].integerAt(element, lane);
      if ((flags.any() && !truncateInt(value.bits, to, flags)) ||
          (extension && extension->hasNonNeg() && value.bits.isNegative()))
        value.uncertainty.add({Cause::Poison});
      step.out.setInteger(
          element, lane,
          {resize(value.bits), resize(value.unknown), value.uncertainty});
      const Scalar &source = step.in[0].at(element, lane);
      Scalar &result = step.out.at(element, lane);
      if (source.note == Note::None || result.isPoison())
        continue;
      // An address stays one as long as it fits.
      if (std::min(from, to) >= 64 ||
          (source.hasObject() && to >= 32 && result.bits == source.bits)) {
        result.note = source.note;
        result.payload = source.payload;
      } else if (!isSigned) {
        moveNotes(step.execution.layouts, source, std::min(from, 64u), 0,
                  result, std::min(to, 64u));
      }
    }
  }
}

void castAddressSpace(Step &step) {
  unsigned from = step.in[0].layout->elementWidth,
           to = step.out.layout->elementWidth;
  if (from > 64 || to > 64)
    return step.unsupported("casts a pointer of more than 64 bits");
  auto isLow = [](const Value &pointer) {
    unsigned space = pointer.getType()->getPointerAddressSpace();
    return space == SharedSpace || space == PrivateSpace;
  };
  bool fromLow = isLow(*step.op.getOperand(0)), toLow = isLow(step.op);
  bool isAmd = step.execution.isAmd;
  mapElements(step, [&](unsigned element, unsigned lane) {
    Scalar pointer = step.in[0].at(element, lane);
    if (pointer.hasObject() && isUIntN(to, pointer.bits)) {
      pointer.unknown = (pointer.unknown | ~maskOf(from)) & maskOf(to);
      return pointer;
    }
    if (!fromLow && !toLow && from == to)
      return pointer;
    // AMD's null in shared and private memory is all ones.
    if (isAmd && pointer.isKnown() &&
        pointer.bits == (fromLow ? maskOf(from) : 0))
      return Scalar::exact(toLow ? maskOf(to) : 0)
          .weakened(pointer.uncertainty, to);
    return Scalar::anything(to, Cause::Choice, pointer.bits & maskOf(to))
        .weakened(pointer.uncertainty, to);
  });
}

/// Whether `inbounds` holds for a pointer of this execution.
static bool isInBounds(const Step &step, const Scalar &pointer) {
  const Object *object = step.execution.memory.objectOf(pointer);
  if (!object)
    return !pointer.isKnown() ||
           step.op.getType()->getPointerAddressSpace() != 0;
  return pointer.bits - object->address <= object->size;
}

void computeAddresses(Step &step) {
  const auto &gep = cast<GEPOperator>(step.op);
  const DataLayout &dataLayout = step.execution.dataLayout;
  unsigned width = step.out.layout->elementWidth;
  if (width != dataLayout.getIndexSizeInBits(gep.getPointerAddressSpace()) ||
      width > 64)
    return step.unsupported("indexes a pointer of more than 64 bits");
  PoisonFlags flags = {gep.hasNoUnsignedSignedWrap(), gep.hasNoUnsignedWrap()};
  mapElements(step, [&](unsigned element, unsigned lane) {
    return step.in[0].at(element, lane);
  });
  unsigned operand = 1;
  for (auto type = gep_type_begin(gep); type != gep_type_end(gep);
       ++type, ++operand) {
    StructType *structure = type.getStructTypeOrNull();
    APInt stride(
        64, structure ? dataLayout.getStructLayout(structure)->getElementOffset(
                            step.immediate(operand))
                      : type.getSequentialElementStride(dataLayout));
    stride = stride.trunc(width);
    mapElements(step, [&](unsigned element, unsigned lane) {
      const Scalar &base = step.out.at(element, lane);
      Integer index = step.in[operand].integerAt(element, lane);
      IntOrPoison bytes =
          structure
              ? stride
              : computeInt(Mul, index.bits.sextOrTrunc(width), stride, flags);
      if (!bytes || !computeInt(Add, APInt(width, base.bits), *bytes,
                                {false, flags.noUnsignedWrap}))
        return Scalar::poison(width);
      Scalar offset = Scalar::exact(bytes->getZExtValue())
                          .weakened(index.uncertainty, width);
      if (const Scalar &given = step.in[operand].at(element, lane);
          given.hasObject() && stride.isOne() && given.bits == offset.bits)
        offset = given;
      Scalar result = offsetPointer(base, offset, width);
      bool breaks = gep.isInBounds() && offset.bits &&
                    !(isInBounds(step, base) && isInBounds(step, result));
      return breaks ? result.weakened({Cause::Poison}, width) : result;
    });
  }
}

} // namespace lanefuzz::kernelref
