// Each operation that has an intrinsic works in both spellings.

#include "ir/IntrinsicCalls.h"
#include "gen/SingleOpCase.h"
#include "ir/OpTable.h"
#include "oracle/Oracle.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

/// The row's case, with its operation written as a call. Nothing if it has
/// none.
static std::optional<std::string> asCall(const OpRow &row,
                                         const Config &config) {
  const Target &chip = *config.pipeline.target;
  Case program = makeSingleOpCase(row, typesOfRow(row, chip, context()).front(),
                                  defaultForm(row), /*lanesOff=*/false, config);
  bool hasIntrinsic = false;
  program.function().walk([&](mlir::Operation *op) {
    if (findRow(op, chip) != &row || !intrinsicOf(row, op))
      return;
    hasIntrinsic = true;
    op->setAttr("lanefuzz.as_intrinsic", mlir::UnitAttr::get(&context()));
  });
  restoreIntrinsicCalls(program.function(), chip);
  return hasIntrinsic ? std::optional(program.print()) : std::nullopt;
}

TEST(IntrinsicCalls, EachAgreesWithItsOperationAndReachesTheCompilerAsACall) {
  auto toolchain = createLinkedToolchain();
  for (const char *name : {"gfx950", "gfx1201", "sm_90"}) {
    Config config = PartialConfig().simplest(target(name));
    std::vector<Case> programs;
    for (const OpRow &row : opTable()) {
      if (!row.hasTypes || row.category == Category::WholeWave ||
          !row.runsOn(target(name)))
        continue;
      std::optional<std::string> text = asCall(row, config);
      if (!text)
        continue;
      const Case &program = programs.emplace_back(parseCase(*text, name));
      ASSERT_THAT(*text, HasSubstr("llvm.call_intrinsic"));
      EXPECT_THAT(toolchain->wrap(&program).text,
                  HasSubstr("llvm.call_intrinsic"));
    }
    EXPECT_GT(programs.size(), 30U);
    for (auto [program, outcome] :
         llvm::zip_equal(programs, orDie(Oracle(*toolchain).judge(programs))))
      EXPECT_EQ(outcome.verdict, Verdict::Agree)
          << outcome.reason << program.print();
  }
}

TEST(IntrinsicCalls, ACallWithTheWrongOperandsStaysUnsupported) {
  EXPECT_THAT(toString(parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %r = llvm.call_intrinsic "llvm.amdgcn.mbcnt.lo"(%x) : (i32) -> i32
      return %r : i32
    })")
                           .checkSupported()),
              HasSubstr("llvm.amdgcn.mbcnt.lo"));
}
