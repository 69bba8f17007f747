// From runs to verdicts, with an executor that the test controls.

#include "oracle/Compare.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using testing::ElementsAre;
using testing::IsEmpty;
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
  auto rightUnder = [](const UnverifiedRules &assumptions) {
    return judge([&](const Launch &launch, LaunchResult &result) {
             result.rulesUsed = {"first"};
             if (launch.alternativeRules.contains("first"))
               result.rulesUsed.insert("second");
             if (launch.alternativeRules != assumptions)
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

static void sound(const Launch &, LaunchResult &) {}

static Copier::Meddle spoiling(unsigned lane) {
  return [=](const Launch &, LaunchResult &result) { spoil(result, lane); };
}

static void leavingGarbage(const Launch &launch, LaunchResult &result) {
  result.arguments.back().bytes.back() ^= 0x80 | launch.garbageSeed;
}

static Outcome judgeBeside(const Copier::Meddle &onEmulator,
                           const Copier::Meddle &onDevice,
                           const char *text = keeps, bool reconverges = true) {
  Copier emulator(onEmulator), device(onDevice);
  CpuTimes times;
  return runAndCompare(parseCase(text), "kernel", emulator, times,
                       DeviceExecutor{"gpu", &device, reconverges});
}

TEST(Compare, OneExecutorAloneIsAnExecutorMismatch) {
  for (const Outcome &outcome :
       {judgeBeside(sound, spoiling(63)), judgeBeside(spoiling(63), sound)}) {
    EXPECT_EQ(outcome.verdict, Verdict::ExecutorMismatch);
    EXPECT_EQ(outcome.device, "gpu");
    EXPECT_THAT(outcome.ranOn, ElementsAre("emulator", "gpu"));
  }
}

TEST(Compare, ADeviceConfirmsAMiscompileInGarbageOfItsOwn) {
  Outcome outcome = judgeBeside(leavingGarbage, spoiling(63));
  EXPECT_EQ(outcome.verdict, Verdict::Miscompile);
  EXPECT_THAT(outcome.confirmedOn, ElementsAre("gpu"));
  EXPECT_EQ(outcome.device, std::nullopt);
}

TEST(Compare, ALuckyDeviceDoesNotExcuseGarbageOrAFault) {
  auto faulting = [](auto &, auto &result) { result.status = Status::Fault; };
  for (const Outcome &outcome :
       {judgeBeside(leavingGarbage, sound), judgeBeside(faulting, sound)}) {
    EXPECT_EQ(outcome.verdict, Verdict::Miscompile);
    EXPECT_THAT(outcome.confirmedOn, IsEmpty());
  }
}

TEST(Compare, DisputedLanesOnADeviceMakeASpecGap) {
  Outcome outcome = judgeBeside(sound, spoiling(0));
  EXPECT_EQ(outcome.verdict, Verdict::SpecGap);
  EXPECT_EQ(outcome.device, "gpu");
}

TEST(Compare, ADeviceSettlesAnUnverifiedRule) {
  auto unsure = [](const Launch &launch, LaunchResult &result) {
    result.rulesUsed = {"rule"};
    if (launch.alternativeRules.empty())
      spoil(result, 63);
  };
  EXPECT_EQ(judgeBeside(unsure, sound).verdict, Verdict::SpecGap);
  EXPECT_EQ(judgeBeside(unsure, spoiling(63)).verdict, Verdict::Miscompile);
}

TEST(Compare, WhatADeviceLacksIsNoFinding) {
  Outcome outcome = judgeBeside(sound, [](auto &, auto &result) {
    result = {Status::Unsupported, "lacking"};
  });
  EXPECT_EQ(outcome.verdict, Verdict::Agree);
  EXPECT_THAT(outcome.ranOn, ElementsAre("emulator"));
  EXPECT_EQ(outcome.declinedBy["gpu"], "lacking");
}

TEST(Compare, DivergenceIsComparedOnlyWhereItIsPromised) {
  const char *diverges = R"(
    func.func @f(%x: i32) -> i32 {
      %lane = gpu.lane_id
      %few = arith.constant 5 : index
      %low = arith.cmpi ult, %lane, %few : index
      scf.if %low {
        %votes = gpu.ballot %low : i64
      }
      return %x : i32
    })";
  EXPECT_EQ(judgeBeside(sound, spoiling(9), diverges, true).verdict,
            Verdict::ExecutorMismatch);
  EXPECT_EQ(judgeBeside(sound, spoiling(9), diverges, false).verdict,
            Verdict::Agree);
}
