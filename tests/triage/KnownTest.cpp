// Steering away from known findings, without going blind.

#include "tests/support/Cases.h"
#include "tests/support/Planted.h"
#include "triage/KnownBugs.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static PartialConfig plainFlags() {
  return {{&target("gfx942")}, 2, Selector::Dag, Strings()};
}

TEST(Known, SteeringMakesATriggerRareOnItsTargetsAlone) {
  Trigger trigger = {"dpp", "dpp in a branch"};
  KnownBugs known;
  known.add({.triggers = {trigger}, .seenOn = {"gfx942"}});
  ProgramSource blind = generatedPrograms({}),
                steered = generatedPrograms({}, nullptr, &known);

  unsigned before = 0, after = 0, neighbours = 0;
  for (uint64_t number : llvm::seq(600)) {
    Case drawn = blind.make(context(), target("gfx942"), number);
    Case taken = steered.make(context(), target("gfx942"), number);
    EXPECT_EQ(taken.config.pipeline, drawn.config.pipeline);
    before += std::ranges::includes(statementsAbout(drawn), trigger);
    Trigger statements = statementsAbout(taken);
    after += std::ranges::includes(statements, trigger);
    neighbours +=
        statements.contains("dpp") && !statements.contains("dpp in a branch");
    EXPECT_FALSE(known.avoids(blind.make(context(), target("gfx950"), number)));
  }
  EXPECT_GT(after, 0U);
  EXPECT_LT(after * 5, before);
  EXPECT_GT(neighbours, before / 2);
}

TEST(Known, APlantedFaultInDppIsNewBesideTheCorpus) {
  std::unique_ptr<Toolchain> sound = createLinkedToolchain();
  std::string corpus = std::string(__FILE__);
  corpus.replace(corpus.rfind("tests/"), std::string::npos, "corpus");
  KnownBugs known = orDie(KnownBugs::load({corpus}, *sound));
  ProgramSource source = generatedPrograms(plainFlags(), nullptr, &known);

  std::optional<Finding> finding =
      huntFor(plainFlags(), kinds::assembly, replacing("row_ror:", "row_shr:"),
              1500, &source);
  ASSERT_TRUE(finding);
  EXPECT_THAT(finding->rows, Contains(EndsWith(".dpp row_ror")));
  EXPECT_FALSE(known.contains(finding->signature));
}
