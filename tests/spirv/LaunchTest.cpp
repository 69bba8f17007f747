// Garbage, the ways in which a launch fails, and malformed modules.

#include "tests/spirv/Harness.h"

#include "exec/spirv/Interpreter.h"
#include "support/Random.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::spvm {
namespace {

using Status = LaunchResult::Status;

TEST(SpirvLaunch, UndefinedValuesDependOnTheSeedAlone) {
  for (const char *body : {
           "%r = OpUndef %u32",
           "%x = OpVariable %cell Function; %r = OpLoad %u32 %x",
           "%r = OpUDiv %u32 %u32_1 %u32_0",
           "%r = OpSDiv %u32 %u32_0x80000000 %u32_-1",
           "%r = OpSRem %u32 %u32_-7 %u32_2",
           "%r = OpSMod %u32 %u32_7 %u32_-2",
           "%r = OpShiftLeftLogical %u32 %u32_1 %u32_32",
           "%r = OpBitFieldUExtract %u32 %u32_1 %u32_30 %u32_3",
           "%r = OpConvertFToU %u32 %f32_-1",
           "OpDecorate %r NoUnsignedWrap; %r = OpIAdd %u32 %u32_-1 %u32_2",
           "OpDecorate %r NoSignedWrap; %r = OpSNegate %u32 %u32_0x80000000",
           "%r = OpGroupNonUniformShuffle %u32 %sg %t %u32_3",
           "%r = OpGroupNonUniformShuffleXor %u32 %sg %t %u32_4",
           "%r = OpGroupNonUniformShuffleUp %u32 %sg %t %u32_-1",
           "%r = OpGroupNonUniformShuffleDown %u32 %sg %t %u32_-1",
           R"(%m = OpConstantNull %v4
              %r = OpGroupNonUniformBallotFindLSB %u32 %sg %m)",
       }) {
    Launch launch = launchOf(2);
    Values first = resultsOf(runBody(body, launch));
    EXPECT_EQ(resultsOf(runBody(body, launch)), first) << body;
    ++launch.garbageSeed;
    EXPECT_THAT(resultsOf(runBody(body, launch)), Pointwise(Ne(), first))
        << body;
  }
}

TEST(SpirvLaunch, EachSubgroupGetsFreshVariables) {
  const char *body =
      "%x = OpVariable %cell Function; %r = OpLoad %u32 %x; OpStore %x %u32_5";
  EXPECT_THAT(resultsOf(runBody(body, launchOf(8))), Each(Ne(5u)));
}

TEST(SpirvLaunch, EndsWithAStableReason) {
  struct Ending {
    const char *body;
    Status status;
    const char *reason;
  };
  const Ending endings[] = {
      {"OpUnreachable; %l = OpLabel", Status::Fault, "reached OpUnreachable"},
      {"%p = OpAccessChain %word %results %u32_0 %u32_2; OpStore %p %t",
       Status::Fault, "write outside the buffers"},
      {"%p = OpAccessChain %word %results %u32_0 %u32_0x40000000; OpStore %p "
       "%t",
       Status::Fault, "write outside the buffers"},
      {"%p = OpAccessChain %word %scalar %u32_0; OpStore %p %t", Status::Fault,
       "write outside the buffers"},
      {"%p = OpAccessChain %word %data %u32_1 %u32_-1; %r = OpLoad %u32 %p",
       Status::Fault, "read outside the buffers"},
      {"%to = OpTypePointer Function %v2; %x = OpVariable %to Function;"
       "%p = OpAccessChain %cell %x %u32_2; OpStore %p %t",
       Status::Fault, "access outside a variable"},
      {"%r = OpGroupNonUniformRotateKHR %u32 %sg %t %t", Status::Fault,
       "an operand of OpGroupNonUniformRotateKHR is not uniform"},
      {"%r = OpGroupNonUniformIAdd %u32 %sg ClusteredReduce %t %u32_8",
       Status::Fault, "a ClusterSize that does not divide the subgroup"},
      {"OpBranch %l; %l = OpLabel; OpLoopMerge %end %l None; OpBranch %l; %end "
       "= OpLabel",
       Status::Hang, "exceeded the instruction budget"},
      {"%r = OpSizeOf %u32 %data", Status::Unsupported, "instruction OpSizeOf"},
      {"%r = OpExtInst %u32 %glsl IMix %t %t %t", Status::Unsupported,
       "instruction GLSL.std.450 47"},
      {"%x = OpFunctionCall %void %main", Status::Unsupported,
       "a recursive call"},
      {"%r = OpGroupNonUniformElect %bool %u32_2", Status::Unsupported,
       "operands of OpGroupNonUniformElect"},
      {"%r = OpIAdd %u32 %t %u8_1", Status::Unsupported, "operands of OpIAdd"},
      {"OpDecorate %r SaturatedConversion; %r = OpUConvert %u32 %u64_1",
       Status::Unsupported, "decoration 28"},
      {"%to = OpTypePointer Output %u32; %x = OpVariable %to Output; "
       "OpStore %x %t",
       Status::Unsupported, "storage class 3"},
      {"%l = OpLabel", Status::Unsupported, "a block without a terminator"},
      {"OpReturn; %l = OpLabel; OpKill", Status::Finished, ""},
  };
  for (const Ending &ending : endings) {
    LaunchResult result = runBody(ending.body, launchOf(2));
    EXPECT_EQ(result.status, ending.status) << ending.body;
    EXPECT_EQ(result.reason, ending.reason) << ending.body;
  }
}

