// Writes the operations of the table, with operands that meet their
// preconditions.

#include "gen/Writer.h"

#include "ir/OpTable.h"
#include "ir/Ports.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

static bool hasPrecondition(const OpRow &row, Precondition precondition) {
  return llvm::any_of(row.operands, [&](const OperandRule &rule) {
    return rule.precondition == precondition;
  });
}

/// Gives nothing if the program has no types that suit the row.
std::optional<std::pair<Type, Type>> Writer::chooseTypes(const OpRow &row) {
  bool hasU = llvm::is_contained(row.results, Slot::U);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Type t = attempt < 10 ? random.pick(features.types)
                          : builder.getIntegerType(attempt == 10 ? 32 : 64);
    Type u = hasU ? random.pick(features.types) : t;
    // An i1 has no number that is a safe signed divisor.
    if (t.isInteger(1) && hasPrecondition(row, Precondition::SignedDivisor))
      continue;
    if ((!hasU || t != u) && row.hasTypes(t, u))
      return {{t, u}};
  }
  return std::nullopt;
}

Value Writer::operandFor(Precondition precondition, Type type) {
  if (precondition == Precondition::None)
    return pool.take(type);
  unsigned bits = elementBits(type);
  bool constant = random.percent(50);
  if (precondition == Precondition::ShiftAmount) {
    if (constant)
      return pool.constant(type, random.below(bits));
    Value amount = pool.take(type);
    return pool.compute<arith::AndIOp>(
        amount, pool.constant(type, llvm::bit_floor(bits) - 1));
  }

  bool negative =
      precondition == Precondition::SignedDivisor && random.percent(30);
  if (constant && bits >= 8) {
    int64_t magnitude = random.between(2, 100);
    return pool.constant(type, negative ? -magnitude : magnitude);
  }
  Value divisor = pool.take(type, definedValue);
  if (precondition == Precondition::Divisor)
    return pool.compute<arith::MaxUIOp>(divisor, pool.constant(type, 1));
  if (negative)
    return pool.compute<arith::MinSIOp>(divisor, pool.constant(type, -2));
  return pool.compute<arith::MaxSIOp>(divisor, pool.constant(type, 1));
}

/// `usual` is the chance of each usual value, in percent.
SmallVector<int64_t> Writer::drawImmediates(const OpRow &row, unsigned usual) {
  SmallVector<int64_t> values;
  for (const Immediate &immediate : row.immediates)
    values.push_back(immediate.usual && random.percent(usual)
                         ? *immediate.usual
                         : random.between(immediate.min, immediate.max));
  return values;
}

Operation *Writer::build(const OpRow &row, ValueRange operands, Type t, Type u,
                         ArrayRef<int64_t> immediates) {
  SmallVector<Type> types = llvm::map_to_vector(
      row.results, [&](Slot slot) { return typeOfSlot(slot, t, u); });
  return row.build(builder, operands, types, immediates);
}

void Writer::writeScalar() {
  const OpRow &row = *random.pick(features.scalarRows);
  auto types = chooseTypes(row);
  if (!types)
    return;
  auto [t, u] = *types;
  SmallVector<Value> operands;
  for (const OperandRule &rule : row.operands)
    operands.push_back(
        operandFor(rule.precondition, typeOfSlot(rule.slot, t, u)));
  Operation *op = build(row, operands, t, u, drawImmediates(row, 0));
  pool.recordScalar(op);
  for (Value result : op->getResults())
    pool.offer(result);
}

void Writer::recordCrossLane(const OpRow &row, Operation *op,
                             const Place &place) {
  bool defined =
      !place.mayLeaveLoop &&
      !(row.mayBeDisputed &&
        row.mayBeDisputed({target, place.activePrefix == target.waveSize}, op));
  for (Value operand : op->getOperands())
    defined &= pool.factsOf(operand).defined;
  for (Value result : op->getResults())
    pool.record(result, {defined, defined && row.uniformResult});
}

void Writer::writeCrossLane(const Place &place) {
  const OpRow &row = *random.pick(features.crossLaneRows);
  auto types = chooseTypes(row);
  if (!types)
    return;
  auto [t, u] = *types;
  if (hasPrecondition(row, Precondition::ShuffleWidth))
    return writeShuffle(row, t, place);

  // Here one lane that is not defined spoils them all.
  Facts demand = row.uniformResult ? definedValue : anyValue;
  SmallVector<Value> operands;
  for (const OperandRule &rule : row.operands)
    operands.push_back(pool.take(typeOfSlot(rule.slot, t, u), demand));
  Operation *op =
      build(row, operands, t, u, drawImmediates(row, features.usualImmediates));
  recordCrossLane(row, op, place);
  for (Value result : op->getResults())
    pool.offer(result);
}

