// Writes the shapes that real cross-lane code has and random choice would
// rarely hit.

#include "gen/Writer.h"

#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "ir/Ports.h"
#include "ir/WholeWave.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

/// Null if the target has none for this type.
const OpRow *Writer::chooseDppRow(Type type) {
  SmallVector<const OpRow *> moves;
  for (const OpRow &row : opTable())
    if (row.opName.ends_with(".dpp") && row.operands.size() == 2 &&
        features.has(row) && row.hasTypes(target, type, type))
      moves.push_back(&row);
  return moves.empty() ? nullptr : random.pick(moves);
}

/// A backend can fuse a DPP move into its only user when `old` is never used,
/// or is that user's identity. Purely random operands rarely give either.
Value Writer::writeFusableMove(const OpRow &move, Value source,
                               const Place &place, bool staysSmall) {
  Type type = source.getType();
  bool hidesOld = random.percent(60);
  SmallVector<int64_t> immediates = drawImmediates(move, hidesOld ? 100 : 50);
  // bound_ctrl comes last.
  immediates.back() |= hidesOld;
  uint64_t sign = uint64_t(1) << (elementBits(type) - 1);
  uint64_t identity =
      random.pick<uint64_t>({0, 0, 0, 1, UINT64_MAX, sign, sign - 1});
  Value old =
      pool.constant(type, isa<FloatType>(type) || staysSmall ? 0 : identity);
  Operation *moved = build(move, {old, source}, type, type, immediates);
  recordCrossLane(move, moved, place);
  return moved->getResult(0);
}

void Writer::writeFusableDpp(const Place &place) {
  const OpRow &user = *random.pick(features.scalarRows);
  auto types = chooseTypes(user);
  const OpRow *move = types ? chooseDppRow(types->first) : nullptr;
  SmallVector<unsigned> positions;
  for (auto [position, rule] : llvm::enumerate(user.operands))
    if (rule.slot == Slot::T && (rule.precondition == Precondition::None ||
                                 rule.precondition == Precondition::Small))
      positions.push_back(position);
  if (!move || positions.empty())
    return;

  auto [t, u] = *types;
  unsigned chosen = random.pick(positions);
  SmallVector<Value> operands;
  for (auto [position, rule] : llvm::enumerate(user.operands)) {
    Value operand = operandFor(rule.precondition, typeOfSlot(rule.slot, t, u));
    if (position == chosen)
      operand = writeFusableMove(*move, operand, place,
                                 rule.precondition == Precondition::Small);
    operands.push_back(operand);
  }
  Operation *op = build(user, operands, t, u, drawImmediates(user, 0));
  pool.recordScalar(op);
  for (Value result : op->getResults())
    pool.offer(result);
}

/// A scan by DPP, which half of the time runs in whole-wave mode, or else a
/// butterfly of shuffles.
void Writer::writeScan(const Place &place) {
  Type type = builder.getIntegerType(random.percent(80) ? 32 : 64);
  const OpRow &combine = rowNamed(
      random.pick({"arith.addi", "arith.addi", "arith.andi", "arith.ori",
                   "arith.xori", "arith.minui", "arith.maxsi"}));
  bool byDpp = chooseDppRow(type) && random.percent(70);
  if (!byDpp && place.activePrefix < target.waveSize)
    return;

  Value sum = pool.takeVariable(type);
  Place inner = place;
  bool wholeWave = byDpp && random.percent(50);
  if (wholeWave) {
    sum = writeHelper(setInactiveName, {sum, pool.randomConstant(type)}, type,
                      place);
    inner.activePrefix = target.waveSize;
  }
  for (int64_t step : llvm::seq(random.between(1, 4))) {
    Value moved;
    if (byDpp) {
      moved = writeFusableMove(*chooseDppRow(type), sum, inner);
    } else {
      Type i32 = builder.getI32Type();
      Value offset = pool.constant(i32, (1 << step) % target.waveSize);
      moved = writeHelper("gpu.shuffle xor",
                          {sum, offset, pool.constant(i32, target.waveSize)},
                          {type, builder.getI1Type()}, place);
    }
    sum = pool.recordScalar(combine.build(builder, {sum, moved}, type));
  }
  pool.offer(wholeWave ? writeHelper(wholeWaveName, sum, type, place) : sum);
}

