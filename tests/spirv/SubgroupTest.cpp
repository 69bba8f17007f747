// Which lanes run together, and the rules that are not verified.

#include "tests/spirv/Harness.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::spvm {
namespace {

/// Runs `body` in four lanes. Each NOTE in it appends a hexadecimal digit, the
/// mask of the active lanes, to the lane's result.
LaunchResult traceLanes(std::string body, const UnverifiedRules &other = {}) {
  for (size_t at; (at = body.find("NOTE")) != std::string::npos;) {
    std::string note = R"(
      %ballot# = OpGroupNonUniformBallot %v4 %sg %true
      %mask# = OpCompositeExtract %u32 %ballot# 0; %old# = OpLoad %u32 %trace
      %new# = OpBitFieldInsert %u32 %mask# %old# %u32_4 %u32_28
      OpStore %trace %new#)";
    for (size_t mark; (mark = note.find('#')) != std::string::npos;)
      note.replace(mark, 1, std::to_string(at));
    body.replace(at, 4, note);
  }
  Launch launch = launchOf(4);
  launch.alternativeRules = other;
  return runBody("%trace = OpVariable %cell Function %u32_0;" + body +
                     "; %r = OpLoad %u32 %trace",
                 launch);
}

TEST(SpirvSubgroup, ArmsRunApartAndRejoinAtTheMerge) {
  LaunchResult result = traceLanes(R"(
    OpSelectionMerge %join None; OpBranchConditional %odd %then %else
    %then = OpLabel; NOTE; OpBranch %join
    %else = OpLabel; NOTE; OpBranch %join
    %join = OpLabel; NOTE)");
  EXPECT_THAT(resultsOf(result), ElementsAre(0x5f, 0xaf, 0x5f, 0xaf));
}

TEST(SpirvSubgroup, LanesThatReturnDoNotRejoin) {
  LaunchResult result = traceLanes(R"(
    OpSelectionMerge %join None; OpBranchConditional %odd %then %join
    %then = OpLabel; OpReturn
    %join = OpLabel; NOTE)");
  EXPECT_THAT(resultsOf(result), ElementsAre(5, 0, 5, 0));
}

TEST(SpirvSubgroup, ABreakRunsOncePerIterationAndLanesRejoinAfterTheLoop) {
  LaunchResult result = traceLanes(R"(
    OpBranch %head
    %head = OpLabel; %i = OpPhi %u32 %u32_0 %entry %next %continue
    OpLoopMerge %end %continue None; OpBranch %body
    %body = OpLabel; %done = OpIEqual %bool %i %parity
    OpSelectionMerge %stay None; OpBranchConditional %done %break %stay
    %break = OpLabel; NOTE; OpBranch %end
    %stay = OpLabel; OpBranch %continue
    %continue = OpLabel; %next = OpIAdd %u32 %i %u32_1; OpBranch %head
    %end = OpLabel; NOTE)");
  EXPECT_THAT(resultsOf(result), ElementsAre(0x5f, 0xaf, 0x5f, 0xaf));
}

TEST(SpirvSubgroup, LanesRejoinAtTheContinueTarget) {
  LaunchResult result = traceLanes(R"(
    OpBranch %head
    %head = OpLabel; %i = OpPhi %u32 %u32_0 %entry %next %continue
    OpLoopMerge %end %continue None; OpBranch %body
    %body = OpLabel; %skips = OpIEqual %bool %i %t
    OpSelectionMerge %rest None; OpBranchConditional %skips %continue %rest
    %rest = OpLabel; NOTE; OpBranch %continue
    %continue = OpLabel; NOTE; %next = OpIAdd %u32 %i %u32_1
    %again = OpULessThan %bool %next %u32_2; OpBranchConditional %again %head %end
    %end = OpLabel)");
  EXPECT_THAT(resultsOf(result), ElementsAre(0xfdf, 0xeff, 0xefdf, 0xefdf));
}

TEST(SpirvSubgroup, ASharedCaseIsAnUnverifiedRule) {
  const char *body = R"(
    OpSelectionMerge %join None; OpSwitch %t %join 0 %case 1 %case
    %case = OpLabel; NOTE; OpBranch %join
    %join = OpLabel; NOTE)";
  LaunchResult result = traceLanes(body);
  EXPECT_THAT(resultsOf(result), ElementsAre(0x3f, 0x3f, 0xf, 0xf));
  EXPECT_THAT(result.rulesUsed, ElementsAre("switch-shared-case"));
  EXPECT_THAT(resultsOf(traceLanes(body, result.rulesUsed)),
              ElementsAre(0x1f, 0x2f, 0xf, 0xf));
}

TEST(SpirvSubgroup, FmaIsAnUnverifiedRule) {
  const char *body = "%r = OpExtInst %f32 %glsl Fma %f32_0x1.000002p+0 "
                     "%f32_0x1.000002p+0 %f32_-0x1.000004p+0";
  Launch launch = launchOf(1);
  LaunchResult result = runBody(body, launch);
  EXPECT_THAT(resultsOf(result), ElementsAre(0x28800000));
  EXPECT_THAT(result.rulesUsed, ElementsAre("fma-fused"));
  launch.alternativeRules = result.rulesUsed;
  EXPECT_THAT(resultsOf(runBody(body, launch)), ElementsAre(0));
}

TEST(SpirvSubgroup, ABallotFillsFourWords) {
  const char *body = R"(
    %ballot = OpGroupNonUniformBallot %v4 %sg %odd
    %which = OpBitwiseAnd %u32 %t %u32_3
    %r = OpVectorExtractDynamic %u32 %ballot %which)";
  Values results = resultsOf(runBody(body, launchOf(100), 128));
  results.resize(4);
  EXPECT_THAT(results, ElementsAre(0xaaaaaaaa, 0xaaaaaaaa, 0xaaaaaaaa, 0xa));
}

TEST(SpirvSubgroup, EverySizeSplitsTheLargestWorkgroup) {
  const char *body = "%r = OpGroupNonUniformIAdd %u32 %sg Reduce %u32_1";
  for (unsigned size = 4; size <= 128; size *= 2)
    EXPECT_THAT(resultsOf(runBody(body, launchOf(1024), size)), Each(size));
}

} // namespace
} // namespace lanefuzz::spvm