void Writer::writeShuffle(const OpRow &row, Type type, const Place &place) {
  if (!place.activePrefix)
    return;
  Type i32 = builder.getI32Type();
  unsigned width = llvm::bit_floor(place.activePrefix);
  if (random.percent(10))
    width >>= random.below(llvm::Log2_32(width) + 1);

  Precondition rule = row.operands[1].precondition;
  Value value = pool.take(type), offset;
  if (random.percent(60)) {
    uint64_t bound = random.percent(50) ? std::min(width, 4U) : width;
    offset = pool.constant(i32, random.below(bound));
  } else {
    Value any = pool.take(i32, definedValue);
    offset = pool.compute<arith::AndIOp>(any, pool.constant(i32, width - 1));
  }
  Value widthValue = pool.constant(i32, width);
  Operation *op = build(row, {value, offset, widthValue}, type, type,
                        drawImmediates(row, 0));
  recordCrossLane(row, op, place);

  bool allBelowWidth = place.laneLimit <= width;
  Value result = op->getResult(0), valid = op->getResult(1);
  if (allBelowWidth && features.asksForValidity) {
    pool.record(valid, {!place.mayLeaveLoop});
  } else if (allBelowWidth && rule == Precondition::SourceLane) {
    return pool.offer(result);
  } else {
    using enum arith::CmpIPredicate;
    Value lane = pool.laneId();
    Value highest = rule == Precondition::DistanceDown
                        ? pool.compute<arith::AddIOp>(lane, offset)
                        : lane;
    valid = pool.compute<arith::CmpIOp>(ult, highest, widthValue);
    if (rule == Precondition::DistanceUp) {
      Value hasSource = pool.compute<arith::CmpIOp>(uge, lane, offset);
      valid = pool.compute<arith::AndIOp>(valid, hasSource);
    }
  }
  Value otherwise = pool.take(type);
  pool.offer(pool.compute<arith::SelectOp>(valid, result, otherwise));
}

/// A backend can fuse a DPP move into its only user when `old` never shows, or
/// is that user's identity. Plainly random operands rarely give either.
void Writer::writeFusableDpp(const Place &place) {
  SmallVector<const OpRow *> moves, users;
  for (const OpRow &row : opTable())
    if (row.opName.ends_with(".dpp") && row.runsOn(target))
      moves.push_back(&row);
  for (const OpRow *row : features.scalarRows)
    if (llvm::any_of(row->operands, [](const OperandRule &rule) {
          return rule.slot == Slot::T;
        }))
      users.push_back(row);
  if (moves.empty())
    return;
  const OpRow &move = *random.pick(moves), &user = *random.pick(users);
  auto types = chooseTypes(user);
  if (!types || !move.hasTypes(types->first, types->first))
    return;
  auto [t, u] = *types;

  bool hidesOld = random.percent(60);
  SmallVector<int64_t> immediates = drawImmediates(move, hidesOld ? 100 : 50);
  // bound_ctrl comes last.
  immediates.back() |= hidesOld;
  uint64_t sign = uint64_t(1) << (elementBits(t) - 1);
  Value old = pool.constant(
      t, random.pick<uint64_t>({0, 0, 0, 1, UINT64_MAX, sign, sign - 1}));
  Value source = pool.takeVariable(t);
  Operation *moved = build(move, {old, source}, t, t, immediates);
  recordCrossLane(move, moved, place);

  SmallVector<unsigned> positions;
  for (auto [position, rule] : llvm::enumerate(user.operands))
    if (rule.slot == Slot::T && rule.precondition == Precondition::None)
      positions.push_back(position);
  unsigned chosen = random.pick(positions);
  SmallVector<Value> operands;
  for (auto [position, rule] : llvm::enumerate(user.operands))
    operands.push_back(
        position == chosen
            ? moved->getResult(0)
            : operandFor(rule.precondition, typeOfSlot(rule.slot, t, u)));
  Operation *op = build(user, operands, t, u, drawImmediates(user, 0));
  pool.recordScalar(op);
  for (Value result : op->getResults())
    pool.offer(result);
}

const Writer::Memory &Writer::chooseMemory(Type type, bool mustTakeAnything) {
  SmallVector<const Memory *> fitting;
  for (const Memory &memory : memories)
    if (cast<MemRefType>(memory.memref.getType()).getElementType() == type &&
        !(mustTakeAnything && memory.holdsDefined))
      fitting.push_back(&memory);
  if (!fitting.empty() && random.percent(80))
    return *random.pick(fitting);
  int64_t size = random.pick<int64_t>({1, 2, 4});
  return memories.emplace_back(
      Memory{pool.newArgument(MemRefType::get(size, type)), !mustTakeAnything});
}

Value Writer::indexInto(const Memory &memory) {
  unsigned size = elementCount(memory.memref.getType());
  if (size == 1 || random.percent(65))
    return pool.constant(builder.getIndexType(), random.below(size));
  Type i32 = builder.getI32Type();
  Value any = pool.take(i32, definedValue);
  return pool.convert(
      pool.compute<arith::AndIOp>(any, pool.constant(i32, size - 1)),
      builder.getIndexType());
}

void Writer::writeLoad() {
  Memory memory = !memories.empty() && random.percent(70)
                      ? random.pick(memories)
                      : chooseMemory(random.pick(features.types), false);
  Value index = indexInto(memory);
  pool.offer(pool.record(
      memref::LoadOp::create(builder, location, memory.memref, index),
      {memory.holdsDefined}));
}

void Writer::writeStore(Value value) {
  Memory memory = chooseMemory(value.getType(), !pool.factsOf(value).defined);
  Value index = indexInto(memory);
  memref::StoreOp::create(builder, location, value, memory.memref, index);
}

} // namespace lanefuzz
