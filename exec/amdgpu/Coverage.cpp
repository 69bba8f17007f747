// Classifies instructions for coverage.

#include "exec/amdgpu/Coverage.h"

#include "exec/amdgpu/Dpp.h"
#include "exec/amdgpu/Opcode.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace lanefuzz::gcn {

static Feature formOf(const Dpp &dpp, const Target &target) {
  return featureOf({classOf(dpp, target),
                    dpp.rowMask != 0xf || dpp.bankMask != 0xf, dpp.boundControl,
                    dpp.fetchInactive});
}

/// The mode of a swizzle, whether a permute has an offset, or the flags of a
/// permlane.
static uint64_t classOfImmediate(const Instruction &instruction) {
  uint64_t immediate = instruction.operations.front().immediate;
  if (instruction.mnemonic == "ds_swizzle_b32")
    return immediate >> 15 ? immediate >> 13 : 0;
  return instruction.usage.unit == RegisterUsage::Unit::Ds ? immediate != 0
                                                           : immediate;
}

common::CoverageKey coverageKeyOf(const Instruction &instruction,
                                  const Target &target) {
  StringRef mnemonic = instruction.mnemonic;
  if (instruction.dpp)
    return {featureOf((mnemonic + "_dpp").str()),
            formOf(*instruction.dpp, target)};
  Feature opcode = featureOf(instruction.mnemonic);
  if (!mnemonic.contains("permute") && !mnemonic.contains("swizzle") &&
      !mnemonic.contains("lane") && !mnemonic.contains("mbcnt"))
    return {opcode};
  Feature form = featureOf({classOfImmediate(instruction)});
  for (const Operand &source : instruction.operations.front().sources)
    form = featureOf({form, uint64_t(source.kind)});
  return {opcode, form};
}

static unsigned placeOf(bool isVector, unsigned half) {
  return half / 2 + (isVector ? ScalarRegisterCount : 0);
}

void trace(common::FeatureTracer &tracer, const Wave &wave,
           const Instruction &instruction) {
  const RegisterUsage &usage = instruction.usage;
  LaneMask exec = wave.exec();
  tracer.execute(instruction.coverageKey, llvm::popcount(exec), wave.size,
                 hasLane(exec, 0));
  for (auto [operand, read] : enumerate(usage.reads))
    tracer.read(placeOf(read.span.isVector, read.span.first), operand);
  for (RegisterSpan span : usage.writes)
    for (unsigned half = span.first; half < span.end; half += 2)
      tracer.write(placeOf(span.isVector, half));
}

} // namespace lanefuzz::gcn
