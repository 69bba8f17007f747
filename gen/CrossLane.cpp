// Writes cross-lane operations, and the guards that keep their results defined.

#include "gen/ProgramWriter.h"

#include "ir/ArgsAndResults.h"
#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

using enum arith::CmpIPredicate;

void ProgramWriter::recordCrossLane(const OpRow &row, Operation *op,
                                    const ActiveLanes &lanes) {
  bool defined =
      !(lanes.mayLeaveLoop &&
        target.backend().convergence == Convergence::Implicit) &&
      !(row.mayBeDisputed &&
        row.mayBeDisputed({target, lanes.activePrefix == target.waveSize},
                          *row.readImmediates(op)));
  for (Value operand : op->getOperands().take_front(row.operands.size()))
    defined &= pool.guaranteesOf(operand).defined;
  for (Value result : op->getResults())
    pool.record(result, {defined, defined && row.uniformResult});
}

/// For a row whose immediates are fixed.
Value ProgramWriter::writeHelper(StringRef rowName, ValueRange operands,
                                 TypeRange types, const ActiveLanes &lanes) {
  const OpRow &row = rowNamed(rowName);
  Operation *op = row.build(builder, operands, types);
  recordCrossLane(row, op, lanes);
  return op->getResult(0);
}

Value ProgramWriter::ballotOfMembers(Value condition,
                                     const ActiveLanes &lanes) {
  return writeHelper("nvvm.vote.sync ballot", {lanes.members->get(), condition},
                     builder.getI32Type(), lanes);
}

/// Of i32 if that holds the wave.
Value ProgramWriter::writeBallot(Value condition, const ActiveLanes &lanes) {
  bool wide = target.waveSize > 32;
  return writeHelper(wide ? "gpu.ballot i64" : "gpu.ballot i32", condition,
                     builder.getIntegerType(wide ? 64 : 32), lanes);
}

Value ProgramWriter::bitOfLane(Value mask, Value lane) {
  Value bit = pool.compute<arith::AndIOp>(
      lane, pool.constant(lane.getType(), elementBits(mask.getType()) - 1));
  bit = pool.convert(bit, mask.getType());
  return pool.convert(pool.compute<arith::ShRUIOp>(mask, bit),
                      builder.getI1Type());
}

Value ProgramWriter::partOf(Value whole, unsigned index, Type type) {
  StringRef name =
      isPairType(whole.getType())
          ? "llvm.extractvalue"
          : random.pick({"vector.extract", "spirv.CompositeExtract"});
  return pool.recordScalar(rowNamed(name).build(builder, whole, type, index));
}

/// The scalars of a result. Of a ballot's words, mostly those that hold lanes.
ProgramWriter::Values ProgramWriter::scalarsOf(Value result, Slot slot) {
  Type type = result.getType();
  if (isPairType(type))
    return {partOf(result, 0, typeInPair(type, 0)),
            partOf(result, 1, typeInPair(type, 1))};
  if (slot != Slot::Words)
    return {result};
  unsigned inUse = llvm::divideCeil(target.waveSize, 32);
  unsigned word = random.below(random.percent(85) ? inUse : 4);
  return {partOf(result, word, builder.getI32Type())};
}

Value ProgramWriter::crossLaneOperand(const OperandRule &rule, Type type,
                                      Guarantees required,
                                      const ActiveLanes &lanes) {
  Type i1 = builder.getI1Type();
  if (rule.precondition == Precondition::MemberMask)
    return lanes.members->get();
  if (rule.precondition == Precondition::Uniform)
    return pool.take(type, uniformValue);
  if (rule.precondition == Precondition::UniformLane)
    return drawOffset(target.waveSize, uniformValue);
  if (rule.precondition == Precondition::Small)
    return operandFor(Precondition::Small, type);
  if (rule.precondition == Precondition::LaneAddress) {
    Value lane = pool.take(type, definedValue);
    return random.percent(20)
               ? lane
               : pool.compute<arith::ShLIOp>(lane, pool.constant(type, 2));
  }
  if (rule.slot != Slot::Words)
    return pool.take(type, required);
  Value condition = pool.take(i1, definedValue);
  if (rule.precondition == Precondition::NotEmpty) {
    Value elected = writeHelper("spirv.GroupNonUniformElect", {}, i1, lanes);
    condition = pool.compute<arith::OrIOp>(condition, elected);
  }
  return writeHelper("spirv.GroupNonUniformBallot", condition, type, lanes);
}

