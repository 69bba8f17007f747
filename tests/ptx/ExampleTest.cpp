// Runs the worked examples, and checks that they cover the tables.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Interpreter.h"
#include "exec/ptx/Opcode.h"
#include "exec/ptx/Parser.h"
#include "exec/ptx/SpecialRegisters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <gmock/gmock.h>

#include <map>

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

/// Only sm_90a has wgmma, and it lacks what later chips brought.
std::string moduleOfExamples(StringRef architecture) {
  std::string text = moduleHeader(architecture) + kernelAround("");
  for (auto [index, example] : enumerate(allExamples()))
    if (StringRef(example.body).contains("wgmma") == (architecture == "sm_90a"))
      text += kernelAround(example.body, "k" + std::to_string(index));
  return text;
}

constexpr StringRef architectures[] = {"sm_90a", "sm_100a"};

TEST(PtxExamples, GiveTheirResultsUnderEverySeed) {
  for (const Example &example : allExamples()) {
    SCOPED_TRACE(example.body.substr(0, 300));
    Launch launch = launchOf(example.results.size());
    for (; launch.garbageSeed < 3; ++launch.garbageSeed) {
      LaunchResult result = runBody(example.body, launch);
      EXPECT_EQ(resultsOf(result), example.results);
      EXPECT_THAT(result.rulesUsed, testing::IsEmpty());
    }
  }
}

TEST(PtxExamples, CoverEveryRow) {
  std::set<const Opcode *> covered;
  for (StringRef architecture : architectures) {
    Module module = cantFail(parseModule(moduleOfExamples(architecture)));
    for (const Instruction &instruction : module.code)
      covered.insert(instruction.opcode);
  }
  for (const Opcode &row : allOpcodes())
    EXPECT_TRUE(covered.contains(&row))
        << row.pattern << " (" << row.signature.str() << ") has no example";
}

TEST(PtxExamples, AreAcceptedByPtxas) {
  ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas");
  if (!ptxas)
    GTEST_SKIP() << "ptxas is not installed";
  if (sys::ExecuteAndWait(*ptxas, {*ptxas, "-arch=sm_100f", "--version"},
                          std::nullopt,
                          {StringRef(), StringRef(), StringRef()}))
    GTEST_SKIP() << "ptxas is older than PTX 8.8, which brought sm_100f";
  for (StringRef architecture : architectures) {
    SmallString<128> input, output;
    int descriptor;
    ASSERT_FALSE(
        sys::fs::createTemporaryFile("examples", "ptx", descriptor, input));
    FileRemover removeInput(input);
    ASSERT_FALSE(sys::fs::createTemporaryFile("examples", "cubin", output));
    FileRemover removeOutput(output);
    raw_fd_ostream(descriptor, /*shouldClose=*/true)
        << moduleOfExamples(architecture);
    // It checks all kernels, and compiles only the one that is named.
    EXPECT_EQ(sys::ExecuteAndWait(*ptxas, {*ptxas, "-arch", architecture, "-O0",
                                           "-e", "k", input, "-o", output}),
              0);
  }
}

TEST(PtxExamples, CountTowardTheCoverage) {
  auto [known, total] = instructionCoverage();
  std::set<StringRef> names;
  for (const Opcode &row : allOpcodes())
    for (StringRef name : split(StringRef(row.pattern).split('.').first, '|'))
      names.insert(name);
  EXPECT_EQ(known, names.size());
  EXPECT_LT(known, total);
}

TEST(PtxExamples, SpecialRegistersPlaceThread34OfTheLastWorkgroup) {
  const std::pair<StringRef, Values> expected[] = {
      {"%tid", {4, 0, 3}},
      {"%ntid", {5, 2, 4}},
      {"%ctaid", {1, 2, 3}},
      {"%nctaid", {2, 3, 4}},
      {"%clusterid", {1, 2, 3}},
      {"%nclusterid", {2, 3, 4}},
      {"%cluster_ctaid", {0, 0, 0}},
      {"%cluster_nctaid", {1, 1, 1}},
      {"%cluster_ctarank", {0}},
      {"%cluster_nctarank", {1}},
      {"%is_explicit_cluster", {0}},
      {"%laneid", {2}},
      {"%lanemask_eq", {4}},
      {"%lanemask_lt", {3}},
      {"%lanemask_le", {7}},
      {"%lanemask_gt", {0xfffffff8}},
      {"%lanemask_ge", {0xfffffffc}},
      {"WARP_SZ", {32}},
      {"%warpid", {1}},
      {"%nwarpid", {64}},
      {"%smid", {0}},
      {"%nsmid", {1}},
      {"%gridid", {1}},
      {"%dynamic_smem_size", {48}},
      {"%total_smem_size", {48}}};
  // Each workgroup overwrites the results of the one before it.
  Launch launch = launchOf(40);
  launch.threads = {5, 2, 4};
  launch.grid = {2, 3, 4};
  launch.dynamicSharedBytes = 48;
  launch.checksRaces = false;
  std::string flatten = "mov.u32 %r1, %warpid; mov.u32 %r2, %laneid;"
                        "mad.lo.s32 %t, %r1, 32, %r2; mov.u32 %r0, ";
  size_t checked = 0;
  for (const auto &[stem, values] : expected) {
    for (auto [axis, value] : enumerate(values)) {
      std::string name = stem.str();
      if (values.size() == 3)
        name += {'.', "xyz"[axis]};
      EXPECT_EQ(resultsOf(runBody(flatten + name + ";", launch))[34], value)
          << name;
      ++checked;
    }
  }
  EXPECT_EQ(checked, allSpecialRegisters().size());
}

} // namespace
} // namespace lanefuzz::ptx
