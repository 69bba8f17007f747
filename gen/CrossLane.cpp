// Writes cross-lane operations, and the guards that keep their results defined.

#include "gen/Writer.h"

#include "ir/OpTable.h"
#include "ir/Ports.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

using enum arith::CmpIPredicate;

/// The operand that leads to the source lane.
static std::optional<unsigned> offsetOf(const OpRow &row) {
  using enum Precondition;
  for (Precondition rule :
       {SourceLane, ConstantSourceLane, SourceXor, DistanceUp, DistanceDown})
    if (std::optional<unsigned> position = row.operandWith(rule))
      return position;
  return std::nullopt;
}

void Writer::recordCrossLane(const OpRow &row, Operation *op,
                             const Place &place) {
  bool defined =
      !(place.mayLeaveLoop && target.backend == Backend::Amdgpu) &&
      !(row.mayBeDisputed &&
        row.mayBeDisputed({target, place.activePrefix == target.waveSize}, op));
  for (Value operand : op->getOperands())
    defined &= pool.factsOf(operand).defined;
  for (Value result : op->getResults())
    pool.record(result, {defined, defined && row.uniformResult});
}

/// For a row whose immediates are fixed.
Value Writer::writeHelper(StringRef rowName, ValueRange operands, Type type,
                          const Place &place) {
  const OpRow &row = rowNamed(rowName);
  Operation *op = row.build(builder, operands, type);
  recordCrossLane(row, op, place);
  return op->getResult(0);
}

Value Writer::ballotOfMembers(Value condition, const Place &place) {
  return writeHelper("nvvm.vote.sync ballot", {place.members->get(), condition},
                     builder.getI32Type(), place);
}

Value Writer::partOf(Value whole, unsigned index, Type type) {
  StringRef name =
      isPairType(whole.getType())
          ? "llvm.extractvalue"
          : random.pick({"vector.extract", "spirv.CompositeExtract"});
  return pool.recordScalar(rowNamed(name).build(builder, whole, type, index));
}

/// The scalars of a result. Of a ballot's words, mostly those that hold lanes.
Writer::Values Writer::scalarsOf(Value result, Type first) {
  if (isPairType(result.getType()))
    return {partOf(result, 0, first), partOf(result, 1, builder.getI1Type())};
  if (!isa<VectorType>(result.getType()))
    return {result};
  unsigned inUse = llvm::divideCeil(target.waveSize, 32);
  unsigned word = random.below(random.percent(85) ? inUse : 4);
  return {partOf(result, word, builder.getI32Type())};
}

Value Writer::crossLaneOperand(const OperandRule &rule, Type type, Facts demand,
                               const Place &place) {
  Type i1 = builder.getI1Type();
  if (rule.precondition == Precondition::MemberMask)
    return place.members->get();
  if (rule.slot != Slot::Words)
    return pool.take(type, demand);
  Value condition = pool.take(i1, definedValue);
  if (rule.precondition == Precondition::NotEmpty) {
    Value elected = writeHelper("spirv.GroupNonUniformElect", {}, i1, place);
    condition = pool.compute<arith::OrIOp>(condition, elected);
  }
  return writeHelper("spirv.GroupNonUniformBallot", condition, type, place);
}

void Writer::writeCrossLane(const Place &place) {
  const OpRow &row = *random.pick(features.crossLaneRows);
  auto types = chooseTypes(row);
  if (!types ||
      (place.diverged && row.needsConvergence && row.needsConvergence(target)))
    return;
  auto [t, u] = *types;
  if (row.operandWith(Precondition::ShuffleWidth))
    return writeShuffle(row, t, place);
  if (offsetOf(row))
    return writeLaneRead(row, t, place);
  if (row.opName == "gpu.rotate")
    return writeRotate(row, t, place);

  // Here one lane that is not defined spoils them all.
  Facts demand = row.uniformResult ? definedValue : anyValue;
  SmallVector<Value> operands;
  for (const OperandRule &rule : row.operands)
    operands.push_back(
        crossLaneOperand(rule, typeOfSlot(rule.slot, t, u), demand, place));
  Operation *op =
      build(row, operands, t, u, drawImmediates(row, features.usualImmediates));
  recordCrossLane(row, op, place);
  for (Value result : op->getResults())
    for (Value scalar : scalarsOf(result, builder.getI32Type()))
      pool.offer(scalar);
}

/// Below `bound`, which is a power of two.
Value Writer::drawOffset(unsigned bound) {
  Type i32 = builder.getI32Type();
  if (random.percent(60)) {
    unsigned most = random.percent(50) ? std::min(bound, 4U) : bound;
    return pool.constant(i32, random.below(most));
  }
  Value any = pool.take(i32, definedValue);
  return pool.compute<arith::AndIOp>(any, pool.constant(i32, bound - 1));
}

/// Below lane 0 it wraps to a large number.
Value Writer::sourceLane(Precondition rule, Value offset) {
  if (rule == Precondition::SourceLane ||
      rule == Precondition::ConstantSourceLane)
    return offset;
  Value lane = pool.laneId();
  if (rule == Precondition::SourceXor)
    return pool.compute<arith::XOrIOp>(lane, offset);
  if (rule == Precondition::DistanceUp)
    return pool.compute<arith::SubIOp>(lane, offset);
  return pool.compute<arith::AddIOp>(lane, offset);
}

/// Offers `result` where `valid` holds, and something else in the other lanes.
void Writer::offerWhere(Value valid, Value result) {
  Value otherwise = pool.take(result.getType());
  pool.offer(pool.compute<arith::SelectOp>(valid, result, otherwise));
}

