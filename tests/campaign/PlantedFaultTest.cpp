// A fault in the compiler's output is found by a blind campaign, and reduced to
// the operation that it is in.

#include "campaign/InvalidForms.h"
#include "gen/Sweep.h"
#include "ir/OpTable.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static Finding hunt(const char *targetName, IrKind kind,
                    const Rewrite &rewrite) {
  PartialConfig flags;
  flags.targets = {&target(targetName)};
  flags.opt = 2;
  flags.selector = Selector::Dag;
  std::optional<Finding> finding = huntFor(flags, kind, rewrite);
  EXPECT_TRUE(finding) << "the fault went unnoticed";
  EXPECT_TRUE(finding && finding->verdict == Verdict::Miscompile);
  return finding.value_or(Finding());
}

/// What is left must be one ballot of i64.
static void expectOneWideBallot(const Finding &finding) {
  EXPECT_EQ(finding.operations, 1U) << finding.caseText();
  EXPECT_THAT(finding.rows, ElementsAre(EndsWith(".ballot i64")));
}

TEST(PlantedFault, BallotSignExtendedOnNvidia) {
  expectOneWideBallot(hunt(
      "sm_90", kinds::translated,
      replacing(
          R"((%(\d+) = call i32 @llvm\.nvvm\.vote\.ballot[^\n]*\n *%\d+ = )zext( i32 %\2 ))",
          "$1sext$3")));
}

TEST(PlantedFault, UpperHalfOfABallotLostOnAmd) {
  expectOneWideBallot(
      hunt("gfx942", kinds::translated,
           replacing(R"(%(\d+) = (call i64 @llvm\.amdgcn\.ballot[^\n]*))",
                     "%whole$1 = $2\n%$1 = and i64 %whole$1, 4294967295")));
}

TEST(PlantedFault, WordsOfABallotSwappedOnSpirv) {
  expectOneWideBallot(hunt(
      "spirv-w64", kinds::assembly,
      replacing(
          R"((OpCompositeExtract %uint %\d+) 0(\n[^\n]*OpUConvert[^\n]*\n[^\n]*OpCompositeExtract %uint %\d+) 1)",
          "$1 1$2 0")));
}

TEST(PlantedFault, WrongShuffleClamp) {
  Finding finding = hunt(
      "sm_90", kinds::assembly,
      replacing(R"((shfl\.sync\.(bfly|down|idx)\.b32[^\n]*, )31(, [^,\n]*;))",
                "$0115$3"));
  // A shuffle with a flag needs an extraction too.
  std::erase(finding.rows, "llvm.extractvalue");
  EXPECT_THAT(finding.rows, ElementsAre(AnyOf(StartsWith("nvvm.shfl.sync"),
                                              StartsWith("gpu.shuffle"))))
      << finding.caseText();
}

TEST(PlantedFault, WrongDppControl) {
  Finding finding =
      hunt("gfx942", kinds::assembly, replacing("row_shl:", "row_shr:"));
  EXPECT_EQ(finding.operations, 1U) << finding.caseText();
  EXPECT_THAT(finding.rows, ElementsAre(EndsWith(".dpp row_shl")));
}

TEST(PlantedFault, QuadPermPackedInReverse) {
  Finding finding = hunt("gfx1201", kinds::assembly,
                         replacing(R"(quad_perm:\[(\d),(\d),(\d),(\d)\])",
                                   "quad_perm:[$4,$3,$2,$1]"));
  EXPECT_EQ(finding.operations, 1U) << finding.caseText();
  EXPECT_THAT(finding.rows, ElementsAre(EndsWith(".dpp quad_perm")));
}

TEST(PlantedFault, OneValueOfDppControlInASweep) {
  PartialConfig flags;
  flags.targets = {&target("gfx942")};
  SupportedOps quadPermAlone;
  for (const OpRow &row : opTable())
    if (row.name() != "rocdl.update.dpp quad_perm")
      quadPermAlone.lacking.insert(row.name());
  Sweep sweep(context(), flags.simplest(target("gfx942")), quadPermAlone);
  ProgramSource source = {
      "sweep", [&](mlir::MLIRContext &into, const Target &, uint64_t number) {
        return sweep.makeCase(into, number);
      }};

  std::optional<Finding> finding =
      huntFor(flags, kinds::assembly,
              replacing(R"(quad_perm:\[2,0,3,3\])", "quad_perm:[2,0,3,2]"),
              sweep.size(), &source);
  ASSERT_TRUE(finding);
  EXPECT_EQ(finding->operations, 1U);
  EXPECT_THAT(finding->caseText(), HasSubstr("with 242,"));
}

static Outcome without(const char *targetName, const std::string &instruction) {
  auto toolchain = plantFault(kinds::assembly,
                              replacing("\t" + instruction + "[^\\n]*\\n", ""));
  Case program = parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %square = arith.muli %x, %x : i32
      %r = rocdl.update.dpp %x, %square with 273, 15, 15, false : i32
      return %r : i32
    })",
                           targetName);
  return orDie(Oracle(*toolchain).judge(program)).front();
}

TEST(PlantedFault, MissingWaits) {
  EXPECT_EQ(without("gfx942", "s_nop").verdict, Verdict::InvalidOutput);
  EXPECT_EQ(without("gfx942", "s_waitcnt vmcnt").verdict,
            Verdict::InvalidOutput);
  EXPECT_EQ(without("gfx1201", "s_wait_kmcnt").verdict, Verdict::InvalidOutput);
  EXPECT_EQ(without("gfx942", "s_none").verdict, Verdict::Agree);
}

TEST(PlantedFault, CrashOnAFormThatNeedNotCompile) {
  class CrashesOnText : public Toolchain {
    llvm::Expected<Compilation>
    compile(const CompileRequest &request) override {
      bool wide = request.input.contains("i128");
      return Compilation{
          "", CompileFailure{CompileFailure::Kind::Crash, "llc", "", "planted",
                             wide ? "" : "LLVM ERROR: Cannot select"}};
    }
    std::string version() const override { return "1"; }
    std::optional<std::string> revision() const override {
      return std::nullopt;
    }
  } toolchain;
  Strings crashing;
  for (const InvalidForm &refusal : orDie(tryInvalidForms(
           toolchain, PartialConfig().simplest(target("gfx942")))))
    if (refusal.kind == InvalidForm::Kind::Crash)
      crashing.push_back(refusal.form);
  EXPECT_THAT(crashing, ElementsAre("rocdl.ballot %p : i128"));
}
