// The reference's semantics of the `spirv` operations, and of `gpu` ones there.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static std::string onEight(const std::string &body,
                           const std::string &type = "i32") {
  return run(body, type, {.target = "spirv-w8"});
}

static std::string reading(const char *name, const char *operand,
                           const char *result = "%r") {
  return llvm::formatv(
      "{2} = spirv.GroupNonUniform{0} <Subgroup> %id, {1} : i32, i32", name,
      operand, result);
}

static const std::string oddLanes =
    "%b = spirv.GroupNonUniformBallot <Subgroup> %odd : vector<4xi32>\n";

TEST(SpirvBallot, FillsAllFourWords) {
  std::string lane99 = "%is = arith.cmpi eq, %id, %c99 : i32\n";
  Where where = {.target = "spirv-w128", .count = 4};
  for (const char *ballot :
       {"GroupNonUniformBallot <Subgroup>", "KHR.SubgroupBallot"})
    EXPECT_EQ(run(llvm::formatv("{0}%r = spirv.{1} %is : vector<4xi32>", lane99,
                                ballot),
                  "vector<4xi32>", where),
              "0 0 0 8");
  where.count = 1;
  for (const char *part : {"vector.extract %b[2] : i32 from",
                           "spirv.CompositeExtract %b[2 : i32] :"})
    EXPECT_EQ(run(llvm::formatv("{0}%r = {1} vector<4xi32>", oddLanes, part),
                  "i32", where),
              std::to_string(0xaaaaaaaa));
}

TEST(GpuBallot, HasAsManyLanesAsBits) {
  Where where = {.target = "spirv-w128", .count = 1};
  EXPECT_EQ(run("%r = gpu.ballot %odd : i32", "i32", where),
            std::to_string(0xaaaaaaaa));
  EXPECT_EQ(run("%r = gpu.ballot %odd : i64", "i64", where),
            std::to_string(0xaaaaaaaaaaaaaaaa));
  EXPECT_EQ(onEight("%r = gpu.ballot %odd : i16", "i16"),
            "unsupported: gpu.ballot of the type (i1) -> i16 on spirv-w8");
}

TEST(SpirvBallot, CountsAndFindsBits) {
  auto count = [](const std::string &kind) {
    return onEight(oddLanes +
                   "%r = spirv.GroupNonUniformBallotBitCount <Subgroup> <" +
                   kind + "> %b : vector<4xi32> -> i32");
  };
  EXPECT_EQ(count("Reduce"), "4 4 4 4 4 4 4 4");
  EXPECT_EQ(count("InclusiveScan"), "0 1 1 2 2 3 3 4");
  EXPECT_EQ(count("ExclusiveScan"), "0 0 1 1 2 2 3 3");

  auto find = [](const std::string &end, const std::string &word) {
    return onEight("%b = arith.constant dense<" + word +
                   "> : vector<4xi32>\n"
                   "%r = spirv.GroupNonUniformBallotFind" +
                   end + " <Subgroup> %b : vector<4xi32>, i32")
        .substr(0, 1);
  };
  EXPECT_EQ(find("LSB", "0x124"), "2");
  EXPECT_EQ(find("MSB", "0x124"), "5");
  EXPECT_EQ(find("LSB", "0x100"), "-");
}

TEST(SpirvShuffle, GivesNothingFromOutsideOrFromAnInactiveLane) {
  EXPECT_EQ(onEight(reading("Shuffle", "%c5")), "5 5 5 5 5 5 5 5");
  EXPECT_EQ(onEight(reading("Shuffle", "%c8")), "- - - - - - - -");
  EXPECT_EQ(onEight(reading("ShuffleXor", "%c3")), "3 2 1 0 7 6 5 4");
  EXPECT_EQ(onEight(reading("ShuffleUp", "%c2")), "- - 0 1 2 3 4 5");
  EXPECT_EQ(onEight(reading("ShuffleDown", "%c2")), "2 3 4 5 6 7 - -");
  EXPECT_EQ(onEight(under("%odd", reading("ShuffleXor", "%c1", "%v"))),
            "99 - 99 - 99 - 99 -");
  EXPECT_EQ(
      onEight("%k = spirv.Constant 6 : i32\n" + reading("Broadcast", "%k")),
      "6 6 6 6 6 6 6 6");
}

