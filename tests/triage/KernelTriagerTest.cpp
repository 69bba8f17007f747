// Statements about kernels, their known bugs, and the counting of repeats.

#include "triage/KernelTriager.h"
#include "ir/LlvmText.h"
#include "lowering/LlvmKernel.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"
#include "triage/KernelStatements.h"

#include <gmock/gmock.h>

using namespace llvm;
using testing::ElementsAre;
using testing::IsSupersetOf;

namespace lanefuzz::test {

/// `body` computes the i32 `%r` from `%x` and `%y`. It may call `@callee`.
static KernelCase kernelOf(const std::string &body,
                           const char *name = "sm_90") {
  LLVMContext llvmContext;
  std::string text =
      "define internal i32 @callee(i32 inreg %u) { ret i32 %u }\n"
      "define i32 @f(i32 %x, i32 %y) {\n" +
      body + "\nret i32 %r }";
  const Target &chip = target(name);
  auto module = orDie(parseLlvm({text, "test"}, llvmContext,
                                tripleOf(chip).computeDataLayout()));
  LlvmKernel extracted =
      orDie(extractKernel(*module->getFunction("f"), chip, {}));
  return {.name = "f",
          .kernel = extracted.kernel->getName().str(),
          .llvmIr = printLlvm(*extracted.module),
          .how = {{&chip}},
          .threads = extracted.threads};
}

static KernelFailure failureOf(const std::string &body, Toolchain &toolchain) {
  KernelFailure failure = {kernelOf(body)};
  failure.outcome = orDie(
      KernelOracle(failure.program, toolchain).judgeOne(failure.program.how));
  EXPECT_EQ(failure.outcome.verdict, Verdict::Miscompile) << body;
  return failure;
}

TEST(KernelStatements, NameOperationsAsLlvmAndAsMlirDo) {
  KernelCase program =
      kernelOf("%q = udiv i32 %x, 7\n"
               "%u = call i32 @llvm.amdgcn.ds.permute(i32 %q, i32 5)\n"
               "%r = call i32 @callee(i32 inreg %u)",
               "gfx942");
  EXPECT_THAT(
      statementsAbout(program),
      IsSupersetOf({"LLVM IR", "wave64", "udiv of i32", "divui of 32 bits",
                    "call with inreg", "ds_permute of a uniform value",
                    "cross-lane operation"}));
  EXPECT_FALSE(statementsAbout(program).contains("branch"));
  EXPECT_THAT(notableOperationsOf(program),
              ElementsAre("ds_permute", "call", "udiv"));
  EXPECT_FALSE(
      statementsAbout(*withoutOperations(program, {"udiv"})).contains("udiv"));
  EXPECT_EQ(withoutOperations(program, {"fadd"}).has_value(), false);
}

TEST(KernelTriager, CountsARepeatButNotAnotherBugBesideIt) {
  Rewrite first = replacing("popc\\.", "clz."),
          second = replacing("brev\\.", "not.");
  std::unique_ptr<Toolchain> toolchain =
      plantFault(kinds::binary,
                 [&](const std::string &text) { return second(first(text)); });
  KernelTriager triager(*toolchain, {.isCampaign = true});
  std::string count = "%n = call i32 @llvm.ctpop.i32(i32 %x)\n";

  Finding reduced = orDie(
      triager.examine(failureOf(count + "%r = add i32 %n, %y", *toolchain)));
  EXPECT_TRUE(reduced.reduced);
  EXPECT_THAT(reduced.rows, ElementsAre("ctpop"));

  Finding repeat = orDie(
      triager.examine(failureOf(count + "%r = xor i32 %n, %y", *toolchain)));
  EXPECT_EQ(repeat.signature, reduced.signature);
  EXPECT_FALSE(repeat.reduced);

  // It has the first one's operation, but fails without that too.
  Finding other = orDie(triager.examine(failureOf(
      count + "%b = call i32 @llvm.bitreverse.i32(i32 %y)\n%r = xor i32 %n, %b",
      *toolchain)));
  EXPECT_TRUE(other.reduced);
}

} // namespace lanefuzz::test
