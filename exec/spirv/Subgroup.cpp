// Runs blocks in the order that structured control flow gives them.

#include "exec/spirv/Subgroup.h"

#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

void Subgroup::fill(Value value, MaybeBits bits) {
  const Type &type = *value.type;
  if (type.kind == Type::Array || type.kind == Type::Struct) {
    for (uint32_t index = 0; index < type.length; ++index) {
      Type::Member member = *type.member(index);
      fill({value.slot + member.firstComponent, member.type}, bits);
    }
    return;
  }
  for (unsigned component = 0; component < type.components; ++component)
    for (unsigned lane : lanes)
      write(value, lane, component, bits);
}

void Subgroup::activate(const LaneSet &set) {
  active = set;
  lanes.clear();
  if (set.any())
    for (unsigned lane = 0; lane < size; ++lane)
      if (set[lane])
        lanes.push_back(lane);
}

Subgroup::Tangle *Subgroup::findJoin(BlockIndex block) {
  for (Tangle &tangle : reverse(stack))
    if (tangle.isJoin && tangle.block == block)
      return &tangle;
  return nullptr;
}

void Subgroup::joinAt(BlockIndex block) {
  // A loop's header names its merge block again in each iteration.
  if (!findJoin(block))
    stack.push_back({block, {}, /*isJoin=*/true, current.sharesCase});
}

/// The values wait beside their phis, since one phi may read another.
void Subgroup::feedPhis(BlockIndex target, const LaneSet &leaving) {
  for (const Instruction &phi : kernel.blocks[target]) {
    if (phi.statement->opcode != Op::OpPhi || !phi.opcode)
      return;
    size_t edge = find(phi.labels, current.block) - phi.labels.begin();
    if (edge == phi.labels.size() || edge >= phi.sources.size() ||
        phi.sources[edge].components() != phi.storage.components())
      return reject(phi);
    for (unsigned lane : lanes)
      if (leaving[lane])
        copy(phi.storage.slot, phi.sources[edge].slot, phi.storage.components(),
             lane);
  }
}

void Subgroup::branch(BlockIndex target, const LaneSet &leaving,
                      bool sharesCase) {
  if (leaving.none())
    return;
  feedPhis(target, leaving);
  if (Tangle *join = findJoin(target))
    join->lanes |= leaving;
  else
    stack.push_back(
        {target, leaving, /*isJoin=*/false, current.sharesCase || sharesCase});
}

/// A form holds the literals, such as the kind of a scan.
void Subgroup::trace(const Instruction &instruction) {
  const Type *type = instruction.result.type;
  CoverageKey key = {featureOf({instruction.opcode->key.number,
                                type ? type->bits : 0, type && type->isFloat})};
  if (instruction.opcode->isCrossLane) {
    key.form = featureOf({instruction.sources.size()});
    for (uint64_t literal : instruction.literals)
      key.form = featureOf({key.form, literal});
  }
  run.state.tracer.execute(key, lanes.size(), size, active[0]);
  for (auto [operand, source] : enumerate(instruction.sources))
    run.state.tracer.read(source.slot, operand);
  if (type)
    run.state.tracer.write(instruction.result.slot);
}

void Subgroup::runBlock(const Block &block) {
  for (const Instruction &instruction : block) {
    if (lanes.empty() || run.stopped() || !run.countInstruction(executed, 0))
      return;
    if (!instruction.opcode)
      return run.unsupported(instruction.unknown);
    if (current.sharesCase && instruction.opcode->isCrossLane)
      run.usesAlternative(sharedCaseRule);
    if (run.launch.traces)
      trace(instruction);
    instruction.opcode->execute(*this, instruction);
  }
}

void Subgroup::execute(unsigned first) {
  firstInvocation = first;
  executed = 0;
  unsigned present = std::min(size, run.threads - first);
  current = {0, ~LaneSet() >> (maxSubgroupSize - present)};
  activate(current.lanes);
  runBlock(kernel.prologue);

  stack.assign({current});
  while (!stack.empty() && !run.stopped()) {
    current = stack.pop_back_val();
    activate(current.lanes);
    runBlock(kernel.blocks[current.block]);
    if (!lanes.empty())
      run.unsupported("a block without a terminator");
  }
}

} // namespace lanefuzz::spvm
