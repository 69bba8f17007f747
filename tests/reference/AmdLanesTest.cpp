// The reference's semantics of AMD's cross-lane operations other than DPP16.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static const std::string flags =
    "%no = arith.constant false\n%yes = arith.constant true\n";

/// `operands` are all i32, but for the last `truths`, which are i1.
static std::string call(const char *result, const char *name,
                        llvm::StringRef operands, unsigned truths = 0,
                        const char *type = "i32") {
  lanefuzz::Strings types(operands.count(',') + 1 - truths, "i32");
  types.insert(types.end(), truths, "i1");
  return llvm::formatv(
      "{0} = llvm.call_intrinsic \"llvm.amdgcn.{1}\"({2}) : ({3}) -> {4}\n",
      result, name, operands, llvm::join(types, ", "), type);
}

static std::string constant(uint32_t value) {
  return llvm::formatv("%k = arith.constant {0} : i32\n", value);
}

static constexpr Where rdna = {.target = "gfx1201"};

TEST(DppIntrinsics, TakeTheirImmediatesAsOperands) {
  std::string shiftRight =
      flags + constant(0x111) + "%all = arith.constant 15 : i32\n";
  EXPECT_EQ(run(shiftRight + call("%r", "update.dpp.i32",
                                  "%c99, %id, %k, %all, %all, %no", 1)),
            "99 0 1 2 3 4 5 6");
  EXPECT_EQ(
      run(shiftRight + call("%r", "mov.dpp", "%id, %k, %all, %all, %no", 1)),
      "- 0 1 2 3 4 5 6");
  EXPECT_EQ(
      run(shiftRight + call("%r", "mov.dpp", "%id, %id, %all, %all, %no", 1))
          .substr(0, 11),
      "unsupported");
}

TEST(Dpp8, ReadsZeroFromAnInactiveLane) {
  EXPECT_EQ(
      run(constant(01234567) + call("%r", "mov.dpp8", "%id, %k"), "i32", rdna),
      "7 6 5 4 3 2 1 0");
  EXPECT_EQ(run(constant(033332222) +
                    under("%odd", call("%v", "mov.dpp8", "%id, %k")),
                "i32", rdna),
            "99 0 99 0 99 3 99 3");
}

TEST(Permlane, PicksAPlaceInARow) {
  std::string selectors = flags + constant(0x0000f321);
  Where where = {.target = "gfx1201", .first = 0, .count = 10};
  EXPECT_EQ(run(selectors +
                    call("%r", "permlane16", "%c99, %id, %k, %c5, %no, %no", 2),
                "i32", where),
            "1 2 3 15 0 0 0 0 5 0");
  EXPECT_EQ(run(selectors + "%r = rocdl.permlanex16 %c99, %id, %k, %c5, false, "
                            "false : i32, i32",
                "i32", where),
            "17 18 19 31 16 16 16 16 21 16");
  EXPECT_EQ(
      run(flags + call("%r", "permlanex16.var", "%c99, %id, %id, %no, %no", 2),
          "i32", rdna),
      "16 17 18 19 20 21 22 23");
  EXPECT_EQ(run(call("%r", "permlane64", "%id"), "i32",
                {.target = "gfx1100-w64", .first = 30, .count = 4}),
            "62 63 0 1");
}

TEST(Permlane, AnInactiveSourceFollowsFetchAndBound) {
  auto fromLaneZero = [](const std::string &choices) {
    return run(flags + under("%odd", call("%v", "permlane16.var",
                                          "%c7, %id, %c0, " + choices, 2)),
               "i32", {.target = "gfx1201", .first = 1, .count = 1});
  };
  EXPECT_EQ(fromLaneZero("%no, %no"), "7");
  EXPECT_EQ(fromLaneZero("%no, %yes"), "0");
  EXPECT_EQ(fromLaneZero("%yes, %no"), "-");
}

TEST(PermlaneSwap, TradesRows) {
  Where where = {.target = "gfx950", .first = 14, .count = 4};
  auto part = [&](const std::string &index) {
    return run("%y = arith.addi %id, %c99 : i32\n"
               "%p = rocdl.permlane16.swap %id, %y, false, false : (i32, i32) "
               "-> !llvm.struct<(i32, i32)>\n"
               "%r = llvm.extractvalue %p[" +
                   index + "] : !llvm.struct<(i32, i32)>",
               "i32", where);
  };
  EXPECT_EQ(part("0"), "14 15 99 100");
  EXPECT_EQ(part("1"), "30 31 115 116");
  EXPECT_EQ(run("%r = amdgpu.permlane_swap %id 32 : i32", "i32", where),
            "46 47 48 49");
  EXPECT_EQ(run(under("%odd", "%v = amdgpu.permlane_swap %id 16 : i32"), "i32",
                where),
            "99 31? 99 1?");
}

