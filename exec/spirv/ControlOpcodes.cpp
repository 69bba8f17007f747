// Merge instructions, branches, phis and calls.

#include "exec/spirv/Opcode.h"

#include <map>

using namespace llvm;

namespace lanefuzz::spvm {

static void branchConditional(Subgroup &group, const Instruction &op) {
  LaneSet taken;
  for (unsigned lane : group.lanes)
    taken[lane] = group.read(op.sources[0], lane);
  // Lanes do not diverge if both targets are the same.
  if (op.labels[0] == op.labels[1])
    taken = group.active;
  group.branch(op.labels[1], group.active & ~taken);
  group.branch(op.labels[0], taken);
  group.deactivate();
}

/// Lanes that fall through to a case do not join those that start in it.
static void branchBySelector(Subgroup &group, const Instruction &op) {
  if (op.labels.size() != op.literals.size() + 1)
    return group.reject(op);
  Value selector = op.sources[0];
  std::map<BlockIndex, std::map<uint64_t, LaneSet>> cases;
  for (unsigned lane : group.lanes) {
    uint64_t value = group.read(selector, lane);
    BlockIndex target = op.labels[0];
    for (auto [literal, label] : zip(op.literals, drop_begin(op.labels)))
      if (lowBits(literal, selector.bits()) == value)
        target = label;
    cases[target][value].set(lane);
  }

  bool splits =
      group.workgroup.launch.alternativeRules.contains(sharedCaseRule);
  for (const auto &[target, selectors] : cases) {
    bool isShared = selectors.size() > 1;
    LaneSet together;
    for (const LaneSet &lanes : make_second_range(selectors)) {
      if (splits)
        group.branch(target, lanes, isShared);
      else
        together |= lanes;
    }
    group.branch(target, together, isShared);
  }
  group.deactivate();
}

static void returnValue(Subgroup &group, const Instruction &op) {
  const Instruction *call = group.pendingCall();
  Value value = op.sources[0];
  if (!call || !call->result.type ||
      call->result.components() != value.components())
    return group.reject(op);
  group.copy(call->result.slot, value.slot, value.components());
  group.deactivate();
}

void addControlOpcodes(OpcodeTable &table) {
  table.add(Op::OpNop, "=", [](Subgroup &, const Instruction &) {});
  table.add(Op::OpFunctionCall, "r=f*", &Subgroup::callFunction);
  table.add(Op::OpReturnValue, "=a", returnValue);
  table.add(Op::OpSelectionMerge, "=li",
            [](Subgroup &group, const Instruction &op) {
              group.joinAt(op.labels[0]);
            });
  table.add(Op::OpLoopMerge, "=ll*",
            [](Subgroup &group, const Instruction &op) {
              group.joinAt(op.labels[0]);
              group.joinAt(op.labels[1]);
            });
  table.add(Op::OpBranch, "=l", [](Subgroup &group, const Instruction &op) {
    group.branch(op.labels[0], group.active);
    group.deactivate();
  });
  table.add(Op::OpBranchConditional, "=sll?ii", branchConditional);
  table.add(Op::OpSwitch, "=sl*", branchBySelector);
  table.add(Op::OpPhi, "a=*", [](Subgroup &group, const Instruction &op) {
    group.copy(op.result.slot, op.storage.slot, op.result.components());
  });
  table.add(Op::OpReturn, "=",
            [](Subgroup &group, const Instruction &) { group.deactivate(); });
  table.add(Op::OpUnreachable, "=", [](Subgroup &group, const Instruction &) {
    group.workgroup.fault("reached OpUnreachable");
  });
}

} // namespace lanefuzz::spvm
