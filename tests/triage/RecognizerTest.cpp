// A failure is a known bug only on evidence.

#include "support/Files.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"
#include "tests/support/TempFolder.h"
#include "triage/CheckCases.h"
#include "triage/Triager.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static std::string corpusPath(llvm::StringRef rest) {
  llvm::StringRef file = __FILE__;
  return (file.take_front(file.rfind("tests/")) + "corpus/" + rest).str();
}

/// The linked toolchain is the baseline.
static Finding examine(const Case &program, Toolchain &toolchain,
                       const std::string &knownPath = corpusPath("bugs")) {
  KnownBugs known = orDie(KnownBugs::load({knownPath}, toolchain));
  std::unique_ptr<Toolchain> baselines[] = {createLinkedToolchain()};
  Oracle oracle(toolchain);
  Outcome outcome = orDie(oracle.judge(program)).front();
  EXPECT_TRUE(isFinding(outcome.verdict)) << program.print();
  return orDie(
      Triager(oracle, toolchain, {.known = &known, .others = baselines})
          .examine({program.clone(), outcome}));
}

static Case movedInto(llvm::StringRef user, unsigned control = 0x140) {
  return parseCase(llvm::formatv(R"(
    func.func @f(%x: i32, %y: i32) -> i32 {{
      %moved = rocdl.update.dpp %x, %x with {0}, 15, 15, true : i32
      %result = arith.{1} %y, %moved : i32
      return %result : i32
    })",
                                 control, user)
                       .str());
}

TEST(Recognizer, NamesTheBugAndGivesAllItsFormsOneSignature) {
  auto toolchain = createLinkedToolchain();
  Finding subtraction = examine(movedInto("subi"), *toolchain);
  EXPECT_TRUE(subtraction.known);
  EXPECT_THAT(subtraction.bug,
              Optional(AllOf(Field(&BugReference::name, "dpp-reversed"),
                             Field(&BugReference::link,
                                   Optional(StartsWith("https://"))))));
  EXPECT_EQ(examine(movedInto("shrui"), *toolchain).signature,
            subtraction.signature);
}

TEST(Recognizer, AnotherFaultInAFusedMoveIsNew) {
  auto toolchain =
      plantFault(kinds::assembly, replacing("v_xor_b32_dpp", "v_or_b32_dpp"));
  Finding finding = examine(movedInto("xori"), *toolchain);
  EXPECT_THAT(finding.rows, Contains("arith.xori"));
  EXPECT_FALSE(finding.known);
}

TEST(Recognizer, ABugWhoseOwnCaseIsFixedExplainsNothing) {
  TempFolder folder;
  std::string path = folder.path() + "/fixed.mlir";
  lanefuzz::Expectation expectation = {{{Verdict::Miscompile, {"22+"}}}};
  expectation.needs = {{"dpp"}};
  llvm::cantFail(writeFile(path, printWith(movedInto("addi"), expectation)));
  EXPECT_FALSE(
      examine(movedInto("subi"), *createLinkedToolchain(), path).known);
  llvm::cantFail(writeFile(path, printWith(movedInto("subi"), expectation)));
  EXPECT_TRUE(examine(movedInto("shli"), *createLinkedToolchain(), path).known);
}

TEST(Recognizer, ARegressionIsNotReducedIntoTheKnownBugBesideIt) {
  // Only row_ror is hit, and the reducer likes to make it a quad_perm.
  auto toolchain =
      plantFault(kinds::assembly, replacing("row_ror:1", "row_ror:2"));
  Finding finding = examine(movedInto("subi", 0x121), *toolchain);
  EXPECT_FALSE(finding.known);
  EXPECT_THAT(finding.rows, Contains(EndsWith("row_ror")));
}

TEST(Recognizer, ARepeatNeedsNoReductionUnlessTheBaselineDiffers) {
  auto toolchain =
      plantFault(kinds::assembly, replacing("row_ror:1", "row_ror:2"));
  KnownBugs known = orDie(KnownBugs::load({corpusPath("bugs")}, *toolchain));
  std::unique_ptr<Toolchain> baselines[] = {createLinkedToolchain()};
  Oracle oracle(*toolchain);
  Triager triager(oracle, *toolchain, {.known = &known, .others = baselines});
  auto failureOf = [&](Case program) {
    Outcome outcome = orDie(oracle.judge(program)).front();
    return Failure{std::move(program), outcome};
  };
  Failure repeat = failureOf(movedInto("subi", 0x141));
  EXPECT_FALSE(orDie(triager.examineRepeat(repeat)));
  EXPECT_TRUE(orDie(triager.examine(failureOf(movedInto("subi")))).known);
  EXPECT_THAT(orDie(triager.examineRepeat(repeat)),
              Optional(Field(&Finding::known, true)));
  EXPECT_FALSE(
      orDie(triager.examineRepeat(failureOf(movedInto("subi", 0x121)))));
}

TEST(Recognizer, EachCaseOfTheCorpusIsRecognizedAsABugWithATitle) {
  auto toolchain = createLinkedToolchain();
  KnownBugs known = orDie(KnownBugs::load({corpusPath("")}, *toolchain));
  Oracle oracle(*toolchain);
  Recognizer recognizer(known, oracle, *toolchain, {});
  EXPECT_GT(known.all().size(), 50U);
  for (const KnownBug &bug : known.all())
    for (const KnownCase &each : bug.cases) {
      EXPECT_TRUE(bug.reference.title) << bug.reference.name;
      llvm::cantFail(
          checkAll(each.source, oracle, [&](const CheckResult &seen) {
            Judge judge = [&](llvm::ArrayRef<Case> cases) {
              return oracle.judge(
                  cases, {seen.outcome().verdict == Verdict::InvalidOutput});
            };
            Failure failure = seen.failure();
            std::optional<Blame> blame =
                orDie(findBlame(failure, judge, *toolchain));
            EXPECT_TRUE(orDie(recognizer.recognize(failure, blame)).isKnown())
                << each.source.name().str();
            return llvm::Error::success();
          }));
    }
}
