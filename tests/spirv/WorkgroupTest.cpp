// Barriers, races, the layout of memory, float controls, and signatures.

#include "tests/spirv/Harness.h"

#include "exec/spirv/Interpreter.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::spvm {
namespace {

using Status = LaunchResult::Status;

/// %mine and %theirs point to the words of invocations t and t ^ `mask`.
std::string sharedWords(unsigned mask) {
  return "%array = OpTypeArray %u32 %u32_8; %to = OpTypePointer Workgroup "
         "%array; %x = OpVariable %to Workgroup; %in = OpTypePointer Workgroup "
         "%u32; %mine = OpAccessChain %in %x %t; %u = OpBitwiseXor %u32 %t "
         "%u32_" +
         std::to_string(mask) + "; %theirs = OpAccessChain %in %x %u;";
}

LaunchResult runChecked(const std::string &body, unsigned threads = 8,
                        unsigned workgroups = 1) {
  Launch launch = launchOf(threads);
  launch.grid = workgroups;
  launch.checksRaces = launch.checksOverreads = true;
  launch.instructionBudget = 100'000;
  return runBody(body, launch);
}

LaunchResult exchange(unsigned mask, const std::string &between) {
  return runChecked(sharedWords(mask) + "OpStore %mine %t;" + between +
                    "; %r = OpLoad %u32 %theirs");
}

TEST(SpirvWorkgroup, ABarrierOrdersTheThreadsOfItsScope) {
  const char *workgroup = "OpControlBarrier %two %two %u32_0x108";
  const char *subgroup = "OpControlBarrier %sg %sg %u32_0x108";
  EXPECT_THAT(resultsOf(exchange(4, workgroup)),
              ElementsAre(4, 5, 6, 7, 0, 1, 2, 3));
  EXPECT_THAT(resultsOf(exchange(1, subgroup)),
              ElementsAre(1, 0, 3, 2, 5, 4, 7, 6));
  EXPECT_EQ(exchange(4, subgroup).status, Status::Race);
  // The lanes of a subgroup need not run in step.
  EXPECT_EQ(exchange(1, "").status, Status::Race);
  EXPECT_EQ(exchange(1, "OpMemoryBarrier %two %u32_0x108").status,
            Status::Race);
}

TEST(SpirvWorkgroup, AllThreadsMustReachOneBarrier) {
  for (std::string condition :
       {"OpCopyObject %bool %odd", "OpULessThan %bool %t %u32_4"})
    for (std::string other : {"", "OpControlBarrier %two %two %zero"})
      EXPECT_EQ(runChecked(llvm::formatv(R"(%c = {0}
        OpSelectionMerge %join None; OpBranchConditional %c %then %else
        %then = OpLabel; OpControlBarrier %two %two %zero; OpBranch %join
        %else = OpLabel; {1}; OpBranch %join; %join = OpLabel)",
                                         condition, other)
                               .str())
                    .reason,
                "a barrier that some threads never reach");
}

TEST(SpirvWorkgroup, AnIndexOutOfBoundsIsNamed) {
  LaunchResult result = runChecked(sharedWords(8) + "OpStore %theirs %t", 1);
  EXPECT_EQ(result.reason, "write outside shared memory");
  EXPECT_THAT(result.detail,
              StartsWith("thread 0 of workgroup 0 writes element 8 of 8, in "
                         "`OpStore %"));
}

/// Workgroup 0 waits for a flag, and reads what workgroup 1 stored before it.
LaunchResult passMessage(const std::string &scope,
                         const std::string &semantics) {
  return runChecked(R"(
    OpDecorate %id BuiltIn WorkgroupId; %v3 = OpTypeVector %u32 3
    %to = OpTypePointer Input %v3; %id = OpVariable %to Input
    %ids = OpLoad %v3 %id; %w = OpCompositeExtract %u32 %ids 0
    %flag = OpAccessChain %word %data %one %zero
    %message = OpAccessChain %word %data %one %one
    %sends = OpIEqual %bool %w %one
    OpSelectionMerge %wait None; OpBranchConditional %sends %send %wait
    %send = OpLabel; OpStore %message %u32_42
    OpAtomicStore %flag )" +
                        scope + " " + semantics + R"( %one; OpReturn
    %wait = OpLabel; OpBranch %loop
    %loop = OpLabel; %seen = OpAtomicLoad %u32 %flag %one %u32_0x42
    %done = OpIEqual %bool %seen %one
    OpLoopMerge %end %loop None; OpBranchConditional %done %end %loop
    %end = OpLabel; %r = OpLoad %u32 %message)",
                    /*threads=*/1, /*workgroups=*/2);
}

