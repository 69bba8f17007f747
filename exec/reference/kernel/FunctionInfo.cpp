// Orders the blocks of a function, and finds what depends on each branch.

#include "exec/reference/kernel/FunctionInfo.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz::kernelref {

StringRef intrinsicNameOf(const Value &value) {
  const auto *call = dyn_cast<CallBase>(&value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isIntrinsic())
    return "";
  Intrinsic::ID id = callee->getIntrinsicID();
  return (id ? Intrinsic::getBaseName(id) : callee->getName())
      .drop_front(strlen("llvm."));
}

FunctionInfo::FunctionInfo(const Function &function, Layouts &layouts) {
  // Neither analysis changes the function.
  cycles.compute(const_cast<Function &>(function));
  postDominators.recalculate(const_cast<Function &>(function));
  placeBlocks(&function.getEntryBlock(), nullptr);

  auto addSlot = [&](const Value &value) {
    const Layout &layout = layouts.of(value.getType());
    slots[&value] = {rows, &layout};
    rows += layout.parts.size();
  };
  for_each(function.args(), addSlot);
  for (const Instruction &instruction : instructions(function)) {
    addSlot(instruction);
    StringRef name = intrinsicNameOf(instruction);
    if (name == "amdgcn.strict.wwm" || name == "amdgcn.wwm")
      findWholeWaveMode(instruction);
  }
}

/// In reverse post-order, in which each inner cycle counts as one block.
void FunctionInfo::placeBlocks(const BasicBlock *entry, const Cycle *cycle) {
  auto innerCycleOf = [&](const BasicBlock *block) -> const Cycle * {
    const Cycle *inner = cycles.getCycle(block);
    if (inner == cycle)
      return nullptr;
    while (inner->getParentCycle() != cycle)
      inner = inner->getParentCycle();
    return inner;
  };
  std::vector<const BasicBlock *> postOrder;
  SmallPtrSet<const BasicBlock *, 16> seen;
  SmallVector<std::pair<const BasicBlock *, SmallVector<BasicBlock *, 2>>> path;
  auto enter = [&](const BasicBlock *block) {
    if (cycle && !cycle->contains(block))
      return;
    const Cycle *inner = innerCycleOf(block);
    if (inner)
      block = inner->getHeader();
    if (!seen.insert(block).second)
      return;
    SmallVector<BasicBlock *, 2> next;
    if (inner)
      inner->getExitBlocks(next);
    else
      append_range(next, successors(const_cast<BasicBlock *>(block)));
    path.emplace_back(block, std::move(next));
  };
  for (enter(entry); !path.empty();) {
    if (path.back().second.empty())
      postOrder.push_back(path.pop_back_val().first);
    else
      enter(path.back().second.pop_back_val());
  }

  for (const BasicBlock *block : reverse(postOrder)) {
    const Cycle *inner = innerCycleOf(block);
    if (inner)
      placeBlocks(block, inner);
    (inner ? backEdgePositions : positions)[block] = blocks.size();
    blocks.push_back(block);
  }
}

unsigned FunctionInfo::positionOf(const BasicBlock *from,
                                  const BasicBlock *to) const {
  const Cycle *cycle = cycles.getCycle(to);
  bool isBackEdge = cycle && cycle->getHeader() == to && cycle->contains(from);
  return (isBackEdge ? backEdgePositions : positions).at(to);
}

const BasicBlock *FunctionInfo::joinOf(const BasicBlock *branch) const {
  return postDominators.getNode(branch)->getIDom()->getBlock();
}

const BranchRegion &FunctionInfo::regionOf(const BasicBlock *branch) {
  auto [entry, isNew] = regions.try_emplace(branch);
  BranchRegion &region = entry->second;
  if (!isNew)
    return region;
  region.join = joinOf(branch);
  SmallVector<const BasicBlock *> pending(successors(branch));
  while (!pending.empty()) {
    const BasicBlock *block = pending.pop_back_val();
    if (block != region.join && region.blocks.insert(block).second)
      append_range(pending, successors(block));
  }
  for (const BasicBlock *block : region.blocks) {
    for (const Instruction &instruction : *block) {
      if (instruction.mayWriteToMemory())
        region.writes.push_back(&instruction);
      if (const auto *call = dyn_cast<CallBase>(&instruction))
        region.hasConvergentCalls |= call->isConvergent();
      if (any_of(instruction.users(), [&](const User *user) {
            return !region.blocks.contains(
                cast<Instruction>(user)->getParent());
          }))
        region.results.push_back(&instruction);
    }
  }
  if (region.join)
    for (const PHINode &phi : region.join->phis())
      if (!phi.hasConstantValue() || region.blocks.contains(branch))
        region.results.push_back(&phi);
  return region;
}

void FunctionInfo::findWholeWaveMode(const Instruction &end) {
  SmallVector<const Value *> pending = {end.getOperand(0)};
  while (!pending.empty()) {
    const auto *instruction = dyn_cast<Instruction>(pending.pop_back_val());
    if (!instruction || isa<PHINode, AllocaInst>(instruction) ||
        instruction->mayReadOrWriteMemory())
      continue;
    StringRef name = intrinsicNameOf(*instruction);
    if (const auto *call = dyn_cast<CallBase>(instruction);
        call && (name.empty() || call->arg_empty() || name.ends_with("wwm") ||
                 name == "amdgcn.set.inactive"))
      continue;
    if (inWholeWaveMode.insert(instruction).second)
      append_range(pending, instruction->operand_values());
  }
}

} // namespace lanefuzz::kernelref
