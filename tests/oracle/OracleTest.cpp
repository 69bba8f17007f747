// The oracle on the linked toolchain.

#include "oracle/Oracle.h"
#include "lowering/Kernel.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static const char *const adds = R"(
  func.func @f(%x: i32, %y: i32) -> i32 {
    %r = arith.addi %x, %y : i32
    return %r : i32
  })";

static std::vector<Verdict>
verdictsOf(Toolchain &toolchain, std::initializer_list<const char *> texts) {
  std::vector<Case> programs;
  for (const char *text : texts)
    programs.push_back(parseCase(text));
  std::vector<Verdict> verdicts;
  for (const Outcome &outcome : orDie(Oracle(toolchain).judge(programs)))
    verdicts.push_back(outcome.verdict);
  return verdicts;
}

TEST(Oracle, ACrashCostsOneCaseOfABatch) {
  EXPECT_THAT(verdictsOf(*createLinkedToolchain(), {adds, R"(
    func.func @f(%x: vector<2xi16>) -> vector<2xi16> {
      %r = amdgpu.dpp %x %x row_mirror : vector<2xi16>
      return %r : vector<2xi16>
    })",
                                                    adds}),
              ElementsAre(Verdict::Agree, Verdict::Crash, Verdict::Agree));
}

/// Which of three kernels the log names, if the middle one fails to compile.
static std::vector<bool> namedInLog(const char *culprit, const char *target) {
  Case first = parseCase(adds, target), second = parseCase(culprit, target);
  KernelModule module = wrapInKernels({&first, &second, &first});
  Compilation result = orDie(
      createLinkedToolchain()->compile({module.text, first.config.pipeline}));
  std::vector<bool> named;
  for (const std::string &kernel : module.kernels)
    named.push_back(result.failure && namesKernel(result.failure->log, kernel));
  return named;
}

TEST(Oracle, EachVerifierNamesTheKernelThatItFailsOn) {
  EXPECT_THAT(namedInLog(R"(
    func.func @f(%x: vector<2xi16>) -> vector<2xi16> {
      %r = amdgpu.dpp %x %x row_mirror : vector<2xi16>
      return %r : vector<2xi16>
    })",
                         "gfx942"),
              ElementsAre(false, true, false));
  EXPECT_THAT(namedInLog(R"(
    func.func @f(%x: i32, %strategy: i32) -> i32 {
      %r = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%x, %strategy) : (i32, i32) -> i32
      return %r : i32
    })",
                         "gfx942"),
              ElementsAre(false, true, false));
  EXPECT_THAT(namedInLog(R"(
    func.func @f(%x: i32, %y: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %r = scf.while (%a = %x) : (i32) -> i32 {
        %b = scf.for %i = %zero to %one step %one iter_args(%c = %a) -> i32 : i32 {
          scf.yield %y : i32
        }
        %again = arith.cmpi ne, %a, %b : i32
        scf.condition(%again) %b : i32
      } do {
      ^bb0(%a: i32):
        scf.yield %a : i32
      }
      return %r : i32
    })",
                         "spirv-w32"),
              ElementsAre(false, true, false));
}

namespace {

/// Crashes on a module that has a multiplication, and notes the number of
/// kernels in each module.
class CrashesOnMultiply : public Toolchain {
public:
  explicit CrashesOnMultiply(
      std::string log, CompileFailure::Kind kind = CompileFailure::Kind::Crash)
      : log(std::move(log)), kind(kind) {}

  llvm::Expected<Compilation> compile(const CompileRequest &request) override {
    sizes.push_back(request.input.count("gpu.func"));
    if (request.input.contains("arith.muli"))
      return Compilation{"", CompileFailure{kind, "llc", "", "planted", log}};
    return sound->compile(request);
  }
  std::string version() const override { return "1"; }
  std::optional<std::string> revision() const override { return std::nullopt; }

  std::vector<size_t> sizes;

private:
  std::string log;
  CompileFailure::Kind kind;
  std::unique_ptr<Toolchain> sound = createLinkedToolchain();
};

} // namespace

/// The sixth of eight multiplies.
static void judgeEight(Oracle &oracle) {
  std::vector<Case> programs;
  for (int index : llvm::seq(8))
    programs.push_back(
        parseCase(index == 5 ? replacing("addi", "muli")(adds) : adds));
  std::vector<Outcome> outcomes = orDie(oracle.judge(programs));
  for (auto [index, outcome] : llvm::enumerate(outcomes))
    EXPECT_EQ(outcome.verdict, index == 5 ? Verdict::Crash : Verdict::Agree);
}

TEST(Oracle, TheKernelThatACrashNamesIsTakenOutOfItsBatch) {
  CrashesOnMultiply toolchain("Running pass 'x' on function '@kernel_f_5'");
  Oracle oracle(toolchain);
  judgeEight(oracle);
  EXPECT_THAT(toolchain.sizes, ElementsAre(8, 7, 1));
}

