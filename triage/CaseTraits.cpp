// Finds the traits and the subject of a case.

#include "triage/CaseTraits.h"

#include "exec/reference/Reference.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "triage/Uniformity.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

std::string familyOf(StringRef opName) {
  StringRef name = opName.split('.').second;
  name.consume_front("nvvm.");
  name.consume_front("amdgcn.");
  name.consume_front("intr.");
  name.consume_front("read.ptx.sreg.");
  if (name.ends_with(".dpp"))
    return "dpp";
  if (name.starts_with("wave.reduce."))
    return "wave_reduce";
  std::string family = name.str();
  std::ranges::replace(family, '.', '_');
  // Within a row or across two, it is one instruction.
  if (name.starts_with("permlanex"))
    family.erase(family.find('x'), 1);
  return family;
}

bool movesUniformValue(Operation *op, const OpRow &row,
                       const Uniformity &uniformity) {
  if (row.category != Category::CrossLane)
    return false;
  // Where there are two, the first is what a lane without a source keeps.
  Value moved;
  for (auto [rule, operand] : llvm::zip(row.operands, op->getOperands()))
    if (rule.precondition == Precondition::None &&
        (!moved || rule.slot == Slot::T))
      moved = operand;
  return moved && uniformity.isUniform(moved);
}

bool mergesUniformValue(Operation *construct, const Uniformity &uniformity) {
  if (!construct->getNumRegions() || !uniformity.diverges(construct))
    return false;
  auto isUniform = [&](Value value) { return uniformity.isUniform(value); };
  // A store is often moved behind its loop, and its value with it.
  auto storesUniform = [&](memref::StoreOp store) {
    return isUniform(store.getValue()) ? WalkResult::interrupt()
                                       : WalkResult::advance();
  };
  if (isLoop(construct) && construct->walk(storesUniform).wasInterrupted())
    return true;
  return llvm::any_of(valuesLeaving(construct), isUniform);
}

static bool reachesAWave(const Case &program, ArrayRef<Value> offsets) {
  for (unsigned set :
       llvm::seq(offsets.empty() ? 0 : countInputSets(program))) {
    Observations observed;
    evaluate(program, makeInputs(program, set), referenceStepBudget, &observed);
    for (Value offset : offsets)
      for (Lane lane : observed.lookup(offset))
        if (lane.state != State::Unspecified &&
            lane.bits >= program.config.pipeline.target->waveSize)
          return true;
  }
  return false;
}

CaseTraits traitsOf(const Case &program) {
  Uniformity uniformity(program);
  CaseTraits traits;
  SmallVector<Value> offsets;
  program.function().getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, *program.config.pipeline.target);
    if (!row)
      return;
    traits.uniformSource |= movesUniformValue(op, *row, uniformity);
    traits.uniformMerge |=
        program.config.pipeline.target->backend().hasScalarRegisters &&
        mergesUniformValue(op, uniformity);
    if (std::optional<unsigned> position = row->offsetOperand())
      offsets.push_back(op->getOperand(*position));
  });
  traits.farOffset = reachesAWave(program, offsets);
  return traits;
}

Operation *subjectOf(const Case &program) {
  Operation *subject = nullptr;
  std::pair<int, const OpRow *> highest = {0, nullptr};
  program.function().getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, *program.config.pipeline.target);
    if (!row)
      return;
    bool converts = llvm::is_contained(row->results, Slot::U);
    int rank = row->category == Category::CrossLane   ? 5
               : row->category == Category::WholeWave ? 4
               : row->category == Category::Identity  ? 3
               : row->category == Category::Scalar    ? 2 - converts
                                                      : 0;
    // MLIR's passes leave alone what has an effect.
    if (row->category == Category::CrossLane &&
        !program.config.pipeline.passes.empty() && isMemoryEffectFree(op))
      ++rank;
    if (rank && std::pair(rank, row) > highest) {
      highest = {rank, row};
      subject = op;
    }
  });
  return subject;
}

bool hasControlFlow(const Case &program) {
  return llvm::any_of(program.function().front(),
                      std::mem_fn(&Operation::getNumRegions));
}

} // namespace lanefuzz