TEST(SpirvVote, UsesTheActiveLanes) {
  auto underOdd = [](const std::string &operation) {
    return onEight(under("%odd", "%f = spirv.GroupNonUniform" + operation +
                                     " : i1\n%v = arith.extui %f : i1 to i32"));
  };
  EXPECT_EQ(underOdd("Elect <Subgroup>"), "99 1 99 0 99 0 99 0");
  EXPECT_EQ(underOdd("All <Subgroup> %odd"), "99 1 99 1 99 1 99 1");
  EXPECT_EQ(onEight("%r = spirv.GroupNonUniformAll <Subgroup> %odd : i1", "i1"),
            "0 0 0 0 0 0 0 0");
  EXPECT_EQ(onEight("%r = spirv.GroupNonUniformAny <Subgroup> %odd : i1", "i1"),
            "1 1 1 1 1 1 1 1");
}

TEST(Rotate, WorksWithinTheFirstLanes) {
  EXPECT_EQ(onEight("%r, %ok = gpu.rotate %id, 1, 4 : i32"), "1 2 3 0 - - - -");
  EXPECT_EQ(onEight("%v, %r = gpu.rotate %id, 1, 4 : i32", "i1"),
            "1 1 1 1 0 0 0 0");
}

TEST(SpirvIndex, IsSpecifiedOnlyWhereItFitsEitherWidth) {
  EXPECT_EQ(onEight("%x = arith.subi %id, %c2 : i32\n%r = arith.index_cast %x "
                    ": i32 to index",
                    "index"),
            "- - 0 1 2 3 4 5");
}

TEST(SpirvSum, TakesTheActiveLanes) {
  auto sum = [](const std::string &kind) {
    return onEight(under("%odd", "%v = spirv.GroupNonUniformIAdd <Subgroup> <" +
                                     kind + "> %id : i32 -> i32"));
  };
  EXPECT_EQ(sum("Reduce"), "99 16 99 16 99 16 99 16");
  EXPECT_EQ(sum("InclusiveScan"), "99 1 99 4 99 9 99 16");
  EXPECT_EQ(sum("ExclusiveScan"), "99 0 99 1 99 4 99 9");
}

TEST(SpirvScans, StartFromTheirIdentity) {
  auto scan = [](const std::string &name) {
    return onEight(
        "%n = arith.addi %id, %c2 : i32\n%b = arith.trunci %n : i32 to i8\n"
        "%r = spirv.GroupNonUniform" +
            name + " <Subgroup> <ExclusiveScan> %b : i8 -> i8",
        "i8");
  };
  EXPECT_EQ(scan("IMul"), "1 2 6 24 120 208 176 128");
  EXPECT_EQ(scan("SMin"), "127 2 2 2 2 2 2 2");
  EXPECT_EQ(scan("SMax"), "128 2 3 4 5 6 7 8");
  EXPECT_EQ(scan("UMin"), "255 2 2 2 2 2 2 2");
  EXPECT_EQ(scan("UMax"), "0 2 3 4 5 6 7 8");
  EXPECT_EQ(scan("BitwiseAnd"), "255 2 2 0 0 0 0 0");
  EXPECT_EQ(scan("BitwiseOr"), "0 2 3 7 7 7 7 15");
  EXPECT_EQ(scan("BitwiseXor"), "0 2 1 5 0 6 1 9");
}

TEST(SpirvQuadSwap, GoesAcrossDownAndDiagonally) {
  auto swap = [](const std::string &direction) {
    return onEight("%r = spirv.GroupNonUniformQuadSwap <Subgroup> %id " +
                   direction + " : i32, i32");
  };
  EXPECT_EQ(swap("%c0"), "1 0 3 2 5 4 7 6");
  EXPECT_EQ(swap("%c1"), "2 3 0 1 6 7 4 5");
  EXPECT_EQ(swap("%c2"), "3 2 1 0 7 6 5 4");
}

TEST(SpirvAllEqual, LooksAtTheActiveLanes) {
  std::string vote =
      "%low = arith.andi %id, %c1 : i32\n"
      "%same = spirv.GroupNonUniformAllEqual <Subgroup> %low : i32, i1\n";
  EXPECT_EQ(onEight(vote + "%r = arith.extui %same : i1 to i32"),
            "0 0 0 0 0 0 0 0");
  EXPECT_EQ(onEight(under("%odd", vote + "%v = arith.extui %same : i1 to i32")),
            "99 1 99 1 99 1 99 1");
}
