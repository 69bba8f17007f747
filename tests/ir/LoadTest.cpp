// Loading and saving cases, with their configurations and inputs.

#include "gen/Generator.h"
#include "ir/Inputs.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static llvm::Expected<std::vector<LoadedCase>>
load(llvm::StringRef text, const PartialConfig &flags = {}) {
  return loadCases({text, "f.mlir"}, flags, context());
}

static const char *const identity =
    "func.func @f(%x: i32, %c: i1, %u: i16 {lanefuzz.uniform}) -> i32 {\n"
    "  return %x : i32\n}\n";

static std::string withConfig(const std::string &entries) {
  return "module attributes {lanefuzz.config = {" + entries + "}} {\n" +
         identity + "}";
}

TEST(Load, FindsEveryFunctionWithABodyThatIsNoKernel) {
  auto cases = orDie(load(R"(
    func.func private @declared()
    module { module { func.func @nested() { return } } }
    // -----
    llvm.func @low(%x: i32) -> i32 { llvm.return %x : i32 }
    // -----
    gpu.module @m {
      gpu.func @device() { gpu.return }
      gpu.func @entry() kernel { gpu.return }
    })"));
  Strings names;
  for (const LoadedCase &each : cases)
    names.push_back(each.name().str());
  EXPECT_THAT(names, ElementsAre("nested", "low", "device"));
}

TEST(Load, CountsLinesAcrossSeparators) {
  EXPECT_THAT(errorOf(load(std::string(identity) + "// -----\n\nbad text")),
              StartsWith("f.mlir:6:"));
}

TEST(Load, FlagsOverrideTheFile) {
  PartialConfig flags;
  flags.opt = 1;
  auto cases = orDie(load(withConfig("opt = 3, seed = 7"), flags));
  EXPECT_EQ(cases.front().config.opt, 1U);
  EXPECT_EQ(cases.front().config.seed, 7U);
}

TEST(Load, RejectsAConfigurationThatItCannotHonour) {
  const std::pair<const char *, const char *> examples[] = {
      {"format = 2", "reads format 1, not format 2"},
      {"target = \"gfx7\"", "unknown target"},
      {"opt = 4", "`opt` must be a number from 0 to 3"},
      {"threads = 0", "`threads` must be a number"},
      {"isle = \"dag\"", "unknown key `isle`"}};
  for (auto [entry, message] : examples)
    EXPECT_THAT(errorOf(load(withConfig(entry))),
                AllOf(StartsWith("f.mlir:1:"), HasSubstr(message)));
}

TEST(Load, RejectsPinnedInputsThatDoNotFit) {
  EXPECT_THAT(errorOf(load("func.func @f(%x: i32 {lanefuzz.values = dense<1> : "
                           "tensor<4xi16>}) { return }")),
              HasSubstr("tensor<4xi32>"));
  EXPECT_THAT(errorOf(load("func.func @f(%x: i32 {lanefuzz.uniform, "
                           "lanefuzz.values = dense<[1, 2]> : tensor<2xi32>}) "
                           "{ return }")),
              HasSubstr("is uniform, but"));
}

TEST(Save, KeepsTheConfigurationAndTheInputs) {
  Case program = parseCase(identity, "gfx1201");
  program.config = {{&target("gfx1201"),
                     3,
                     Selector::Global,
                     {"cse"},
                     {"--sccp"},
                     {"-a=\"b c\""},
                     {"-d"}},
                    40,
                    UINT64_MAX};
  Inputs inputs = makeInputs(program, 3);
  for (unsigned position : {0, 1, 2})
    pinInput(program.function(), position, inputs[position]);

  Case again = parseCase(program.print(), "gfx1201");
  EXPECT_EQ(again.config, program.config);
  EXPECT_EQ(countInputSets(again), 1U);
  EXPECT_EQ(makeInputs(again, 0), inputs);
}

TEST(Config, LeftOpenItCoversLevelsSelectorsPassesAndWaves) {
  std::set<std::string> seen;
  for (const Config &config : PartialConfig().expand(target("gfx942")))
    seen.insert(config.describe());
  EXPECT_THAT(
      seen, IsSupersetOf(
                {"gfx942 O0 dag 64 threads", "gfx942 O1 global 64 threads",
                 "gfx942 O2 dag 128 threads (size unknown) (native reductions)",
                 "gfx942 O3 global 64 threads"}));
  EXPECT_THAT(seen, Contains(HasSubstr("canonicalize")));
  EXPECT_THAT(seen, Contains(HasSubstr("convert-scf-to-cf")));
}

/// The value of each axis, and of each pair of the axes of size.
static std::set<std::string> axesOf(const Config &config) {
  const Pipeline &pipeline = config.pipeline;
  unsigned wave = pipeline.target->waveSize;
  std::string known = config.knownSize ? "known size" : "unknown size";
  std::set<std::string> axes = {
      llvm::formatv("O{0} {1}", pipeline.opt, selectorName(pipeline.selector)),
      pipeline.nativeReductions ? "native" : "shuffles",
      config.threads % wave
          ? "partial wave, " + known
          : llvm::formatv("{0} waves, {1}", config.threads / wave, known)
                .str()};
  axes.insert(pipeline.passes.begin(), pipeline.passes.end());
  return axes;
}

TEST(Config, CheckReachesEveryValueOfEveryAxisThatFuzzDraws) {
  for (const char *name : {"gfx942", "sm_90", "spirv-w4"}) {
    std::set<std::string> checked, drawn;
    for (const Config &config : PartialConfig().expand(target(name)))
      checked.merge(axesOf(config));
    for (uint64_t batch : llvm::seq(400))
      drawn.merge(axesOf(
          generateCase(context(), {}, target(name), batch * programsPerPipeline)
              .config));
    EXPECT_THAT(checked, IsSupersetOf(drawn)) << name;
  }
}

TEST(Inputs, HaveDistinctLanesAndEachPatternOfTruth) {
  Case program = parseCase(identity);
  PortValues first = makeInputs(program, 0)[0];
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), 64U);

  std::set<int64_t> lanesTrue;
  for (unsigned set : llvm::seq(countInputSets(program))) {
    Inputs inputs = makeInputs(program, set);
    lanesTrue.insert(llvm::count(inputs[1], 1U));
    EXPECT_THAT(inputs[2], Each(inputs[2].front()));
  }
  EXPECT_THAT(lanesTrue, IsSupersetOf({0, 1, 32, 64}));
}

// A saved case names its inputs by a seed, so they must never change.
TEST(Inputs, ArePartOfTheFormat) {
  Case program = parseCase(identity);
  uint64_t digest = 0;
  for (unsigned set : llvm::seq(countInputSets(program)))
    for (const PortValues &values : makeInputs(program, set))
      for (uint64_t value : values)
        digest = Random{digest, value}.next();
  EXPECT_EQ(digest, 12527301345895912222U);
}
