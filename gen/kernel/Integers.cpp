// Writes integer operations, with the guards that keep them defined.

#include "gen/kernel/PerLaneStatements.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

using Op = Instruction::BinaryOps;

namespace {

class IntegerWriter {
public:
  IntegerWriter(IrValuePool &pool, Type *type)
      : pool(pool), builder(pool.builder), random(pool.random), type(type),
        bits(type->getScalarSizeInBits()) {}

  Value *operation();
  Value *idiom();

private:
  Constant *constant(uint64_t value) const {
    return ConstantInt::get(type, APInt(64, value).zextOrTrunc(bits));
  }
  Value *operand();
  Value *narrowed(Facts required = {});
  Value *shiftAmount();
  Value *field(unsigned width, bool isSigned);
  Value *compare(Value *left, Value *right);

  Value *binary(Op opcode);
  Value *divide(Op opcode);
  Value *intrinsic(StringRef name);
  Value *select();

  Value *multiplyAdd();
  Value *multiplyHigh();
  Value *packFields();
  Value *sumOfProducts();
  Value *clamp();
  Value *insertBits();
  Value *rotate();
  Value *addWithCarry();
  Value *difference();
  Value *countBits();
  Value *chain();
  Value *extractField();

  IrValuePool &pool;
  IRBuilder<> &builder;
  Random &random;
  Type *type;
  unsigned bits;
};

} // namespace

/// A backend must not fold a float's modifier into an integer instruction.
Value *IntegerWriter::operand() {
  if (pool.swarm.has(KernelStatement::Float) && random.percent(12))
    if (Type *floats = random.pick(pool.swarm.floatTypes);
        integersLike(floats) == type)
      return writeModifiedBits(pool, floats);
  return random.percent(15) ? narrowed() : pool.take(type);
}

/// A value of which an analysis can prove that it has few bits. The widths lie
/// around those at which backends choose cheaper instructions.
Value *IntegerWriter::narrowed(Facts required) {
  Value *value = pool.takeVariable(type, required);
  unsigned width = random.pick<unsigned>({8, 8, 16, 16, 24, 24, 32, 32, 4});
  width += random.pick({0, 0, 0, 0, -1, 1});
  if (width >= bits)
    width = random.between(1, bits);
  APInt mask = APInt::getLowBitsSet(bits, width);
  switch (random.below(6)) {
  case 0:
    return builder.CreateLShr(value, bits - width);
  case 1:
    return builder.CreateAShr(value, bits - width);
  case 2:
    return builder.CreateSExt(
        builder.CreateTrunc(value, type->getWithNewBitWidth(width)), type);
  case 3:
    return builder.CreateOr(value, ~mask);
  default:
    return builder.CreateAnd(value, mask);
  }
}

Value *IntegerWriter::shiftAmount() {
  if (random.percent(35))
    return constant(random.below(bits));
  if (random.percent(45))
    return constant(random.below(divideCeil(bits, 8)) * 8);
  Value *amount = builder.CreateAnd(pool.takeVariable(type, exactValue),
                                    bit_floor(bits) - 1);
  return random.percent(20) ? builder.CreateOr(amount, bit_floor(bits) / 2)
                            : amount;
}

/// An aligned part of a value, such as its third byte.
Value *IntegerWriter::field(unsigned width, bool isSigned) {
  width = std::min(width, bits);
  Value *value = pool.takeVariable(type);
  if (uint64_t first = random.below(bits / width) * width)
    value = builder.CreateLShr(value, first);
  return builder.CreateIntCast(
      builder.CreateTrunc(value, type->getWithNewBitWidth(width)), type,
      isSigned);
}

Value *IntegerWriter::compare(Value *left, Value *right) {
  return builder.CreateICmp(
      CmpInst::Predicate(random.between(CmpInst::FIRST_ICMP_PREDICATE,
                                        CmpInst::LAST_ICMP_PREDICATE)),
      left, right);
}

