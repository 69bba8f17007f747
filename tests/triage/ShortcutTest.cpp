// Triage that stops short of a whole reduction, and what follows one.

#include "tests/support/Cases.h"
#include "triage/Triager.h"

#include <gtest/gtest.h>

namespace lanefuzz::test {

/// LLVM 22 fuses the move into a subtraction that moves the other operand.
static constexpr const char *fused = R"(
  func.func @f(%x: i32, %y: i32) -> (i32, i32) {
    %zero = arith.constant 0 : i32
    %moved = amdgpu.dpp %zero %x quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
    %result = arith.subi %y, %moved : i32
    %other = arith.muli %x, %y : i32
    return %result, %other : i32, i32
  })";

namespace {

class Shortcuts : public testing::Test {
protected:
  Failure failure() {
    Case program = parseCase(fused);
    Outcome outcome = orDie(oracle.judge(program)).front();
    EXPECT_EQ(outcome.verdict, Verdict::Miscompile);
    return {std::move(program), outcome};
  }

  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  Oracle oracle{*toolchain};
};

} // namespace

TEST_F(Shortcuts, SavesAFailureAsItIsAfterTheDeadline) {
  Triager triager(oracle, *toolchain,
                  {.deadline = std::chrono::steady_clock::now()});
  Finding finding = orDie(triager.examine(failure()));
  EXPECT_FALSE(finding.reduced);
  EXPECT_EQ(finding.operations, 3U);
  EXPECT_EQ(finding.evidence.getBoolean("out_of_time"), true);
}

TEST_F(Shortcuts, CountsANewBugAfterTwoReductions) {
  Triager triager(oracle, *toolchain);
  Finding reduced;
  for (int round = 0; round < 2; ++round) {
    EXPECT_FALSE(orDie(triager.examineRepeat(failure())));
    reduced = orDie(triager.examine(failure()));
  }
  Finding repeat = orDie(triager.examineRepeat(failure())).value_or(Finding());
  EXPECT_EQ(repeat.signature, reduced.signature);
  EXPECT_FALSE(repeat.reduced);
}

TEST_F(Shortcuts, GivesEachUseItsOwnArgument) {
  Case program = parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %moved = amdgpu.dpp %zero %x quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
      %result = arith.subi %x, %moved : i32
      return %result : i32
    })");
  Judge judge = [&](llvm::ArrayRef<Case> all) { return oracle.judge(all); };
  Outcome outcome = orDie(judge(program)).front();
  Failure separated =
      orDie(separateOperands({std::move(program), outcome}, judge));
  EXPECT_EQ(separated.program.function().getNumArguments(), 2U);
  EXPECT_EQ(separated.outcome.verdict, Verdict::Miscompile);
}

} // namespace lanefuzz::test
