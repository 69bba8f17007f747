// Which failure of a kernel a campaign reports, if it has two.

#include "campaign/KernelRunner.h"
#include "ir/LlvmText.h"
#include "lowering/LlvmKernel.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::test {

/// The atomic optimizer adds calls without a token, which the verifier rejects.
static KernelCase kernelWithTokens(const Target &chip) {
  LLVMContext context;
  auto module = orDie(parseLlvm({R"(
    define amdgpu_kernel void @k(ptr addrspace(1) %sum, ptr addrspace(1) %out,
                                 i32 %x) convergent {
      %all = call token @llvm.experimental.convergence.entry()
      %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 3)
          [ "convergencectrl"(token %all) ]
      %old = atomicrmw add ptr addrspace(1) %sum, i32 %first
          syncscope("agent") monotonic
      %r = call i32 @llvm.bitreverse.i32(i32 %x)
      store i32 %r, ptr addrspace(1) %out
      ret void
    })",
                                 "test"},
                                context, tripleOf(chip).computeDataLayout()));
  LlvmKernel extracted =
      orDie(extractKernel(*module->getFunction("k"), chip, {}));
  return {.name = "k",
          .kernel = "k",
          .llvmIr = printLlvm(*extracted.module),
          .how = {{&chip}, /*runsOpt=*/false},
          .threads = extracted.threads};
}

TEST(KernelRunner, ABrokenTokenDoesNotHideAWrongResult) {
  CampaignOptions options;
  options.reduces = false;
  options.kernels.emplace().make = [](mlir::MLIRContext &, const Target &chip,
                                      uint64_t) {
    return kernelWithTokens(chip);
  };
  options.createToolchain = [] {
    return plantFault(kinds::assembly, replacing("s_brev_b32", "s_not_b32"));
  };
  // Only the first is verified from the start.
  WorkReport report =
      orDie(KernelRunner(options).check({&target("gfx942"), 0, 2}));
  EXPECT_EQ(report.tally.count(Verdict::InvalidOutput), 1U);
  EXPECT_EQ(report.tally.count(Verdict::Miscompile), 1U);
}

} // namespace lanefuzz::test
