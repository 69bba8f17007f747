// Follows "Data Dependency Resolution" in the ISA manuals. A load counts as
// returned once the waits so far guarantee that, in every allowed order of
// completion.

#include "exec/amdgpu/WaitCounters.h"

#include "exec/amdgpu/Opcode.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Unit = RegisterUsage::Unit;

static bool isLoad(const RegisterUsage &usage) {
  return usage.unit != Unit::Salu && usage.unit != Unit::Valu &&
         !usage.writes.empty();
}

void WaitCounters::check(Wave &wave, const Instruction &instruction) const {
  const RegisterUsage &usage = instruction.usage;
  bool crossesLanes =
      instruction.dpp || usage.unit == Unit::Ds ||
      (usage.unit == Unit::Valu && !instruction.opcode().laneFunction);
  LaneMask lanes = crossesLanes ? wave.allLanes() : wave.exec();

  for (const Load &load : pending) {
    if (load.result.isVector && !(load.lanes & lanes))
      continue;
    bool reads = any_of(usage.reads, [&](const RegisterUsage::Read &read) {
      return read.span.overlaps(load.result);
    });
    // A second load into the register may well return after the first.
    bool overwrites =
        !isLoad(usage) && any_of(usage.writes, [&](RegisterSpan span) {
          return span.overlaps(load.result);
        });
    if (!reads && !overwrites)
      continue;

    static constexpr struct {
      const char *producer, *counter, *extendedCounter;
    } names[] = {{"a vector load", "vmcnt", "loadcnt"},
                 {"a ds instruction", "lgkmcnt", "dscnt"},
                 {"a scalar load", "lgkmcnt", "kmcnt"}};
    const auto &name = names[load.queue];
    return wave.end(
        LaunchResult::Status::Invalid,
        formatv("{0}: {1} the result of {2} without a sufficient wait on {3}",
                instruction.mnemonic, reads ? "reads" : "overwrites",
                name.producer,
                wave.has(ChipFeature::ExtendedWaitCounts) ? name.extendedCounter
                                                          : name.counter));
  }
}

void WaitCounters::issue(const Wave &wave, const RegisterUsage &usage) {
  Queue queue = usage.unit == Unit::ScalarMemory ? ScalarMemory
                : usage.unit == Unit::Ds         ? Ds
                                                 : VectorMemory;
  // A flat access counts as a ds instruction too. It never reaches LDS here, so
  // its result comes with the other vector loads.
  if (usage.unit == Unit::Flat)
    ++issued[Ds];
  if (isLoad(usage) || !wave.has(ChipFeature::Vscnt))
    ++issued[queue];
  for (RegisterSpan result : usage.writes)
    pending.push_back({result, wave.exec(), queue, issued[queue]});

  // No counter is wider than six bits, and a wave stalls while one is full.
  waitUntil(queue, 63);
}

void WaitCounters::waitUntil(Queue queue, unsigned outstanding) {
  // Scalar loads return in any order, so only a wait for all of them helps.
  if (queue == ScalarMemory && outstanding != 0)
    return;
  erase_if(pending, [&](const Load &load) {
    return load.queue == queue && issued[queue] - load.position >= outstanding;
  });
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
    if (wave.has(ChipFeature::ExtendedWaitCounts))
      return waitForShared(0, 0);
    if (wave.has(ChipFeature::ContiguousVmcnt))
      return waitForShared(field(10, 6), field(4, 6));
    return waitForShared(field(0, 4) | field(14, 2) << 4,
                         field(8, wave.has(ChipFeature::WideLgkmcnt) ? 6 : 4));
  case Wait::Loads:
    return waitUntil(VectorMemory, field(0, 6));
  case Wait::LoadsAndDs:
    waitUntil(VectorMemory, field(8, 6));
    [[fallthrough]];
  case Wait::Ds:
    return waitUntil(Ds, field(0, 6));
  case Wait::ScalarLoads:
    return waitUntil(ScalarMemory, field(0, 5));
  }
}

void WaitCounters::beforeExecute(Wave &wave, const Instruction &instruction) {
  if (!pending.empty()) {
    check(wave, instruction);
    wait(wave, instruction.operations.front());
  }
  Unit unit = instruction.usage.unit;
  if (unit != Unit::Salu && unit != Unit::Valu)
    issue(wave, instruction.usage);
}

} // namespace lanefuzz::gcn
