// Finds operands, and makes constants, loads and conversions.

#include "gen/kernel/IrValuePool.h"

#include "ir/Inputs.h"
#include "ir/LlvmConventions.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

Facts IrValuePool::factsOf(Value *value) {
  Facts known = {UniformIn::Workgroup, Precision::Exact};
  if (auto found = facts.find(value); found != facts.end())
    return found->second;
  if (auto *constant = dyn_cast<Constant>(value)) {
    // Folding can give a NaN.
    if (value->getType()->isFPOrFPVectorTy() && !constant->isNullValue() &&
        !constant->isFiniteNonZeroFP())
      known.precision = Precision::ExactOrNan;
    return known;
  }
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || isa<PHINode>(value))
    return {};
  for (Value *operand : instruction->operand_values())
    if (!operand->getType()->isTokenTy())
      known = known & factsOf(operand);
  return facts[value] = known;
}

/// A folded constant is shared, so it keeps its own facts.
Value *IrValuePool::record(Value *value, Facts known) {
  if (!isa<Constant>(value))
    facts[value] = known;
  return value;
}

Value *IrValuePool::recordBits(Value *value, UniformIn uniform) {
  return record(value, {uniform, value->getType()->isFPOrFPVectorTy()
                                     ? Precision::ExactOrNan
                                     : Precision::Exact});
}

void IrValuePool::offer(Value *value) {
  if (auto *members = dyn_cast<StructType>(value->getType()))
    for (unsigned index : seq(members->getNumElements())) {
      Value *member = builder.CreateExtractValue(value, index);
      if (member->getType()->isIntOrIntVectorTy() &&
          factsOf(member).precision != Precision::Exact)
        limit(member, {UniformIn::Workgroup});
      offer(member);
    }
  else if (!isa<Constant>(value))
    inScope.push_back(value);
}

Value *IrValuePool::call(StringRef name, Type *result,
                         ArrayRef<Value *> operands) {
  Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
  if (id == Intrinsic::not_intrinsic)
    internalError("the generator calls the unknown intrinsic " + name);
  CallInst *plain = builder.CreateIntrinsic(result, id, operands);
  if (!token || !plain->isConvergent())
    return plain;
  CallBase *controlled = CallBase::addOperandBundle(
      plain, LLVMContext::OB_convergencectrl,
      OperandBundleDef("convergencectrl", token), plain->getIterator());
  plain->eraseFromParent();
  return controlled;
}

static APInt randomInteger(Random &random, unsigned bits) {
  switch (random.below(6)) {
  case 0:
    return APInt(64, random.below(9)).zextOrTrunc(bits);
  case 1:
    // Around the ends of the inline constants.
    return APInt(64, random.between(-20, 70), true).sextOrTrunc(bits);
  case 2: {
    APInt power = APInt::getOneBitSet(bits, random.below(bits));
    power -= random.below(2);
    return random.percent(25) ? ~power : power;
  }
  case 3:
    return APInt(64, random.next()).sextOrTrunc(bits);
  case 4: {
    APInt bytes(128, 0);
    for (unsigned at = 0; at < bits; at += 8)
      bytes.insertBits(random.percent(50) ? 0xff : 0, at, 8);
    return bytes.zextOrTrunc(bits);
  }
  default:
    return APInt(64, edgeValue(random, std::min(bits, 64U))).zextOrTrunc(bits);
  }
}

static APFloat randomFloat(Random &random, const fltSemantics &format) {
  bool isNegative = random.percent(35), isInexact = false;
  if (random.percent(12))
    return random.pick({APFloat::getInf(format, isNegative),
                        APFloat::getLargest(format, isNegative),
                        APFloat::getSmallest(format, isNegative),
                        APFloat::getSmallestNormalized(format, isNegative)});
  APFloat value(random.percent(65)
                    ? random.pick({0.0, 0.0, 0.5, 1.0, 1.0, 2.0, 4.0, 255.0,
                                   0.15915494309189532})
                    : double(random.below(4000)) / 37);
  value.convert(format, APFloat::rmNearestTiesToEven, &isInexact);
  return isNegative ? -value : value;
}

Constant *IrValuePool::randomConstant(Type *type) {
  if (auto *vector = dyn_cast<FixedVectorType>(type);
      vector && random.percent(50)) {
    SmallVector<Constant *> elements(vector->getNumElements());
    for (Constant *&element : elements)
      element = randomConstant(vector->getElementType());
    return ConstantVector::get(elements);
  }
  Type *element = type->getScalarType();
  return element->isIntegerTy()
             ? ConstantInt::get(type, randomInteger(random, bitsOf(element)))
             : ConstantFP::get(type,
                               randomFloat(random, element->getFltSemantics()));
}