TEST(PermlaneSwap, TheFlagsSayWhatAnInactiveSourceGives) {
  // Only the first row is active, and it trades its second operand.
  auto inFirstRow = [](const std::string &swap) {
    return run("%sixteen = arith.constant 16 : i32\n"
               "%first = arith.cmpi ult, %id, %sixteen : i32\n" +
                   under("%first", swap),
               "i32", {.target = "gfx1250", .first = 15, .count = 2});
  };
  auto withFlags = [&](const std::string &flags) {
    return inFirstRow(
        "%p = rocdl.permlane16.swap %c99, %id, " + flags +
        " : (i32, i32) -> !llvm.struct<(i32, i32)>\n"
        "%v = llvm.extractvalue %p[1] : !llvm.struct<(i32, i32)>");
  };
  EXPECT_EQ(withFlags("false, false"), "15? 99");
  EXPECT_EQ(withFlags("false, true"), "0? 99");
  EXPECT_EQ(withFlags("true, true"), "- 99");
  EXPECT_EQ(
      inFirstRow("%v = amdgpu.permlane_swap %id 16 {bound_ctrl = true} : i32"),
      "0? 99");
}

TEST(Swizzle, EachModeInTheUpperHalf) {
  const std::pair<uint32_t, const char *> examples[] = {
      {0x041f, "33 32 35 34"},
      {0x8000 | 0x1b, "35 34 33 32"},
      {0xc020, "33 34 35 36"},
      {0xc420, "63 32 33 34"},
      {0xe000, "32 48 40 56"}};
  Where where = {.first = 32, .count = 4};
  for (auto [pattern, lanes] : examples)
    EXPECT_EQ(run(constant(pattern) +
                      "%r = rocdl.ds_swizzle %id, %k : (i32, i32) -> i32",
                  "i32", where),
              lanes);
  EXPECT_EQ(run("%r = amdgpu.swizzle_bitmode %id 1 4 2 : i32", "i32", where),
            "38 39 38 39");
}

TEST(Permute, HalvesWorkAloneOnOlderRdna) {
  std::string lane5 =
      constant(20) + "%r = rocdl.ds_bpermute %k, %id : (i32, i32) -> i32";
  EXPECT_EQ(
      run(lane5, "i32", {.target = "gfx1100-w64", .first = 31, .count = 2}),
      "5 37");
  EXPECT_EQ(
      run(lane5, "i32", {.target = "gfx1201-w64", .first = 31, .count = 2}),
      "5 5");
  EXPECT_EQ(run(call("%r", "ds.permute", "%c8, %id"), "i32", {.count = 4}),
            "0 0 63 0");
}

TEST(Permute, ZeroFromAnInactiveLaneIsDisputed) {
  EXPECT_EQ(
      run(under("%odd", "%v = rocdl.ds_bpermute %c0, %id : (i32, i32) -> i32"),
          "i32", {.count = 2}),
      "99 0?");
}

TEST(SingleLanes, ReadAndWrite) {
  Where four = {.count = 4};
  EXPECT_EQ(
      run(under("%odd", "%v = rocdl.readfirstlane %id : i32"), "i32", four),
      "99 1 99 1");
  EXPECT_EQ(
      run(under("%odd",
                "%v = gpu.subgroup_broadcast %id, specific_lane %c5 : i32"),
          "i32", four),
      "99 5 99 5");
  EXPECT_EQ(run(under("%odd", call("%v", "readlane", "%id, %c4")), "i32", four),
            "99 - 99 -");
  EXPECT_EQ(run(call("%r", "readlane", "%id, %id"), "i32", four), "- - - -");
  EXPECT_EQ(run(call("%r", "writelane", "%c99, %c2, %id"), "i32", four),
            "0 1 99 3");
  EXPECT_EQ(run(call("%r", "wave.shuffle", "%id, %c99"), "i32", four),
            "35 35 35 35");
}

TEST(Masks, CountAndSpread) {
  Where middle = {.first = 31, .count = 4};
  EXPECT_EQ(
      run(constant(~0U) + "%r = rocdl.mbcnt.lo %k, %c1 : (i32, i32) -> i32",
          "i32", middle),
      "32 33 33 33");
  EXPECT_EQ(
      run(constant(~0U) + "%r = rocdl.mbcnt.hi %k, %c1 : (i32, i32) -> i32",
          "i32", middle),
      "1 1 2 3");
  EXPECT_EQ(run(call("%r", "inverse.ballot", "%c5", 0, "i1"), "i1", rdna),
            "1 0 1 0 0 0 0 0");
}

TEST(Reduce, OverActiveLanesOrClusters) {
  EXPECT_EQ(run(under("%odd", call("%v", "wave.reduce.add", "%id, %c0")), "i32",
                {.count = 2}),
            "99 1024");
  EXPECT_EQ(run("%r = gpu.subgroup_reduce add %id cluster(size = 2, stride = "
                "2) : (i32) -> i32"),
            "2 4 2 4 10 12 10 12");
  EXPECT_EQ(run("%r = gpu.subgroup_reduce maxui %id : (i32) -> i32", "i32",
                {.target = "spirv-w4"}),
            "3 3 3 3");
  EXPECT_EQ(
      run(under(
          "%odd",
          "%v = gpu.subgroup_reduce mul %id cluster(size = 2) : (i32) -> i32")),
      "undefined: gpu.subgroup_reduce needs the whole wave");
}

