// Runs the worked examples, and checks that they cover the tables.

#include "tests/spirv/Harness.h"

#include "exec/spirv/KernelBuilder.h"
#include "exec/spirv/Opcode.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

#include <cstring>

using namespace testing;

namespace lanefuzz::spvm {
namespace {

TEST(SpirvExamples, GiveTheirResults) {
  for (const Example &example : allExamples()) {
    SCOPED_TRACE(example.body);
    LaunchResult result =
        runBody(example.body, launchOf(example.results.size()));
    EXPECT_EQ(resultsOf(result), example.results);
    EXPECT_THAT(result.rulesUsed, IsEmpty());
  }
}

TEST(SpirvExamples, CoverEveryRow) {
  std::set<const Opcode *> covered;
  for (const Example &example : allExamples()) {
    Module module = cantFail(parseModule(assemble(example.body, 1)));
    Kernel kernel = buildKernel(module, module.entryPoints.front());
    kernel.blocks.push_back(kernel.prologue);
    for (const Block &block : kernel.blocks)
      for (const Instruction &instruction : block)
        covered.insert(instruction.opcode);
  }
  for (const Opcode &row : allOpcodes())
    EXPECT_TRUE(covered.contains(&row)) << row.key.number << " has no example";
}

TEST(SpirvExamples, AreValidForVulkan) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
  std::string problem;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *message) { problem = message; });
  for (const Example &example : allExamples()) {
    std::string binary = assemble(example.body, 1);
    std::vector<uint32_t> words(binary.size() / 4);
    std::memcpy(words.data(), binary.data(), binary.size());
    EXPECT_TRUE(tools.Validate(words)) << example.body << "\n" << problem;
  }
}

TEST(SpirvExamples, BuiltInsPlaceInvocation98Of100InSubgroupsOf64) {
  const std::pair<std::string, Values> builtIns[] = {
      {"LocalInvocationId", {98, 0, 0}},
      {"GlobalInvocationId", {98, 0, 0}},
      {"WorkgroupId", {0, 0, 0}},
      {"NumWorkgroups", {1, 1, 1}},
      {"WorkgroupSize", {100, 1, 1}},
      {"SubgroupLocalInvocationId", {34}},
      {"SubgroupSize", {64}},
      {"SubgroupId", {1}},
      {"NumSubgroups", {2}},
      {"SubgroupEqMask", {0, 4, 0, 0}},
      {"SubgroupGeMask", {0, 0xfffffffc, 0, 0}},
      {"SubgroupGtMask", {0, 0xfffffff8, 0, 0}},
      {"SubgroupLeMask", {0xffffffff, 7, 0, 0}},
      {"SubgroupLtMask", {0xffffffff, 3, 0, 0}},
  };
  for (const auto &[name, expected] : builtIns) {
    std::string type =
        expected.size() == 1 ? "%u32" : "%v" + std::to_string(expected.size());
    Values actual;
    for (size_t index = 0; index < expected.size(); ++index) {
      std::string body = llvm::formatv(
          "OpDecorate %in BuiltIn {0}; %v3 = OpTypeVector %u32 3;"
          "%to = OpTypePointer Input {1}; %in = OpVariable %to Input;"
          "%p = OpAccessChain %toIndex %in {2}; %r = OpLoad %u32 %p",
          name, type, type == "%u32" ? "" : "%u32_" + std::to_string(index));
      actual.push_back(resultsOf(runBody(body, launchOf(100), 64))[98]);
    }
    EXPECT_EQ(actual, expected) << name;
  }
}

} // namespace
} // namespace lanefuzz::spvm
