// The hazards around cross-lane instructions, from section 4.5 of the CDNA
// manuals and from "PERMLANE Specific Rules" in the RDNA ones.

#include "exec/amdgpu/WaitStates.h"

#include "exec/amdgpu/Opcode.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using enum ChipFeature;
using Unit = RegisterUsage::Unit;
using Role = RegisterUsage::Role;
using Write = WaitStates::Write;

struct Hazard {
  ChipFeature feature;
  unsigned waitStates;
  const char *cause;
  bool (*applies)(const Write &first, const Instruction &second);
};

} // namespace

static bool reads(const Instruction &instruction, const Write &write,
                  Role role = Role::Data) {
  return any_of(instruction.usage.reads, [&](const RegisterUsage::Read &read) {
    return read.role == role && read.span.overlaps(write.span);
  });
}

static bool writesExec(const Write &write) {
  return write.span.overlaps({false, 2 * Exec, 2 * Exec + 4});
}

static bool runsOn(const Instruction &instruction, Unit unit) {
  return instruction.usage.unit == unit;
}

static bool isPermlane(const Instruction &instruction) {
  return instruction.mnemonic.starts_with("v_permlane");
}

static constexpr unsigned longestHazard = 5;

static constexpr Hazard hazards[] = {
    {ValuWriteHazards, 2, "a VALU write of a VGPR that it reads with DPP",
     [](const Write &first, const Instruction &second) {
       return second.dpp && first.span.isVector && reads(second, first);
     }},
    {ValuWriteHazards, 5, "a VALU write of EXEC, since it has DPP",
     [](const Write &first, const Instruction &second) {
       return second.dpp && writesExec(first);
     }},
    {ValuWriteHazards, 4, "a VALU write of its lane select",
     [](const Write &first, const Instruction &second) {
       return reads(second, first, Role::LaneSelect);
     }},
    {ValuWriteHazards, 5, "a VALU write of an SGPR of its address",
     [](const Write &first, const Instruction &second) {
       return runsOn(second, Unit::VectorMemory) && !first.span.isVector &&
              reads(second, first);
     }},
    {VDecCoExecHazard, 2, "a VALU write of an SGPR that it reads",
     [](const Write &first, const Instruction &second) {
       return runsOn(second, Unit::Valu) && !first.span.isVector &&
              reads(second, first);
     }},
    {VDecCoExecHazard, 1, "a VALU write of the VGPR that it reads a lane of",
     [](const Write &first, const Instruction &second) {
       return second.opcode().has(Opcode::SelectsLane) && first.span.isVector &&
              reads(second, first);
     }},
    {VDecCoExecHazard, 4, "v_cmpx",
     [](const Write &first, const Instruction &second) {
       return first.byCmpx &&
              (second.opcode().has(Opcode::SelectsLane) || isPermlane(second) ||
               second.mnemonic == "v_readfirstlane_b32");
     }},
    {PermlaneSwapHazard, 2, "a VALU write of a VGPR that it swaps",
     [](const Write &first, const Instruction &second) {
       return isPermlane(second) && reads(second, first);
     }},
};

/// Most instructions cannot be the second instruction of any hazard, and skip
/// the table.
static bool mayHaveHazard(const Instruction &instruction) {
  if (runsOn(instruction, Unit::Salu))
    return false;
  return instruction.dpp || !instruction.opcode().laneFunction ||
         any_of(instruction.usage.reads, [](const RegisterUsage::Read &read) {
           return !read.span.isVector;
         });
}

void WaitStates::countWaitStates(Wave &wave, const Instruction &instruction) {
  if (mayHaveHazard(instruction))
    for (const Write &write : recent)
      for (const Hazard &hazard : hazards)
        if (unsigned needed = hazard.waitStates;
            clock - write.time < needed && wave.has(hazard.feature) &&
            hazard.applies(write, instruction))
          wave.reportHazard(formatv("{0}: needs {1} wait state{2} after {3}",
                                    instruction.mnemonic, needed,
                                    needed == 1 ? "" : "s", hazard.cause),
                            write.site);

  const Operation &operation = instruction.operations.front();
  clock += 1 + (instruction.mnemonic == "s_nop" ? operation.immediate & 15 : 0);
  // The manuals name no hazard for a register that has been written again.
  const auto &writes = instruction.usage.writes;
  erase_if(recent, [&](const Write &write) {
    return clock - write.time >= longestHazard ||
           any_of(writes,
                  [&](RegisterSpan span) { return span.overlaps(write.span); });
  });
  if (runsOn(instruction, Unit::Valu))
    for (RegisterSpan span : writes)
      recent.push_back(
          {span.wholeRegisters(), operation.writesExec, clock, wave.site});
}

void WaitStates::checkPermlane(Wave &wave, const Instruction &instruction) {
  if (!runsOn(instruction, Unit::Valu))
    return;
  if (last != Last::Other && isPermlane(instruction)) {
    HardwareAssumptions &assumptions = wave.assumptions;
    bool isHazard = assumptions.evaluateBothWays([&] {
      return (wave.has(VcmpxPermlaneHazard) ||
              assumptions.usesAlternative(
                  HardwareRule::Gfx10PermlaneAfterCmpx)) &&
             (last == Last::Cmpx ||
              !assumptions.usesAlternative(HardwareRule::NopBeforePermlane));
    });
    if (isHazard)
      wave.reportHazard(instruction.mnemonic +
                            ": needs another VALU instruction after v_cmpx",
                        lastCmpx);
  }
  if (instruction.operations.front().writesExec) {
    last = Last::Cmpx;
    lastCmpx = wave.site;
  } else if (last != Last::Other) {
    last = instruction.mnemonic == "v_nop" ? Last::CmpxThenNop : Last::Other;
  }
}

void WaitStates::beforeExecute(Wave &wave, const Instruction &instruction) {
  if (wave.has(ValuWriteHazards))
    countWaitStates(wave, instruction);
  else
    checkPermlane(wave, instruction);
}

} // namespace lanefuzz::gcn
