// The table "VOP3P-Matrix Opcodes Required NOPs" of the CDNA manuals, as
// functions of the number of passes.

#include "exec/amdgpu/MfmaWaitStates.h"

#include "exec/amdgpu/Opcode.h"

using namespace llvm;

namespace lanefuzz::gcn {

using enum ChipFeature;
using enum MfmaWaitStates::Pipe;
using Element = MatrixForm::Element;
using Mfma = MfmaWaitStates::Mfma;

static constexpr unsigned longestHazard = 20;

/// A pass is four cycles.
static unsigned passesOf(const Wave &wave, const Operation &operation) {
  MatrixForm form = formOf(operation);
  if (form.a == Element::F64)
    return form.size == 4 ? 4 : wave.has(LateMfmaResults) ? 16 : 8;
  bool hasChosenBytes = operation.opcode->matrix.a == Element::Chosen &&
                        std::min(form.a, form.b) <= Element::Bf8;
  bool isFast = wave.has(FastMfma) && form.blocks == 1 &&
                form.a != Element::F32 && !hasChosenBytes;
  return form.size / (isFast ? 4 : 2);
}

static unsigned addendSourceOf(const Opcode &opcode) {
  return opcode.matrix.kind == MatrixForm::Kind::SparseMfma ? 3 : 2;
}

static Mfma describe(const Wave &wave, const Instruction &instruction,
                     EarlierInstruction issue) {
  const Opcode &opcode = instruction.opcode();
  Element input = opcode.matrix.a;
  Mfma mfma{issue,
            &opcode,
            input == Element::F64                         ? Dgemm
            : input == Element::F32 && wave.has(FastMfma) ? Sgemm
                                                          : Xdl,
            passesOf(wave, instruction.operations.front()),
            {},
            instruction.usage.writes.front()};
  for (const RegisterUsage::Read &read : instruction.usage.reads)
    if (read.source == addendSourceOf(opcode))
      mfma.addend = read.span;
  return mfma;
}

/// Until the result is in its registers, for a VALU instruction or for A or B.
static unsigned untilWritten(const Wave &wave, const Mfma &first) {
  if (first.pipe == Xdl)
    return first.passes + 3 + (wave.has(LateMfmaResults) && first.passes != 2);
  return first.passes + (first.pipe == Dgemm && first.passes != 4 ? 3 : 2);
}

static unsigned untilReadable(const Wave &wave, const Mfma &first,
                              bool byMemory) {
  if (first.pipe == Dgemm && byMemory)
    return first.passes == 4 ? 9 : 18;
  return untilWritten(wave, first);
}

static unsigned untilWritable(const Wave &wave, const Mfma &first) {
  return first.pipe == Dgemm && first.passes != 4 ? 11
                                                  : untilWritten(wave, first);
}

/// For a C that shares registers with the first result, and is not forwarded.
static unsigned untilAddable(const Wave &wave, const Mfma &first,
                             const Mfma &second) {
  if (first.pipe != Xdl && second.pipe == Xdl)
    return 0;
  if (first.pipe == Dgemm)
    return first.passes + (first.passes != 4);
  if (first.pipe == Sgemm)
    return first.passes;
  if (!wave.has(FastMfma))
    return first.passes + (second.pipe == Dgemm);
  return first.passes + 1 +
         (wave.has(LateMfmaResults) &&
          (second.pipe == Xdl || first.passes != 2));
}

static void checkAddend(const WaitStateDistance &spacing, const Mfma &first) {
  const Wave &wave = spacing.wave;
  Mfma second = describe(wave, spacing.instruction, {});
  unsigned needed = untilAddable(wave, first, second);
  if (second.addend.first != first.result.first ||
      second.addend.end != first.result.end)
    return spacing.require(needed, first,
                           "an MFMA whose result overlaps its C");

  // The manuals forward between any two with the same number of passes. LLVM's
  // report 218363 says that gfx950 does not, and how long it needs.
  if (first.opcode != second.opcode &&
      (first.passes != second.passes || wave.has(LateMfmaResults)))
    spacing.require(std::min(needed, first.passes + 1), first,
                    "an MFMA of another kind whose result it reads as SrcC");
  bool isSmallDgemm = first.pipe == Dgemm && first.passes == 4;
  if ((isSmallDgemm && first.opcode == second.opcode) ||
      (first.passes == 2 && first.pipe == Xdl && wave.has(FastMfma)) ||
      (first.passes == 2 && first.pipe == Sgemm && second.pipe != Xdl))
    spacing.require(first.passes, first,
                    "a 4x4 MFMA whose result it reads as SrcC");
}

/// MFMAs complete in order, so an earlier one adds nothing to the last.
const Mfma *MfmaWaitStates::lastWith(RegisterSpan Mfma::*operand,
                                     RegisterSpan span) const {
  for (const Mfma &mfma : reverse(running))
    if ((mfma.*operand).overlaps(span))
      return &mfma;
  return nullptr;
}

void MfmaWaitStates::checkAgainstRunning(const WaitStateDistance &spacing) {
  erase_if(running, [&](const Mfma &mfma) {
    return spacing.since(mfma) >= longestHazard;
  });
  const auto &[wave, instruction, now] = spacing;
  const RegisterUsage &usage = instruction.usage;
  bool isMfma = usage.hasAny(RegisterUsage::Matrix);

  for (const RegisterUsage::Read &read : usage.reads) {
    const Mfma *first = lastWith(&Mfma::result, read.span);
    if (first && isMfma && read.source == addendSourceOf(instruction.opcode()))
      checkAddend(spacing, *first);
    else if (first)
      spacing.require(
          untilReadable(wave, *first, usage.unit != RegisterUsage::Unit::Valu),
          *first, "an MFMA whose result it reads");
  }
  if (isMfma)
    return;

  for (RegisterSpan span : usage.writes) {
    if (const Mfma *first = lastWith(&Mfma::result, span))
      spacing.require(untilWritable(wave, *first), *first,
                      "an MFMA whose result it overwrites");
    if (const Mfma *first = lastWith(&Mfma::addend, span);
        first && first->pipe == Xdl)
      spacing.require(first->passes - 1, *first,
                      "an MFMA whose C it overwrites");
  }
  if (usage.hasAny(RegisterUsage::Fma64))
    spacing.require(2, lastDgemm, "an f64 MFMA");
}

void MfmaWaitStates::record(const Wave &wave, const Instruction &mfma,
                            EarlierInstruction issue) {
  if (running.emplace_back(describe(wave, mfma, issue)).pipe == Dgemm)
    lastDgemm = issue;
}

} // namespace lanefuzz::gcn