Value *IntegerWriter::divide(Op opcode) {
  bool isNarrow = random.percent(55);
  auto exactOperand = [&] {
    return isNarrow ? narrowed(exactValue) : pool.take(type, exactValue);
  };
  Value *dividend = exactOperand();
  Value *divisor =
      random.percent(35) ? pool.randomConstant(type) : exactOperand();
  if (bits < 3)
    return builder.CreateXor(dividend, divisor);
  bool isSigned = opcode == Op::SDiv || opcode == Op::SRem;
  // Neither 0 nor -1. Masks keep what is known of the other bits.
  if (isa<Constant>(divisor) || random.percent(30)) {
    Value *isBad =
        isSigned ? builder.CreateICmpULT(
                       builder.CreateAdd(divisor, constant(1)), constant(2))
                 : builder.CreateIsNull(divisor);
    divisor = builder.CreateSelect(isBad, constant(3), divisor);
  } else {
    divisor = builder.CreateOr(divisor, 1);
    if (isSigned)
      divisor = builder.CreateAnd(divisor, ~APInt(bits, 2));
  }
  return builder.CreateBinOp(opcode, dividend, divisor);
}

Value *IntegerWriter::binary(Op opcode) {
  if (Instruction::isIntDivRem(opcode))
    return divide(opcode);
  Value *left = operand();
  Value *right = Instruction::isShift(opcode) ? shiftAmount() : operand();
  return builder.CreateBinOp(opcode, left, right);
}

Value *IntegerWriter::intrinsic(StringRef name) {
  SmallVector<Value *> operands = {operand()};
  Type *result = type;
  if (name == "bswap" && bits % 16 != 0)
    name = "bitreverse";
  if (name.ends_with("cmp") && pool.swarm.isForGlobalISel)
    name = "smin";
  if (is_contained({"abs", "ctlz", "cttz"}, name))
    operands.push_back(builder.getFalse());
  else if (name.ends_with("shl.sat"))
    operands.push_back(shiftAmount());
  else if (!is_contained({"bswap", "bitreverse", "ctpop"}, name))
    operands.push_back(operand());

  if (name.starts_with("fsh"))
    operands.push_back(random.percent(50) ? shiftAmount() : operand());
  else if (name.ends_with("overflow"))
    result = StructType::get(type, type->getWithNewBitWidth(1));
  else if (name.ends_with("cmp") && bits < 2)
    result = type->getWithNewBitWidth(8);
  return pool.call(("llvm." + name).str(), result, operands);
}

Value *IntegerWriter::select() {
  Value *first = operand(), *second = operand();
  Value *condition = random.percent(60)   ? pool.takeCondition()
                     : random.percent(50) ? compare(first, second)
                                          : compare(first, operand());
  return builder.CreateSelect(condition, first, second);
}

Value *IntegerWriter::operation() {
  static constexpr Op opcodes[] = {
      Op::Add, Op::Add,  Op::Sub,  Op::Mul,  Op::And,  Op::Or,   Op::Xor,
      Op::Shl, Op::LShr, Op::AShr, Op::UDiv, Op::SDiv, Op::URem, Op::SRem};
  static constexpr StringLiteral intrinsics[] = {"smin",
                                                 "smax",
                                                 "umin",
                                                 "umax",
                                                 "abs",
                                                 "ctlz",
                                                 "cttz",
                                                 "ctpop",
                                                 "bswap",
                                                 "bitreverse",
                                                 "fshl",
                                                 "fshr",
                                                 "scmp",
                                                 "ucmp",
                                                 "uadd.sat",
                                                 "usub.sat",
                                                 "sadd.sat",
                                                 "ssub.sat",
                                                 "ushl.sat",
                                                 "sshl.sat",
                                                 "uadd.with.overflow",
                                                 "usub.with.overflow",
                                                 "sadd.with.overflow",
                                                 "ssub.with.overflow",
                                                 "umul.with.overflow",
                                                 "smul.with.overflow"};
  uint64_t kind = random.below(100);
  if (kind < 55)
    return binary(pool.swarm.pickUsual(random, opcodes));
  if (kind < 78)
    return intrinsic(pool.swarm.pickUsual(random, intrinsics));
  if (kind < 88)
    return select();
  if (kind < 90)
    return builder.CreateFreeze(operand());
  Value *left = operand();
  return compare(left, operand());
}