ProgramWriter::Values
ProgramWriter::crossLaneOperands(const OpRow &row, Type t,
                                 const ActiveLanes &lanes) {
  // Here one undefined lane would make the result undefined in all lanes.
  Guarantees required = row.uniformResult ? definedValue : anyValue;
  Values operands;
  for (const OperandRule &rule : row.operands)
    operands.push_back(
        crossLaneOperand(rule, typeOfSlot(rule.slot, t, t), required, lanes));
  return operands;
}

/// Whether a row gives one plain value, and the same operands suit it under any
/// divergence.
bool ProgramWriter::worksAnywhere(const OpRow &row) const {
  return !row.offsetOperand() && !row.allowsImmediates &&
         !row.operandWith(Precondition::MemberMask) &&
         !(row.needsConvergence && row.needsConvergence(target)) &&
         llvm::is_contained({Slot::T, Slot::I1, Slot::I32},
                            row.results.front());
}

void ProgramWriter::writeCrossLane(const ActiveLanes &lanes) {
  const OpRow &row = *random.pick(swarm.crossLaneRows);
  auto types = chooseTypes(row);
  if (!types ||
      (lanes.diverged && row.needsConvergence && row.needsConvergence(target)))
    return;
  auto [t, u] = *types;
  if (row.operandWith(Precondition::ShuffleWidth))
    return writeShuffle(row, t, lanes);
  if (row.offsetOperand())
    return writeLaneRead(row, t, lanes);
  if (row.opName == "gpu.rotate")
    return writeRotate(row, t, lanes);

  if (row.opName == "gpu.subgroup_reduce")
    return writeReduction(row, t, lanes);

  Values operands = crossLaneOperands(row, t, lanes);
  Operation *op =
      build(row, operands, t, u, drawImmediates(row, swarm.usualImmediates));
  recordCrossLane(row, op, lanes);
  for (Value scalar : scalarsOf(op->getResult(0), row.results.front()))
    pool.offer(scalar);
}

/// A shader has no row that converts an integer, so it picks from constants.
Value ProgramWriter::smallFloat(Type type) {
  if (!target.backend().isShader)
    return operandFor(Precondition::Small, type);
  auto number = [&] {
    APFloat value(cast<FloatType>(type).getFloatSemantics(), random.below(16));
    return pool.constant(type, value.bitcastToAPInt().getZExtValue());
  };
  Value condition = pool.take(builder.getI1Type(), definedValue);
  Value first = number(), second = number();
  return pool.compute<arith::SelectOp>(condition, first, second);
}

void ProgramWriter::writeReduction(const OpRow &row, Type type,
                                   const ActiveLanes &lanes) {
  if (lanes.activePrefix < target.waveSize)
    return;
  SmallVector<int64_t> immediates = drawImmediates(row, swarm.usualImmediates);
  if (reducesByRedux(config.pipeline)) {
    if (!hasRedux(row))
      return;
    type = builder.getI32Type();
    immediates = {immediates.front(), 0, 1, 1};
  }
  Value value =
      isa<FloatType>(type) ? smallFloat(type) : pool.take(type, definedValue);
  Operation *op = build(row, value, type, type, immediates);
  recordCrossLane(row, op, lanes);
  pool.offer(op->getResult(0));
}

/// Below `bound`, which is a power of two.
Value ProgramWriter::drawOffset(unsigned bound, Guarantees required) {
  Type i32 = builder.getI32Type();
  if (random.percent(60)) {
    unsigned most = random.percent(50) ? std::min(bound, 4U) : bound;
    return pool.constant(i32, random.below(most));
  }
  Value any = pool.take(i32, required);
  return pool.compute<arith::AndIOp>(any, pool.constant(i32, bound - 1));
}

