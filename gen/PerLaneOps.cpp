// Writes the operations that stay within a lane, with operands that meet their
// preconditions.

#include "gen/ProgramWriter.h"

#include "ir/ArgsAndResults.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

/// Gives nothing if the program has no types that suit the row.
std::optional<std::pair<Type, Type>>
ProgramWriter::chooseTypes(const OpRow &row) {
  bool hasU = llvm::is_contained(row.results, Slot::U);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Type t = attempt < 10 ? random.pick(swarm.types)
                          : builder.getIntegerType(attempt == 10 ? 32 : 64);
    Type u = hasU ? random.pick(swarm.types) : t;
    // An i1 has no number that is a safe signed divisor.
    if (t.isInteger(1) && row.operandWith(Precondition::SignedDivisor))
      continue;
    // On vectors, only operations whose operands and results are all alike.
    if (row.category == Category::Scalar && row.opName != "llvm.bitcast" &&
        (isa<VectorType>(t) || isa<VectorType>(u)) &&
        (row.results != std::vector{Slot::T} ||
         row.operands.front().slot != Slot::T))
      continue;
    if ((!hasU || t != u) && swarm.supported.has(row, t) &&
        row.hasTypes(target, t, u))
      return {{t, u}};
  }
  return std::nullopt;
}

Value ProgramWriter::operandFor(Precondition precondition, Type type) {
  if (precondition == Precondition::None)
    return pool.take(type);
  unsigned bits = elementBits(type);
  if (precondition == Precondition::Small) {
    Type whole = type.isInteger() ? type : builder.getI32Type();
    Value any = pool.take(whole);
    Value number = pool.compute<arith::ShRSIOp>(
        any, pool.constant(whole, elementBits(whole) - 5));
    return type == whole ? number : pool.compute<arith::SIToFPOp>(type, number);
  }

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

Operation *ProgramWriter::build(const OpRow &row, ValueRange operands, Type t,
                                Type u, ArrayRef<int64_t> immediates) {
  SmallVector<Type> types = llvm::map_to_vector(
      row.results, [&](Slot slot) { return typeOfSlot(slot, t, u); });
  return row.build(builder, operands, types, immediates);
}

void ProgramWriter::writeScalar() {
  const OpRow &row = *random.pick(swarm.scalarRows);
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

const ProgramWriter::Memory &
ProgramWriter::chooseMemory(Type type, bool mustTakeAnything) {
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

Value ProgramWriter::indexInto(const Memory &memory) {
  unsigned size = elementCount(memory.memref.getType());
  if (size == 1 || random.percent(65))
    return pool.constant(builder.getIndexType(), random.below(size));
  Type i32 = builder.getI32Type();
  Value any = pool.take(i32, definedValue);
  return pool.convert(
      pool.compute<arith::AndIOp>(any, pool.constant(i32, size - 1)),
      builder.getIndexType());
}

/// A memref holds scalars.
static Type storable(Type type) {
  return isa<VectorType>(type)
             ? IntegerType::get(type.getContext(), totalBits(type))
             : type;
}

void ProgramWriter::writeLoad() {
  Memory memory = !memories.empty() && random.percent(70)
                      ? random.pick(memories)
                      : chooseMemory(storable(random.pick(swarm.types)), false);
  Value index = indexInto(memory);
  pool.offer(pool.record(
      memref::LoadOp::create(builder, location, memory.memref, index),
      {memory.holdsDefined}));
}

void ProgramWriter::writeStore(Value value) {
  value = pool.convert(value, storable(value.getType()));
  Memory memory =
      chooseMemory(value.getType(), !pool.guaranteesOf(value).defined);
  Value index = indexInto(memory);
  memref::StoreOp::create(builder, location, value, memory.memref, index);
}

} // namespace lanefuzz
