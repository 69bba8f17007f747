// The rules of "Manually Inserted Wait States" in the CDNA manuals, and those
// for the same chips that only LLVM's hazard recognizer has.
// docs/amdgpu-hazards.md says where the two differ.

#include "exec/amdgpu/WaitStates.h"

#include "exec/amdgpu/LaneMemory.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using enum ChipFeature;
using enum RegisterUsage::Trait;
using Unit = RegisterUsage::Unit;
using Role = RegisterUsage::Role;
using Write = WaitStates::Write;

/// A read of a register that a VALU instruction wrote.
struct Dependency {
  const Write &first;
  const Instruction &second;
  const RegisterUsage::Read &read;

  bool firstIs(uint32_t traits) const { return first.traits & traits; }
  bool secondIs(uint32_t traits) const { return second.usage.hasAny(traits); }
  bool secondRunsOn(Unit unit) const { return second.usage.unit == unit; }
};

struct Hazard {
  ChipFeature feature;
  unsigned waitStates;
  const char *cause;
  bool (*applies)(const Dependency &);
};

} // namespace

static constexpr unsigned longestHazard = 5;

static constexpr Hazard sgprHazards[] = {
    {ValuWriteHazards, 4, "a VALU write of its lane select",
     [](const Dependency &on) { return on.read.role == Role::LaneSelect; }},
    {ValuWriteHazards, 5, "a VALU write of an SGPR of its address",
     [](const Dependency &on) { return on.secondRunsOn(Unit::VectorMemory); }},
    {VDecCoExecHazard, 2, "a VALU write of an SGPR that it reads",
     [](const Dependency &on) {
       return on.secondRunsOn(Unit::Valu) && on.read.role == Role::Data;
     }},
};

/// Each rule for a VGPR needs one of these traits, in the first instruction or
/// in the second. Most pairs have none, and skip the table.
static constexpr uint32_t slowWriters = Transcendental | ShiftsResult | Dot;
static constexpr uint32_t earlyReaders =
    HasDpp | AccessesOneLane | Permlane | Matrix;

static constexpr Hazard vgprHazards[] = {
    {ValuWriteHazards, 2, "a VALU write of a VGPR that it reads with DPP",
     [](const Dependency &on) { return on.secondIs(HasDpp); }},
    {VDecCoExecHazard, 1, "a VALU write of the VGPR that it reads a lane of",
     [](const Dependency &on) { return on.secondIs(AccessesOneLane); }},
    {PermlaneSwapHazard, 2, "a VALU write of a VGPR that it swaps",
     [](const Dependency &on) { return on.secondIs(Permlane); }},
    {ResultForwardingHazards, 1, "a transcendental whose result it reads",
     [](const Dependency &on) {
       return on.firstIs(Transcendental) && on.secondRunsOn(Unit::Valu) &&
              !on.secondIs(Transcendental);
     }},
    {ResultForwardingHazards, 1,
     "a write with dst_sel or op_sel to a VGPR that it reads",
     [](const Dependency &on) {
       return on.firstIs(ShiftsResult) && on.secondRunsOn(Unit::Valu);
     }},
    {ValuWriteHazards, 2, "a VALU write of a VGPR of its matrices",
     [](const Dependency &on) {
       return on.secondIs(Matrix) && !on.firstIs(Matrix | Dot);
     }},
    {ValuWriteHazards, 3, "a dot product whose result it reads",
     [](const Dependency &on) {
       const Opcode &opcode = on.second.opcode();
       unsigned accumulator = opcode.has(Opcode::SplitsPairs) ? 4 : 2;
       bool accumulates =
           on.first.opcode == &opcode && on.read.source == accumulator;
       return on.firstIs(Dot) && !on.secondIs(Matrix) && !accumulates;
     }},
};

Write &WaitStates::writeOf(bool isVector, unsigned index) {
  index += isVector ? ScalarRegisterCount : 0;
  if (index >= writes.size())
    writes.resize(alignTo(index + 1, 64));
  return writes[index];
}

