// The reference's semantics of the `arith` operations.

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

TEST(Arith, ViolatedFlagsGivePoison) {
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

TEST(Llvm, SaturationCountsAndFunnels) {
  auto intrinsic = [](const std::string &name, const std::string &operands,
                      int a, int b) {
    std::string types = operands.size() > 6   ? "i8, i8, i8"
                        : operands.size() > 2 ? "i8, i8"
                                              : "i8";
    std::string flag = name.ends_with("z") ? " <{is_zero_poison = false}>" : "";
    return onBytes(("%r = \"llvm.intr." + name + "\"(" + operands + ")" + flag +
                    " : (" + types + ") -> i8")
                       .c_str(),
                   a, b);
  };
  EXPECT_EQ(intrinsic("sadd.sat", "%a, %b", 100, 100), "127");
  EXPECT_EQ(intrinsic("uadd.sat", "%a, %b", -7, 100), "255");
  EXPECT_EQ(intrinsic("ssub.sat", "%a, %b", -100, 100), "128");
  EXPECT_EQ(intrinsic("usub.sat", "%a, %b", 2, 100), "0");
  EXPECT_EQ(intrinsic("ctpop", "%a", 0x2c, 0), "3");
  EXPECT_EQ(intrinsic("ctlz", "%a", 0x1c, 0), "3");
  EXPECT_EQ(intrinsic("cttz", "%a", 0, 0), "8");
  EXPECT_EQ(intrinsic("bitreverse", "%a", 6, 0), "96");
  EXPECT_EQ(intrinsic("fshl", "%a, %b, %b", 0x11, 0x4a), "69");
  EXPECT_EQ(intrinsic("fshr", "%a, %b, %b", 0x11, 0x4a), "82");
}

TEST(Llvm, AVectorStartsAtTheLowBits) {
  EXPECT_EQ(run("%x = llvm.mlir.constant(0x00020001 : i32) : i32\n%r = "
                "llvm.bitcast %x : i32 to vector<2xi16>",
                "vector<2xi16>", {.threads = 1}),
            "1 2");
  EXPECT_EQ(run("%x = arith.constant dense<[1, 2]> : vector<2xi16>\n%r = "
                "llvm.bitcast %x : vector<2xi16> to i32",
                "i32", {.threads = 1}),
            "131073");
}

TEST(Float, OnlyExactResultsAreSpecified) {
  auto onHalves = [](const char *name, const char *a, const char *b) {
    std::string result =
        run(llvm::formatv(
                "%a = arith.constant {1} : f16\n%b = arith.constant {2} : f16\n"
                "%r = arith.{0} %a, %b : f16",
                name, a, b),
            "f16", {.threads = 1});
    return result == "-" ? result : llvm::utohexstr(std::stoul(result));
  };
  EXPECT_EQ(onHalves("addf", "1.0", "2.0"), "4200");
  EXPECT_EQ(onHalves("subf", "1.0", "2.0"), "BC00");
  EXPECT_EQ(onHalves("mulf", "0.0", "-2.0"), "8000");
  EXPECT_EQ(onHalves("minimumf", "0.0", "-0.0"), "8000");
  EXPECT_EQ(onHalves("maximumf", "1.0", "2.0"), "4000");
  EXPECT_EQ(onHalves("minnumf", "1.0", "2.0"), "3C00");
  EXPECT_EQ(onHalves("maxnumf", "0.0", "-0.0"), "-");
  EXPECT_EQ(onHalves("addf", "2048.0", "1.0"), "-");
  EXPECT_EQ(onBytes("%r = arith.sitofp %a : i8 to f16", -2, 0, "f16"),
            std::to_string(0xc000));
}
