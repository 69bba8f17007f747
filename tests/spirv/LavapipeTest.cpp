// Runs whole shaders over a grid, on the interpreter and on Mesa's lavapipe.

#include "tests/spirv/Harness.h"

#include "exec/device/Driver.h"
#include "exec/spirv/Interpreter.h"
#include "support/Random.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::spvm {
namespace {

using Status = LaunchResult::Status;
using Words = std::vector<uint32_t>;

/// The arguments are the input, the output, a uniform buffer of one word, and
/// one word of push constants. The launch gives the size of the workgroup, and
/// %tile has a word for each invocation.
constexpr const char *prelude = R"(
  OpCapability Shader; OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "k" %index %local %group %groups %in %out
    %uniform %push %tile
  OpExecutionMode %main LocalSize 1 1 1
  %file = OpString "k.comp"
  OpName %mine "mine"; OpName %theirs "theirs"
  OpDecorate %index BuiltIn LocalInvocationIndex
  OpDecorate %local BuiltIn LocalInvocationId
  OpDecorate %group BuiltIn WorkgroupId; OpDecorate %groups BuiltIn NumWorkgroups
  OpDecorate %size BuiltIn WorkgroupSize
  OpDecorate %width SpecId 0; OpDecorate %height SpecId 1
  OpDecorate %in DescriptorSet 0; OpDecorate %in Binding 0
  OpDecorate %out DescriptorSet 0; OpDecorate %out Binding 1
  OpDecorate %uniform DescriptorSet 0; OpDecorate %uniform Binding 2
  OpDecorate %words ArrayStride 4
  OpDecorate %Buffer Block; OpMemberDecorate %Buffer 0 Offset 0
  OpDecorate %Word Block; OpMemberDecorate %Word 0 Offset 0
  %void = OpTypeVoid; %signature = OpTypeFunction %void; %bool = OpTypeBool
  %u32 = OpTypeInt 32 0; %v3 = OpTypeVector %u32 3
  %zero = OpConstant %u32 0; %one = OpConstant %u32 1; %two = OpConstant %u32 2
  %acquireRelease = OpConstant %u32 0x108
  %width = OpSpecConstant %u32 1; %height = OpSpecConstant %u32 1
  %size = OpSpecConstantComposite %v3 %width %height %one
  %count = OpSpecConstantOp %u32 IMul %width %height
  %words = OpTypeRuntimeArray %u32; %Buffer = OpTypeStruct %words
  %Word = OpTypeStruct %u32; %Tile = OpTypeArray %u32 %count
  %toIndex = OpTypePointer Input %u32; %toId = OpTypePointer Input %v3
  %toBuffer = OpTypePointer StorageBuffer %Buffer
  %toUniform = OpTypePointer Uniform %Word
  %toPush = OpTypePointer PushConstant %Word
  %toTile = OpTypePointer Workgroup %Tile
  %global = OpTypePointer StorageBuffer %u32
  %shared = OpTypePointer Workgroup %u32
  %index = OpVariable %toIndex Input; %local = OpVariable %toId Input
  %group = OpVariable %toId Input; %groups = OpVariable %toId Input
  %in = OpVariable %toBuffer StorageBuffer
  %out = OpVariable %toBuffer StorageBuffer
  %uniform = OpVariable %toUniform Uniform
  %push = OpVariable %toPush PushConstant; %tile = OpVariable %toTile Workgroup

  %main = OpFunction %void None %signature; %entry = OpLabel
  %t = OpLoad %u32 %index; %mine = OpAccessChain %shared %tile %t
  %g = OpLoad %v3 %group; %n = OpLoad %v3 %groups
  %gx = OpCompositeExtract %u32 %g 0; %gy = OpCompositeExtract %u32 %g 1
  %nx = OpCompositeExtract %u32 %n 0; %row = OpIMul %u32 %gy %nx
  %w = OpIAdd %u32 %row %gx; %first = OpIMul %u32 %w %count
  %i = OpIAdd %u32 %first %t; %input = OpAccessChain %global %in %zero %i
  %u = OpLoad %Word %uniform; %factor = OpCompositeExtract %u32 %u 0
  %p = OpLoad %Word %push; %addend = OpCompositeExtract %u32 %p 0
  %raw = OpLoad %u32 %input; %scaled = OpIMul %u32 %raw %factor
  %value = OpIAdd %u32 %scaled %addend
)";

