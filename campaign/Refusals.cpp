// Compiles forms that the table does not claim.

#include "campaign/Refusals.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "lowering/Kernel.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// Each takes `%x` or `%p`, and ends in its result's type.
static Strings formsFor(const Target &target, bool hasGpuBallot) {
  bool amd = target.backend() == amdgpuBackend;
  Strings forms;
  for (unsigned bits : {8, 16, 48, 128}) {
    if (hasGpuBallot)
      forms.push_back(formatv("gpu.ballot %p : i{0}", bits));
    if (amd)
      forms.push_back(formatv("rocdl.ballot %p : i{0}", bits));
  }
  if (!amd)
    return forms;
  for (StringRef pattern :
       {"row_shl(0 : i32)", "row_shr(16 : i32)", "row_ror(-1 : i32)", "row_shl",
        "quad_perm([0 : i32, 1 : i32, 2 : i32, 4 : i32])",
        "quad_perm([0 : i32])", "quad_perm(1 : i32)",
        "row_mirror {row_mask = 16 : i32}",
        "row_mirror {bank_mask = -1 : i32}"})
    forms.push_back(formatv("amdgpu.dpp %x %x {0} : i32", pattern));
  for (unsigned control : {0x100, 0x131, 0x170, 0x200})
    forms.push_back(formatv(
        "rocdl.update.dpp %x, %x with {0}, 15, 15, false : i32", control));
  return forms;
}

static std::string caseAround(StringRef form) {
  return formatv("func.func @refusal(%x: i32, %p: i1) -> i4 {{\n"
                 "  %all = {0}\n"
                 "  %low = arith.trunci %all : {1} to i4\n"
                 "  return %low : i4\n}\n",
                 form, form.rsplit(' ').second);
}

Expected<std::vector<Refusal>> tryRefusals(Toolchain &toolchain,
                                           const Config &config) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<Refusal> refusals;
  for (const std::string &form :
       formsFor(*config.pipeline.target, toolchain.hasGpuBallot())) {
    Refusal &refusal =
        refusals.emplace_back(Refusal{form, Refusal::Kind::Declined});
    std::string text = caseAround(form);
    auto cases = expectedToOptional(loadCases({text, "refusal"}, {}, *context));
    if (!cases)
      continue;
    Case program = cases->front().in(config);
    Expected<Compilation> compilation = toolchain.compile(
        {wrapInKernels(&program, toolchain.hasGpuBallot()).text,
         config.pipeline});
    if (!compilation)
      return compilation.takeError();
    if (!compilation->failure)
      refusal.kind = Refusal::Kind::Accepted;
    else if (!compilation->failure->isRefusal())
      refusal = {form, Refusal::Kind::Crash,
                 compilation->failure->tool + ": " +
                     compilation->failure->reason};
  }
  return refusals;
}

} // namespace lanefuzz