Value *IntegerWriter::multiplyAdd() {
  Value *left = narrowed();
  Value *product = builder.CreateMul(left, narrowed());
  Op opcode = random.pick({Op::Add, Op::Add, Op::Sub});
  return builder.CreateBinOp(opcode, product, operand());
}

Value *IntegerWriter::multiplyHigh() {
  if (bits > 64)
    return multiplyAdd();
  Type *wide = type->getExtendedType();
  bool isSigned = random.percent(50);
  Value *left = builder.CreateIntCast(operand(), wide, isSigned);
  isSigned ^= random.percent(10);
  Value *right = builder.CreateIntCast(operand(), wide, isSigned);
  Value *whole = builder.CreateBinOp(
      random.pick({Op::Mul, Op::Mul, Op::Add, Op::Sub}), left, right);
  unsigned shift = random.percent(70) ? bits : random.below(bits + 1);
  return builder.CreateTrunc(builder.CreateLShr(whole, shift), type);
}

Value *IntegerWriter::packFields() {
  unsigned width = random.pick<unsigned>({8, 8, 8, 16, 16, 32});
  Value *packed = field(width, random.percent(10));
  for (unsigned at = width; at < std::min(bits, 4 * width); at += width)
    if (random.percent(80)) {
      Value *part = builder.CreateShl(field(width, random.percent(10)), at);
      packed = builder.CreateOr(packed, part);
    }
  return packed;
}

Value *IntegerWriter::sumOfProducts() {
  unsigned width = random.pick<unsigned>({8, 8, 8, 16});
  bool isSigned = random.percent(50);
  Value *sum = operand();
  for (int64_t terms = random.between(2, 4); terms != 0; --terms) {
    Value *left = field(width, isSigned);
    Value *right = field(width, isSigned != random.percent(8));
    sum = builder.CreateAdd(builder.CreateMul(left, right), sum);
  }
  return sum;
}

Value *IntegerWriter::clamp() {
  using namespace Intrinsic;
  Value *value = operand();
  bool isSigned = random.percent(50), isMax = random.percent(50);
  bool hasConstantBounds = random.percent(60);
  for (int64_t steps = random.between(2, 3); steps != 0; --steps) {
    Value *bound = hasConstantBounds ? pool.randomConstant(type) : operand();
    value = builder.CreateBinaryIntrinsic(
        isSigned ? (isMax ? smax : smin) : (isMax ? umax : umin), value, bound);
    isMax ^= random.percent(70);
    isSigned ^= random.percent(10);
  }
  return value;
}

Value *IntegerWriter::insertBits() {
  Value *mask = random.percent(40) ? pool.randomConstant(type) : operand();
  Value *inside = builder.CreateAnd(operand(), mask);
  Value *inverse = builder.CreateNot(mask);
  Value *outside = builder.CreateAnd(operand(), inverse);
  return builder.CreateBinOp(random.pick({Op::Or, Op::Xor, Op::Add}), inside,
                             outside);
}

Value *IntegerWriter::extractField() {
  Value *value = operand();
  if (random.percent(50)) {
    value = builder.CreateShl(value, shiftAmount());
    Op opcode = random.pick({Op::LShr, Op::AShr});
    return builder.CreateBinOp(opcode, value, shiftAmount());
  }
  value = builder.CreateLShr(value, shiftAmount());
  Value *power = builder.CreateShl(constant(1), shiftAmount());
  return builder.CreateAnd(value, builder.CreateSub(power, constant(1)));
}

