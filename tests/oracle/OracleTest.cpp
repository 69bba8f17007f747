// The oracle on the linked toolchain.

#include "oracle/Oracle.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using testing::ElementsAre;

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

TEST(Oracle, AFailureThatNeedsCompanyIsNotReported) {
  Rewrite spoil = replacing("v_add_u32", "v_sub_u32");
  auto toolchain = plantFault(Stage::Assembly, [&](const std::string &text) {
    return text.find("kernel_f_1") == std::string::npos ? text : spoil(text);
  });
  EXPECT_THAT(verdictsOf(*toolchain, {adds, adds}),
              ElementsAre(Verdict::Agree, Verdict::Agree));
  EXPECT_THAT(verdictsOf(*plantFault(Stage::Assembly, spoil), {adds}),
              ElementsAre(Verdict::Miscompile));
}

TEST(Oracle, AssemblyThatDoesNotAssembleIsInvalidOutput) {
  auto toolchain =
      plantFault(Stage::Assembly, replacing("v_add_u32_e32 v", "$&999"));
  EXPECT_THAT(verdictsOf(*toolchain, {adds}),
              ElementsAre(Verdict::InvalidOutput));
}

TEST(Oracle, CodeThatNeverEndsIsAHang) {
  auto toolchain =
      plantFault(Stage::Assembly, replacing("s_endpgm", "s_branch -1"));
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