/// Below lane 0 it wraps to a large number.
Value ProgramWriter::sourceLane(Precondition rule, Value offset) {
  if (rule == Precondition::SourceLane ||
      rule == Precondition::UniformSourceLane ||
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
void ProgramWriter::offerWhere(Value valid, Value result) {
  Value otherwise = pool.take(result.getType());
  pool.offer(pool.compute<arith::SelectOp>(valid, result, otherwise));
}

void ProgramWriter::writeShuffle(const OpRow &row, Type type,
                                 const ActiveLanes &lanes) {
  unsigned width = llvm::bit_floor(lanes.activePrefix);
  // Member masks leave the lanes above the width undefined, and a shader can
  // shuffle only the whole subgroup.
  bool hasMasks = target.backend().convergence == Convergence::MemberMasks;
  bool isShader = target.backend().isShader;
  if (width && !hasMasks && !isShader && random.percent(10))
    width >>= random.below(llvm::Log2_32(width) + 1);
  bool allBelowWidth = lanes.laneLimit <= width;
  if (!width || (hasMasks && !allBelowWidth) ||
      (isShader && width != target.waveSize))
    return;

  Precondition rule = row.operands[1].precondition;
  Value value = pool.take(type);
  Value offset = drawOffset(width);
  Value widthValue = pool.constant(builder.getI32Type(), width);
  Operation *op = build(row, {value, offset, widthValue}, type, type,
                        drawImmediates(row, 0));
  recordCrossLane(row, op, lanes);

  Value result = op->getResult(0);
  if (allBelowWidth && swarm.asksForValidity)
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

void ProgramWriter::writeRotate(const OpRow &row, Type type,
                                const ActiveLanes &lanes) {
  unsigned width = llvm::bit_floor(lanes.activePrefix);
  if (!width)
    return;
  if (random.percent(40))
    width >>= random.below(llvm::Log2_32(width) + 1);
  Value value = pool.take(type);
  Operation *op =
      build(row, value, type, type, {int64_t(random.below(width)), width});
  recordCrossLane(row, op, lanes);
  offerWhere(op->getResult(1), op->getResult(0));
}

/// For a wave of at most 64 lanes.
Value ProgramWriter::isActive(Value lane, const ActiveLanes &lanes) {
  Value mask = target.backend().convergence == Convergence::MemberMasks
                   ? lanes.members->get()
                   : writeBallot(pool.constant(builder.getI1Type(), 1), lanes);
  return bitOfLane(mask, lane);
}

/// A backend's own shuffle, which works under any divergence but gives nothing
/// from a lane that is not active.
void ProgramWriter::writeLaneRead(const OpRow &row, Type type,
                                  const ActiveLanes &lanes) {
  Type i32 = builder.getI32Type();
  Precondition rule = row.operands[*row.offsetOperand()].precondition;
  unsigned segmentBits = 0;
  Value offset;
  SmallVector<Value> operands;
  for (const OperandRule &operand : row.operands) {
    if (operand.precondition == rule) {
      offset = rule == Precondition::ConstantSourceLane
                   ? pool.constantOfRow("spirv.Constant",
                                        random.below(target.waveSize))
                   : drawOffset(target.waveSize,
                                rule == Precondition::UniformSourceLane
                                    ? uniformValue
                                    : definedValue);
      operands.push_back(offset);
    } else if (operand.precondition == Precondition::SegmentAndClamp) {
      // As CUDA packs a width, or else any bits at all.
      bool usual = random.percent(swarm.usualImmediates);
      segmentBits = usual ? 32 - random.pick<unsigned>({32, 32, 16, 8, 4})
                          : random.below(32);
      unsigned clamp = !usual                             ? random.below(32)
                       : rule == Precondition::DistanceUp ? 0
                                                          : 31;
      operands.push_back(pool.constant(i32, segmentBits << 8 | clamp));
    } else {
      operands.push_back(crossLaneOperand(operand, type, anyValue, lanes));
    }
  }
  Operation *op = build(row, operands, type, type, drawImmediates(row, 0));
  recordCrossLane(row, op, lanes);
  Values scalars = scalarsOf(op->getResult(0), row.results.front());
  Value result = scalars.front();
  for (Value flag : llvm::drop_begin(scalars))
    pool.offer(flag);

  // With a clamp, a lane whose source is out of range keeps its own value.
  bool mayLeaveWave =
      !row.operandWith(Precondition::SegmentAndClamp) &&
      (rule == Precondition::DistanceUp || rule == Precondition::DistanceDown);
  bool allActive = lanes.activePrefix == target.waveSize;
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
    Value active = isActive(source, lanes);
    valid = valid ? pool.compute<arith::AndIOp>(valid, active) : active;
  }
  offerWhere(valid, result);
}

} // namespace lanefuzz
