// Writes float operations, and records how exact each result is.

#include "gen/kernel/PerLaneStatements.h"

#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static constexpr Facts mayBeNan = {UniformIn::Workgroup, Precision::ExactOrNan},
                       inexact = {UniformIn::Workgroup, Precision::Inexact},
                       exactOrNan = {UniformIn::Lane, Precision::ExactOrNan};

/// A change of the signs of some elements, by an integer operation on the
/// elements or on the whole.
static Value *withSignsChanged(IrValuePool &pool, Type *type) {
  Random &random = pool.random;
  IRBuilder<> &builder = pool.builder;
  unsigned bits = type->getScalarSizeInBits();
  APInt signs(bitsOf(type), 0);
  bool changesAll = bits == bitsOf(type) || random.percent(60);
  for (unsigned end = bits; end <= bitsOf(type); end += bits)
    signs.setBitVal(end - 1, changesAll || random.percent(50));
  auto opcode = random.pick(
      {Instruction::Xor, Instruction::Xor, Instruction::And, Instruction::Or});
  Value *mask = builder.getInt(opcode == Instruction::And ? ~signs : signs);
  if (bitsOf(type) > 64 || random.percent(50))
    mask = ConstantFoldCastOperand(Instruction::BitCast, cast<Constant>(mask),
                                   integersLike(type), DataLayout());
  Value *changed = builder.CreateBinOp(
      opcode, pool.takeVariable(mask->getType(), exactValue), mask);
  return pool.limit(
      builder.Insert(CastInst::Create(Instruction::BitCast, changed, type)),
      mayBeNan);
}

/// With what a backend may fold into its user: a negation, a magnitude, or an
/// extension from half the width.
static Value *floatOperand(IrValuePool &pool, Type *type) {
  IRBuilder<> &builder = pool.builder;
  Random &random = pool.random;
  Facts required = random.percent(70) ? exactOrNan : Facts();
  Value *value =
      type->getScalarType()->isFloatTy() && random.percent(10)
          ? builder.CreateFPExt(
                pool.take(type->getWithNewType(builder.getHalfTy()), required),
                type)
      : random.percent(6) ? withSignsChanged(pool, type)
                          : pool.take(type, required);
  if (random.percent(12))
    value = builder.CreateUnaryIntrinsic(Intrinsic::fabs, value);
  return random.percent(15) ? builder.CreateFNeg(value) : value;
}

/// Only flags that cannot give poison.
static Value *withFlags(IrValuePool &pool, Value *value) {
  Random &random = pool.random;
  auto *op = dyn_cast<Instruction>(value);
  if (!op || !pool.swarm.usesFastMath || random.percent(40))
    return pool.limit(value, mayBeNan);
  op->setHasAllowContract(random.percent(70));
  op->setHasNoSignedZeros(random.percent(40));
  op->setHasAllowReciprocal(random.percent(20));
  op->setHasApproxFunc(random.percent(20));
  return pool.limit(value, inexact);
}

static Value *arithmetic(IrValuePool &pool, Type *type) {
  using Op = Instruction::BinaryOps;
  static constexpr Op opcodes[] = {Op::FAdd, Op::FAdd, Op::FAdd, Op::FSub,
                                   Op::FSub, Op::FMul, Op::FMul, Op::FMul,
                                   Op::FMul, Op::FDiv, Op::FDiv, Op::FRem};
  Op opcode = pool.swarm.pickUsual(pool.random, opcodes);
  Value *left = floatOperand(pool, type), *right = floatOperand(pool, type);
  // The builder would fold constants into a NaN, which counts as exact.
  return withFlags(
      pool, pool.builder.Insert(BinaryOperator::Create(opcode, left, right)));
}

static Value *floatIntrinsic(IrValuePool &pool, Type *type) {
  struct Row {
    StringLiteral name;
    unsigned operands;
    bool isExact;
    unsigned since = 0;
  };
  static constexpr Row rows[] = {{"fma", 3, true},
                                 {"fmuladd", 3, false},
                                 {"sqrt", 1, true},
                                 {"minnum", 2, false},
                                 {"maxnum", 2, false},
                                 {"minimum", 2, true},
                                 {"maximum", 2, true},
                                 {"minimumnum", 2, true, 21},
                                 {"maximumnum", 2, true, 21},
                                 {"floor", 1, true},
                                 {"ceil", 1, true},
                                 {"trunc", 1, true},
                                 {"round", 1, true},
                                 {"rint", 1, true},
                                 {"roundeven", 1, true},
                                 {"canonicalize", 1, true, 21},
                                 {"copysign", 2, true},
                                 {"ldexp", 1, true}};
  const Row &row = pool.swarm.pickUsual(pool.random, rows);
  // NVPTX leaves `ldexp` to a library.
  if (row.since > pool.swarm.llvmVersion ||
      (row.name == "ldexp" && !pool.swarm.target().backend().emitsMachineCode))
    return arithmetic(pool, type);
  SmallVector<Value *> operands(row.operands);
  for (Value *&operand : operands)
    operand = floatOperand(pool, type);
  if (row.name == "copysign")
    operands[1] = pool.withoutNan(operands[1]);
  if (row.name == "ldexp")
    operands.push_back(
        pool.take(type->getWithNewType(pool.builder.getInt32Ty()), exactValue));
  Value *result =
      withFlags(pool, pool.call(("llvm." + row.name).str(), type, operands));
  return row.isExact ? result : pool.limit(result, inexact);
}