void Writer::writeBallotOfBallot(const Place &place) {
  if (place.diverged &&
      target.backend().convergence == Convergence::MemberMasks)
    return;
  Value condition = pool.take(builder.getI1Type(), definedValue);
  Value mask = writeBallot(condition, place);
  if (random.percent(50)) {
    condition = bitOfLane(mask, pool.laneId());
  } else {
    auto predicate = arith::CmpIPredicate(random.below(2));
    Value other = pool.constant(mask.getType(),
                                random.pick<uint64_t>({0, 0, UINT64_MAX}));
    condition = pool.compute<arith::CmpIOp>(predicate, mask, other);
  }
  pool.offer(writeBallot(condition, place));
}

/// One operation on both sides of a divergent branch, where a pass that takes
/// it for pure might merge, hoist or sink it.
void Writer::writeAroundBranch(const Place &place) {
  const OpRow &row = *random.pick(features.crossLaneRows);
  auto types = chooseTypes(row);
  if (!types || !worksAnywhere(row))
    return;
  Type t = types->first, type = typeOfSlot(row.results.front(), t, t);
  SmallVector<int64_t> immediates =
      drawImmediates(row, features.usualImmediates);
  Values operands = crossLaneOperands(row, t, place);
  auto write = [&](const Values &with, const Place &where) {
    Operation *op = build(row, with, t, t, immediates);
    recordCrossLane(row, op, where);
    return op->getResult(0);
  };

  enum Shape { InBothArms, BeforeAndInside, UsedOnlyInside };
  auto shape = Shape(random.below(3));
  Values others = shape == InBothArms && random.percent(70)
                      ? crossLaneOperands(row, t, place)
                      : operands;
  Value before = shape == InBothArms ? nullptr : write(operands, place);
  Value otherwise = shape == BeforeAndInside ? pool.take(type) : nullptr;
  Value condition = pool.takeVariable(builder.getI1Type(), definedValue);
  Place inner = place.inside(/*divergent=*/true, /*isLoop=*/false);

  Operation *branch =
      createBranch(builder, condition,
                   shape == UsedOnlyInside ? TypeRange() : TypeRange(type));
  OpBuilder::InsertionGuard guard(builder);
  Block *taken = builder.createBlock(&branch->getRegion(0));
  if (shape == UsedOnlyInside) {
    writeStore(before);
    return appendYield(*taken, {});
  }
  Value first = write(operands, inner);
  appendYield(*taken, first);
  Block *other = builder.createBlock(&branch->getRegion(1));
  Value second = otherwise ? otherwise : write(others, inner);
  appendYield(*other, second);
  pool.offer(
      pool.record(branch->getResult(0),
                  pool.factsOf(first) & pool.factsOf(second) & definedValue));
  if (before)
    pool.offer(before);
}

OwningOpRef<func::FuncOp> Writer::writeIdiom() {
  using enum Statement;
  features.statements = {FusableDpp, FusableDpp, FusableDpp,   CrossLane,
                         CrossLane,  Scan,       AroundBranch, BallotOfBallot};
  features.size = 1;
  features.highRegisterPressure = false;
  return write("idiom");
}

/// Loads that stay live across the rest of the program, to force spills. The
/// store keeps them from sinking to their users.
Writer::Values Writer::writeManyLoads() {
  Type i64 = builder.getI64Type();
  int64_t count = random.between(30, 80);
  Value memory = pool.newArgument(MemRefType::get(count, i64));
  Values loaded;
  for (int64_t index : llvm::seq(count))
    loaded.push_back(pool.record(
        memref::LoadOp::create(builder, location, memory,
                               pool.constant(builder.getIndexType(), index)),
        definedValue));
  writeStore(loaded.front());
  return loaded;
}

} // namespace lanefuzz
