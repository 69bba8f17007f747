// Writes the shapes that real cross-lane code has and random choice would
// rarely hit.

#include "gen/ProgramWriter.h"

#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "ir/WholeWave.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

/// Null if the target has none for this type.
const OpRow *ProgramWriter::chooseDppRow(Type type) {
  SmallVector<const OpRow *> moves;
  for (const OpRow &row : opTable())
    if (row.opName.ends_with(".dpp") && row.operands.size() == 2 &&
        swarm.has(row) && row.hasTypes(target, type, type))
      moves.push_back(&row);
  return moves.empty() ? nullptr : random.pick(moves);
}

/// A backend can fuse a DPP move into its only user when `old` is never used,
/// or is that user's identity. Purely random operands rarely give either.
Value ProgramWriter::writeFusableMove(const OpRow &move, Value source,
                                      const ActiveLanes &lanes,
                                      bool staysSmall) {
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
  recordCrossLane(move, moved, lanes);
  return moved->getResult(0);
}

void ProgramWriter::writeFusableDpp(const ActiveLanes &lanes) {
  const OpRow &user = *random.pick(swarm.scalarRows);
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
      operand = writeFusableMove(*move, operand, lanes,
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
void ProgramWriter::writeScan(const ActiveLanes &lanes) {
  Type type = builder.getIntegerType(random.percent(80) ? 32 : 64);
  const OpRow &combine = rowNamed(
      random.pick({"arith.addi", "arith.addi", "arith.andi", "arith.ori",
                   "arith.xori", "arith.minui", "arith.maxsi"}));
  bool byDpp = chooseDppRow(type) && random.percent(70);
  if (!byDpp && lanes.activePrefix < target.waveSize)
    return;

  Value sum = pool.takeVariable(type);
  ActiveLanes inner = lanes;
  bool wholeWave = byDpp && random.percent(50);
  if (wholeWave) {
    sum = writeHelper(setInactiveName, {sum, pool.randomConstant(type)}, type,
                      lanes);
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
                          {type, builder.getI1Type()}, lanes);
    }
    sum = pool.recordScalar(combine.build(builder, {sum, moved}, type));
  }
  pool.offer(wholeWave ? writeHelper(wholeWaveName, sum, type, lanes) : sum);
}

void ProgramWriter::writeBallotOfBallot(const ActiveLanes &lanes) {
  if (lanes.diverged &&
      target.backend().convergence == Convergence::MemberMasks)
    return;
  Value condition = pool.take(builder.getI1Type(), definedValue);
  Value mask = writeBallot(condition, lanes);
  if (random.percent(50)) {
    condition = bitOfLane(mask, pool.laneId());
  } else {
    auto predicate = arith::CmpIPredicate(random.below(2));
    Value other = pool.constant(mask.getType(),
                                random.pick<uint64_t>({0, 0, UINT64_MAX}));
    condition = pool.compute<arith::CmpIOp>(predicate, mask, other);
  }
  pool.offer(writeBallot(condition, lanes));
}

/// One operation on both sides of a divergent branch, where a pass that takes
/// it for pure might merge, hoist or sink it.
void ProgramWriter::writeAroundBranch(const ActiveLanes &lanes) {
  const OpRow &row = *random.pick(swarm.crossLaneRows);
  auto types = chooseTypes(row);
  if (!types || !worksAnywhere(row))
    return;
  Type t = types->first, type = typeOfSlot(row.results.front(), t, t);
  SmallVector<int64_t> immediates = drawImmediates(row, swarm.usualImmediates);
  Values operands = crossLaneOperands(row, t, lanes);
  auto write = [&](const Values &with, const ActiveLanes &where) {
    Operation *op = build(row, with, t, t, immediates);
    recordCrossLane(row, op, where);
    return op->getResult(0);
  };

  enum Shape { InBothArms, BeforeAndInside, UsedOnlyInside };
  auto shape = Shape(random.below(3));
  Values others = shape == InBothArms && random.percent(70)
                      ? crossLaneOperands(row, t, lanes)
                      : operands;
  Value before = shape == InBothArms ? nullptr : write(operands, lanes);
  Value otherwise = shape == BeforeAndInside ? pool.take(type) : nullptr;
  Value condition = pool.takeVariable(builder.getI1Type(), definedValue);
  ActiveLanes inner = lanes.inside(/*divergent=*/true, /*isLoop=*/false);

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
  pool.offer(pool.record(branch->getResult(0), pool.guaranteesOf(first) &
                                                   pool.guaranteesOf(second) &
                                                   definedValue));
  if (before)
    pool.offer(before);
}

OwningOpRef<func::FuncOp> ProgramWriter::writeIdiom() {
  using enum Statement;
  swarm.statements = {FusableDpp, FusableDpp, FusableDpp,   CrossLane,
                      CrossLane,  Scan,       AroundBranch, BallotOfBallot};
  swarm.size = 1;
  swarm.highRegisterPressure = false;
  return write("idiom");
}

/// Loads that stay live across the rest of the program, to force spills. The
/// store keeps them from sinking to their users.
ProgramWriter::Values ProgramWriter::writeManyLoads() {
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