/// Every address stays within the first 56 KiB of the buffer.
Value *IrValuePool::loadInput(Type *type, UniformIn uniform) {
  if (!input)
    return randomConstant(type);
  Type *stored = storedTypeOf(type);
  Value *address = input;
  if (uniform != UniformIn::Lane && random.percent(30) &&
      swarm.target().backend().hasScalarRegisters)
    address = builder.CreateAddrSpaceCast(
        address, builder.getPtrTy(ConstantAddressSpace));
  Value *index = uniform == UniformIn::Lane ? globalThread : nullptr;
  if (random.percent(15))
    index = takeBelow(64, uniform);
  if (index)
    address = builder.CreateInBoundsGEP(stored, address, index);

  uint64_t alignment = PowerOf2Ceil(bitsOf(stored) / 8);
  if (random.percent(8))
    alignment >>= random.below(Log2_64(alignment) + 1);
  uint64_t offset = random.below(random.percent(60) ? 8 : 8192 / alignment);
  if (offset != 0)
    address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), address,
                                                 offset * alignment);
  Value *loaded =
      recordBits(builder.CreateAlignedLoad(stored, address, Align(alignment)),
                 index ? factsOf(index).uniform : UniformIn::Workgroup);
  return stored == type ? loaded : builder.CreateTrunc(loaded, type);
}

Value *IrValuePool::loadFromTable(Type *type, UniformIn uniform) {
  SmallVector<Constant *> entries(2U << random.below(3));
  for (Constant *&entry : entries)
    entry = randomConstant(type);
  ArrayType *array = ArrayType::get(type, entries.size());
  auto *table = new GlobalVariable(
      *builder.GetInsertBlock()->getModule(), array, /*isConstant=*/true,
      GlobalValue::InternalLinkage, ConstantArray::get(array, entries), "table",
      nullptr, GlobalValue::NotThreadLocal,
      random.percent(50) ? ConstantAddressSpace : GlobalAddressSpace);
  Value *index = takeBelow(entries.size(), uniform);
  return recordBits(
      builder.CreateLoad(type, builder.CreateInBoundsGEP(type, table, index)),
      factsOf(index).uniform);
}

Value *IrValuePool::withoutNan(Value *value) {
  Facts known = factsOf(value);
  if (known.precision != Precision::ExactOrNan)
    return value;
  Value *number =
      builder.CreateSelect(builder.CreateFCmpUNO(value, value),
                           ConstantFP::get(value->getType(), 3), value);
  return record(number, {known.uniform, Precision::Exact});
}

/// Both types have the same number of elements.
Value *IrValuePool::convertElements(Value *value, Type *type) {
  Type *from = value->getType();
  bool isSigned = random.percent(50);
  if (from == type)
    return value;
  if (from->isIntOrIntVectorTy())
    return type->isIntOrIntVectorTy()
               ? builder.CreateIntCast(value, type, isSigned)
           : isSigned ? builder.CreateSIToFP(value, type)
                      : builder.CreateUIToFP(value, type);
  if (type->isFPOrFPVectorTy()) {
    if (bitsOf(from) == bitsOf(type))
      value = builder.CreateFPExt(value,
                                  from->getWithNewType(builder.getFloatTy()));
    return builder.CreateFPCast(value, type);
  }
  return toInteger(value, type);
}

/// A NaN gives 0, whatever its bits. So does a value that is out of range,
/// unless the conversion saturates.
Value *IrValuePool::toInteger(Value *value, Type *type) {
  Facts known = factsOf(value);
  if (known.precision == Precision::ExactOrNan)
    known.precision = Precision::Exact;
  bool isSigned = random.percent(50);
  if (!swarm.isForGlobalISel && random.percent(40))
    return record(
        call(isSigned ? "llvm.fptosi.sat" : "llvm.fptoui.sat", type, value),
        known);

  Type *from = value->getType();
  Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, value);
  double bound = std::ldexp(1, int(type->getScalarSizeInBits()) - isSigned);
  Value *fits = builder.CreateFCmpOLT(size, ConstantFP::get(from, bound));
  Value *safe = builder.CreateSelect(fits, isSigned ? value : size,
                                     Constant::getNullValue(from));
  return record(isSigned ? builder.CreateFPToSI(safe, type)
                         : builder.CreateFPToUI(safe, type),
                known);
}

