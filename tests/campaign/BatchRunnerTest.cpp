// Which failures are judged again when there is no triage.

#include "campaign/BatchRunner.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gtest/gtest.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

namespace {

struct Result {
  uint64_t miscompiles;
  unsigned compiledAlone;
};

} // namespace

/// Checks eight additions, which a module of at least `kernels` gets wrong.
static Result checkWithFaultFrom(size_t kernels) {
  unsigned compiledAlone = 0;
  CampaignOptions options;
  options.reduces = false;
  options.source.emplace().make = [](mlir::MLIRContext &, const Target &,
                                     uint64_t) {
    return parseCase(R"(
      func.func @f(%x: i32, %y: i32) -> i32 {
        %r = arith.addi %x, %y : i32
        return %r : i32
      })");
  };
  options.createToolchain = [&] {
    return plantFault(kinds::assembly, [&](const std::string &text) {
      size_t count = llvm::StringRef(text).count("s_endpgm");
      compiledAlone += count == 1;
      return count < kernels ? text : replacing("v_add_u32", "v_sub_u32")(text);
    });
  };
  BatchRunner runner(options);
  Assignment assignment = {&target("gfx942"), 0, 8};
  WorkReport report = orDie(runner.check(assignment, runner.draw(assignment)));
  return {report.tally.count(Verdict::Miscompile), compiledAlone};
}

TEST(BatchRunner, ARepeatThatWouldNotBeSavedIsOnlyCounted) {
  Result result = checkWithFaultFrom(1);
  EXPECT_EQ(result.miscompiles, 8U);
  EXPECT_EQ(result.compiledAlone, 1U);
}

TEST(BatchRunner, AFailureThatNeedsItsBatchCountsWithoutTriageToo) {
  EXPECT_EQ(checkWithFaultFrom(2).miscompiles, 8U);
}
