// The reducer, without a compiler.

#include "triage/Reducer.h"
#include "gen/Generator.h"
#include "ir/OpTable.h"
#include "tests/support/Cases.h"
#include "triage/Cleanup.h"
#include "triage/Edits.h"
#include "triage/Retype.h"

#include <gtest/gtest.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

/// Stands for a compiler that breaks a subtraction of a ballot.
static std::vector<Outcome> judge(llvm::ArrayRef<Case> programs) {
  std::vector<Outcome> outcomes;
  for (const Case &program : programs) {
    Outcome &outcome = outcomes.emplace_back();
    program.function().walk([&](mlir::Operation *op) {
      if (op->getName().getStringRef() != "arith.subi")
        return;
      mlir::Operation *source = op->getOperand(1).getDefiningOp();
      if (source && source->getName().getStringRef() == "rocdl.ballot") {
        outcome.verdict = Verdict::Miscompile;
        outcome.inputSet = 0;
      }
    });
  }
  return outcomes;
}

static Failure reduced(const PartialConfig &fixed = {}) {
  Case program = parseCase(R"(
    func.func @f(%x: i64, %c: i1, %m: memref<1xi64>) -> (i64, i64) {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %square = arith.muli %x, %x : i64
      %sum = scf.for %i = %zero to %three step %one iter_args(%s = %x) -> i64 {
        %next = scf.if %c -> i64 {
          %big = arith.cmpi ugt, %s, %square : i64
          %mask = rocdl.ballot %big : i64
          %less = arith.subi %square, %mask : i64
          memref.store %s, %m[%zero] : memref<1xi64>
          scf.yield %less : i64
        } else {
          scf.yield %s : i64
        }
        scf.yield %next : i64
      }
      return %square, %sum : i64, i64
    })");
  program.config = {{&target("gfx942"), 3, Selector::Global, {"cse"}}, 128};
  Outcome outcome = judge(program).front();
  return orDie(reduce({std::move(program), outcome}, judge, {fixed}));
}

TEST(Reducer, LeavesWhatTheFailureNeeds) {
  Failure failure = reduced();
  EXPECT_EQ(printUnverified(failure.program.function()),
            "func.func @f(%arg0: i1, %arg1: i64) -> i64 {\n"
            "  %0 = rocdl.ballot %arg0 : i64\n"
            "  %1 = arith.subi %arg1, %0 : i64\n"
            "  return %1 : i64\n"
            "}");
  EXPECT_EQ(failure.program.config.describe(), "gfx942 O2 dag 64 threads");
}

TEST(Reducer, KeepsWhatTheUserFixed) {
  PartialConfig fixed;
  fixed.opt = 3;
  fixed.threads = 128;
  EXPECT_EQ(reduced(fixed).program.config.describe(),
            "gfx942 O3 dag 128 threads");
}

TEST(Reducer, EveryEditKeepsACaseValid) {
  for (uint64_t number : llvm::seq(2 * allTargets().size())) {
    Case program = generateCase(
        context(), {}, allTargets()[number % allTargets().size()], number);
    pinAllInputs(program, 0);
    Observations observed;
    evaluate(program, makeInputs(program, 0), referenceStepBudget, &observed);
    for (auto find : {findSingleOutputs, findDroppedOutputs, findFlattenings,
                      findReplacements, findBypasses, findSimplerOperations,
                      findSimplerConfigs, findFreedConstants, findStandIns,
                      findSimplerTypes})
      for (const Edit &edit : find({program, observed, {}})) {
        mlir::IRMapping mapping;
        Case copy(cast<mlir::func::FuncOp>(program.function()->clone(mapping)),
                  program.config);
        edit(copy, mapping);
        removeDeadCode(copy.function());
        // The reducer drops these before anything else sees them.
        if (find == findSimplerTypes &&
            llvm::errorToBool(copy.checkSupported()))
          continue;
        ASSERT_TRUE(isValid(copy)) << copy.print();
        ASSERT_EQ(errorOf(checkInputAttributes(copy.function())), "");
      }
  }
}