static unsigned elementsOf(Type *type) {
  auto *vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

Value *IrValuePool::convert(Value *value, Type *type) {
  Type *from = value->getType();
  if (from == type)
    return value;
  if (bitsOf(from) == bitsOf(type) && random.percent(75)) {
    Facts known = factsOf(value);
    if (known.precision == Precision::ExactOrNan)
      known.precision = Precision::Inexact;
    else if (known.precision == Precision::Exact && type->isFPOrFPVectorTy())
      known.precision = Precision::ExactOrNan;
    return record(builder.CreateBitCast(value, type), known);
  }
  unsigned given = elementsOf(from), wanted = elementsOf(type);
  if (given == wanted)
    return convertElements(value, type);
  if (wanted == 1)
    return convert(builder.CreateExtractElement(value, random.below(given)),
                   type);
  if (given == 1)
    return builder.CreateVectorSplat(wanted,
                                     convert(value, type->getScalarType()));
  SmallVector<int> mask(wanted);
  for (int &element : mask)
    element = int(random.below(given));
  return convertElements(builder.CreateShuffleVector(value, mask), type);
}

/// A null `type` stands for any.
Value *IrValuePool::find(Type *type, Facts required) {
  SmallVector<Value *> all, unused;
  for (Value *value : inScope)
    if ((!type || value->getType() == type) && factsOf(value).meets(required)) {
      all.push_back(value);
      if (value->use_empty() && !taken.contains(value))
        unused.push_back(value);
    }
  if (all.empty())
    return nullptr;
  Value *found = !unused.empty() && random.percent(75)
                     ? random.pick(ArrayRef(unused).take_back(2))
                     : random.pick(ArrayRef(all).take_back(
                           random.percent(60) ? 3 : all.size()));
  taken.insert(found);
  return found;
}

/// What analyses can prove of these depends on the size of the wave and of the
/// workgroup.
Value *IrValuePool::fromThreadId() {
  unsigned around = swarm.target().waveSize << random.below(3) >> 1;
  switch (random.below(6)) {
  case 0:
    return builder.CreateLShr(thread, Log2_32(around));
  case 1:
    return builder.CreateAnd(thread, ~(around - 1));
  case 2:
    return builder.CreateAnd(thread, around - 1);
  default:
    return thread;
  }
}

Value *IrValuePool::takeVariable(Type *type, Facts required) {
  if (!nextOperand && random.percent(swarm.table.uniformOperands))
    required.uniform = std::max(required.uniform, UniformIn::Wave);
  bool isFloat = type->isFPOrFPVectorTy();
  if (isFloat && required.precision == Precision::Exact)
    return withoutNan(
        takeVariable(type, {required.uniform, Precision::ExactOrNan}));

  if (nextOperand && required.uniform == UniformIn::Lane)
    return convert(std::exchange(nextOperand, nullptr), type);

  Value *value = nullptr;
  if (thread && required.uniform == UniformIn::Lane &&
      random.percent(swarm.table.identityOperands))
    value = fromThreadId();
  // Otherwise nearly all would derive from the kernel's scalars.
  else if (random.percent(88))
    value = find(random.percent(85) ? type : nullptr, required);
  if (value && required.uniform == UniformIn::Lane &&
      isa<llvm::Argument>(value) && input && random.percent(70))
    value = nullptr;
  if (!value && (!input || random.percent(35)))
    value = find(nullptr, required);
  if (!value)
    return loadInput(type, required.uniform);
  if (value->getType()->isFPOrFPVectorTy() && value->getType() != type &&
      required.precision != Precision::Inexact)
    value = withoutNan(value);
  return convert(value, type);
}

Value *IrValuePool::take(Type *type, Facts required) {
  if (!nextOperand && random.percent(swarm.table.constantOperands))
    return randomConstant(type);
  return takeVariable(type, required);
}

Value *IrValuePool::takeBelow(unsigned bound, UniformIn uniform) {
  return builder.CreateAnd(
      takeVariable(builder.getInt32Ty(), {uniform, Precision::Exact}),
      bound - 1);
}

Value *IrValuePool::takeCondition(UniformIn uniform) {
  Facts required = {uniform, Precision::Exact};
  if (random.percent(30))
    if (Value *found = find(builder.getInt1Ty(), required))
      return found;
  if (random.percent(12)) {
    Value *first = takeCondition(uniform), *second = takeCondition(uniform);
    return builder.CreateBinOp(
        random.pick({Instruction::And, Instruction::Or, Instruction::Xor}),
        first, second);
  }
  auto predicate = CmpInst::Predicate(random.between(
      CmpInst::FIRST_ICMP_PREDICATE, CmpInst::LAST_ICMP_PREDICATE));
  if (random.percent(55)) {
    unsigned bound = 2U << random.below(4);
    Value *small = takeBelow(bound, uniform);
    Value *other = random.percent(25) ? takeBelow(bound, uniform)
                                      : builder.getInt32(random.below(bound));
    return builder.CreateICmp(predicate, small, other);
  }
  Type *type = random.pick(swarm.integerTypes)->getScalarType();
  Value *left = takeVariable(type, required);
  if (random.percent(20))
    return builder.CreateTrunc(left, builder.getInt1Ty());
  return builder.CreateICmp(predicate, left, take(type, required));
}

} // namespace lanefuzz::kernelgen
