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
  workgroup.state.tracer.execute(key, lanes.size(), size, active[0]);
  for (auto [operand, source] : enumerate(instruction.sources))
    workgroup.state.tracer.read(source.slot, operand);
  if (type)
    workgroup.state.tracer.write(instruction.result.slot);
}

void Subgroup::callFunction(const Instruction &call) {
  uint64_t callee = call.literals[0];
  if (callee == 0 || any_of(stack, [&](const Tangle &tangle) {
        return tangle.call && tangle.call->literals[0] == callee;
      }))
    return workgroup.unsupported("a recursive call");
  const Function &function = kernel.functions[callee];
  if (function.parameters.size() != call.sources.size())
    return reject(call);
  for (auto [parameter, argument] : zip(function.parameters, call.sources)) {
    if (parameter.components() != argument.components())
      return reject(call);
    copy(parameter.slot, argument.slot, parameter.components());
  }
  stack.push_back({current.block, active, /*isJoin=*/false, current.sharesCase,
                   current.next, &call});
  current = {function.entry, active, /*isJoin=*/false, current.sharesCase};
}

const Instruction *Subgroup::pendingCall() const {
  for (const Tangle &tangle : reverse(stack))
    if (tangle.call)
      return tangle.call;
  return nullptr;
}

void Subgroup::fence(Scope scope) {
  if (!workgroup.launch.checksRaces)
    return;
  hasDeviceFence |= scope == Scope::Device;
  for (unsigned lane : lanes)
    workgroup.order.fence(firstInvocation + lane, scope);
}

/// Shaders publish a workgroup's stores with a fence in all threads, a barrier
/// and then an atomic in one. So a fence counts again after the barrier.
void Subgroup::leaveBarrier() {
  if (hasDeviceFence)
    fence(Scope::Device);
  isAtBarrier = hasDeviceFence = false;
}

void Subgroup::execute(const Instruction &instruction) {
  site = instruction.site;
  if (!workgroup.countInstruction(executed, site))
    return;
  if (!instruction.opcode)
    return workgroup.unsupported(instruction.unknown);
  if (instruction.opcode->isCrossLane) {
    if (current.sharesCase)
      workgroup.usesAlternative(sharedCaseRule);
    if (workgroup.launch.checksRaces)
      workgroup.order.exchangeLanes(firstInvocation, lanes);
  }
  if (workgroup.launch.traces)
    trace(instruction);
  instruction.opcode->execute(*this, instruction);
}

void Subgroup::enter(unsigned first) {
  firstInvocation = first;
  executed = 0;
  hasDeviceFence = false;
  unsigned present = std::min(size, workgroup.threads - first);
  current = {0, ~LaneSet() >> (maxSubgroupSize - present)};
  activate(current.lanes);
  for (const Instruction &instruction : kernel.prologue)
    if (!workgroup.stopped())
      execute(instruction);
}

uint64_t Subgroup::resume(uint64_t limit) {
  uint64_t start = executed;
  while (!workgroup.stopped() && !workgroup.isSpinning && !isAtBarrier &&
         executed - start < limit) {
    if (lanes.empty()) {
      if (stack.empty())
        break;
      current = stack.pop_back_val();
      activate(current.lanes);
      continue;
    }
    const Block &block = kernel.blocks[current.block];
    if (current.next == block.size())
      workgroup.unsupported("a block without a terminator");
    else
      execute(block[current.next++]);
  }
  return executed - start;
}

} // namespace lanefuzz::spvm
