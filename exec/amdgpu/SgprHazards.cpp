// No manual states these rules. They are those of LLVM's hazard recognizer and
// of its pass AMDGPUWaitSGPRHazards, and the weakest where its versions differ.

#include "exec/amdgpu/SgprHazards.h"

#include "exec/amdgpu/AluWait.h"
#include "exec/amdgpu/Opcode.h"

using namespace llvm;

namespace lanefuzz::gcn {

using enum ChipFeature;
using enum RegisterUsage::Trait;
using Unit = RegisterUsage::Unit;

static __uint128_t firstSgprs(unsigned count) {
  return (__uint128_t(1) << std::min(count, Vcc + 2)) - 1;
}

static __uint128_t sgprsOf(RegisterSpan span) {
  return span.isVector
             ? 0
             : firstSgprs((span.end + 1) / 2) & ~firstSgprs(span.first / 2);
}

static unsigned lowestOf(__uint128_t sgprs) {
  return uint64_t(sgprs) ? countr_zero(uint64_t(sgprs))
                         : 64 + countr_zero(uint64_t(sgprs >> 64));
}

static constexpr __uint128_t vcc = __uint128_t(3) << Vcc;

/// Older versions of LLVM do not know most of these rules, and nearly all of
/// their code breaks them, which would hide every other fault. So a hazard is
/// held until the wave shows, with any wait for that ALU, that its compiler
/// knows the rule. All versions know the one for the SALU on gfx11.
void SgprHazards::report(Wave &wave, const Instruction &instruction,
                         Writes &writes, unsigned sgpr, const char *counter) {
  if (writes.held)
    return;
  bool isMask = wave.has(ValuMaskWriteHazard);
  Report found{(instruction.mnemonic + ": reads " +
                Twine(&writes == &bySalu ? "an SALU" : "a VALU") +
                " write of an SGPR that the VALU had read" +
                (isMask ? " as a mask" : "") + ", without a wait on " + counter)
                   .str(),
               wave.site, lastWrites[sgpr].site};
  if (writes.areWaitedFor || (isMask && &writes == &bySalu))
    wave.reportHazard(found.reason, found.earlier);
  else
    writes.held = std::move(found);
}

void SgprHazards::wait(Wave &wave, const Instruction &instruction) {
  auto finish = [&](AluCounter counter, Writes &writes, Sgprs sgprs) {
    if (!waitsFor(instruction, counter))
      return;
    writes.unfinished &= ~sgprs;
    // A wait for everything says nothing about the compiler.
    if (instruction.operations.front().immediate == 0)
      return;
    writes.areWaitedFor = true;
    if (writes.held)
      wave.workgroup.reportHazard(writes.held->reason, writes.held->site,
                                  writes.held->earlier);
  };
  finish(AluCounter::SaSdst, bySalu, ~Sgprs(0));
  finish(AluCounter::VaSdst, byValu, ~vcc);
  finish(AluCounter::VaVcc, byValu, vcc);
  if (wave.has(ValuMaskWriteHazard) &&
      waitsFor(instruction, AluCounter::SaSdst))
    exposed = 0;
}

void SgprHazards::checkReads(Wave &wave, const Instruction &instruction,
                             Sgprs reads) {
  bool isValu = instruction.usage.unit == Unit::Valu;
  // On gfx12 a write has landed after ten more SALU instructions, or for the
  // VALU eleven.
  for (Sgprs left = reads & bySalu.unfinished; left != 0; left &= left - 1)
    if (unsigned sgpr = lowestOf(left);
        wave.has(ValuMaskWriteHazard) ||
        clock - lastWrites[sgpr].time < (isValu ? 11U : 10U))
      report(wave, instruction, bySalu, sgpr, "sa_sdst");

  // The SALU waits for the VALU's writes by itself.
  if (!isValu)
    byValu.unfinished &= ~((reads & vcc ? vcc : 0) | (reads & ~vcc ? ~vcc : 0));
  if (Sgprs early = reads & byValu.unfinished)
    report(wave, instruction, byValu, lowestOf(early),
           early & ~vcc ? "va_sdst" : "va_vcc");
}

void SgprHazards::followWrites(Wave &wave, const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  bool isValu = usage.unit == Unit::Valu,
       isMask = wave.has(ValuMaskWriteHazard);
  if ((!isValu && usage.unit != Unit::Salu) || usage.hasAny(UsesScalarCache)) {
    // An access waits for all writes of SGPRs, unless it is to LDS.
    if (usage.unit != Unit::Ds)
      bySalu.unfinished = byValu.unfinished = 0;
    // What a scalar load has overwritten is no longer the mask.
    if (isMask)
      for (RegisterSpan span : usage.writes)
        exposed &= ~sgprsOf(span);
    return;
  }
  if (usage.hasAny(WaitsForAlu))
    return wait(wave, instruction);
  if (isValu && !usage.hasAny(ReadsScalar | WritesScalar | MayHaveLiteral))
    return;

  Sgprs reads =
      usage.hasAny(TestsVcc) ? vcc & firstSgprs(Vcc + wave.size / 32) : 0;
  Sgprs masks = 0, writes = 0;
  for (const RegisterUsage::Read &read : usage.reads) {
    reads |= sgprsOf(read.span);
    masks |= read.role == RegisterUsage::Role::Mask ? sgprsOf(read.span) : 0;
  }
  for (RegisterSpan span : usage.writes)
    writes |= sgprsOf(span);
  checkReads(wave, instruction, reads);
  clock += !isValu && !usage.hasAny(Branch) &&
           instruction.opcode().family != Opcode::Family::Hint;

  // On gfx12 any read exposes an aligned pair of SGPRs for good.
  if (isValu && !isMask) {
    constexpr Sgprs even = ~Sgprs(0) / 3;
    exposed |= ((reads | reads >> 1) & even) * 3;
  }
  // LLVM never waits for the return address that a call writes.
  if (instruction.mnemonic.starts_with("s_swap"))
    writes = 0;
  if (writes & vcc) {
    bySalu.unfinished &= ~vcc;
    byValu.unfinished &= ~vcc;
  }
  (isValu ? byValu : bySalu).unfinished |= writes & exposed;
  for (Sgprs left = writes & exposed; left != 0; left &= left - 1)
    lastWrites[lowestOf(left)] = {clock, wave.site};
  // On gfx11 only a mask is exposed, until the VALU reads another scalar.
  if (isMask)
    exposed = isValu && usage.hasAny(ReadsScalar | MayHaveLiteral)
                  ? masks
                  : exposed & ~writes;
}

/// The two halves of the base are forwarded as if they were s102 and s103, for
/// the next eight writes of SGPRs.
void SgprHazards::checkScratchBase(Wave &wave, const Instruction &instruction) {
  constexpr unsigned alias = 102, writesUntilSafe = 8;
  const RegisterUsage &usage = instruction.usage;
  if (waitsFor(instruction, AluCounter::SaSdst) &&
      waitsFor(instruction, AluCounter::VaSdst))
    clock += writesUntilSafe;
  if (!usage.hasAny(ReadsScalar | WritesScalar) ||
      (usage.unit != Unit::Salu && usage.unit != Unit::Valu))
    return;
  for (const RegisterUsage::Read &read : usage.reads)
    if (unsigned half = read.span.first / 2 - FlatScratch;
        !read.span.isVector && half < 2 &&
        clock - lastWrites[alias + half].time < writesUntilSafe)
      wave.reportHazard(
          instruction.mnemonic +
              ": reads the base of flat scratch after a write of the SGPR that "
              "shares its number, without a wait on sa_sdst and va_sdst",
          lastWrites[alias + half].site);
  clock += usage.hasAny(WritesScalar);
  for (unsigned sgpr : {alias, alias + 1})
    if (usage.writesTo(RegisterSpan::ofRegisters(false, sgpr, 1)))
      lastWrites[sgpr] = {clock, wave.site};
}

void SgprHazards::beforeExecute(Wave &wave, const Instruction &instruction) {
  if (wave.has(ValuReadSgprHazard) ||
      (wave.size == 64 && wave.has(ValuMaskWriteHazard)))
    followWrites(wave, instruction);
  else if (wave.has(ScratchBaseForwardingHazard))
    checkScratchBase(wave, instruction);
}

} // namespace lanefuzz::gcn