void Writer::writeShuffle(const OpRow &row, Type type, const Place &place) {
  unsigned width = llvm::bit_floor(place.activePrefix);
  if (width && target.backend == Backend::Amdgpu && random.percent(10))
    width >>= random.below(llvm::Log2_32(width) + 1);
  bool allBelowWidth = place.laneLimit <= width;
  // NVIDIA leaves the lanes above the width undefined, and MLIR lowers only
  // the whole subgroup to SPIR-V.
  if (!width || (target.backend == Backend::Nvptx && !allBelowWidth) ||
      (target.backend == Backend::Spirv && width != target.waveSize))
    return;

  Precondition rule = row.operands[1].precondition;
  Value value = pool.take(type);
  Value offset = drawOffset(width);
  Value widthValue = pool.constant(builder.getI32Type(), width);
  Operation *op = build(row, {value, offset, widthValue}, type, type,
                        drawImmediates(row, 0));
  recordCrossLane(row, op, place);

  Value result = op->getResult(0);
  if (allBelowWidth && features.asksForValidity)
    return offerWhere(op->getResult(1), result);
  bool staysInRange =
      rule == Precondition::SourceLane || rule == Precondition::SourceXor;
  if (allBelowWidth && staysInRange)
    return pool.offer(result);
  Value source = staysInRange ? pool.laneId() : sourceLane(rule, offset);
  if (!allBelowWidth && rule == Precondition::DistanceUp) {
    Value lane = pool.laneId();
    source = pool.compute<arith::MaxUIOp>(source, lane);
  }
  offerWhere(pool.compute<arith::CmpIOp>(ult, source, widthValue), result);
}

void Writer::writeRotate(const OpRow &row, Type type, const Place &place) {
  unsigned width = llvm::bit_floor(place.activePrefix);
  if (!width)
    return;
  if (random.percent(40))
    width >>= random.below(llvm::Log2_32(width) + 1);
  Value value = pool.take(type);
  Operation *op =
      build(row, value, type, type, {int64_t(random.below(width)), width});
  recordCrossLane(row, op, place);
  offerWhere(op->getResult(1), op->getResult(0));
}

/// For a wave of at most 64 lanes.
Value Writer::isActive(Value lane, const Place &place) {
  Type i1 = builder.getI1Type(), i32 = builder.getI32Type();
  bool wide = target.waveSize > 32;
  Value mask = target.backend == Backend::Nvptx
                   ? place.members->get()
                   : writeHelper(wide ? "gpu.ballot i64" : "gpu.ballot i32",
                                 pool.constant(i1, 1),
                                 builder.getIntegerType(wide ? 64 : 32), place);
  Value bit = pool.compute<arith::AndIOp>(
      lane, pool.constant(i32, target.waveSize - 1));
  bit = pool.convert(bit, mask.getType());
  return pool.convert(pool.compute<arith::ShRUIOp>(mask, bit), i1);
}

/// A backend's own shuffle, which works under any divergence but gives nothing
/// from a lane that is not active.
void Writer::writeLaneRead(const OpRow &row, Type type, const Place &place) {
  Type i32 = builder.getI32Type();
  Precondition rule = row.operands[*offsetOf(row)].precondition;
  unsigned segmentBits = 0;
  Value offset;
  SmallVector<Value> operands;
  for (const OperandRule &operand : row.operands) {
    if (operand.precondition == rule) {
      offset = rule == Precondition::ConstantSourceLane
                   ? pool.spirvConstant(random.below(target.waveSize))
                   : drawOffset(target.waveSize);
      operands.push_back(offset);
    } else if (operand.precondition == Precondition::SegmentAndClamp) {
      // As CUDA packs a width, or else any bits at all.
      bool usual = random.percent(features.usualImmediates);
      segmentBits = usual ? 32 - random.pick<unsigned>({32, 32, 16, 8, 4})
                          : random.below(32);
      unsigned clamp = !usual                             ? random.below(32)
                       : rule == Precondition::DistanceUp ? 0
                                                          : 31;
      operands.push_back(pool.constant(i32, segmentBits << 8 | clamp));
    } else {
      operands.push_back(crossLaneOperand(operand, type, anyValue, place));
    }
  }
  Operation *op = build(row, operands, type, type, drawImmediates(row, 0));
  recordCrossLane(row, op, place);
  Values scalars = scalarsOf(op->getResult(0), type);
  Value result = scalars.front();
  for (Value flag : llvm::drop_begin(scalars))
    pool.offer(flag);

  // With a clamp, a lane whose source is out of range keeps its own value.
  bool mayLeaveWave =
      !row.operandWith(Precondition::SegmentAndClamp) &&
      (rule == Precondition::DistanceUp || rule == Precondition::DistanceDown);
  bool allActive = place.activePrefix == target.waveSize;
  if (allActive && !mayLeaveWave)
    return pool.offer(result);
  if (!allActive && target.waveSize > 64)
    return pool.offer(pool.record(result, anyValue));

  Value source = sourceLane(rule, offset), valid;
  if (rule == Precondition::SourceLane && segmentBits) {
    Value lane = pool.laneId();
    Value segment =
        pool.compute<arith::AndIOp>(lane, pool.constant(i32, segmentBits));
    source =
        pool.compute<arith::AndIOp>(source, pool.constant(i32, ~segmentBits));
    source = pool.compute<arith::OrIOp>(segment, source);
  }
  if (mayLeaveWave)
    valid = pool.compute<arith::CmpIOp>(ult, source,
                                        pool.constant(i32, target.waveSize));
  if (!allActive) {
    Value active = isActive(source, place);
    valid = valid ? pool.compute<arith::AndIOp>(valid, active) : active;
  }
  offerWhere(valid, result);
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
  if (!types || !move.hasTypes(target, types->first, types->first))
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

} // namespace lanefuzz
