// The RDNA manuals state the rules for permlanes and for one WMMA after
// another. The rest are those of LLVM's hazard recognizer.

#include "exec/amdgpu/ValuHazards.h"

#include "exec/amdgpu/AluWait.h"
#include "exec/amdgpu/Opcode.h"

using namespace llvm;

namespace lanefuzz::gcn {

using enum ChipFeature;
using enum RegisterUsage::Trait;
using Unit = RegisterUsage::Unit;

static constexpr unsigned longestHazard = 9;

static bool hasPartialForwarding(const Wave &wave) {
  return wave.size == 64 && wave.has(ValuPartialForwardingHazard);
}

void ValuHazards::checkPermlane(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  if (last != Last::Other && usage.hasAny(Permlane)) {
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
  if (usage.hasAny(Cmpx)) {
    last = Last::Cmpx;
    lastCmpx = wave.site;
  } else if (last != Last::Other) {
    last = usage.hasAny(VectorNop) ? Last::CmpxThenNop : Last::Other;
  }
}

/// The result is safe after six VALU instructions or two transcendentals.
void ValuHazards::checkTranscendentals(Wave &wave,
                                       const Instruction &instruction) {
  for (unsigned distance = 0, seen = 0; seen < 2; ++distance) {
    const Earlier &first = back(distance);
    if (since(first) >= 6 || first.time <= drainedAt)
      return;
    if (!(first.traits & Transcendental))
      continue;
    ++seen;
    if (instruction.usage.readsFrom(first.results[0]))
      wave.reportHazard(instruction.mnemonic +
                            ": reads the result of a transcendental without a "
                            "wait on va_vdst",
                        first.site);
  }
}

/// One source is written, then EXEC by the SALU, and then another source. At
/// most two VALU instructions lie between the writes, and four after them.
void ValuHazards::checkPartialForwarding(Wave &wave,
                                         const Instruction &instruction) {
  ArrayRef<RegisterUsage::Read> reads = instruction.usage.reads;
  unsigned found = 0;
  std::optional<unsigned> later;
  bool passedExec = false;
  for (unsigned distance = 0; distance <= (later ? *later + 3 : 4);
       ++distance) {
    const Earlier &earlier = back(distance);
    if (earlier.time <= drainedAt)
      return;
    passedExec |= later && earlier.precedesExecWrite;
    bool writesSource = false;
    for (auto [index, read] : enumerate(reads))
      for (RegisterSpan result : earlier.results)
        if (read.span.isVector && !(found >> index & 1) &&
            result.wholeRegisters().overlaps(read.span)) {
          found |= 1 << index;
          writesSource |= result.overlaps(read.span);
        }
    if (writesSource && passedExec)
      return wave.reportHazard(
          instruction.mnemonic + ": reads results from before and after an "
                                 "SALU write of EXEC without a wait on va_vdst",
          earlier.site);
    if (writesSource && !later)
      later = distance;
  }
}

/// How the instruction depends on one that may still run, if it does.
const char *ValuHazards::dependencyOn(const Earlier &first,
                                      const RegisterUsage &usage) {
  bool isWmma = first.traits & Matrix;
  if (isWmma && usage.hasAny(Matrix))
    return any_of(usage.reads,
                  [&](const RegisterUsage::Read &read) {
                    return read.source < 2 &&
                           read.span.overlaps(first.results[0]);
                  })
               ? "whose result is its A or B"
               : nullptr;
  if (first.slots == 0 || (!isWmma && usage.hasAny(Transcendental)))
    return nullptr;
  if (usage.readsFrom(first.results[0]))
    return "whose result it reads";
  if (isWmma && usage.writesTo(first.results[0]))
    return "whose result it overwrites";
  for (RegisterSpan source : first.sources)
    if (source.isVector && usage.writesTo(source))
      return "whose source it overwrites";
  return nullptr;
}

/// A WMMA, and on some chips a transcendental, still runs while the next VALU
/// instructions do.
void ValuHazards::checkOverlap(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  for (unsigned distance = 0; since(back(distance)) < longestHazard;
       ++distance) {
    const Earlier &first = back(distance);
    const char *dependency = dependencyOn(first, usage);
    if (!dependency)
      continue;
    bool isWmma = first.traits & Matrix;
    unsigned needed = first.slots + (isWmma && usage.hasAny(Matrix));
    if (since(first) < needed)
      wave.reportHazard(
          instruction.mnemonic + ": needs " + Twine(needed) +
              " VALU instruction" + (needed == 1 ? "" : "s") + " after " +
              (isWmma ? "a WMMA " : "a transcendental ") + dependency,
          first.site);
    // LLVM looks no further than the last WMMA that it depends on.
    if (isWmma)
      return;
  }
}

static unsigned slotsOf(const Instruction &instruction) {
  using enum MatrixForm::Element;
  const MatrixForm &form = instruction.opcode().matrix;
  if (!instruction.usage.hasAny(Matrix))
    return instruction.usage.hasAny(Transcendental);
  // The one with f32 inputs does not run on the matrix core.
  return form.a == F32 ? 0 : form.a == I8 ? 8 : form.depth == 64 ? 1 : 4;
}

void ValuHazards::record(const Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  ++recorded;
  Earlier &entry = back(0) = {clock, wave.site, usage.traits};
  for (auto [to, span] : zip(entry.results, usage.writes))
    to = span.isVector ? span : RegisterSpan();
  if (!usage.hasAny(Transcendental | Matrix))
    return;
  slowIssuedAt = clock;
  for (auto [to, read] : zip(entry.sources, usage.reads))
    to = read.span;
  entry.slots = wave.has(CoexecutionHazards) ? slotsOf(instruction) : 0;
}

void ValuHazards::beforeExecute(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  if (usage.unit == Unit::Salu) {
    if (waitsFor(instruction, AluCounter::VaVdst))
      drainedAt = clock;
    if (hasPartialForwarding(wave) &&
        usage.writesTo(RegisterSpan::ofRegisters(false, Exec, 2))) {
      execWrittenAt = clock;
      back(0).precedesExecWrite = true;
    }
    return;
  }
  if (usage.unit != Unit::Valu) {
    // A vector access waits for all results.
    if (usage.unit != Unit::ScalarMemory)
      drainedAt = clock;
    return;
  }

  checkPermlane(wave, instruction);
  if (clock - slowIssuedAt < longestHazard) {
    if (wave.has(ValuTransUseHazard))
      checkTranscendentals(wave, instruction);
    if (usage.hasAny(Matrix) || wave.has(CoexecutionHazards))
      checkOverlap(wave, instruction);
  }
  if (clock - execWrittenAt < longestHazard)
    checkPartialForwarding(wave, instruction);
  ++clock;
  if (usage.hasAny(Transcendental | Matrix) || hasPartialForwarding(wave))
    record(wave, instruction);
}

} // namespace lanefuzz::gcn
