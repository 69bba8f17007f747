// Follows "Data Dependency Resolution" in the ISA manuals. An access counts as
// complete once the waits so far guarantee that, in every allowed order of
// completion.

#include "exec/amdgpu/WaitCounters.h"

#include "exec/amdgpu/Opcode.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

using common::Scope;
using common::Space;
using Kind = MemoryForm::Kind;
using Unit = RegisterUsage::Unit;

static bool isCounted(const Instruction &instruction) {
  return instruction.usage.unit != Unit::Salu &&
         instruction.usage.unit != Unit::Valu;
}

WaitCounters::Queue WaitCounters::queueOf(const Wave &wave,
                                          const Instruction &instruction) {
  Unit unit = instruction.usage.unit;
  if (unit == Unit::ScalarMemory || unit == Unit::Ds)
    return unit == Unit::Ds ? Ds : ScalarMemory;
  const Opcode &opcode = instruction.opcode();
  bool isStore = opcode.memory.kind != Kind::Load && !opcode.result;
  return isStore && wave.has(ChipFeature::Vscnt) ? VectorStores : VectorMemory;
}

void WaitCounters::check(Wave &wave, const Instruction &instruction) const {
  const RegisterUsage &usage = instruction.usage;
  const Opcode &opcode = instruction.opcode();
  bool crossesLanes =
      instruction.dpp ||
      (usage.unit == Unit::Ds && opcode.memory.kind == Kind::None) ||
      (usage.unit == Unit::Valu && !opcode.laneFunction);
  LaneMask lanes = crossesLanes ? wave.allLanes() : wave.exec();

  for (const Load &load : loads) {
    if (load.result.isVector && !(load.lanes & lanes))
      continue;
    bool reads = any_of(usage.reads, [&](const RegisterUsage::Read &read) {
      return read.span.overlaps(load.result);
    });
    if (!reads && none_of(usage.writes, [&](RegisterSpan span) {
          return span.overlaps(load.result);
        }))
      continue;
    // A second load into the register returns after the first of its queue.
    if (!reads && isCounted(instruction) && load.queue != ScalarMemory &&
        (load.isFlat || usage.unit == Unit::Flat ||
         queueOf(wave, instruction) == load.queue))
      continue;

    static constexpr struct {
      const char *producer, *counter, *extendedCounter;
    } names[] = {{"a vector load", "vmcnt", "loadcnt"},
                 {"a vector store", "vscnt", "storecnt"},
                 {"a ds instruction", "lgkmcnt", "dscnt"},
                 {"a scalar load", "lgkmcnt", "kmcnt"}};
    const auto &name = names[load.queue];
    return wave.reportHazard(
        formatv("{0}: {1} the result of {2} without a sufficient wait on {3}",
                instruction.mnemonic, reads ? "reads" : "overwrites",
                load.isFlat && load.queue == Ds ? "a flat load from LDS"
                                                : name.producer,
                wave.has(ChipFeature::ExtendedWaitCounts) ? name.extendedCounter
                                                          : name.counter),
        load.site);
  }
}

void WaitCounters::waitUntil(Queue queue, unsigned outstanding) {
  // Scalar loads return in any order, so only a wait for all of them helps.
  if (queue == ScalarMemory && outstanding != 0)
    return;
  auto isComplete = [&](const Pending &access) {
    return access.queue == queue &&
           issued[queue] - access.position >= outstanding;
  };
  erase_if(loads, isComplete);
  erase_if(stores, isComplete);
}

