// The reference's meaning of the `arith` operations.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static std::string onBytes(const char *code, int a, int b,
                           const char *type = "i8") {
  return run(llvm::formatv("%a = arith.constant {0} : i8\n"
                           "%b = arith.constant {1} : i8\n{2}",
                           a, b, code),
             type, {.threads = 1});
}

static std::string binary(const std::string &name, int a, int b,
                          const std::string &flags = "") {
  return onBytes(("%r = arith." + name + " %a, %b " + flags + " : i8").c_str(),
                 a, b);
}

TEST(Arith, BinaryOperationsOnMinusSevenAndTwo) {
  const std::pair<const char *, int> examples[] = {
      {"addi", -5},  {"subi", -9},      {"muli", -14}, {"andi", 0},
      {"ori", -5},   {"xori", -5},      {"minsi", -7}, {"minui", 2},
      {"maxsi", 2},  {"maxui", -7},     {"shli", -28}, {"shrui", 62},
      {"shrsi", -2}, {"divui", 124},    {"remui", 1},  {"ceildivui", 125},
      {"divsi", -3}, {"ceildivsi", -3}, {"remsi", -1}, {"floordivsi", -4}};
  for (auto [name, result] : examples)
    EXPECT_EQ(binary(name, -7, 2), std::to_string(result & 0xff)) << name;
  EXPECT_EQ(binary("ori", 6, 3), "7");
  EXPECT_EQ(binary("ceildivsi", 7, 2), "4");
}

TEST(Arith, ExtendedOperationsGiveTheUpperPart) {
  EXPECT_EQ(
      onBytes("%l, %r = arith.addui_extended %a, %b : i8, i1", -7, 7, "i1"),
      "1");
  EXPECT_EQ(
      onBytes("%l, %r = arith.addui_extended %a, %b : i8, i1", -7, 6, "i1"),
      "0");
  EXPECT_EQ(onBytes("%l, %r = arith.mului_extended %a, %b : i8", -7, 2), "1");
  EXPECT_EQ(onBytes("%l, %r = arith.mulsi_extended %a, %b : i8", -7, 2), "255");
}

TEST(Arith, Comparisons) {
  std::string results;
  for (std::string predicate :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}) {
    std::string code = "%r = arith.cmpi " + predicate + ", %a, %b : i8";
    results += onBytes(code.c_str(), -7, 2, "i1") +
               onBytes(code.c_str(), 2, 2, "i1") + " ";
  }
  EXPECT_EQ(results, "01 10 10 11 00 01 00 01 10 11 ");
}

TEST(Arith, Conversions) {
  EXPECT_EQ(onBytes("%r = arith.extui %a : i8 to i16", -7, 0, "i16"), "249");
  EXPECT_EQ(onBytes("%r = arith.extsi %a : i8 to i16", -7, 0, "i16"), "65529");
  EXPECT_EQ(onBytes("%r = arith.trunci %a : i8 to i4", -7, 0, "i4"), "9");
  EXPECT_EQ(onBytes("%r = arith.index_castui %a : i8 to index", -7, 0, "index"),
            "249");
  EXPECT_EQ(onBytes("%r = arith.index_cast %a : i8 to index", -1, 0, "index"),
            std::to_string(UINT64_MAX));
  EXPECT_EQ(
      onBytes(
          "%f = arith.constant 1.0 : f16\n%r = arith.bitcast %f : f16 to i16",
          0, 0, "i16"),
      std::to_string(0x3c00));
}

TEST(Arith, BrokenPromisesGivePoison) {
  EXPECT_EQ(binary("shli", 1, 8), "-");
  EXPECT_EQ(binary("shrsi", 1, 8), "-");
  EXPECT_EQ(binary("addi", 127, 1, "overflow<nsw>"), "-");
  EXPECT_EQ(binary("addi", 127, 1, "overflow<nuw>"), "128");
  EXPECT_EQ(binary("subi", 0, 1, "overflow<nuw>"), "-");
  EXPECT_EQ(binary("shrui", 6, 2, "exact"), "-");
  EXPECT_EQ(binary("divui", 6, 2, "exact"), "3");
}

TEST(Arith, BadDivisionsAreUndefined) {
  EXPECT_EQ(binary("remui", 1, 0), "undefined: arith.remui divides by zero");
  EXPECT_EQ(binary("divsi", -128, -1), "undefined: arith.divsi overflows");
}

TEST(Arith, SelectIgnoresPoisonThatItDoesNotChoose) {
  EXPECT_EQ(run("%p = arith.shli %id, %c32 : i32\n%r = arith.select %odd, %p, "
                "%id : i32",
                "i32", {.count = 4}),
            "0 - 2 -");
}