Value *IntegerWriter::rotate() {
  Value *high = operand(), *low = random.percent(60) ? high : operand();
  Value *amount = shiftAmount();
  Value *rest =
      builder.CreateAnd(builder.CreateNeg(amount), bit_floor(bits) - 1);
  high = builder.CreateShl(high, amount);
  return builder.CreateOr(high, builder.CreateLShr(low, rest));
}

Value *IntegerWriter::addWithCarry() {
  Value *first = operand();
  Op opcode = random.pick({Op::Add, Op::Sub});
  Value *low = builder.CreateBinOp(opcode, first, operand());
  Value *carry = random.percent(60) ? builder.CreateICmpULT(low, first)
                                    : compare(low, operand());
  carry = builder.CreateIntCast(carry, type, random.percent(30));
  Value *high = builder.CreateBinOp(opcode, operand(), carry);
  if (random.percent(50))
    pool.offer(low);
  opcode = random.pick({Op::Add, Op::Sub});
  return builder.CreateBinOp(opcode, high, operand());
}

Value *IntegerWriter::difference() {
  Value *left = operand(), *right = operand();
  Value *condition = compare(left, right);
  Value *forward = builder.CreateSub(left, right);
  Value *distance =
      builder.CreateSelect(condition, forward, builder.CreateSub(right, left));
  return builder.CreateAdd(distance, operand());
}

/// The count is poison for 0, where the select does not take it.
Value *IntegerWriter::countBits() {
  Value *value = random.percent(50) ? narrowed(exactValue)
                                    : pool.takeVariable(type, exactValue);
  Value *count = pool.call(random.pick({"llvm.ctlz", "llvm.cttz"}), type,
                           {value, builder.getTrue()});
  Value *forZero = random.pick<Value *>(
      {Constant::getAllOnesValue(type), constant(bits), constant(0)});
  return builder.CreateSelect(builder.CreateIsNull(value), forZero, count);
}

/// Backends have instructions of three operands for many of these.
Value *IntegerWriter::chain() {
  Value *inputs[] = {operand(), operand(), operand()};
  Value *value = inputs[0];
  bool isBitwise = random.percent(50);
  for (int64_t steps = random.between(2, 5); steps != 0; --steps) {
    Op opcode = isBitwise ? random.pick({Op::And, Op::Or, Op::Xor})
                          : random.pick({Op::Add, Op::Sub, Op::Shl, Op::Or,
                                         Op::And, Op::Xor});
    Value *other = opcode == Op::Shl ? shiftAmount() : random.pick(inputs);
    if (opcode != Op::Shl && random.percent(20))
      other = builder.CreateNot(other);
    value = builder.CreateBinOp(opcode, value, other);
    if (random.percent(25))
      std::swap(value, inputs[random.below(3)]);
  }
  for (Value *input : inputs)
    if (!isa<Constant>(input) && input->use_empty())
      value = builder.CreateXor(value, input);
  return value;
}

Value *IntegerWriter::idiom() {
  using Self = IntegerWriter;
  static constexpr Value *(Self::*idioms[])() = {
      &Self::multiplyAdd,   &Self::multiplyHigh, &Self::packFields,
      &Self::sumOfProducts, &Self::clamp,        &Self::insertBits,
      &Self::extractField,  &Self::rotate,       &Self::addWithCarry,
      &Self::difference,    &Self::countBits,    &Self::chain};
  return (this->*pool.swarm.pickUsual(random, idioms))();
}

Value *writeInteger(IrValuePool &pool, Type *type) {
  return IntegerWriter(pool, type).operation();
}

Value *writeIntegerIdiom(IrValuePool &pool, Type *type) {
  return IntegerWriter(pool, type).idiom();
}

} // namespace lanefuzz::kernelgen
