// Versions, statuses and the attribute.

#include "tests/support/Cases.h"
#include "triage/Corpus.h"

#include "mlir/AsmParser/AsmParser.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using testing::HasSubstr;

static llvm::Expected<Expectation> parse(llvm::StringRef text) {
  return parseExpectation(mlir::parseAttribute(text, &context()));
}

TEST(Expectation, HoldsForItsVersionsAlone) {
  Expectation expectation =
      orDie(parse(R"({crash = ["19", "21.1.2"], miscompile = ["22.1+"]})"));
  EXPECT_EQ(expectation.recordedFor("19.1.7"), Verdict::Crash);
  EXPECT_EQ(expectation.recordedFor("20.1.8"), std::nullopt);
  EXPECT_EQ(expectation.recordedFor("21.1.2"), Verdict::Crash);
  EXPECT_EQ(expectation.recordedFor("21.1.20"), std::nullopt);
  EXPECT_EQ(expectation.recordedFor("22.0.0git"), std::nullopt);
  EXPECT_EQ(expectation.recordedFor("22.1.8"), Verdict::Miscompile);
  EXPECT_EQ(expectation.recordedFor("23.0.0git"), Verdict::Miscompile);
  EXPECT_EQ(expectation.recordedFor("190"), Verdict::Miscompile);
}

TEST(Expectation, NamesWhatIsWrongWithIt) {
  EXPECT_THAT(errorOf(parse("{format = 2}")), HasSubstr("not format 2"));
  EXPECT_THAT(errorOf(parse(R"({agrees = ["22"]})")), HasSubstr("`agrees`"));
  EXPECT_THAT(errorOf(parse("{crash = 22}")), HasSubstr("list of versions"));
  EXPECT_THAT(errorOf(parse(R"({crash = ["19-22"]})")),
              HasSubstr("list of versions"));
  EXPECT_THAT(errorOf(parse("{triggers = 1}")), HasSubstr("triggers"));
}

TEST(Expectation, SurvivesBeingSaved) {
  Expectation saved = {
      {{Verdict::InvalidOutput, {"22+"}}, {Verdict::Agree, {"21"}}},
      /*inMlir=*/true,
      {"a-1", "b-2"},
      7,
      {{"dpp", "pass \"x\""}},
      {"gfx942"}};
  Case program = parseCase("func.func @f(%x: i32) -> i32 { return %x : i32 }");
  std::string text = printWith(program, saved);
  std::vector<LoadedCase> cases =
      orDie(loadCases({text, "kept"}, {}, context()));
  Expectation loaded = orDie(parseExpectation(cases.front().expectation));
  EXPECT_EQ(cases.front().config.simplest(target("gfx942")), program.config);
  EXPECT_EQ(loaded.verdicts, saved.verdicts);
  EXPECT_TRUE(loaded.inMlir);
  EXPECT_EQ(loaded.signatures, saved.signatures);
  EXPECT_EQ(loaded.signedIn, 7);
  EXPECT_EQ(loaded.triggers, saved.triggers);
  EXPECT_EQ(loaded.seenOn, saved.seenOn);
}

TEST(Expectation, WhatCannotRunIsNotFixed) {
  EXPECT_EQ(statusOf(Verdict::Unsupported, Verdict::Crash, false),
            Status::Skipped);
  EXPECT_EQ(statusOf(Verdict::Undefined, std::nullopt, false), Status::Skipped);
  EXPECT_EQ(statusOf(Verdict::Agree, Verdict::Crash, false), Status::Fixed);
  EXPECT_EQ(statusOf(Verdict::SpecGap, Verdict::Agree, false), Status::Pass);
  EXPECT_EQ(statusOf(Verdict::SpecGap, Verdict::Agree, true), Status::New);
}

TEST(Expectation, AFailureThatHasBecomeUndefinedIsNoLongerKnown) {
  EXPECT_EQ(statusOf(Verdict::Undefined, Verdict::InvalidOutput, false),
            Status::Fixed);
  EXPECT_EQ(statusOf(Verdict::Undefined, Verdict::Undefined, false),
            Status::Skipped);
  EXPECT_EQ(statusOf(Verdict::InvalidOutput, Verdict::Undefined, false),
            Status::New);
}

TEST(Expectation, ARecordedAgreementMustHold) {
  for (Verdict lost : {Verdict::Unsupported, Verdict::Undefined})
    EXPECT_EQ(statusOf(lost, Verdict::Agree, false), Status::New);
  EXPECT_EQ(statusOf(Verdict::Agree, Verdict::Agree, false), Status::Pass);
}
