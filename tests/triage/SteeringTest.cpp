// Steering away from known bugs, without hiding their operations.

#include "triage/Steering.h"
#include "campaign/Campaign.h"
#include "ir/OpTable.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

namespace {

struct Drawn {
  unsigned matches = 0;
  std::map<std::string, uint64_t> byRow;
};

} // namespace

static Drawn draw(const Trigger &trigger, Steering *steering,
                  llvm::StringRef targetName = "gfx942") {
  ProgramSource source = generatedPrograms({}, nullptr, steering);
  Drawn drawn;
  for (uint64_t number : llvm::seq(1000)) {
    Case program = source.make(context(), target(targetName), number);
    EXPECT_EQ(program.config.pipeline,
              generatePipeline({}, target(targetName), number));
    drawn.matches += allHold(trigger, statementsAbout(program));
    for (const OpRow *row : rowsUsedBy(program))
      ++drawn.byRow[row->name()];
  }
  return drawn;
}

TEST(Steering, MakesANarrowTriggerRareOnItsTargetsAlone) {
  Trigger trigger = {"dpp", "dpp into operand 1 of subi"};
  Steering steering;
  steering.add({.triggers = {trigger}, .seenOn = {"gfx942"}});
  unsigned before = draw(trigger, nullptr).matches;
  EXPECT_GT(before, 10U);
  EXPECT_LT(draw(trigger, &steering).matches * 2, before);
  EXPECT_GT(steering.takeRemoved().programs, 0U);
  draw(trigger, &steering, "gfx950");
  EXPECT_EQ(steering.takeRemoved().programs, 0U);
}

TEST(Steering, RemovesAtMostHalfOfTheProgramsOfAnyRow) {
  for (const Trigger &trigger : {Trigger{"readlane"}, Trigger{"if"}}) {
    Steering steering;
    steering.add({.triggers = {trigger}, .seenOn = {"gfx942"}});
    Drawn blind = draw(trigger, nullptr), steered = draw(trigger, &steering);
    RemovedPrograms removed = steering.takeRemoved();
    EXPECT_GT(removed.programs, blind.matches / 4);
    for (const auto &[row, programs] : blind.byRow) {
      EXPECT_GE(steered.byRow[row] * 2, programs) << row;
      EXPECT_GE(steered.byRow[row], removed.byRow[row]) << row;
    }
  }
}