void WaitCounters::wait(const Wave &wave, const Operation &operation) {
  auto field = [&](unsigned offset, unsigned width) -> unsigned {
    return operation.immediate >> offset & ((1 << width) - 1);
  };
  auto waitForShared = [&](unsigned vmcnt, unsigned lgkmcnt) {
    waitUntil(VectorMemory, vmcnt);
    waitUntil(Ds, lgkmcnt);
    waitUntil(ScalarMemory, lgkmcnt);
  };
  switch (operation.opcode->wait) {
  case Wait::None:
    return;
  case Wait::Shared:
    // These chips ignore the operand, and wait for everything.
    if (wave.has(ChipFeature::ExtendedWaitCounts)) {
      waitUntil(VectorStores, 0);
      return waitForShared(0, 0);
    }
    if (wave.has(ChipFeature::ContiguousVmcnt))
      return waitForShared(field(10, 6), field(4, 6));
    return waitForShared(field(0, 4) | field(14, 2) << 4,
                         field(8, wave.has(ChipFeature::WideLgkmcnt) ? 6 : 4));
  case Wait::Loads:
    return waitUntil(VectorMemory, field(0, 6));
  case Wait::Stores:
    return waitUntil(VectorStores, field(0, 6));
  case Wait::LoadsAndDs:
  case Wait::StoresAndDs:
    waitUntil(operation.opcode->wait == Wait::LoadsAndDs ? VectorMemory
                                                         : VectorStores,
              field(8, 6));
    [[fallthrough]];
  case Wait::Ds:
    return waitUntil(Ds, field(0, 6));
  case Wait::ScalarLoads:
    return waitUntil(ScalarMemory, field(0, 5));
  }
}

bool WaitCounters::hasGlobalStores() const {
  return any_of(
      stores, [](const Store &store) { return store.space == Space::Global; });
}

/// Machine code has no fence. An atomic write releases to the device the stores
/// that the wave has waited for, and to its workgroup all of them.
void WaitCounters::release(Wave &wave, const Operation &operation) const {
  common::HappensBefore &order = wave.workgroup.order;
  const Opcode &opcode = *operation.opcode;
  if (opcode.memory.kind == Kind::Atomic ||
      (opcode.memory.kind == Kind::Store && operation.scope != Scope::None))
    order.fence(wave.threadOf(0),
                hasGlobalStores() ? Scope::Workgroup : Scope::Device);
  if (!opcode.has(Opcode::IsBarrier))
    return;
  for (const Store &store : stores)
    if (store.space == Space::Shared || !wave.sharesCacheWithWorkgroup)
      order.noteUnfinishedStore(wave.threadOf(0), store.site, store.time);
}

void WaitCounters::beforeExecute(Wave &wave, const Instruction &instruction) {
  const Operation &operation = instruction.operations.front();
  if (operation.opcode->wait != Wait::None) {
    bool hadGlobalStores = hasGlobalStores();
    wait(wave, operation);
    if (hadGlobalStores && !hasGlobalStores())
      wave.workgroup.order.fence(wave.threadOf(0), Scope::Device);
    return;
  }
  if (!loads.empty() && !wave.workgroup.hasHazard())
    check(wave, instruction);
  if (operation.opcode->family == Opcode::Family::Special &&
      wave.workgroup.launch.checksRaces)
    release(wave, operation);
}

void WaitCounters::afterExecute(Wave &wave, const Instruction &instruction) {
  if (!isCounted(instruction))
    return;
  bool reachedShared = std::exchange(wave.reachedShared, false);
  bool reachedGlobal = std::exchange(wave.reachedGlobal, false);
  const Opcode &opcode = instruction.opcode();
  // Whether a cache instruction counts differs by chip, and assuming so could
  // only hide a missing wait.
  if (opcode.family == Opcode::Family::Hint)
    return;

  // A flat access counts as a ds instruction too, and completes with the
  // accesses of the memory that it reached.
  Queue queue = queueOf(wave, instruction);
  bool isFlat = instruction.usage.unit == Unit::Flat;
  ++issued[queue];
  issued[Ds] += isFlat;
  auto pendingIn = [&](Queue in) { return Pending{in, issued[in], wave.site}; };
  for (RegisterSpan result : instruction.usage.writes) {
    if (!isFlat || reachedGlobal || !reachedShared)
      loads.push_back({pendingIn(queue), result, wave.exec(), isFlat});
    if (isFlat && reachedShared)
      loads.push_back({pendingIn(Ds), result, wave.exec(), isFlat});
  }

  if (wave.workgroup.launch.checksRaces) {
    uint32_t time = wave.workgroup.order.time();
    Kind kind = opcode.memory.kind;
    if (reachedShared && (kind != Kind::Load || !opcode.result))
      stores.push_back({pendingIn(isFlat ? Ds : queue), Space::Shared, time});
    if (reachedGlobal && kind == Kind::Store)
      stores.push_back({pendingIn(queue), Space::Global, time});
  }

  // No counter is wider than six bits, and a wave stalls while one is full.
  waitUntil(queue, 63);
}

} // namespace lanefuzz::gcn
