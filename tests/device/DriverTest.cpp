// The parts of the drivers that need no device.

#include "exec/device/Driver.h"
#include "exec/device/ArgumentBlock.h"
#include "exec/device/SpirvBinary.h"
#include "launch/ComputeCapability.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

using namespace lanefuzz;
using namespace lanefuzz::device;
using namespace testing;

TEST(ArgumentBlock, ShowsAWriteJustOutsideABuffer) {
  std::vector<Argument> arguments(
      2, {Argument::Kind::Buffer, std::vector<uint8_t>(256)});
  for (int offset : {-1, 256}) {
    ArgumentBlock block(arguments);
    uint8_t *second = block.data() + block.offsetOf(1);
    second[255] = 7;
    EXPECT_EQ(block.unpack()[1].bytes.back(), 7);
    second[offset] = 7;
    EXPECT_THROW(block.unpack(), DriverError);
  }
}

TEST(ArgumentBlock, PassesANullPointerAsZero) {
  std::vector<Argument> arguments = {{Argument::Kind::Null, {}},
                                     {Argument::Kind::Buffer, {}}};
  ArgumentBlock block(arguments);
  std::vector<void *> parameters = block.parametersAt(0x1000);
  EXPECT_EQ(*static_cast<uint64_t *>(parameters[0]), 0u);
  EXPECT_EQ(*static_cast<uint64_t *>(parameters[1]),
            0x1000 + block.offsetOf(1));
}

TEST(Protocol, ARequestHoldsTheWholeLaunch) {
  Launch launch{
      .threads = {2, 3, 4}, .grid = {5, 6, 7}, .dynamicSharedBytes = 8};
  Launch received =
      wire::decode<Request>(
          wire::encode(Request{Request::Kind::Run, 0, "", launch}))
          ->launch;
  EXPECT_EQ(received.threads, launch.threads);
  EXPECT_EQ(received.grid, launch.grid);
  EXPECT_EQ(received.dynamicSharedBytes, 8u);
}

TEST(ComputeCapability, PlainPtxRunsOnLaterChips) {
  EXPECT_TRUE(ptxRunsOn("sm_86", "sm_86"));
  EXPECT_TRUE(ptxRunsOn("sm_86", "sm_120"));
  EXPECT_FALSE(ptxRunsOn("sm_86", "sm_80"));
  EXPECT_FALSE(ptxRunsOn("sm_100", "sm_90"));
}

TEST(ComputeCapability, ASuffixNarrowsTheChips) {
  EXPECT_TRUE(ptxRunsOn("sm_100a", "sm_100"));
  EXPECT_FALSE(ptxRunsOn("sm_100a", "sm_103"));
  EXPECT_TRUE(ptxRunsOn("sm_100f", "sm_103"));
  EXPECT_FALSE(ptxRunsOn("sm_103f", "sm_100"));
  EXPECT_FALSE(ptxRunsOn("sm_100f", "sm_120"));
  EXPECT_FALSE(ptxRunsOn("sm_100f", "sm_101"));
  EXPECT_TRUE(ptxRunsOn("sm_101a", "sm_110"));
}

TEST(ComputeCapability, OtherNamesRunNowhere) {
  for (const char *name : {"", "sm_", "sm_90x", "sm_99999999999", "gfx942"})
    EXPECT_FALSE(ptxRunsOn(name, "sm_120")) << name;
  EXPECT_FALSE(ptxRunsOn("sm_80", "gfx942"));
}

static std::vector<uint32_t> assemble(const std::string &text) {
  std::vector<uint32_t> words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_2).Assemble(text, &words));
  return words;
}

static std::string bytesOf(const std::vector<uint32_t> &words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * 4};
}

static std::vector<uint32_t> twoKernels(const std::string &extensions = "",
                                        const std::string &modes = "") {
  return assemble("OpCapability Shader OpCapability Int8 " + extensions + R"(
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %1 "main"
    OpEntryPoint GLCompute %2 "other" )" +
                  modes + " OpExecutionMode %1 LocalSize 8 1 1");
}

TEST(SpirvBinary, FindsCapabilitiesAndEntryPoints) {
  SpirvBinary binary(bytesOf(twoKernels()));
  EXPECT_THAT(binary.capabilities(),
              ElementsAre(spv::Capability::Shader, spv::Capability::Int8));
  EXPECT_TRUE(binary.hasEntryPoint("main"));
  EXPECT_TRUE(binary.hasEntryPoint("other"));
  EXPECT_FALSE(binary.hasEntryPoint("mai"));
}

TEST(SpirvBinary, GivesEachEntryPointMaximalReconvergence) {
  SpirvBinary binary(bytesOf(twoKernels()));
  binary.requireMaximalReconvergence();
  // Raw words, since an older assembler does not know the mode.
  EXPECT_EQ(binary.words(),
            twoKernels(R"(OpExtension "SPV_KHR_maximal_reconvergence")",
                       "OpExecutionMode %1 !6023 OpExecutionMode %2 !6023"));
}

TEST(SpirvBinary, RefusesAnInstructionThatIsCutShort) {
  std::vector<uint32_t> words = twoKernels();
  words.pop_back();
  EXPECT_THROW(SpirvBinary(bytesOf(words)).words(), DriverError);
}
