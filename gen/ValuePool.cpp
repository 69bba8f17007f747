// Supplies operands.

#include "gen/ValuePool.h"

#include "ir/Inputs.h"
#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

/// Beyond this many arguments, old values are converted instead.
static constexpr unsigned usualArguments = 5;

Value ValuePool::record(Value value, Guarantees known) {
  guarantees[value] = known;
  return value;
}

Value ValuePool::recordScalar(Operation *op) {
  Guarantees known = uniformValue;
  for (Value operand : op->getOperands())
    known = known & guaranteesOf(operand);
  for (Value result : op->getResults())
    record(result, known);
  return op->getResult(0);
}

std::vector<Value> ValuePool::release(size_t mark) {
  std::vector<Value> unused;
  for (Value value : ArrayRef(inScope).drop_front(mark))
    if (value.use_empty() && !taken.contains(value))
      unused.push_back(value);
  inScope.resize(mark);
  return unused;
}

Value ValuePool::constant(Type type, uint64_t bits) {
  APInt number(elementBits(type), bits, /*isSigned=*/false,
               /*implicitTrunc=*/true);
  Type element = getElementTypeOrSelf(type);
  TypedAttr attribute;
  if (auto real = dyn_cast<FloatType>(element))
    attribute =
        FloatAttr::get(element, APFloat(real.getFloatSemantics(), number));
  else
    attribute = IntegerAttr::get(element, number);
  if (auto vector = dyn_cast<VectorType>(type))
    attribute = DenseElementsAttr::get(vector, attribute);

  Value &value = constants[attribute];
  if (!value) {
    auto atTop = OpBuilder::atBlockBegin(&function.front());
    value =
        record(arith::ConstantOp::create(atTop, function.getLoc(), attribute),
               uniformValue);
  }
  return value;
}

Value ValuePool::constantOfRow(StringRef rowName, uint32_t number) {
  Operation *op = rowNamed(rowName).build(builder, {}, builder.getI32Type());
  op->setAttr("value", builder.getI32IntegerAttr(int32_t(number)));
  return record(op->getResult(0), uniformValue);
}

Value ValuePool::randomConstant(Type type) {
  // AMDGPU encodes -16 to 64 inline, and other numbers as literals.
  if (random.percent(45))
    return constant(type, random.between(-17, 65));
  if (random.percent(60))
    return constant(type, edgeValue(random, elementBits(type)));
  uint64_t bits = random.next();
  constexpr StringLiteral otherSpelling = "llvm.mlir.constant";
  if (type.isInteger(32) && (bits >> 61) == 0 &&
      swarm.has(rowNamed(otherSpelling)))
    return constantOfRow(otherSpelling, uint32_t(bits));
  return constant(type, bits);
}

Value ValuePool::newArgument(Type type, bool uniform) {
  unsigned position = function.getNumArguments();
  (void)function.insertArgument(position, type, {}, function.getLoc());
  if (uniform)
    function.setArgAttr(position, uniformAttrName, builder.getUnitAttr());
  Value argument = record(function.getArgument(position), {true, uniform});
  if (isValueType(type))
    arguments.push_back(argument);
  return argument;
}

Value ValuePool::identity(const OpRow &row, bool anyImmediates) {
  SmallVector<int64_t> values;
  for (const Immediate &immediate : row.immediates)
    values.push_back(anyImmediates
                         ? random.between(immediate.min, immediate.max)
                         : *immediate.usual);
  Type type = typeOfSlot(row.results.front(), builder.getI32Type(), nullptr);
  return record(row.build(builder, {}, type, values)->getResult(0),
                definedValue);
}

Value ValuePool::laneId() {
  return convert(identity(rowNamed("gpu.lane_id"), false),
                 builder.getI32Type());
}

Value ValuePool::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  auto asInteger = [&](Type other) {
    return builder.getIntegerType(totalBits(other));
  };
  auto repack = [&](Value bits, Type to) {
    return recordScalar(rowNamed("llvm.bitcast").build(builder, bits, to));
  };
  if (isa<VectorType>(from))
    return convert(repack(value, asInteger(from)), type);
  if (isa<VectorType>(type))
    return repack(convert(value, asInteger(type)), type);
  if (isa<FloatType>(from))
    return convert(compute<arith::BitcastOp>(asInteger(from), value), type);
  if (isa<FloatType>(type))
    return compute<arith::BitcastOp>(type, convert(value, asInteger(type)));

  if (from.isIndex() && type.isInteger(1))
    return convert(convert(value, builder.getI32Type()), type);

  bool isSigned = random.percent(50);
  if (from.isIndex() || type.isIndex())
    return isSigned ? compute<arith::IndexCastOp>(type, value)
                    : compute<arith::IndexCastUIOp>(type, value);
  if (elementBits(from) > elementBits(type))
    return compute<arith::TruncIOp>(type, value);
  return isSigned ? compute<arith::ExtSIOp>(type, value)
                  : compute<arith::ExtUIOp>(type, value);
}

/// Null if there is none. A null `type` stands for any.
Value ValuePool::find(Type type, Guarantees required) {
  SmallVector<Value> fitting, unused;
  for (Value value : llvm::concat<Value>(arguments, inScope)) {
    if ((type && value.getType() != type) ||
        !guaranteesOf(value).meets(required))
      continue;
    fitting.push_back(value);
    if (value.use_empty() && !taken.contains(value))
      unused.push_back(value);
  }
  if (fitting.empty())
    return nullptr;
  Value chosen;
  if (!unused.empty() && random.percent(75))
    chosen = random.pick(unused);
  else
    chosen =
        random.pick(ArrayRef(fitting).take_back(random.percent(50) ? 3 : 99));
  taken.insert(chosen);
  return chosen;
}

/// A comparison of two random numbers for equality is nearly always false, and
/// so is one with a far-off constant. One of a few low bits splits the lanes.
Value ValuePool::newCondition(Guarantees required) {
  Type type = random.pick(swarm.types);
  if (!type.isInteger() || type.isInteger(1))
    type = builder.getI32Type();
  Value left = takeVariable(type, required), right;
  if (random.percent(50)) {
    right = take(type, required);
  } else {
    uint64_t mask = random.pick<uint64_t>({1, 3, 7, 16});
    left = compute<arith::AndIOp>(left, constant(type, mask));
    right = constant(type, random.next() & mask);
  }
  auto predicate = arith::CmpIPredicate(
      random.below(arith::getMaxEnumValForCmpIPredicate() + 1));
  return compute<arith::CmpIOp>(predicate, left, right);
}

Value ValuePool::takeVariable(Type type, Guarantees required) {
  bool roomForArgument = function.getNumArguments() < usualArguments;
  if (!required.uniform && random.percent(swarm.identityOperands)) {
    const OpRow *row = random.pick(swarm.identityRows);
    return convert(identity(*row, random.percent(10)), type);
  }
  if (type.isInteger(1) && random.percent(60))
    return newCondition(required);
  if (roomForArgument && random.percent(25))
    return newArgument(type, required.uniform);
  if (random.percent(88))
    if (Value value = find(type, required))
      return value;
  if (!roomForArgument || random.percent(60))
    if (Value value = find(nullptr, required))
      return convert(value, type);
  return newArgument(type, required.uniform);
}

Value ValuePool::take(Type type, Guarantees required) {
  if (random.percent(swarm.constantOperands))
    return randomConstant(type);
  return takeVariable(type, random.percent(swarm.uniformOperands) ? uniformValue
                                                                  : required);
}

} // namespace lanefuzz