/// The bits of a NaN do not decide it.
static Value *recordDecision(IrValuePool &pool, Value *result) {
  Facts known = pool.factsOf(result);
  if (known.precision == Precision::ExactOrNan)
    known.precision = Precision::Exact;
  return pool.record(result, known);
}

static Value *compare(IrValuePool &pool, Value *left, Value *right) {
  auto predicate = CmpInst::Predicate(
      pool.random.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE));
  return recordDecision(pool, pool.builder.CreateFCmp(predicate, left, right));
}

/// Backends look for minimums and for folds of the modifiers in these.
static Value *select(IrValuePool &pool, Type *type) {
  Random &random = pool.random;
  Value *first = floatOperand(pool, type), *second = floatOperand(pool, type);
  Value *condition =
      random.percent(50) ? compare(pool, first, second) : pool.takeCondition();
  if (random.percent(50))
    std::swap(first, second);
  return pool.builder.CreateSelect(condition, first, second);
}

static Value *clamp(IrValuePool &pool, Type *type) {
  Random &random = pool.random;
  Value *value = random.percent(50) ? arithmetic(pool, type)
                                    : pool.takeVariable(type, exactValue);
  bool isUnit = random.percent(50), isMax = random.percent(50);
  StringRef ending = random.pick({"num", "num", "imum"});
  for (int step = 0; step < 2; ++step, isMax ^= isUnit || random.percent(50)) {
    Value *bound =
        isUnit ? ConstantFP::get(type, isMax ? 0 : 1) : pool.take(type);
    value = pool.call(((isMax ? "llvm.max" : "llvm.min") + ending).str(), type,
                      {value, bound});
  }
  return pool.limit(value, inexact);
}

static Value *multiplyAdd(IrValuePool &pool, Type *type) {
  IRBuilder<> &builder = pool.builder;
  Value *left = floatOperand(pool, type), *right = floatOperand(pool, type);
  Value *product =
      withFlags(pool, builder.Insert(BinaryOperator::CreateFMul(left, right)));
  Value *addend = floatOperand(pool, type);
  if (pool.random.percent(50))
    std::swap(product, addend);
  return withFlags(pool, pool.random.percent(60)
                             ? builder.CreateFAdd(product, addend)
                             : builder.CreateFSub(product, addend));
}

static Value *toInteger(IrValuePool &pool, Type *type) {
  Type *integer =
      pool.builder.getIntNTy(pool.random.pick<unsigned>({8, 16, 32, 32, 64}));
  return pool.toInteger(pool.takeVariable(type, exactOrNan),
                        type->getWithNewType(integer));
}

Value *writeModifiedBits(IrValuePool &pool, Type *type) {
  IRBuilder<> &builder = pool.builder;
  Value *value = pool.takeVariable(type, exactOrNan);
  if (pool.random.percent(35))
    value = builder.CreateUnaryIntrinsic(Intrinsic::fabs, value);
  if (pool.random.percent(75))
    value = builder.CreateFNeg(value);
  Value *bits = builder.CreateBitCast(value, integersLike(type));
  if (pool.factsOf(bits).precision != Precision::Exact)
    pool.limit(bits, inexact);
  return bits;
}

Value *writeFloat(IrValuePool &pool, Type *type) {
  Random &random = pool.random;
  uint64_t kind = random.below(100);
  if (kind < 28)
    return arithmetic(pool, type);
  if (kind < 52)
    return floatIntrinsic(pool, type);
  if (kind < 60)
    return select(pool, type);
  if (kind < 66)
    return clamp(pool, type);
  if (kind < 74)
    return multiplyAdd(pool, type);
  if (kind < 80)
    return toInteger(pool, type);
  if (kind < 86) {
    pool.offer(writeModifiedBits(pool, type));
    return writeInteger(pool, integersLike(type));
  }
  Value *value = floatOperand(pool, type);
  if (kind < 92)
    return value;
  if (kind < 97)
    return compare(pool, value, floatOperand(pool, type));
  // Whether a NaN is quiet is one of its bits.
  auto classes = FPClassTest(random.below(fcAllFlags + 1));
  if (classes & fcNan)
    classes |= fcNan;
  return recordDecision(pool, pool.builder.createIsFPClass(value, classes));
}

} // namespace lanefuzz::kernelgen