/// LLVM waits before v_cndmask reads its mask. The manual exempts a carry, and
/// does not say whether the mask is one.
static void checkSelectMask(const WaitStateDistance &spacing,
                            const Write &first) {
  HardwareAssumptions &assumptions = spacing.wave.assumptions;
  if (spacing.since(first) < 2 && spacing.wave.has(VDecCoExecHazard) &&
      assumptions.evaluateBothWays([&] {
        return !assumptions.usesAlternative(HardwareRule::SelectMaskWaitStates);
      }))
    spacing.require(2, first, "a VALU write of its mask");
}

void WaitStates::checkReads(const WaitStateDistance &spacing) {
  const RegisterUsage &usage = spacing.instruction.usage;
  bool followsDgemm = usage.unit != Unit::Valu &&
                      spacing.since(mfmas.lastDgemm) == 0 &&
                      spacing.wave.has(DgemmMemoryHazard);
  for (const RegisterUsage::Read &read : usage.reads)
    for (unsigned index : read.span.registers()) {
      bool isVector = read.span.isVector;
      const Write &first = writeOf(isVector, index);
      if (spacing.since(first) >= longestHazard)
        continue;
      if (isVector && followsDgemm && !(first.traits & Matrix))
        spacing.require(2, first,
                        "a VALU write of a VGPR that it reads, since an f64 "
                        "MFMA lies between them");
      if (isVector && !(first.traits & slowWriters) &&
          !usage.hasAny(earlyReaders))
        continue;
      for (const Hazard &hazard :
           isVector ? ArrayRef(vgprHazards) : ArrayRef(sgprHazards))
        if (spacing.wave.has(hazard.feature) &&
            hazard.applies({first, spacing.instruction, read}))
          spacing.require(hazard.waitStates, first, hazard.cause);
      if (read.role == Role::Mask && usage.hasAny(Cndmask))
        checkSelectMask(spacing, first);
    }
}

/// A field's register is in the low bits of the operand.
static unsigned hardwareRegisterOf(const Instruction &instruction) {
  return instruction.operations.front().immediate & 63;
}

void WaitStates::checkUnnamedReads(const WaitStateDistance &spacing) {
  const auto &[wave, instruction, now] = spacing;
  const RegisterUsage &usage = instruction.usage;
  for (unsigned half : {0, 1}) {
    const Write &exec = writeOf(false, Exec + half);
    if (usage.hasAny(HasDpp))
      spacing.require(5, exec, "a VALU write of EXEC, since it has DPP");
    if (usage.hasAny(AccessesOneLane | Permlane) && exec.traits & Cmpx &&
        wave.has(VDecCoExecHazard))
      spacing.require(4, exec, "v_cmpx");
    if (usage.hasAny(Matrix))
      spacing.require(4, exec, "a VALU write of EXEC");
    if (usage.hasAny(DivFmas))
      spacing.require(4, writeOf(false, Vcc + half), "a VALU write of VCC");
  }
  if (usage.hasAny(UsesM0Early))
    spacing.require(1, saluWriteOfM0, "an SALU write of M0");
  if (usage.hasAny(SetsHardwareRegister | GetsHardwareRegister))
    for (const SetRegister &first : setRegisters)
      if (first.id == hardwareRegisterOf(instruction))
        spacing.require(2, first, "s_setreg of the same register");

  // It reads the next register too, which belongs to another wave.
  if (usage.hasAny(Shift64) && wave.has(Shift64HighRegBug)) {
    const Operand &count = instruction.operations.front().sources[0];
    if (count.kind == Operand::Kind::Vector &&
        count.index + 1U == wave.allocatedVgprs)
      wave.reportHazard(
          instruction.mnemonic +
              ": its shift amount must not be in the wave's last VGPR",
          wave.site);
  }
}

void WaitStates::checkWrites(const WaitStateDistance &spacing) {
  const Instruction &instruction = spacing.instruction;
  const RegisterUsage &usage = instruction.usage;
  for (RegisterSpan span : usage.writes) {
    if (!span.isVector)
      continue;
    for (const Store &store : wideStores)
      if (usage.unit == Unit::Valu && spacing.since(store) < store.waitStates &&
          span.overlaps(store.data))
        spacing.require(
            store.waitStates, store,
            "a store of more than 8 bytes whose data it overwrites");
    for (unsigned index : span.registers()) {
      const Write &first = writeOf(true, index);
      if (first.traits & Dot && !usage.hasAny(Matrix) &&
          first.opcode != &instruction.opcode())
        spacing.require(3, first, "a dot product whose result it overwrites");
      if (first.traits & ShiftsResult && usage.hasAny(KeepsRest) &&
          spacing.wave.has(ResultForwardingHazards))
        spacing.require(1, first,
                        "a write with dst_sel or op_sel to a VGPR that it only "
                        "partly overwrites");
    }
  }
}