/// Each workgroup counts its values in bins, and adds those to the output's.
constexpr const char *histogram = R"(
  OpStore %mine %zero; BARRIER
  %bins = OpArrayLength %u32 %out 0; %bin = OpUMod %u32 %value %bins
  %theirs = OpAccessChain %shared %tile %bin
  %a = OpAtomicIAdd %u32 %theirs %two %zero %one; BARRIER
  %sum = OpLoad %u32 %mine; %total = OpAccessChain %global %out %zero %t
  %b = OpAtomicIAdd %u32 %total %one %zero %sum
)";

/// The inclusive sums of each workgroup, in steps of doubling distance.
constexpr const char *scan = R"(
  OpStore %mine %value; OpBranch %head
  %head = OpLabel; %step = OpPhi %u32 %one %entry %next %head
  %sum = OpPhi %u32 %value %entry %new %head; BARRIER
  %reaches = OpUGreaterThanEqual %bool %t %step; %back = OpISub %u32 %t %step
  %from = OpSelect %u32 %reaches %back %t
  %theirs = OpAccessChain %shared %tile %from; %other = OpLoad %u32 %theirs
  %term = OpSelect %u32 %reaches %other %zero; %new = OpIAdd %u32 %sum %term
  BARRIER; OpStore %mine %new
  %next = OpIMul %u32 %step %two; %again = OpULessThan %bool %next %count
  OpLoopMerge %end %head None; OpBranchConditional %again %head %end
  %end = OpLabel; %output = OpAccessChain %global %out %zero %i
  OpStore %output %new
)";

constexpr const char *transpose = R"(
  OpLine %file 7 0; OpStore %mine %value; BARRIER
  %l = OpLoad %v3 %local; %x = OpCompositeExtract %u32 %l 0
  %y = OpCompositeExtract %u32 %l 1; %column = OpIMul %u32 %x %height
  %from = OpIAdd %u32 %column %y; %theirs = OpAccessChain %shared %tile %from
  OpLine %file 9 0; %other = OpLoad %u32 %theirs
  %output = OpAccessChain %global %out %zero %i; OpStore %output %other
)";

constexpr unsigned width = 6, height = 5, threads = width * height;
constexpr unsigned elements = threads * 4 * 3;

/// Leaves out the barrier with this number.
std::string moduleOf(std::string body, unsigned removed = UINT_MAX) {
  unsigned number = 0;
  for (size_t at; (at = body.find("BARRIER")) != std::string::npos;)
    body.replace(at, 7,
                 number++ == removed
                     ? ""
                     : "OpControlBarrier %two %two %acquireRelease");
  return assembleModule(prelude + body + "OpReturn; OpFunctionEnd");
}

Argument argumentOf(const Words &words,
                    Argument::Kind kind = Argument::Kind::Buffer) {
  const auto *bytes = reinterpret_cast<const uint8_t *>(words.data());
  return {kind, {bytes, bytes + 4 * words.size()}};
}

struct Shader {
  const char *body;
  Words expected;
};

class SpirvGrid : public Test {
protected:
  SpirvGrid() {
    Random random({5});
    Words counts(threads), sums, transposed;
    for (unsigned index = 0; index < elements; ++index)
      input.push_back(random.below(1000));
    auto value = [&](unsigned index) { return input[index] * 7 + 3; };
    for (unsigned index = 0; index < elements; ++index) {
      unsigned thread = index % threads;
      ++counts[value(index) % threads];
      sums.push_back(value(index) + (thread == 0 ? 0 : sums.back()));
      transposed.push_back(
          value(index - thread + thread % width * height + thread / width));
    }
    shaders = {{histogram, counts}, {scan, sums}, {transpose, transposed}};
  }

  Launch launchOf(const Shader &shader) const {
    return {.kernel = "k",
            .threads = {width, height},
            .arguments = {argumentOf(input),
                          argumentOf(Words(shader.expected.size())),
                          argumentOf({7}, Argument::Kind::Scalar),
                          argumentOf({3}, Argument::Kind::Scalar)},
            .instructionBudget = 10'000,
            .grid = {4, 3},
            .checksRaces = true,
            .checksOverreads = true,
            .jobs = 2};
  }

