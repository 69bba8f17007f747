// Writes the cross-lane operations of the table as calls of their intrinsics.
// A form whose result may be disputed at its place is left to the programs in
// MLIR.

#include "gen/kernel/FunctionWriter.h"

#include "ir/OpTable.h"
#include "ir/WholeWave.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static Type *typeOfSlot(Slot slot, Type *t, const Target &target) {
  LLVMContext &context = t->getContext();
  Type *i1 = Type::getInt1Ty(context), *i32 = Type::getInt32Ty(context);
  switch (slot) {
  case Slot::T:
    return t;
  case Slot::I1:
    return i1;
  case Slot::U:
    return Type::getIntNTy(context, target.waveSize);
  case Slot::TAndFlag:
    return StructType::get(t, i1);
  case Slot::I32AndFlag:
    return StructType::get(i32, i1);
  case Slot::I32Twice:
    return StructType::get(i32, i32);
  default:
    return i32;
  }
}

Value *FunctionWriter::callRow(const OpRow &row, Type *type,
                               ArrayRef<Value *> operands,
                               ArrayRef<int64_t> immediates) {
  SmallVector<Value *> arguments(operands);
  mlir::Builder attributes(&swarm.mlirContext);
  for (auto [immediate, value] : zip(row.immediates, immediates))
    if (immediate.attribute.empty() || immediate.min != immediate.max)
      arguments.push_back(builder.getInt(
          cast<mlir::IntegerAttr>(immediate.encoding.encode(attributes, value))
              .getValue()));
  std::string name =
      formatv(/*Validate=*/false, row.llvmName().str().c_str(),
              (type->isIntegerTy() ? "i" : "f") + utostr(bitsOf(type)));
  Value *result =
      pool.call(name, typeOfSlot(row.results.front(), type, target), arguments);
  return pool.record(result,
                     {row.uniformResult ? UniformIn::Wave : UniformIn::Lane,
                      pool.factsOf(result).precision});
}

Value *FunctionWriter::ballot(Value *condition) {
  Type *mask = builder.getIntNTy(target.waveSize);
  if (target.backend().convergence == Convergence::MemberMasks)
    return callRow(
        rowNamed("nvvm.vote.sync ballot"), mask,
        {laneOperand({Slot::I32, Precondition::MemberMask}, mask), condition});
  return callRow(rowNamed("rocdl.ballot i64"), mask, condition);
}

Value *FunctionWriter::laneOperand(const OperandRule &rule, Type *type) {
  using enum Precondition;
  auto lane = [&](UniformIn uniform) {
    return random.percent(55) ? builder.getInt32(random.below(target.waveSize))
                              : pool.takeBelow(target.waveSize, uniform);
  };
  switch (rule.precondition) {
  case None:
    return type->isIntegerTy(1) && random.percent(85) ? pool.takeCondition()
                                                      : pool.take(type);
  case Small:
    return builder.CreateUIToFP(pool.takeBelow(16), type);
  case Uniform:
    return pool.take(type, waveValue);
  case UniformLane:
  case UniformSourceLane:
    return lane(UniformIn::Wave);
  case LaneAddress:
    return random.percent(20) ? pool.take(type, exactValue)
                              : builder.CreateShl(lane(UniformIn::Lane), 2);
  case MemberMask:
    return place.uniform == UniformIn::Lane ? place.members
                                            : builder.getInt32(~0U);
  case SegmentAndClamp: {
    unsigned segment = 32 - random.pick<unsigned>({32, 32, 16, 8, 4});
    return builder.getInt32(segment << 8 | random.pick<unsigned>({0, 31, 31}));
  }
  default:
    return lane(UniformIn::Lane);
  }
}

void FunctionWriter::writeCrossLane(const OpRow &row) {
  bool isWhole = place.uniform != UniformIn::Lane;
  bool hasMask = row.operandWith(Precondition::MemberMask).has_value();
  std::optional<unsigned> source = row.offsetOperand();
  if (!place.isConvergenceFixed ||
      (!isWhole && hasMask && (!place.members || source)))
    return;
  SmallVector<int64_t> immediates =
      swarm.table.drawImmediates(random, row, swarm.table.usualImmediates);
  if (row.mayBeDisputed && row.mayBeDisputed({target, isWhole}, immediates))
    return;

  SmallVector<Type *> types(swarm.types.begin(), swarm.types.end());
  auto isRefused = [&](Type *type) { return !swarm.takes(row, type); };
  erase_if(types, isRefused);
  if (types.empty() || random.percent(20))
    types = {builder.getInt32Ty(), builder.getInt64Ty(), builder.getFloatTy()};
  erase_if(types, isRefused);
  if (types.empty())
    return;
  Type *type = random.pick(types);

  SmallVector<Value *> operands;
  for (const OperandRule &rule : row.operands)
    operands.push_back(laneOperand(rule, typeOfSlot(rule.slot, type, target)));
  Value *result = callRow(row, type, operands, immediates);
  // A source lane that is not active gives poison.
  if (source && !isWhole) {
    Value *active = ballot(builder.getTrue());
    Value *bit = builder.CreateLShr(
        active, builder.CreateZExt(operands[*source], active->getType()));
    bit = builder.CreateTrunc(bit, builder.getInt1Ty());
    result = builder.CreateSelect(bit, result, pool.take(type));
  }
  if (result->getType()->isIntOrIntVectorTy() &&
      pool.factsOf(result).precision != Precision::Exact)
    pool.limit(result, {UniformIn::Workgroup});
  pool.offer(result);
}

/// A few steps of a scan, with all lanes turned on.
void FunctionWriter::writeWholeWave() {
  const OpRow &enter = rowNamed(setInactiveName);
  if (!place.isConvergenceFixed || !swarm.table.has(enter) ||
      state.threads % target.waveSize != 0)
    return;
  Type *type = builder.getIntNTy(random.percent(80) ? 32 : 64);
  Value *identity = pool.randomConstant(type);
  Value *value = callRow(enter, type, {pool.take(type, exactValue), identity});
  auto opcode = random.pick(
      {Instruction::Add, Instruction::Or, Instruction::Xor, Instruction::And});
  for (int64_t steps = random.between(1, 4); steps != 0; --steps) {
    ArrayRef<OpRow> moves = rowsOf("llvm.amdgcn.update.dpp");
    const OpRow &move = moves[random.below(moves.size())];
    if (!swarm.table.has(move))
      continue;
    SmallVector<int64_t> immediates =
        swarm.table.drawImmediates(random, move, /*usual=*/100);
    value = builder.CreateBinOp(
        opcode, value, callRow(move, type, {identity, value}, immediates));
  }
  pool.offer(callRow(rowNamed(wholeWaveName), type, value));
}

} // namespace lanefuzz::kernelgen
