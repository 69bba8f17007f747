// What each mutator does, and what holds for all mutants.

#include "gen/Generator.h"
#include "mutators/MutationEngine.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

#include <regex>

using namespace lanefuzz;
using namespace lanefuzz::test;

static const char *const parentText = R"(
  func.func @f(%x: i32, %y: i32, %c: i1, %m: memref<i32>) -> i32 {
    %moved = rocdl.update.dpp %x, %y with 273, 15, 15, true : i32
    %difference = arith.subi %moved, %y : i32
    scf.if %c {
      %first = rocdl.readfirstlane %difference : i32
      memref.store %first, %m[] : memref<i32>
    }
    return %difference : i32
  })";

static const char *const donorText = R"(
  func.func @g(%x: i32) -> i32 {
    %count = llvm.intr.ctpop(%x) : (i32) -> i32
    return %count : i32
  })";

TEST(Mutators, EachMakesItsKindOfChange) {
  const std::map<std::string, std::string> changes = {
      {"splice", "ctpop"},
      {"idiom", "ballot"},
      {"immediate", "with 274, 15, 15, true"},
      {"operand", R"(arith.subi %0, %arg0)"},
      {"type", "update.dpp.* : i64"},
      {"operation", "arith.xori"},
      {"order", R"(arith.subi %arg1, %0)"},
      {"uniform", "lanefuzz.uniform"},
      {"constant", R"(arith.subi %0, %c)"},
      {"branch", R"(scf.if.*\n.*update.dpp)"},
      {"loop", R"(scf.for.*\n.*update.dpp)"},
      {"sink", R"(scf.if.*\n.*arith.subi)"},
      {"hoist", R"(readfirstlane.*\n.*scf.if)"},
      {"removal", R"(^(?![^]*arith.subi))"}};
  Case parent = parseCase(parentText), donor = parseCase(donorText);
  for (const Mutator &mutator : allMutators()) {
    std::regex change(changes.at(mutator.name.str()));
    ASSERT_FALSE(std::regex_search(parent.print(), change))
        << mutator.name.str();
    EXPECT_TRUE(llvm::any_of(llvm::seq<uint64_t>(200), [&](uint64_t seed) {
      Random random{seed};
      MutantCounts counts;
      auto mutant =
          MutationEngine(random, linkedOps(*parent.config.pipeline.target),
                         counts)
              .mutate(parent, &donor, &mutator);
      return mutant && std::regex_search(mutant->print(), change);
    })) << mutator.name.str();
  }
}

TEST(Mutators, TheReferenceDiscardsWhatIsUndefined) {
  // Whatever is changed, the division stays.
  Case parent = parseCase(R"(
    func.func @f(%x: i32, %m: memref<1xi32>) {
      %zero = arith.constant 0 : index
      %never = arith.divui %zero, %zero : index
      memref.store %x, %m[%never] : memref<1xi32>
      return
    })");
  Random random{1};
  MutantCounts counts;
  const Mutator *operand =
      llvm::find_if(allMutators(), [](const Mutator &each) {
        return each.name == "constant";
      });
  EXPECT_FALSE(
      MutationEngine(random, linkedOps(*parent.config.pipeline.target), counts)
          .mutate(parent, nullptr, operand));
  EXPECT_GT(counts.made, 0U);
  EXPECT_EQ(counts.undefined, counts.made);
}

namespace {

class MutantsOf : public testing::TestWithParam<std::string> {
protected:
  Case generate(uint64_t number) const {
    return generateCase(context(), {}, target(GetParam()), number);
  }
};

} // namespace

TEST_P(MutantsOf, EachMutatorAreValidAndMostlyDefined) {
  for (const Mutator &mutator : allMutators()) {
    Random random{2};
    MutantCounts counts;
    for (uint64_t number : llvm::seq(60)) {
      Case donor = generate(number + 1000);
      if (auto mutant =
              MutationEngine(random, linkedOps(*donor.config.pipeline.target),
                             counts)
                  .mutate(generate(number), &donor, &mutator)) {
        ASSERT_TRUE(isValid(*mutant)) << mutator.name.str() << mutant->print();
      }
    }
    EXPECT_GE(counts.made, 15U) << mutator.name.str();
    EXPECT_LE(counts.undefined * 10, counts.made) << mutator.name.str();
  }
}

TEST_P(MutantsOf, ManyGenerationsAreValidAndMostlyDefined) {
  Random random{3};
  MutantCounts counts;
  std::vector<Case> family;
  for (uint64_t number : llvm::seq(20))
    family.push_back(generate(number));
  while (counts.made < 400) {
    Case &parent = family[random.below(family.size())];
    const Case &donor = family[random.below(family.size())];
    if (auto mutant =
            MutationEngine(random, linkedOps(*parent.config.pipeline.target),
                           counts)
                .mutate(parent, &donor)) {
      ASSERT_TRUE(isValid(*mutant)) << mutant->print();
      ASSERT_LE(mutant->countOperations(),
                std::max(60U, parent.countOperations()));
      parent = std::move(*mutant);
    }
  }
  EXPECT_LE(counts.undefined * 10, counts.made);
}

TEST_P(MutantsOf, ASavedCaseAreThoseOfTheCaseItself) {
  for (uint64_t number : llvm::seq(10)) {
    auto mutantOf = [&](const Case &parent) {
      Random random{number};
      MutantCounts counts;
      auto mutant =
          MutationEngine(random, linkedOps(*parent.config.pipeline.target),
                         counts)
              .mutate(parent, &parent);
      return mutant ? mutant->print() : "";
    };
    Case parent = generate(number);
    EXPECT_EQ(mutantOf(parent),
              mutantOf(parseCase(parent.print(), GetParam())));
  }
}

INSTANTIATE_TEST_SUITE_P(Mutators, MutantsOf,
                         testing::Values("gfx950", "gfx1201", "sm_90",
                                         "spirv-w8", "spirv-w128"));
