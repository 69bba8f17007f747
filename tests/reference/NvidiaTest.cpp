// The reference's semantics of the `nvvm` operations.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static std::string onWarp(const std::string &body,
                          const std::string &type = "i32", unsigned first = 0,
                          unsigned count = 8) {
  return run("%all = arith.constant -1 : i32\n"
             "%odds = arith.constant 0xaaaaaaaa : i32\n" +
                 body,
             type, {.target = "sm_90", .first = first, .count = count});
}

static std::string shuffled(const char *kind, int offset, int packed,
                            unsigned first = 0) {
  return onWarp(
      llvm::formatv("%k = arith.constant {2} : i32\n"
                    "%r = nvvm.shfl.sync {0} %all, %id, %c{1}, %k : i32 -> i32",
                    kind, offset, packed),
      "i32", first);
}

TEST(NvvmShuffle, OutOfRangeALaneKeepsItsValue) {
  EXPECT_EQ(shuffled("up", 2, 0), "0 1 0 1 2 3 4 5");
  EXPECT_EQ(shuffled("down", 2, 31, 24), "26 27 28 29 30 31 30 31");
  EXPECT_EQ(shuffled("bfly", 1, 4), "1 0 3 2 4 4 6 7");
  EXPECT_EQ(shuffled("idx", 99, 31), "3 3 3 3 3 3 3 3");
}

TEST(NvvmShuffle, SegmentsOfFourLanes) {
  constexpr int segments = 28 << 8;
  EXPECT_EQ(shuffled("up", 1, segments), "0 0 1 2 4 4 5 6");
  EXPECT_EQ(shuffled("down", 1, segments | 31), "1 2 3 3 5 6 7 7");
  EXPECT_EQ(shuffled("idx", 6, segments | 31), "2 2 2 2 6 6 6 6");
  // A butterfly reads earlier segments, but not later ones.
  EXPECT_EQ(shuffled("bfly", 4, segments | 31), "0 1 2 3 0 1 2 3");
}

TEST(NvvmShuffle, ThePredicateDependsOnlyOnTheRange) {
  std::string pair =
      "%p = nvvm.shfl.sync up %odds, %id, %c3, %c0 {return_value_and_is_valid} "
      ": i32 -> !llvm.struct<(i32, i1)>\n";
  EXPECT_EQ(
      onWarp(
          under("%odd",
                pair +
                    "%v = llvm.extractvalue %p[0] : !llvm.struct<(i32, i1)>"),
          "i32", 0, 4),
      "99 1 99 -");
  EXPECT_EQ(
      onWarp(
          under("%odd",
                pair +
                    "%f = llvm.extractvalue %p[1] : !llvm.struct<(i32, i1)>\n"
                    "%v = arith.extui %f : i1 to i32"),
          "i32", 0, 4),
      "99 0 99 1");
}

TEST(NvvmVote, EachKind) {
  auto vote = [](const char *kind, const char *predicate) {
    return onWarp(
        llvm::formatv("%no = arith.constant false\n%yes = arith.constant true\n"
                      "%r = nvvm.vote.sync {0} %all, {1} -> i1",
                      kind, predicate),
        "i1", 0, 1);
  };
  std::string results;
  for (const char *kind : {"any", "all", "uni"})
    results +=
        vote(kind, "%no") + vote(kind, "%odd") + vote(kind, "%yes") + " ";
  EXPECT_EQ(results, "011 001 101 ");
  EXPECT_EQ(
      onWarp("%low = arith.cmpi ult, %id, %c4 : i32\n" +
                 under("%odd", "%v = nvvm.vote.sync ballot %odds, %low -> i32"),
             "i32", 0, 2),
      "99 10");
}

TEST(NvvmMatch, AnyAndAll) {
  std::string pairs = "%x = arith.shrui %id, %c1 : i32\n";
  EXPECT_EQ(onWarp(pairs + "%r = nvvm.match.sync any %all, %x : i32 -> i32",
                   "i32", 0, 4),
            "3 3 12 12");
  auto all = [&](const char *value) {
    return onWarp(
        pairs + llvm::formatv(
                    "%p = nvvm.match.sync all %all, {0} : i32 -> "
                    "!llvm.struct<(i32, i1)>\n"
                    "%r = llvm.extractvalue %p[0] : !llvm.struct<(i32, i1)>",
                    value)
                    .str(),
        "i32", 0, 1);
  };
  EXPECT_EQ(all("%x"), "0");
  EXPECT_EQ(all("%c7"), "4294967295");
}

TEST(NvvmRedux, EachKindOverMinusTwoToTwentyNine) {
  const std::pair<const char *, uint32_t> examples[] = {
      {"add", 432}, {"and", 0},  {"or", -1},  {"xor", 0},
      {"min", -2},  {"max", 29}, {"umin", 0}, {"umax", -1}};
  for (auto [kind, result] : examples)
    EXPECT_EQ(
        onWarp(llvm::formatv("%x = arith.subi %id, %c2 : i32\n"
                             "%r = nvvm.redux.sync {0} %x, %all : i32 -> i32",
                             kind),
               "i32", 0, 1),
        std::to_string(result))
        << kind;
}

TEST(NvvmRegisters, LaneMasksOfLaneTwo) {
  const std::pair<const char *, uint32_t> examples[] = {
      {"lanemask.eq", 4},  {"lanemask.le", 7},  {"lanemask.lt", 3},
      {"lanemask.ge", -4}, {"lanemask.gt", -8}, {"laneid", 2}};
  for (auto [name, result] : examples)
    EXPECT_EQ(onWarp(llvm::formatv("%r = nvvm.read.ptx.sreg.{0} : i32", name),
                     "i32", 2, 1),
              std::to_string(result));
}

TEST(MemberMask, MustNameExactlyTheLanesThatArrive) {
  EXPECT_EQ(onWarp("%r = nvvm.vote.sync ballot %odds, %odd -> i32"),
            "undefined: nvvm.vote.sync needs each lane in its own, defined "
            "member mask");
  EXPECT_EQ(
      onWarp(under("%odd", "%v = nvvm.vote.sync ballot %all, %odd -> i32")),
      "undefined: nvvm.vote.sync needs every member to arrive with the same "
      "mask");
  EXPECT_EQ(onWarp(under("%odd", "%v = gpu.ballot %odd : i32")),
            "undefined: gpu.ballot runs under divergence");
  EXPECT_EQ(onWarp("%r, %ok = gpu.shuffle xor %id, %c1, %c8 : i32"),
            "undefined: gpu.shuffle runs in a lane at or above `width`");
}

TEST(MemberMask, SeveralInOneInstructionAreDisputed) {
  EXPECT_EQ(onWarp("%evens = arith.xori %odds, %all : i32\n"
                   "%mask = arith.select %odd, %odds, %evens : i32\n"
                   "%r = nvvm.redux.sync max %id, %mask : i32 -> i32",
                   "i32", 0, 2),
            "30? 31?");
}

TEST(ElectAndActiveMask, AreDisputed) {
  Where blackwell = {.target = "sm_100", .count = 4};
  EXPECT_EQ(
      run("%all = arith.constant -1 : i32\n%r = nvvm.elect.sync %all -> i1",
          "i1", blackwell),
      "1? 0? 0? 0?");
  EXPECT_EQ(run(under("%odd", "%v = llvm.call_intrinsic "
                              "\"llvm.nvvm.activemask\"() : () -> i32"),
                "i32", blackwell),
            "99 2863311530? 99 2863311530?");
}
