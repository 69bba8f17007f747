// Reading and writing the syntax of MLIR's trunk.

#include "ir/TrunkSyntax.h"
#include "gen/Generator.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using testing::HasSubstr;

static std::string caseAround(const std::string &operation) {
  return "func.func @f(%x: i32, %p: i1) {\n%r = " + operation + "\nreturn\n}";
}

static std::string inTrunkSyntax(const Case &program) {
  std::set<std::string> names;
  for (const OpWithClauses &op : opsWithClauses())
    names.insert(op.name.str());
  Case copy = program.clone();
  respellForTrunk(copy.function(), names);
  return printUnverified(copy.function());
}

TEST(TrunkSyntax, BothSpellingsGiveOneCase) {
  const std::pair<const char *, const char *> pairs[] = {
      {"amdgpu.dpp %x %x row_shl(1 : i32) bound_ctrl(true) row_mask(0x3) : i32",
       "amdgpu.dpp %x %x row_shl(1 : i32) {bound_ctrl = true, row_mask = 3 : "
       "i32} : i32"},
      {"amdgpu.dpp %x %x row_mirror // row_mask(1) : {\n bank_mask( 5 ) {note} "
       ": i32",
       "amdgpu.dpp %x %x row_mirror {bank_mask = 5 : i32, note} : i32"},
      {"amdgpu.permlane_swap %x 16 fetch_inactive(true) {} : i32",
       "amdgpu.permlane_swap %x 16 {fetch_inactive = true} : i32"},
      {"nvvm.shfl.sync up %x, %x, %x, %x return_value_and_is_valid : i32 -> "
       "!llvm.struct<(i32, i1)>",
       "nvvm.shfl.sync up %x, %x, %x, %x {return_value_and_is_valid} : i32 -> "
       "!llvm.struct<(i32, i1)>"},
      {R"("gpu.thread_id"() <{dimension = #gpu.dim<y>}> : () -> index)",
       "gpu.thread_id y"},
      {R"("nvvm.redux.sync"(%x, %x) <{kind = #nvvm.reduction_kind<add>}> : (i32, i32) -> i32)",
       "nvvm.redux.sync add %x, %x : i32 -> i32"},
      {R"("nvvm.redux.sync"(%x, %x) <{kind = #nvvm<reduction_kind add>}> : (i32, i32) -> i32)",
       "nvvm.redux.sync add %x, %x : i32 -> i32"}};
  for (auto [trunk, old] : pairs)
    EXPECT_EQ(parseCase(caseAround(trunk)).print(),
              parseCase(caseAround(old)).print());
}

TEST(TrunkSyntax, CommentsStringsAndNamesStay) {
  for (const char *text :
       {"// amdgpu.dpp %x %x row_mirror row_mask(3) #gpu.dim<x>",
        R"(func.func @"amdgpu.dpp \" row_mask(3) #gpu.dim<x>"())",
        "%r = amdgpu.dpp %row_mask %bound_ctrl row_mirror {row_mask = 3 : i32} "
        ": i32"})
    EXPECT_EQ(respellFromTrunk(text), text);
}

TEST(TrunkSyntax, AnErrorKeepsItsLine) {
  std::string text =
      caseAround("amdgpu.dpp %x %x row_mirror\nrow_mask(3)\n: i32\nnonsense");
  EXPECT_THAT(errorOf(loadCases({text, "case.mlir"}, {}, context())),
              HasSubstr("case.mlir:5:"));
}

TEST(TrunkSyntax, ClausesComeInTheOrderOfTrunk) {
  EXPECT_THAT(inTrunkSyntax(parseCase(caseAround(
                  "amdgpu.dpp %x %x row_shl(1 : i32) {bank_mask = 5 : i32, "
                  "bound_ctrl = true, row_mask = 3 : i32} : i32"))),
              HasSubstr("%0 = amdgpu.dpp %arg0 %arg0 row_shl(1 : i32) "
                        "row_mask(3) bank_mask(5) bound_ctrl(true) : i32\n"));
}

TEST(TrunkSyntax, GeneratedProgramsSurviveTheRoundTrip) {
  unsigned changed = 0;
  for (const char *name : {"gfx950", "sm_90"})
    for (uint64_t number : llvm::seq(60)) {
      Case program = generateCase(context(), {}, target(name), number);
      std::string old = printUnverified(program.function()),
                  trunk = inTrunkSyntax(program);
      changed += old != trunk;
      ASSERT_EQ(printUnverified(parseCase(trunk, name).function()), old);
    }
  EXPECT_GT(changed, 30U);
}
