// The reference's semantics of DPP and of ballots.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static std::string updateDpp(unsigned control,
                             const char *rest = "15, 15, false") {
  return llvm::formatv("rocdl.update.dpp %c99, %id with {0}, {1} : i32",
                       control, rest);
}

TEST(Dpp, EachPatternReadsItsDocumentedLane) {
  struct {
    const char *kind;
    unsigned control, first;
    const char *lanes;
  } const examples[] = {
      {"quad_perm([3 : i32, 0 : i32, 1 : i32, 1 : i32])", 0x53, 12,
       "15 12 13 13 19 16 17 17"},
      {"row_shl(3 : i32)", 0x103, 12, "15 99 99 99 19 20 21 22"},
      {"row_shr(2 : i32)", 0x112, 12, "10 11 12 13 99 99 16 17"},
      {"row_ror(2 : i32)", 0x122, 12, "10 11 12 13 30 31 16 17"},
      {"wave_shl", 0x130, 56, "57 58 59 60 61 62 63 99"},
      {"wave_rol", 0x134, 56, "57 58 59 60 61 62 63 0"},
      {"wave_shr", 0x138, 0, "99 0 1 2 3 4 5 6"},
      {"wave_ror", 0x13c, 0, "63 0 1 2 3 4 5 6"},
      {"row_mirror", 0x140, 12, "3 2 1 0 31 30 29 28"},
      {"row_half_mirror", 0x141, 12, "11 10 9 8 23 22 21 20"},
      {"row_bcast_15", 0x142, 12, "12? 13? 14? 15? 15 15 15 15"},
      {"row_bcast_15", 0x142, 44, "31 31 31 31 47 47 47 47"},
      {"row_bcast_31", 0x143, 28, "28? 29? 30? 31? 31 31 31 31"}};
  for (auto [kind, control, first, lanes] : examples) {
    Where where = {.first = first};
    EXPECT_EQ(run(llvm::formatv("%r = amdgpu.dpp %c99 %id {0} : i32", kind),
                  "i32", where),
              lanes);
    EXPECT_EQ(run("%r = " + updateDpp(control), "i32", where), lanes);
  }
  Where where = {.target = "gfx1201", .first = 12};
  EXPECT_EQ(run("%r = " + updateDpp(0x155), "i32", where),
            "5 5 5 5 21 21 21 21");
  EXPECT_EQ(run("%r = " + updateDpp(0x165), "i32", where),
            "9 8 11 10 21 20 23 22");
}

TEST(Dpp, MasksLimitWritesAndNotReads) {
  EXPECT_EQ(run("%r = " + updateDpp(0x114, "15, 2, true")),
            "99 99 99 99 0 1 2 3");
  EXPECT_EQ(
      run("%r = " + updateDpp(0x138, "2, 15, true"), "i32", {.first = 12}),
      "99 99 99 99 15 16 17 18");
}

TEST(Dpp, BoundControlGivesZeroOutOfRange) {
  EXPECT_EQ(
      run("%r = " + updateDpp(0x101, "15, 15, true"), "i32", {.first = 12}),
      "13 14 15 0 17 18 19 20");
}

TEST(Dpp, AnInactiveSourceIsDisputedOnGfx9Alone) {
  std::string body = under("%odd", "%v = " + updateDpp(0xb1, "15, 15, true"));
  EXPECT_EQ(run(body, "i32", {.target = "gfx1201", .count = 4}), "99 0 99 0");
  EXPECT_EQ(run(body, "i32", {.count = 4}), "99 0? 99 0?");
}

TEST(Dpp, AMoveCarriesTheStateOfItsSource) {
  EXPECT_EQ(run("%far = arith.muli %id, %c16 : i32\n"
                "%x = arith.shli %c1, %far : i32\n"
                "%r = rocdl.update.dpp %c99, %x with 27, 15, 15, true : i32",
                "i32", {.count = 4}),
            "- - 65536 1");
}

TEST(Dpp, AControlThatTheChipLacksIsUnsupported) {
  EXPECT_EQ(run("%r = " + updateDpp(0x130), "i32", {.target = "gfx1201"}),
            "unsupported: rocdl.update.dpp wave_shl on gfx1201");
}

TEST(Ballot, HasABitForEachActiveLaneThatIsTrue) {
  EXPECT_EQ(run("%r = rocdl.ballot %odd : i64", "i64", {.count = 1}),
            std::to_string(0xaaaaaaaaaaaaaaaa));
  EXPECT_EQ(run("%r = rocdl.ballot %odd : i64", "i64",
                {.target = "gfx1201", .count = 1}),
            std::to_string(0xaaaaaaaa));
  EXPECT_EQ(run("%low = arith.cmpi ult, %id, %c4 : i32\n" +
                    under("%odd", "%v = rocdl.ballot %low : i32"),
                "i32", {.target = "gfx1201", .count = 2}),
            "99 10");
}

TEST(Ballot, OneUnspecifiedLaneMakesAllUnspecified) {
  EXPECT_EQ(run("%x = arith.shli %c1, %id : i32\n"
                "%b = arith.trunci %x : i32 to i1\n"
                "%r = rocdl.ballot %b : i64",
                "i64", {.count = 2}),
            "- -");
}
