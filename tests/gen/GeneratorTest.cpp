// The generator's guarantees.

#include "gen/Generator.h"
#include "exec/reference/Reference.h"
#include "ir/OpTable.h"
#include "tests/gen/DigestOperations.h"
#include "tests/support/Cases.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <gtest/gtest.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

namespace {

class OnEachTarget : public testing::TestWithParam<std::string> {
protected:
  Case generate(uint64_t number, const PartialConfig &flags = {}) const {
    return generateCase(context(), flags, target(GetParam()), number);
  }
};

} // namespace

static void expectDefined(const Case &program) {
  ASSERT_TRUE(isValid(program)) << program.print();
  ASSERT_EQ(toString(program.checkSupported()), "") << program.print();
  for (unsigned set : llvm::seq(countInputSets(program)))
    ASSERT_EQ(evaluate(program, makeInputs(program, set)).undefined,
              std::nullopt)
        << program.print();
}

TEST_P(OnEachTarget, ProgramsAreValidAndDefined) {
  for (uint64_t number : llvm::seq(400))
    ASSERT_NO_FATAL_FAILURE(expectDefined(generate(number)));
}

TEST_P(OnEachTarget, ProgramsAreDefinedInAPartialWave) {
  PartialConfig flags;
  for (uint64_t number : llvm::seq(200)) {
    flags.threads = 1 + number % 100;
    ASSERT_NO_FATAL_FAILURE(expectDefined(generate(number, flags)));
  }
}

// One of these reaches a place where none of its operations can be written.
TEST(Generator, EndsWhereNoOperationSuits) {
  PartialConfig flags;
  flags.seed = 16165356606793591941U;
  for (uint64_t number : llvm::seq(2744, 2752))
    expectDefined(generateCase(context(), flags, target("gfx942"), number));
}

TEST(Generator, AConversionToFloatIsExact) {
  unsigned conversions = 0;
  for (uint64_t number : llvm::seq(4000)) {
    Case program = generateCase(context(), {}, target("gfx1201"), number);
    Observations observed;
    for (auto op : program.function().getOps<mlir::arith::SIToFPOp>()) {
      if (observed.empty())
        evaluate(program, makeInputs(program, 0), referenceStepBudget,
                 &observed);
      ++conversions;
      for (auto [from, to] :
           llvm::zip_equal(observed[op.getIn()], observed[op.getOut()]))
        ASSERT_EQ(to.state, from.state) << program.print();
    }
  }
  EXPECT_GT(conversions, 100U);
}

TEST_P(OnEachTarget, ProgramsAreVariedAndUseEveryRow) {
  constexpr unsigned programs = 3000;
  uint64_t lanes = 0, defined = 0, withLanesOff = 0;
  std::set<const OpRow *> used;
  for (uint64_t number : llvm::seq(programs)) {
    Case program = generate(number);
    used.merge(rowsUsedBy(program));
    Evaluation evaluation = evaluate(program, makeInputs(program, 0));
    withLanesOff += evaluation.ranWithLanesOff;
    for (const Evaluation::Output &output : evaluation.outputs) {
      lanes += output.values.size();
      defined += llvm::count_if(output.values, std::mem_fn(&Lane::isDefined));
    }
  }
  EXPECT_GE(defined * 100, lanes * 80);
  EXPECT_GE(withLanesOff * 100, programs * 30);
  for (const OpRow &row : opTable())
    EXPECT_EQ(used.contains(&row), row.runsOn(target(GetParam())) &&
                                       linkedOps(target(GetParam())).has(row))
        << row.name();
}

TEST_P(OnEachTarget, NoCrossLaneResultGoesUnused) {
  for (uint64_t number : llvm::seq(300)) {
    Case program = generate(number);
    program.function().getBody().walk([&](mlir::Operation *op) {
      if (op->getNumResults() && !op->getNumRegions()) {
        EXPECT_FALSE(op->use_empty()) << printUnverified(op) << program.print();
      }
    });
  }
}

TEST_P(OnEachTarget, SavingAndLoadingChangesNothing) {
  for (uint64_t number : llvm::seq(20)) {
    Case program = generate(number);
    Case loaded = parseCase(program.print(), GetParam());
    EXPECT_EQ(loaded.print(), program.print());
    EXPECT_EQ(makeInputs(loaded, 2), makeInputs(program, 2));
  }
}

INSTANTIATE_TEST_SUITE_P(Generator, OnEachTarget,
                         testing::Values("gfx950", "gfx1030", "gfx1201-w64",
                                         "sm_90", "spirv-w8", "spirv-w64",
                                         "spirv-w128"));

static SupportedOps opsOfTheDigest(const Target &target) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(digestOperations, names);
  SupportedOps supported = linkedOps(target);
  for (const OpRow &row : opTable())
    if (!llvm::is_contained(names, row.opName))
      supported.lacking.insert(row.name());
  return supported;
}

// This fails if the compiler of lanefuzz, or its standard library, affects the
// programs. After a change to the generator, update the number.
TEST(Generator, TheSameSeedGivesTheSameProgramsOnEveryMachine) {
  PartialConfig flags;
  flags.seed = 5;
  std::string all;
  for (const char *name :
       {"gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1030-w64", "gfx1100",
        "gfx1100-w64", "gfx1201", "gfx1201-w64", "sm_80", "sm_90", "spirv-w4",
        "spirv-w8", "spirv-w16", "spirv-w32", "spirv-w64", "spirv-w128"}) {
    SupportedOps supported = opsOfTheDigest(target(name));
    auto source = [&](const Pipeline &) -> const SupportedOps & {
      return supported;
    };
    for (uint64_t number : llvm::seq(100))
      all +=
          generateCase(context(), flags, target(name), number, source).print();
  }
  EXPECT_EQ(llvm::xxh3_64bits(all), 3039718195864992496U);
}
