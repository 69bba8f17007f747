// Sends lanes along edges. It also follows two things that one execution does
// not show: whether a compiler must keep the same lanes together, and what
// would change if a branch on an unknown value went the other way.

#include "exec/reference/kernel/Wave.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz::kernelref {

bool Wave::isConvergenceAgreed() const {
  const Frame &frame = frames.back();
  if (!frame.isEntryAgreed)
    return false;
  const auto *site = dyn_cast<CallBase>(&current());
  if (const Value *token = site ? site->getConvergenceControlToken() : nullptr)
    return frame
               .rows[frame.info->slots.at(token).first]
                    [countr_zero(frame.pending)]
               .uncertainty.rule == Rule::None;
  Mask running = maskOf(frame.running);
  for (const Split &split : reverse(frame.splits))
    if (split.lanes & running)
      return split.together == running;
  return running == frame.entered;
}

static const BasicBlock *successorFor(const Instruction &terminator,
                                      const APInt &condition) {
  const auto *choice = dyn_cast<SwitchInst>(&terminator);
  if (!choice)
    return terminator.getSuccessor(condition.isZero());
  for (auto entry : choice->cases())
    if (entry.getCaseValue()->getValue() == condition)
      return entry.getCaseSuccessor();
  return choice->getDefaultDest();
}

void Wave::branch(Step &step) {
  const auto &terminator = cast<Instruction>(step.op);
  const BasicBlock *block = terminator.getParent();
  Mask active = maskOf(step.active);
  if (isa<UnreachableInst>(terminator))
    return step.undefinedIn(step.active.lowest(), "is reached");
  if (!isa<BranchInst, SwitchInst>(terminator))
    return step.unsupported();
  if (terminator.getNumOperands() == 1)
    return takeEdge(block, terminator.getSuccessor(0), active);

  SmallMapVector<const BasicBlock *, Mask, 2> ways;
  Mask unsure = 0;
  for (unsigned lane : step.active) {
    Integer condition = step.in[0].integerAt(0, lane);
    if (condition.uncertainty.cause >= Cause::Undef)
      return step.undefinedIn(lane, "branches on " +
                                        nameOf(condition.uncertainty.cause));
    execution.dependOn(condition.uncertainty.rule);
    unsure |= Mask(condition.uncertainty.cause != Cause::None) << lane;
    ways[successorFor(terminator, condition.bits)] |= Mask(1) << lane;
  }
  if (unsure)
    guess(block, unsure);

  Frame &frame = frames.back();
  if (ways.size() > 1) {
    const BasicBlock *join = frame.info->joinOf(block);
    bool isAgreed = isConvergenceAgreed();
    for (Split &split : frame.splits)
      if (split.join == join)
        split.lanes &= ~active;
    for (auto [successor, lanes] : ways)
      frame.splits.push_back({join, lanes, isAgreed ? lanes : 0});
  }
  for (auto [successor, lanes] : ways)
    takeEdge(block, successor, lanes);
}

void Wave::takeEdge(const BasicBlock *from, const BasicBlock *to, Mask lanes) {
  Frame &frame = frames.back();
  frame.waiting[frame.info->positionOf(from, to)] |= lanes;

  // All phis at once, since a loop may swap its variables.
  LaneSet moving = to->phis().empty() ? LaneSet() : lanesOf(lanes);
  SmallVector<Scalar, 4 * maxLanes> held;
  for (const PHINode &phi : to->phis()) {
    Values incoming = valuesOf(*phi.getIncomingValueForBlock(from));
    for (unsigned part = 0; part < incoming.parts(); ++part)
      for (unsigned lane : moving)
        held.push_back(incoming[part][lane]);
  }
  const Scalar *next = held.data();
  for (const PHINode &phi : to->phis()) {
    Step step = {execution, this, phi, moving, {}, {}, valuesOf(phi)};
    for (unsigned part = 0; part < step.out.parts(); ++part)
      for (unsigned lane : moving)
        step.out[part][lane] = *next++;
    applyFloatFlags(step);
    trace(step);
  }

  for (Split &split : frame.splits)
    if (split.join == to)
      split.lanes &= ~lanes;
  for (Guess &open : frame.guesses) {
    if (open.region->join != to)
      continue;
    for (const Instruction *result : open.region->results)
      blur(valuesOf(*result), open.lanes & lanes);
    open.lanes &= ~lanes;
  }
  erase_if(frame.splits, [](const Split &split) { return !split.lanes; });
  erase_if(frame.guesses, [](const Guess &open) { return !open.lanes; });
}