TEST(SpirvLaunch, MustFitTheKernel) {
  auto interpreter = cantFail(createInterpreter(targetOf(4), assemble("", 2)));
  EXPECT_THAT(interpreter->run(launchOf(3)).reason,
              HasSubstr("workgroup size"));
  Launch launch = launchOf(2);
  launch.arguments.clear();
  EXPECT_THAT(interpreter->run(launch).reason,
              StartsWith("argument 0 is missing"));
  launch.kernel = "other";
  EXPECT_EQ(interpreter->run(launch).reason, "no such kernel");
}

TEST(SpirvLaunch, EntryPointsMayReuseABinding) {
  std::string binary = assembleModule(R"(
    OpCapability Shader; OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %a "a"; OpEntryPoint GLCompute %b "b"
    OpExecutionMode %a LocalSize 1 1 1; OpExecutionMode %b LocalSize 1 1 1
    OpDecorate %x DescriptorSet 0; OpDecorate %x Binding 0
    OpDecorate %y DescriptorSet 0; OpDecorate %y Binding 0
    OpMemberDecorate %X 0 Offset 0; OpMemberDecorate %Y 0 Offset 4
    %void = OpTypeVoid; %signature = OpTypeFunction %void; %u32 = OpTypeInt 32 0
    %X = OpTypeStruct %u32; %toX = OpTypePointer StorageBuffer %X
    %Y = OpTypeStruct %u32; %toY = OpTypePointer StorageBuffer %Y
    %x = OpVariable %toX StorageBuffer; %y = OpVariable %toY StorageBuffer
    %7 = OpConstant %u32 7
    %forX = OpConstantComposite %X %7; %forY = OpConstantComposite %Y %7
    %a = OpFunction %void None %signature; %1 = OpLabel
    OpStore %x %forX; OpReturn; OpFunctionEnd
    %b = OpFunction %void None %signature; %2 = OpLabel
    OpStore %y %forY; OpReturn; OpFunctionEnd)");
  auto interpreter = cantFail(createInterpreter(targetOf(4), binary));
  Launch launch = launchOf(2);
  launch.threads = 1;
  launch.kernel = "a";
  EXPECT_THAT(resultsOf(interpreter->run(launch)), ElementsAre(7, 0));
  launch.kernel = "b";
  EXPECT_THAT(resultsOf(interpreter->run(launch)), ElementsAre(0, 7));
}

TEST(SpirvLaunch, MalformedModulesAreErrors) {
  std::string whole = assemble("", 1);
  const std::pair<std::string, const char *> cases[] = {
      {"", "not a sequence of words"},
      {whole + "x", "not a sequence of words"},
      {"text", "wrong magic number"},
      {whole.substr(0, 24), "End of input"},
      {whole.substr(0, whole.size() - 4), "a function has no end"},
      {assemble("%r = OpNot %u32 %nothing", 1), "is not defined"},
  };
  for (const auto &[binary, message] : cases)
    EXPECT_THAT(toString(createInterpreter(targetOf(4), binary).takeError()),
                HasSubstr(message));
  EXPECT_THAT(toString(createInterpreter(targetOf(256), whole).takeError()),
              HasSubstr("does not run on"));
}

TEST(SpirvLaunch, DamagedModulesAreRefusedOrRun) {
  Random random({1});
  unsigned refused = 0, finished = 0;
  for (const Example &example : allExamples()) {
    std::string whole = assemble(example.body, 4);
    for (unsigned attempt = 0; attempt < 40; ++attempt) {
      // The low byte of a word is mostly an id or an opcode.
      std::string binary = whole;
      size_t word = random.below(binary.size() / 4);
      binary[4 * word] = random.below(64);
      auto interpreter = createInterpreter(targetOf(4), binary);
      if (errorToBool(interpreter.takeError()))
        ++refused;
      else
        finished += (*interpreter)->run(launchOf(4)).status == Status::Finished;
    }
  }
  EXPECT_GT(refused, 0u);
  EXPECT_GT(finished, 0u);
}

} // namespace
} // namespace lanefuzz::spvm