TEST(SpirvWorkgroup, AMessageNeedsAReleaseForTheDevice) {
  EXPECT_THAT(resultsOf(passMessage("%one", "%u32_0x44")), ElementsAre(42));
  EXPECT_EQ(passMessage("%one", "%zero").status, Status::Race);
  EXPECT_EQ(passMessage("%two", "%u32_0x44").status, Status::Race);
}

TEST(SpirvWorkgroup, SharedMemoryIsGarbageWithoutAnInitializer) {
  std::string body = "%to = OpTypePointer Workgroup %u32; %null = "
                     "OpConstantNull %u32; %r = OpLoad %u32 %x; %x = "
                     "OpVariable %to Workgroup";
  EXPECT_THAT(resultsOf(runChecked(body)), Each(Ne(0u)));
  EXPECT_THAT(resultsOf(runChecked(body + " %null")), Each(0));
}

TEST(SpirvWorkgroup, SharedMemoryHasALimit) {
  EXPECT_THAT(runChecked("%array = OpTypeArray %u32 %u32_-2; %to = "
                         "OpTypePointer Workgroup %array; %x = OpVariable %to "
                         "Workgroup; %p = OpCopyObject %to %x")
                  .reason,
              HasSubstr("but the target has 65536"));
}

TEST(SpirvWorkgroup, AMatrixInABufferHasItsMembersStrides) {
  auto secondColumn = [](const std::string &order) {
    return resultsOf(runChecked(R"(
      OpDecorate %m DescriptorSet 0; OpDecorate %m Binding 1
      OpDecorate %M Block; OpMemberDecorate %M 0 Offset 0
      OpMemberDecorate %M 0 MatrixStride 16; OpMemberDecorate %M 0 )" +
                                    order + R"(
      %mat = OpTypeMatrix %vf2 2; %M = OpTypeStruct %mat
      %toM = OpTypePointer Uniform %M; %m = OpVariable %toM Uniform
      %to = OpTypePointer Uniform %vf2; %p = OpAccessChain %to %m %zero %one
      %x = OpLoad %vf2 %p; %r = OpVectorExtractDynamic %f32 %x %t)",
                                2));
  };
  EXPECT_THAT(secondColumn("ColMajor"), ElementsAre(0x93929190, 0x97969594));
  EXPECT_THAT(secondColumn("RowMajor"), ElementsAre(0x87868584, 0x97969594));
}

TEST(SpirvWorkgroup, FloatControlsApplyToTheirWidth) {
  auto run = [](const std::string &mode, const std::string &instruction) {
    return resultsOf(runChecked(
        "OpExecutionMode %main " + mode + "; %r = " + instruction, 1))[0];
  };
  const char *third = "OpFDiv %f32 %f32_1 %f32_3";
  EXPECT_EQ(run("RoundingModeRTZ 32", third), 0x3eaaaaaau);
  EXPECT_EQ(run("RoundingModeRTZ 16", third), 0x3eaaaaabu);
  const char *tiny = "OpFMul %f32 %f32_-0x1p-126 %f32_0.5";
  EXPECT_EQ(run("DenormFlushToZero 32", tiny), 0x80000000u);
  EXPECT_EQ(run("DenormPreserve 32", tiny), 0x80400000u);
  EXPECT_EQ(run("RoundingModeRTE 32; OpDecorate %r FPRoundingMode RTP",
                "OpFConvert %f32 %f64_0x1.00000001p+0"),
            0x3f800001u);
}

TEST(SpirvWorkgroup, AHalfRoundsByAnUnverifiedRule) {
  const char *body = "%r = OpExtInst %f32 %glsl Round %f32_2.5";
  Launch launch = launchOf(1);
  LaunchResult result = runBody(body, launch);
  EXPECT_THAT(resultsOf(result), ElementsAre(0x40000000));
  launch.alternativeRules = result.rulesUsed;
  EXPECT_THAT(resultsOf(runBody(body, launch)), ElementsAre(0x40400000));
}

TEST(SpirvWorkgroup, TheSignatureHasUnusedBindingsToo) {
  std::vector<KernelSignature> kernels =
      cantFail(createInterpreter(targetOf(4), assemble("", 6)))->kernels();
  ASSERT_THAT(kernels, SizeIs(1));
  EXPECT_EQ(kernels[0].name, "k");
  EXPECT_THAT(kernels[0].parameters, SizeIs(3));
  EXPECT_EQ(kernels[0].requiredThreads, Dim3(6));
}

TEST(SpirvWorkgroup, MostInstructionsAreKnown) {
  auto [known, total] = instructionCoverage();
  EXPECT_LT(known, total);
  EXPECT_GT(known, total * 3 / 4);
}

} // namespace
} // namespace lanefuzz::spvm
