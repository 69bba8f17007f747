// Keeping cases, and drawing parents from them.

#include "guidance/KeptCases.h"
#include "support/Files.h"
#include "tests/support/Cases.h"
#include "tests/support/TempFolder.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

TEST(KeptCases, AreThoseThatAddAFeatureAndOutliveTheProcess) {
  TempFolder root;
  std::string folder = root.path() + "/kept";
  KeptCases kept = orDie(KeptCases::open(folder));
  EXPECT_THAT(orDie(kept.chooseParents({1})), IsEmpty());
  for (const Candidate &candidate : {Candidate{"first\n", {1, 2}},
                                     {"nothing new\n", {2}},
                                     {"last\n", {2, 3}}})
    llvm::cantFail(kept.offer(candidate));

  KeptCases reopened = orDie(KeptCases::open(folder));
  EXPECT_EQ(reopened.countCases(), 2U);
  EXPECT_EQ(reopened.countFeatures(), 3U);
  std::map<std::string, int> chosen;
  for (uint64_t seed : llvm::seq(20)) {
    Strings parents = orDie(reopened.chooseParents({seed}));
    EXPECT_EQ(parents, orDie(kept.chooseParents({seed})));
    for (const std::string &parent : parents)
      ++chosen[parent];
  }
  EXPECT_THAT(chosen, ElementsAre(Key("first\n"), Key("last\n")));
  EXPECT_GT(chosen["last\n"], chosen["first\n"]);
}

TEST(KeptCases, SeedsAreParentsFromTheStartAndStayAmongThem) {
  TempFolder folder;
  KeptCases kept = orDie(KeptCases::open(folder.path(), {"seed"}));
  EXPECT_THAT(orDie(kept.chooseParents({1})),
              AllOf(Not(IsEmpty()), Each("seed")));
  llvm::cantFail(kept.offer({"kept", {1}}));
  EXPECT_THAT(orDie(kept.chooseParents({1})), IsSupersetOf({"seed", "kept"}));
}

TEST(KeptCases, AFileOfSomebodyElsesIsNamed) {
  TempFolder folder;
  llvm::cantFail(writeFile(folder.path() + "/mine.mlir", "func.func"));
  EXPECT_THAT(errorOf(KeptCases::open(folder.path())),
              HasSubstr("mine.mlir' was edited or added by hand"));
}