/// After a page fault a whole clause is issued again, so it must leave its own
/// sources as they were.
void WaitStates::checkClause(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  auto isScalar = [](const RegisterUsage &of) {
    return of.unit == Unit::ScalarMemory;
  };
  bool isMember = isScalar(usage) || usage.unit == Unit::VectorMemory ||
                  usage.unit == Unit::Flat;
  if (!isMember ||
      (!clause.empty() && isScalar(clause.back().usage) != isScalar(usage)))
    clause.clear();
  if (!isMember)
    return;

  auto overwrites = [](const RegisterUsage &writer,
                       const RegisterUsage &reader) {
    return any_of(writer.writes,
                  [&](RegisterSpan span) { return reader.readsFrom(span); });
  };
  // LLVM starts a clause at a load, and lets it overwrite the sources of
  // stores.
  for (const auto &[earlier, site] : clause)
    if (overwrites(usage, earlier) || overwrites(earlier, earlier) ||
        overwrites(usage, usage))
      wave.reportHazard(instruction.mnemonic +
                            ": needs 1 wait state to end a clause that "
                            "overwrites its own source, since XNACK is on",
                        site);
  if (!clause.empty() || !usage.writes.empty())
    clause.push_back({usage, wave.site});
}

void WaitStates::record(const Instruction &instruction,
                        EarlierInstruction issue) {
  const RegisterUsage &usage = instruction.usage;
  // The manuals name no hazard for a register that has been written again.
  Write write;
  if (usage.unit == Unit::Valu)
    write = {issue, usage.traits, &instruction.opcode()};
  for (RegisterSpan span : usage.writes)
    for (unsigned index : span.registers())
      writeOf(span.isVector, index) = write;

  if (usage.unit == Unit::Salu &&
      usage.writesTo(RegisterSpan::ofRegisters(false, M0, 1)))
    saluWriteOfM0 = issue;
  if (usage.hasAny(SetsHardwareRegister))
    setRegisters = {
        {{issue, hardwareRegisterOf(instruction)}, setRegisters[0]}};
}

/// How long the store goes on reading its data.
static unsigned waitStatesOfStore(const Wave &wave,
                                  const Operation &operation) {
  bool hasScalarOffset =
      operation.opcode->memory.addressing == MemoryForm::Addressing::Buffer &&
      operation.sources.back().kind == Operand::Kind::Scalar;
  return (wave.has(VDecCoExecHazard) ? 2 : 1) - hasScalarOffset;
}

void WaitStates::beforeExecute(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  const Operation &operation = instruction.operations.front();
  WaitStateDistance spacing{wave, instruction, clock};
  if (usage.unit != Unit::Salu) {
    mfmas.check(spacing);
    checkReads(spacing);
    checkWrites(spacing);
  }
  if (usage.hasAny(earlyReaders | DivFmas | Shift64 | UsesM0Early |
                   SetsHardwareRegister | GetsHardwareRegister))
    checkUnnamedReads(spacing);
  if (wave.replaysAccesses)
    checkClause(wave, instruction);

  clock += 1 + (usage.hasAny(ScalarNop) ? operation.immediate & 15 : 0);
  EarlierInstruction issue{clock, wave.site};
  record(instruction, issue);
  if (usage.hasAny(Matrix))
    mfmas.record(wave, instruction, issue);
  if (usage.hasAny(WideStore)) {
    const Operand &data =
        operation.sources[dataSource(operation.opcode->memory.addressing)];
    wideStores = {
        {{issue, RegisterSpan::ofRegisters(true, data.index, data.dwords),
          waitStatesOfStore(wave, operation)},
         wideStores[0]}};
  }
}

} // namespace lanefuzz::gcn
