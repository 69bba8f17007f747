// From runs to verdicts, with an executor that the test controls.

#include "oracle/Compare.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using Status = LaunchResult::Status;

namespace {

/// Copies the first argument to the last, and then lets the test meddle.
class Copier : public Executor {
public:
  using Meddle = std::function<void(const Launch &, LaunchResult &)>;
  explicit Copier(Meddle meddle) : meddle(std::move(meddle)) {}

  LaunchResult run(const Launch &launch) override {
    LaunchResult result = {Status::Finished, "", launch.arguments};
    result.arguments.back().bytes = launch.arguments.front().bytes;
    meddle(launch, result);
    return result;
  }

private:
  Meddle meddle;
};

} // namespace

/// Each lane keeps its value. Lanes 0 to 15 are disputed, and the last 16 are
/// defined.
static const char *const keeps = R"(
  func.func @f(%x: i32) -> i32 {
    %r = rocdl.update.dpp %x, %x with 322, 1, 15, false : i32
    return %r : i32
  })";

static Outcome judge(const Copier::Meddle &meddle, const char *text = keeps) {
  Copier executor(meddle);
  CpuTimes times;
  return runAndCompare(parseCase(text), "kernel", executor, times);
}

static void spoil(LaunchResult &result, unsigned lane) {
  result.arguments.back().bytes[lane * 4] ^= 1;
}

TEST(Compare, EqualLanesAgree) {
  Outcome outcome = judge([](auto &, auto &) {});
  EXPECT_EQ(outcome.verdict, Verdict::Agree);
  EXPECT_EQ(outcome.lanes.disputed * 3, outcome.lanes.defined);
}

TEST(Compare, OneDefinedLaneMakesAMiscompile) {
  Outcome outcome = judge([](auto &, auto &result) {
    spoil(result, 0);
    spoil(result, 63);
  });
  EXPECT_EQ(outcome.verdict, Verdict::Miscompile);
  EXPECT_EQ(outcome.reason, "result 0 differs in 1 of 64 lanes");
}

TEST(Compare, DisputedLanesMakeASpecGap) {
  EXPECT_EQ(judge([](auto &, auto &result) { spoil(result, 0); }).verdict,
            Verdict::SpecGap);
}

TEST(Compare, UnspecifiedLanesAreNoPass) {
  EXPECT_EQ(judge([](auto &, auto &) {}, R"(
    func.func @f(%x: i32) -> i32 {
      %far = arith.constant 32 : i32
      %r = arith.shli %x, %far : i32
      return %r : i32
    })")
                .verdict,
            Verdict::Undefined);
}

TEST(Compare, AFindingMustHoldUnderEveryReading) {
  // The second rule comes into play only under the other reading of the first.
  auto rightUnder = [](const UnverifiedRules &readings) {
    return judge([&](const Launch &launch, LaunchResult &result) {
             result.rulesUsed = {"first"};
             if (launch.otherReadings.contains("first"))
               result.rulesUsed.insert("second");
             if (launch.otherReadings != readings)
               spoil(result, 63);
           })
        .verdict;
  };
  EXPECT_EQ(rightUnder({"first", "second"}), Verdict::SpecGap);
  EXPECT_EQ(rightUnder({"unrelated"}), Verdict::Miscompile);
}

TEST(Compare, FaultsHangsAndStrayWritesAreFindings) {
  EXPECT_EQ(judge([](auto &, auto &result) {
              result.status = Status::Fault;
            }).verdict,
            Verdict::Miscompile);
  EXPECT_EQ(
      judge([](auto &, auto &result) { result.status = Status::Hang; }).verdict,
      Verdict::Hang);
  EXPECT_EQ(judge([](auto &, auto &result) {
              ++result.arguments[0].bytes[0];
            }).reason,
            "the code overwrites argument 0");
}

TEST(Compare, WhatIsNotUnderstoodOnOneSetOfInputsIsNoPass) {
  unsigned launches = 0;
  EXPECT_EQ(judge([&](auto &, auto &result) {
              if (++launches == 3)
                result.status = Status::Unsupported;
            }).verdict,
            Verdict::Unsupported);
}