TEST(Oracle, AFormThatOnlyEverCrashedIsKeptOutOfBatches) {
  CrashesOnMultiply toolchain("");
  Oracle oracle(toolchain);
  judgeEight(oracle);
  EXPECT_THAT(toolchain.sizes, ElementsAre(8, 4, 4, 3, 1));
  toolchain.sizes.clear();
  judgeEight(oracle);
  EXPECT_THAT(toolchain.sizes, ElementsAre(7, 1));
}

static std::vector<Outcome> judgeTwoAdditions(Rewrite rewrite) {
  std::vector<Case> programs;
  programs.push_back(parseCase(adds));
  programs.push_back(parseCase(adds));
  return orDie(
      Oracle(*plantFault(kinds::assembly, std::move(rewrite))).judge(programs));
}

TEST(Oracle, AFailureThatNeedsItsBatchIsReportedWithIt) {
  for (const char *wrong : {"v_sub_u32", "no_such_instruction"}) {
    std::vector<Outcome> outcomes =
        judgeTwoAdditions([&](const std::string &text) {
          return llvm::StringRef(text).contains("kernel_f_1")
                     ? replacing("v_add_u32", wrong)(text)
                     : text;
        });
    EXPECT_TRUE(isFinding(outcomes[0].verdict));
    EXPECT_THAT(outcomes[0].reason, StartsWith("only in a batch: "));
    EXPECT_THAT(
        outcomes[0].intermittent,
        Optional(Field(&Intermittent::module, HasSubstr("kernel_f_1"))));
  }
}

TEST(Oracle, AFailureThatDoesNotRepeatIsReportedAsSuch) {
  for (const char *wrong : {"v_sub_u32", "no_such_instruction"}) {
    unsigned calls = 0;
    std::vector<Outcome> outcomes =
        judgeTwoAdditions([&](const std::string &text) {
          return calls++ ? text : replacing("v_add_u32", wrong)(text);
        });
    EXPECT_TRUE(isFinding(outcomes[0].verdict));
    EXPECT_THAT(outcomes[0].reason, StartsWith("only sometimes: "));
  }
}

TEST(Oracle, GivesUpOnABatchAfterTwoHangs) {
  CrashesOnMultiply toolchain("", CompileFailure::Kind::Hang);
  std::vector<Case> programs;
  while (programs.size() < 64)
    programs.push_back(parseCase(replacing("addi", "muli")(adds)));
  std::vector<Outcome> outcomes =
      orDie(Oracle(toolchain).judge(programs, {.verify = false}));
  EXPECT_THAT(toolchain.sizes, ElementsAre(64, 1, 1));
  EXPECT_EQ(outcomes[1].verdict, Verdict::Hang);
  EXPECT_EQ(outcomes[2].reason, skippedAfterHangs);
}

TEST(Oracle, AKernelOfUnknownSizeRunsWithTheMostThreads) {
  Case program =
      parseCase(adds, "gfx942", {.threads = maxThreads, .knownSize = false});
  EXPECT_EQ(
      orDie(Oracle(*createLinkedToolchain()).judge(program)).front().verdict,
      Verdict::Agree);
}

TEST(Oracle, AssemblyThatDoesNotAssembleIsInvalidOutput) {
  auto toolchain =
      plantFault(kinds::assembly, replacing("v_add_u32_e32 v", "$&999"));
  EXPECT_THAT(verdictsOf(*toolchain, {adds}),
              ElementsAre(Verdict::InvalidOutput));
}

TEST(Oracle, CodeThatNeverEndsIsAHang) {
  auto toolchain =
      plantFault(kinds::assembly, replacing("s_endpgm", "s_branch -1"));
  EXPECT_THAT(verdictsOf(*toolchain, {adds}), ElementsAre(Verdict::Hang));
}

TEST(Oracle, EveryKindOfPortReachesTheKernelAndComesBack) {
  const char *text = R"(
    func.func @"odd name"(%a: i1, %b: i24 {lanefuzz.uniform}, %c: vector<3xi16>,
                          %d: index, %e: f64 {lanefuzz.uniform}, %f: memref<3xi1>,
                          %g: memref<f16>, %h: vector<3xi8> {lanefuzz.uniform})
        -> (i1, i24, vector<3xi16>, index, f64, f16, vector<3xi8>) {
      %two = arith.constant 2 : index
      %old = memref.load %f[%two] : memref<3xi1>
      memref.store %a, %f[%two] : memref<3xi1>
      %half = memref.load %g[] : memref<f16>
      return %old, %b, %c, %d, %e, %half, %h
          : i1, i24, vector<3xi16>, index, f64, f16, vector<3xi8>
    })";
  EXPECT_THAT(verdictsOf(*createLinkedToolchain(), {text}),
              ElementsAre(Verdict::Agree));
}
