// Runs the worked examples, and checks that they cover the tables.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Opcode.h"
#include "exec/ptx/Parser.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <gmock/gmock.h>

#include <map>

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

std::string moduleOfAllExamples() {
  std::string text = moduleHeader();
  for (auto [index, example] : enumerate(allExamples()))
    text += kernelAround(example.body, "k" + std::to_string(index));
  return text;
}

TEST(PtxExamples, GiveTheirResultsUnderEverySeed) {
  for (const Example &example : allExamples()) {
    SCOPED_TRACE(example.body.str());
    Launch launch = launchOf(example.results.size());
    for (; launch.garbageSeed < 3; ++launch.garbageSeed) {
      LaunchResult result = runBody(example.body, launch);
      EXPECT_EQ(resultsOf(result), example.results);
      EXPECT_THAT(result.rulesUsed, testing::IsEmpty());
    }
  }
}

TEST(PtxExamples, CoverEveryRow) {
  Module module = cantFail(parseModule(moduleOfAllExamples()));
  std::set<const Opcode *> covered;
  for (const auto &kernel : module.kernels)
    for (const Instruction &instruction : kernel.second.code)
      covered.insert(instruction.opcode);
  for (const Opcode &row : allOpcodes())
    EXPECT_TRUE(covered.contains(&row)) << row.pattern << " has no example";
}

TEST(PtxExamples, AreAcceptedByPtxas) {
  ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas");
  if (!ptxas)
    GTEST_SKIP() << "ptxas is not installed";
  if (sys::ExecuteAndWait(*ptxas, {*ptxas, "-arch=sm_100f", "--version"},
                          std::nullopt,
                          {StringRef(), StringRef(), StringRef()}))
    GTEST_SKIP() << "ptxas is older than PTX 8.8, which brought sm_100f";
  SmallString<128> input, output;
  int descriptor;
  ASSERT_FALSE(
      sys::fs::createTemporaryFile("examples", "ptx", descriptor, input));
  FileRemover removeInput(input);
  ASSERT_FALSE(sys::fs::createTemporaryFile("examples", "cubin", output));
  FileRemover removeOutput(output);
  raw_fd_ostream(descriptor, /*shouldClose=*/true) << moduleOfAllExamples();
  EXPECT_EQ(sys::ExecuteAndWait(
                *ptxas, {*ptxas, "-arch=sm_100a", "-O0", input, "-o", output}),
            0);
}

TEST(PtxExamples, SpecialRegistersPlaceThread34Of40) {
  const std::map<StringRef, uint64_t> expected = {{"%tid.x", 34},
                                                  {"%tid.y", 0},
                                                  {"%tid.z", 0},
                                                  {"%ntid.x", 40},
                                                  {"%ntid.y", 1},
                                                  {"%ntid.z", 1},
                                                  {"%ctaid.x", 0},
                                                  {"%ctaid.y", 0},
                                                  {"%ctaid.z", 0},
                                                  {"%nctaid.x", 1},
                                                  {"%nctaid.y", 1},
                                                  {"%nctaid.z", 1},
                                                  {"%laneid", 2},
                                                  {"%lanemask_eq", 4},
                                                  {"%lanemask_lt", 3},
                                                  {"%lanemask_le", 7},
                                                  {"%lanemask_gt", 0xfffffff8},
                                                  {"%lanemask_ge", 0xfffffffc},
                                                  {"WARP_SZ", 32}};
  std::map<StringRef, uint64_t> actual;
  for (const SpecialRegister &special : allSpecialRegisters())
    actual[special.name] = resultsOf(
        runBody("mov.u32 %r0, " + special.name.str() + ";", launchOf(40)))[34];
  EXPECT_EQ(actual, expected);
}

} // namespace
} // namespace lanefuzz::ptx