void Wave::blur(Values values, Mask lanes) {
  for (unsigned lane : lanesOf(lanes))
    for (unsigned part = 0; part < values.parts(); ++part)
      values[part][lane] =
          values[part][lane].weakened({Cause::Order}, values.width(part));
}

/// The lanes go on as in this execution. What the branch decides becomes
/// unknown: at once in memory, and at the join for values.
void Wave::guess(const BasicBlock *block, Mask lanes) {
  Frame &frame = frames.back();
  const BranchRegion &region = frame.info->regionOf(block);
  if (region.hasConvergentCalls)
    lanes = maskOf(frame.running);
  order.hasWaited |= region.blocks.contains(block);
  auto open = find_if(
      frame.guesses, [&](const Guess &each) { return each.region == &region; });
  if (open == frame.guesses.end())
    open = frame.guesses.insert(open, {&region, 0});
  if (Mask fresh = lanes & ~open->lanes)
    for (const Instruction *write : region.writes)
      clobber(*write, region, lanesOf(fresh));
  open->lanes |= lanes;
}

/// The pointer through which an instruction writes. Null if it may write
/// anywhere, and nothing if it only orders accesses.
static std::optional<const Value *> writtenPointer(const Instruction &write) {
  if (const auto *store = dyn_cast<StoreInst>(&write))
    return store->getPointerOperand();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(write))
    return write.getOperand(0);
  if (isa<LoadInst, FenceInst>(write) || write.isLifetimeStartOrEnd())
    return std::nullopt;
  if (!intrinsicNameOf(write).empty() &&
      none_of(cast<CallBase>(write).args(), [](const Value *argument) {
        return argument->getType()->isPointerTy();
      }))
    return std::nullopt;
  return nullptr;
}

void Wave::clobber(const Instruction &write, const BranchRegion &region,
                   const LaneSet &lanes) {
  std::optional<const Value *> pointer = writtenPointer(write);
  if (!pointer)
    return;
  Memory &memory = execution.memory;
  execution.hasGuessedAtomics |= write.isAtomic() || !*pointer;
  auto isInRegion = [&](const Value *value) {
    const auto *instruction = dyn_cast<Instruction>(value);
    return instruction && region.blocks.contains(instruction->getParent());
  };
  // A pointer from ahead of the branch names the very bytes.
  uint64_t size = 0;
  const Value *base = *pointer;
  if (base && !isInRegion(base) && !isa<MemIntrinsic>(write))
    size = execution.dataLayout.getTypeStoreSize(
        write.getOperand(isa<StoreInst>(write) ? 0 : 1)->getType());
  while (base && isInRegion(base)) {
    const Value *underlying = getUnderlyingObject(base, /*MaxLookup=*/1);
    base = underlying == base ? nullptr : underlying;
  }
  if (!base) {
    memory.isAllClobbered = true;
    return;
  }
  for (unsigned lane : lanes) {
    const Scalar &address = valuesOf(*base)[0][lane];
    Object *object = memory.objectOf(address);
    if (!object || address.note == Note::PointerToAnything) {
      memory.isAllClobbered = true;
    } else if (!size || address.note != Note::Pointer) {
      object->isClobbered = true;
    } else {
      uint64_t first = address.bits - object->address;
      for (uint64_t at = first; at < std::min(first + size, object->size); ++at)
        object->cellAt(at).isClobbered = true;
    }
  }
}

} // namespace lanefuzz::kernelref
