// The features that the emulators report.

#include "oracle/Oracle.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gtest/gtest.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

static std::vector<Feature> featuresOf(const std::string &text,
                                       const char *targetName,
                                       std::optional<unsigned> threads = {},
                                       bool traces = true) {
  static std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  Case program = parseCase(text, targetName, {.threads = threads});
  Outcome outcome =
      orDie(Oracle(*toolchain).judge(program, {.traces = traces})).front();
  EXPECT_EQ(outcome.verdict, Verdict::Agree) << outcome.reason;
  return outcome.features;
}

static bool addsTo(llvm::ArrayRef<Feature> more,
                   llvm::ArrayRef<Feature> known) {
  return !std::ranges::includes(known, more);
}

TEST(Features, ADppControlCountsByItsClass) {
  const std::string text = R"(
    func.func @f(%x: i32, %y: i32) -> i32 {
      %r = amdgpu.dpp %x %y row_shl(1 : i32) : i32
      return %r : i32
    })";
  std::vector<Feature> known = featuresOf(text, "gfx1201");
  EXPECT_EQ(featuresOf(replacing("1 :", "2 :")(text), "gfx1201"), known);
  EXPECT_TRUE(
      addsTo(featuresOf(replacing("shl", "shr")(text), "gfx1201"), known));
  EXPECT_TRUE(featuresOf(text, "gfx1201", {}, /*traces=*/false).empty());
}

TEST(Features, TheActiveLanesAndTheConsumerCountOnEachBackend) {
  // Both operations are in the code whichever of them gets the result.
  const std::string text = R"(
    func.func @f(%x: i32, %y: i32, %z: i32) -> (i32, i32) {
      %moved = MOVE
      %a = arith.maxsi %moved, %y : i32
      %b = arith.minui %z, %y : i32
      return %a, %b : i32, i32
    })";
  for (auto [targetName, move] :
       {std::pair("gfx942", "rocdl.readfirstlane %x : i32"),
        std::pair("sm_90", "nvvm.redux.sync add %x, %all : i32 -> i32"),
        std::pair("spirv-w8", "spirv.GroupNonUniformShuffleXor <Subgroup> %x, "
                              "%one : i32, i32")}) {
    std::string first =
        replacing("%moved = MOVE",
                  std::string("%all = arith.constant -1 : i32\n"
                              "%one = arith.constant 1 : i32\n%moved = ") +
                      move)(text);
    std::string second = replacing("maxsi %moved([^]*)minui %z",
                                   "maxsi %z$1minui %moved")(first);
    std::vector<Feature> known = featuresOf(first, targetName);
    EXPECT_EQ(featuresOf(first, targetName), known) << targetName;
    EXPECT_TRUE(addsTo(featuresOf(first, targetName, 4), known)) << targetName;
    EXPECT_TRUE(addsTo(featuresOf(second, targetName), known)) << targetName;
  }
}
