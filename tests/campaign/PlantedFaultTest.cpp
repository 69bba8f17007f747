// A fault in the compiler's output is found by a blind campaign, and reduced to
// the operation that it is in.

#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static Finding hunt(const char *targetName, Stage stage,
                    const Rewrite &rewrite) {
  PartialConfig flags;
  flags.targets = {&target(targetName)};
  flags.opt = 2;
  flags.selector = Selector::Dag;
  std::optional<Finding> finding =
      huntFor(flags, [&] { return plantFault(stage, rewrite); });
  EXPECT_TRUE(finding) << "the fault went unnoticed";
  EXPECT_TRUE(finding && finding->verdict == Verdict::Miscompile);
  return finding.value_or(Finding());
}

TEST(PlantedFault, WrongDppControl) {
  Finding finding =
      hunt("gfx942", Stage::Assembly, replacing("row_shl:", "row_shr:"));
  EXPECT_EQ(finding.operations, 1U) << finding.caseText;
  EXPECT_THAT(finding.rows, ElementsAre(EndsWith(".dpp row_shl")));
}

TEST(PlantedFault, QuadPermPackedInReverse) {
  Finding finding = hunt("gfx1201", Stage::Assembly,
                         replacing(R"(quad_perm:\[(\d),(\d),(\d),(\d)\])",
                                   "quad_perm:[$4,$3,$2,$1]"));
  EXPECT_EQ(finding.operations, 1U) << finding.caseText;
  EXPECT_THAT(finding.rows, ElementsAre(EndsWith(".dpp quad_perm")));
}
