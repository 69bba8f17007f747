// Which programs a guided campaign draws, and what it counts.

#include "campaign/Campaign.h"
#include "guidance/MutantSource.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static const char *const movesByDpp = R"(
  func.func @f(%x: i32, %y: i16) -> (i32, i16) {
    %a = amdgpu.dpp %x %x row_shl(1 : i32) : i32
    %b = amdgpu.dpp %a %a row_shl(2 : i32) : i32
    %c = amdgpu.dpp %y %y row_shl(1 : i32) : i16
    %d = arith.addi %a, %b : i32
    return %d, %c : i32, i16
  })";

namespace {

class GuidedCampaign : public Test {
protected:
  GuidedCampaign() {
    options.createToolchain = [] { return createLinkedToolchain(); };
    options.source = generatedPrograms(options.flags);
    options.guidance = Guidance();
  }

  /// Prints the programs of two batches whose parent is `movesByDpp`.
  Strings draw() {
    BatchRunner runner(options);
    Strings texts;
    for (const Case &program : runner.draw({&target("gfx942"),
                                            0,
                                            2 * programsPerPipeline,
                                            {parseCase(movesByDpp).print()}}))
      texts.push_back(program.print());
    return texts;
  }

  CampaignOptions options;
};

} // namespace

TEST_F(GuidedCampaign, PutsMutantsAmongTheGeneratedProgramsWithTheirPipeline) {
  Strings texts = draw();
  for (auto [number, text] : llvm::enumerate(texts)) {
    Case generated = generateCase(context(), {}, target("gfx942"), number);
    if (!isMutantSlot(number)) {
      EXPECT_EQ(text, generated.print());
      continue;
    }
    Case mutant = *readPrinted(text, context());
    EXPECT_EQ(mutant.function().getName(),
              "seed0_mutant" + std::to_string(number));
    EXPECT_EQ(mutant.config.pipeline, generated.config.pipeline);
  }
}

TEST_F(GuidedCampaign, PassesOverAParentForOtherThreads) {
  options.flags.threads = 128;
  EXPECT_THAT(draw(), Not(Contains(HasSubstr("mutant"))));
}

TEST_F(GuidedCampaign, SteersMutantsAwayFromKnownBugs) {
  Steering steering;
  steering.add(
      {.triggers = {{"row amdgpu.dpp row_shl"}}, .seenOn = {"gfx942"}});
  options.steering = &steering;
  BatchRunner runner(options);
  Assignment assignment = {&target("gfx942"),
                           0,
                           programsPerPipeline,
                           {parseCase(movesByDpp).print()}};
  WorkReport report = orDie(runner.check(assignment, runner.draw(assignment)));
  // The source is blind, so these are mutants.
  EXPECT_GT(report.tally.removed.byRow["amdgpu.dpp row_shl"], 0U);
}

TEST(OpCoverage, AProgramCountsOnceForEachRowAndType) {
  OpCoverage cells;
  countOpCoverage(parseCase(movesByDpp), cells);
  EXPECT_EQ(cells,
            (OpCoverage{{"amdgpu.dpp row_shl", {{"i16", 1}, {"i32", 1}}}}));
  addUncoveredOps(target("gfx942"), cells);
  EXPECT_THAT(cells["amdgpu.dpp row_shl"],
              IsSupersetOf({Pair("i32", 1), Pair("f64", 0)}));
  EXPECT_THAT(cells["rocdl.mbcnt.lo"], ElementsAre(Pair(fixedType, 0)));
  EXPECT_THAT(cells, Not(Contains(Key(StartsWith("nvvm")))));
}

TEST(OpCoverage, TheGeneratorReachesOnlyRowsThatAreListed) {
  for (const char *name : {"gfx1201", "sm_90", "spirv-w8"}) {
    OpCoverage listed, reached;
    addUncoveredOps(target(name), listed);
    for (uint64_t number : llvm::seq(300))
      countOpCoverage(generateCase(context(), {}, target(name), number),
                      reached);
    for (const auto &[row, types] : reached)
      EXPECT_EQ(listed.at(row).contains(fixedType), types.contains(fixedType))
          << row;
  }
}
