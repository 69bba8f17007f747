// The reference's semantics of the `gpu` operations.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static std::string values(const std::string &shuffle, Where where = {}) {
  return run("%r, %valid = gpu.shuffle " + shuffle + " : i32", "i32", where);
}

static std::string validity(const std::string &shuffle, Where where = {}) {
  return run("%v, %r = gpu.shuffle " + shuffle + " : i32", "i1", where);
}

TEST(Shuffle, EachModeReadsItsLane) {
  EXPECT_EQ(values("xor %id, %c3, %c64"), "3 2 1 0 7 6 5 4");
  EXPECT_EQ(values("idx %id, %c5, %c64"), "5 5 5 5 5 5 5 5");
  EXPECT_EQ(values("up %id, %c2, %c64"), "- - 0 1 2 3 4 5");
  EXPECT_EQ(values("down %id, %c2, %c64", {.first = 60}), "62 63 - -");
}

TEST(Shuffle, UpAndDownAreInvalidWithoutASource) {
  EXPECT_EQ(validity("up %id, %c2, %c64"), "0 0 1 1 1 1 1 1");
  EXPECT_EQ(validity("down %id, %c2, %c64", {.first = 60}), "1 1 0 0");
}

TEST(Shuffle, WhatTheDocumentationLeavesOpenIsDisputed) {
  EXPECT_EQ(values("xor %id, %c1, %c4"), "1 0 3 2 - - - -");
  EXPECT_EQ(validity("xor %id, %c1, %c4"), "1 1 1 1 0? 0? 0? 0?");
  EXPECT_EQ(validity("idx %id, %c5, %c4", {.count = 2}), "0? 0?");
  EXPECT_EQ(values("xor %id, %c1, %c6"), "1? 0? 3? 2? 5? 4? - -");
}

TEST(Shuffle, NeedsAUniformWidthAndItsFirstLanes) {
  EXPECT_EQ(values("xor %id, %c1, %id"),
            "undefined: gpu.shuffle needs a defined and uniform width");
  EXPECT_EQ(
      values("xor %id, %c1, %c64", {.target = "gfx1201"}),
      "undefined: gpu.shuffle needs a width from 1 to the size of the wave");
  EXPECT_EQ(run(under("%odd", "%v, %ok = gpu.shuffle xor %id, %c2, %c4 : i32")),
            "undefined: gpu.shuffle needs its first `width` lanes active");
}

TEST(Identity, LanesStartAgainInEachWaveAndThreadsDoNot) {
  Where where = {.target = "gfx1201", .threads = 34, .first = 30};
  EXPECT_EQ(run("%r = gpu.lane_id", "index", where), "30 31 0 1");
  EXPECT_EQ(run("%r = gpu.thread_id x", "index", where), "30 31 32 33");
  EXPECT_EQ(run("%r = gpu.thread_id y", "index", where), "0 0 0 0");
}

TEST(Shuffle, OlderMlirPromisesNothingWithoutASource) {
  lanefuzz::Case program = parseCase(R"(
    func.func @f(%x: i32) -> i1 {
      %one = arith.constant 1 : i32
      %width = arith.constant 64 : i32
      %value, %valid = gpu.shuffle up %x, %one, %width : i32
      return %valid : i1
    })");
  program.mlirVersion = 20;
  lanefuzz::ThreadValues valid =
      evaluate(program, makeInputs(program, 0)).outputs.front().values;
  EXPECT_EQ(valid[0].state, lanefuzz::State::Disputed);
  EXPECT_EQ(valid[1].state, lanefuzz::State::Defined);
}

TEST(LaneId, ItsBoundIsOnTheSubgroupWhicheverLanesAreActive) {
  auto bounded = [](const std::string &bound) {
    return run("%l = gpu.lane_id upper_bound " + bound +
                   "\n%r = arith.index_cast %l : index to i32",
               "i32", {.threads = 4});
  };
  EXPECT_EQ(bounded("64"), "0 1 2 3");
  EXPECT_EQ(bounded("32"), "undefined: gpu.lane_id has an upper_bound below "
                           "the size of the subgroup");
}

TEST(Subgroups, HaveANumberAndASize) {
  Where boundary = {
      .target = "gfx1201", .threads = 64, .first = 31, .count = 2};
  EXPECT_EQ(run("%r = gpu.subgroup_id : index", "index", boundary), "0 1");
  EXPECT_EQ(run("%r = gpu.subgroup_size : index", "index", boundary), "32 32");
}

TEST(SubgroupReduce, TakesWideIntegersAndFloats) {
  Where first = {.target = "gfx1201", .count = 1};
  EXPECT_EQ(
      run("%w = arith.extui %id : i32 to i64\n%s = arith.constant 32 : i64\n"
          "%h = arith.shli %w, %s : i64\n"
          "%r = gpu.subgroup_reduce add %h cluster(size = 4) : (i64) -> i64",
          "i64", first),
      std::to_string(6ULL << 32));
  EXPECT_EQ(run("%f = arith.sitofp %id : i32 to f32\n"
                "%r = gpu.subgroup_reduce maxnumf %f cluster(size = 4) : (f32) "
                "-> f32",
                "f32", first),
            std::to_string(std::bit_cast<uint32_t>(3.0F)));
}