TEST(WholeWave, InactiveLanesTakePart) {
  std::string moved =
      call("%w", "set.inactive", "%id, %c7") +
      "%m0 = rocdl.update.dpp %c0, %w with 177, 15, 15, true : i32\n";
  EXPECT_EQ(run(under("%odd", moved + call("%v", "strict.wwm", "%m0")), "i32",
                {.count = 4}),
            "99 7 99 7");
  EXPECT_EQ(run(under("%odd", moved + "%v = arith.addi %m0, %id : i32")),
            "unsupported: in whole-wave mode, a result of set.inactive may be "
            "combined only with constants and other such results, in one "
            "block, and must then go through strict.wwm");
}

TEST(PermlaneShuffles, StayWithinAGroup) {
  auto shuffle = [](const char *name) {
    return run(call("%r", name, "%id, %c1, %c4"), "i32", {.target = "gfx1250"});
  };
  EXPECT_EQ(shuffle("permlane.bcast"), "1 1 1 1 5 5 5 5");
  EXPECT_EQ(shuffle("permlane.up"), "0 0 1 2 4 4 5 6");
  EXPECT_EQ(shuffle("permlane.down"), "1 2 3 3 5 6 7 7");
  EXPECT_EQ(shuffle("permlane.xor"), "1 0 3 2 5 4 7 6");
}

TEST(Bpermute, WithFetchInactiveLeavesAnInactiveSourceOpen) {
  EXPECT_EQ(run(call("%r", "ds.bpermute.fi.b32", "%c8, %id"), "i32", rdna),
            "2 2 2 2 2 2 2 2");
  EXPECT_EQ(run(under("%odd", call("%v", "ds.bpermute.fi.b32", "%c8, %id")),
                "i32", rdna),
            "99 - 99 - 99 - 99 -");
}

TEST(CompareIntrinsics, AreBallotsOfTheActiveLanes) {
  // 36 is `ult`, and 4 is `olt`.
  EXPECT_EQ(
      run(constant(36) +
              "%w = arith.extui %id : i32 to i64\n"
              "%six = arith.constant 6 : i64\n" +
              under("%odd", "%v = llvm.call_intrinsic \"llvm.amdgcn.icmp\"(%w, "
                            "%six, %k) : (i64, i64, i32) -> i32"),
          "i32", {.target = "gfx1201", .count = 2}),
      "99 42");
  EXPECT_EQ(run("%f = arith.sitofp %id : i32 to f32\n"
                "%three = arith.constant 3.0 : f32\n"
                "%r = llvm.call_intrinsic \"llvm.amdgcn.fcmp\"(%f, %three, "
                "%c4) : (f32, f32, i32) -> i64",
                "i64", {.count = 1}),
            "7");
}

TEST(WholeQuads, SpreadOverFourLanes) {
  EXPECT_EQ(run("%is = arith.cmpi eq, %id, %c5 : i32\n" +
                    call("%r", "wqm.vote", "%is", 1, "i1"),
                "i1"),
            "0 0 0 0 1 1 1 1");
  EXPECT_EQ(
      run(constant(0x201) + call("%r", "s.wqm", "%k"), "i32", {.count = 1}),
      std::to_string(0xf0f));
}

TEST(WaveReduce, OfFloatsIsSpecifiedOnlyIfEveryOrderAgrees) {
  auto reduce = [](const std::string &kind, const std::string &scale) {
    return run("%n = arith.sitofp %id : i32 to f32\n%s = arith.constant " +
                   scale +
                   " : f32\n%f = arith.mulf %n, %s : f32\n"
                   "%t = llvm.call_intrinsic \"llvm.amdgcn.wave.reduce." +
                   kind +
                   "\"(%f, %c0) : (f32, i32) -> f32\n%r = arith.bitcast %t : "
                   "f32 to i32",
               "i32", {.count = 1});
  };
  auto bitsOf = [](float value) {
    return std::to_string(std::bit_cast<uint32_t>(value));
  };
  EXPECT_EQ(reduce("fadd", "1.0"), bitsOf(2016));
  EXPECT_EQ(reduce("fsub", "1.0"), bitsOf(-2016));
  EXPECT_EQ(reduce("fmax", "0.5"), bitsOf(31.5));
  EXPECT_EQ(reduce("fmin", "0.5"), bitsOf(0));
  EXPECT_EQ(reduce("fadd", "65537.0"), "-");
  EXPECT_EQ(run(call("%r", "wave.reduce.sub", "%id, %c0"), "i32", {.count = 1}),
            std::to_string(uint32_t(-2016)));
}
