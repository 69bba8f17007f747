// Branches, loops and memory in the reference.

#include "tests/reference/Run.h"

#include <gtest/gtest.h>

using namespace lanefuzz::test;

static constexpr Where fourLanes = {.target = "gfx1201", .threads = 4};

TEST(ControlFlow, EachIterationHasTheLanesThatAreStillInTheLoop) {
  EXPECT_EQ(run(R"(
    %true = arith.constant true
    %r = scf.for %i = %c0 to %id step %c1 iter_args(%last = %c99) -> i32 : i32 {
      %mask = rocdl.ballot %true : i32
      scf.yield %mask : i32
    })",
                "i32", fourLanes),
            "99 14 12 8");
}

TEST(ControlFlow, LoopVariablesChangeTogether) {
  EXPECT_EQ(run(R"(
    %r, %s = scf.for %i = %c0 to %id step %c1 iter_args(%a = %c5, %b = %c7) -> (i32, i32) : i32 {
      scf.yield %b, %a : i32, i32
    })",
                "i32", fourLanes),
            "5 7 5 7");
}

static std::string leavingAt(const std::string &ballotWhen) {
  return R"(
    %true = arith.constant true
    %n, %r = scf.while (%i = %c0) : (i32) -> (i32, i32) {
      %done = arith.cmpi eq, %i, %id : i32
      %more = arith.xori %done, %true : i1
      %mask = scf.if )" +
         ballotWhen + R"( -> i32 {
        %v = rocdl.ballot %true : i32
        scf.yield %v : i32
      } else {
        scf.yield %c99 : i32
      }
      scf.condition(%more) %i, %mask : i32, i32
    } do {
    ^body(%i: i32, %mask: i32):
      %next = arith.addi %i, %c1 : i32
      scf.yield %next : i32
    })";
}

TEST(ControlFlow, OnlyAPathThatLeavesTheLoopIsDisputed) {
  EXPECT_EQ(run(leavingAt("%done"), "i32", fourLanes), "1? 2? 4? 8?");
  EXPECT_EQ(run(leavingAt("%odd"), "i32", fourLanes), "99 10 99 8");
}

TEST(ControlFlow, BranchingOnPoisonIsUndefined) {
  EXPECT_EQ(
      run("%p = arith.shli %c1, %id : i32\n%b = arith.trunci %p : i32 to i1\n" +
          under("%b", "%v = arith.addi %id, %id : i32")),
      "undefined: scf.if branches on a value that is not defined in thread 32");
}

TEST(ControlFlow, AnEndlessLoopEnds) {
  EXPECT_EQ(run(R"(
    %r = scf.while () : () -> i32 {
      scf.condition(%odd) %id : i32
    } do {
    ^body(%x: i32):
      scf.yield
    })",
                "i32", fourLanes),
            "undefined: scf.while has not ended after the limit of 1,000,000 "
            "operations");
}

TEST(Memory, EachLaneHasItsOwnAndInactiveLanesDoNotStore) {
  EXPECT_EQ(run(R"(
    %at = arith.constant 1 : index
    memref.store %c99, %m[%at] : memref<2xi32>
    scf.if %odd { memref.store %id, %m[%at] : memref<2xi32> }
    %r = memref.load %m[%at] : memref<2xi32>)",
                "i32", fourLanes),
            "99 1 99 3");
}

TEST(Memory, OutOfBoundsIsUndefined) {
  EXPECT_EQ(run("%r = memref.load %m[%lane] : memref<2xi32>"),
            "undefined: memref.load is out of bounds in thread 2");
}
