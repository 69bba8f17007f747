// Divergence, member masks, and the rules that are not verified.

#include "tests/ptx/Harness.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::ptx {
namespace {

/// Even threads run `even` and odd ones `odd`, at different instructions.
std::string branchOnParity(const std::string &even, const std::string &odd) {
  return "and.b32 %r7, %t, 1; setp.ne.b32 %p7, %r7, 0; @%p7 bra ODD;" + even +
         "bra.uni JOIN; ODD:" + odd + "JOIN:";
}

TEST(PtxWarp, ArmsOfABranchSynchronize) {
  std::string body =
      branchOnParity("shfl.sync.bfly.b32 %r0, 10, 1, 31, 3;",
                     "shfl.sync.bfly.b32 %r0|%p1, 20, 1, 31, 3;");
  EXPECT_THAT(resultsOf(runBody(body, launchOf(2))), ElementsAre(20, 10));
}

TEST(PtxWarp, ThreadsReconvergeAfterLoopsOfDifferentLengths) {
  const char *body = R"(
    mov.b32 %r1, 0;
    LOOP: add.s32 %r1, %r1, 1; setp.le.u32 %p1, %r1, %t; @%p1 bra LOOP;
    redux.sync.add.u32 %r0, %r1, -1;)";
  EXPECT_THAT(resultsOf(runBody(body, launchOf(32))), Each(32 * 33 / 2));
}

TEST(PtxWarp, WarpsAreIndependentAndTheLastMayBePartial) {
  LaunchResult result =
      runBody("vote.sync.ballot.b32 %r0, 1, -1;", launchOf(995));
  Values expected(992, 0xffffffff);
  expected.resize(995, 7);
  EXPECT_EQ(resultsOf(result), expected);
  EXPECT_THAT(result.rulesUsed, IsEmpty());
}

TEST(PtxWarp, ExitedThreadsAreNotAwaited) {
  std::string body = branchOnParity("redux.sync.add.u32 %r0, 1, -1;", "exit;");
  EXPECT_THAT(resultsOf(runBody(body, launchOf(4))), ElementsAre(2, 0, 2, 0));
}

TEST(PtxWarp, DifferentOperationsOrMasksDeadlock) {
  for (const char *odd :
       {"redux.sync.max.u32 %r0, 1, 3;", "redux.sync.min.s32 %r0, 1, 3;",
        "redux.sync.min.u32 %r0, 1, 7;"}) {
    LaunchResult result = runBody(
        branchOnParity("redux.sync.min.u32 %r0, 1, 3;", odd), launchOf(2));
    EXPECT_EQ(result.status, LaunchResult::Status::Hang) << odd;
    EXPECT_THAT(result.reason, StartsWith("deadlock"));
  }
}

TEST(PtxWarp, ThreadsDoNotRunInStep) {
  // In lock step, both threads would read what the last of them wrote.
  const char *body = "st.b32 [%data], %t; ld.b32 %r0, [%data];";
  Launch launch = launchOf(2);
  launch.checksRaces = false;
  EXPECT_THAT(resultsOf(runBody(body, launch)), ElementsAre(0, 1));
}

TEST(PtxWarp, BallotOfExitedLanesIsAnUnverifiedRule) {
  std::string body = branchOnParity("vote.sync.ballot.b32 %r0, 1, 3;", "exit;");
  Launch launch = launchOf(2);
  LaunchResult result = runBody(body, launch);
  EXPECT_THAT(resultsOf(result), ElementsAre(1, 0));
  EXPECT_THAT(result.rulesUsed, ElementsAre("ballot-exited-lanes"));
  launch.alternativeRules = result.rulesUsed;
  EXPECT_THAT(resultsOf(runBody(body, launch)), ElementsAre(3, 0));
}

TEST(PtxWarp, ActivemaskIsAnUnverifiedRule) {
  std::string body = branchOnParity("activemask.b32 %r1;", "mov.b32 %r1, 0;") +
                     "activemask.b32 %r2; mad.lo.s32 %r0, %r1, 16, %r2;";
  Launch launch = launchOf(3);
  LaunchResult result = runBody(body, launch);
  EXPECT_THAT(resultsOf(result), ElementsAre(0x57, 0x07, 0x57));
  EXPECT_THAT(result.rulesUsed, ElementsAre("activemask-convergence"));
  launch.alternativeRules = result.rulesUsed;
  EXPECT_THAT(resultsOf(runBody(body, launch)), ElementsAre(0x11, 0x02, 0x44));
}

} // namespace
} // namespace lanefuzz::ptx