  static LaunchResult interpret(const std::string &binary, const Launch &launch,
                                unsigned subgroupSize = 8) {
    return cantFail(createInterpreter(targetOf(subgroupSize), binary))
        ->run(launch);
  }

  Words input;
  std::vector<Shader> shaders;
};

TEST_F(SpirvGrid, TheInterpreterGivesTheKnownAnswers) {
  for (const Shader &shader : shaders) {
    for (unsigned size : {4, 8, 64}) {
      LaunchResult result =
          interpret(moduleOf(shader.body), launchOf(shader), size);
      ASSERT_EQ(result.status, Status::Finished) << result.reason;
      EXPECT_EQ(result.arguments[1].bytes, argumentOf(shader.expected).bytes);
    }
  }
}

TEST_F(SpirvGrid, LavapipeGivesTheSame) {
  std::unique_ptr<device::Driver> driver;
  std::vector<device::DeviceInfo> devices;
  try {
    driver = device::createVulkanDriver(*findTarget("spirv-w8"));
    devices = driver->list();
  } catch (const device::DriverError &error) {
    GTEST_SKIP() << error.what();
  }
  auto lavapipe = llvm::find_if(devices, [](const device::DeviceInfo &info) {
    return info.name.find("llvmpipe") != std::string::npos;
  });
  if (lavapipe == devices.end())
    GTEST_SKIP() << "lavapipe is not installed";
  driver->open(lavapipe->index);

  for (const Shader &shader : shaders) {
    std::string binary = moduleOf(shader.body);
    driver->load(binary);
    EXPECT_EQ(driver->run(launchOf(shader))[1].bytes,
              interpret(binary, launchOf(shader)).arguments[1].bytes);
  }
}

TEST_F(SpirvGrid, EachBarrierIsNeeded) {
  for (const Shader &shader : shaders)
    for (unsigned removed :
         llvm::seq<unsigned>(llvm::StringRef(shader.body).count("BARRIER")))
      EXPECT_EQ(
          interpret(moduleOf(shader.body, removed), launchOf(shader)).reason,
          "a race on shared memory");
}

TEST_F(SpirvGrid, ARaceNamesItsInstructionsAndLines) {
  std::vector<Race> races =
      interpret(moduleOf(transpose, 0), launchOf(shaders.back())).races;
  ASSERT_THAT(races, SizeIs(1));
  auto [store, load] = std::pair(races[0].first, races[0].second);
  if (store.kind != "write")
    std::swap(store, load);
  EXPECT_THAT(store.location.instruction, StartsWith("OpStore %mine %"));
  EXPECT_THAT(load.location.instruction, EndsWith("= OpLoad %uint %theirs"));
  EXPECT_EQ(store.location.source, "k.comp:7");
  EXPECT_EQ(load.location.source, "k.comp:9");
}

TEST_F(SpirvGrid, DamagedShadersAreRefusedOrRun) {
  Random random({1});
  std::set<Status> seen;
  for (const Shader &shader : shaders) {
    std::string whole = moduleOf(shader.body);
    Launch launch = launchOf(shader);
    launch.grid = 1;
    launch.instructionBudget = 200;
    for (unsigned attempt = 0; attempt < 500; ++attempt) {
      std::string binary = whole;
      binary[4 * random.below(binary.size() / 4)] = char(random.below(80));
      if (auto interpreter = llvm::expectedToOptional(
              createInterpreter(targetOf(8), binary))) {
        (*interpreter)->kernels();
        seen.insert((*interpreter)->run(launch).status);
      }
    }
  }
  EXPECT_THAT(seen, IsSupersetOf({Status::Finished, Status::Fault, Status::Race,
                                  Status::Unsupported}));
}

TEST_F(SpirvGrid, ABadArgumentIsNamed) {
  Launch launch = launchOf(shaders.back());
  launch.arguments[3].bytes.resize(2);
  EXPECT_THAT(interpret(moduleOf(transpose), launch).detail,
              HasSubstr("argument 3, which has 2 bytes"));
  launch.arguments.pop_back();
  EXPECT_THAT(interpret(moduleOf(transpose), launch).reason,
              StartsWith("argument 3 is missing"));
}

} // namespace
} // namespace lanefuzz::spvm
