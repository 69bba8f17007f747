// Races, barriers, locks and waits between the threads of a grid.

#include "tests/ptx/Harness.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::ptx {
namespace {

using Status = LaunchResult::Status;

/// Thread 0 writes a word of `tile`, and the last of 2 or 64 threads reads it.
LaunchResult handOver(const std::string &between, unsigned threads) {
  return runBody("setp.eq.b32 %p1, %t, 0; setp.eq.b32 %p2, %t, " +
                     std::to_string(threads - 1) +
                     "; mov.b32 %r0, 5; @%p1 st.shared.b32 [tile], 5;" +
                     between + "@%p2 ld.shared.b32 %r0, [tile];",
                 launchOf(threads));
}

TEST(PtxWorkgroup, OnlyBarriersOrderAHandOver) {
  struct Case {
    const char *between;
    bool ordersWarp, ordersWorkgroup;
  };
  for (const Case &test : {
           Case{"", false, false},
           {"membar.cta;", false, false},
           {"shfl.sync.idx.b32 %r1, %t, 0, 31, -1;", false, false},
           {"bar.warp.sync -1;", true, false},
           {"shr.u32 %r1, %t, 5; bar.sync %r1, 32;", true, false},
           {"bar.sync 0;", true, true},
           {"barrier.sync 3;", true, true},
       }) {
    SCOPED_TRACE(test.between);
    EXPECT_EQ(handOver(test.between, 2).status,
              test.ordersWarp ? Status::Finished : Status::Race);
    EXPECT_EQ(handOver(test.between, 64).status,
              test.ordersWorkgroup ? Status::Finished : Status::Race);
  }
}

TEST(PtxWorkgroup, ABarrierThatSomeThreadsNeverReachIsAFault) {
  for (const char *between : {"@!%p1 bar.sync 0;", "bar.sync 0, 96;",
                              "shr.u32 %r1, %t, 5; bar.sync %r1;"}) {
    LaunchResult result = handOver(between, 64);
    EXPECT_EQ(result.status, Status::Fault) << between;
    EXPECT_EQ(result.reason, "a barrier that some threads never reach");
  }
}

Launch longLaunchOf(unsigned threads, unsigned workgroups) {
  Launch launch = launchOf(threads);
  launch.grid = workgroups;
  launch.jobs = 2;
  launch.instructionBudget = UINT64_MAX;
  launch.workgroupBudget = 1000000;
  launch.arguments[1].bytes.assign(16, 0);
  return launch;
}

TEST(PtxWorkgroup, ALockWorksWithinAWarpAndAcrossWorkgroups) {
  auto count = [](const std::string &unlock) {
    return runBody(R"(
      L: atom.acquire.gpu.cas.b32 %r1, [%data], 0, 1;
      setp.ne.b32 %p1, %r1, 0; @%p1 bra L;
      activemask.b32 %r3;
      ld.b32 %r2, [%data+4]; add.s32 %r2, %r2, 1; st.b32 [%data+4], %r2;)" +
                       unlock + " [%data], 0; exit;",
                   longLaunchOf(34, 3));
  };
  for (const char *unlock :
       {"st.release.gpu.b32", "membar.gl; st.volatile.b32"}) {
    LaunchResult result = count(unlock);
    EXPECT_EQ(result.status, Status::Finished) << unlock << result.detail;
    EXPECT_EQ(result.arguments[1].bytes[4], 102);
  }
  for (const char *unlock : {"st.relaxed.gpu.b32", "st.release.cta.b32"})
    EXPECT_EQ(count(unlock).status, Status::Race) << unlock;
}

TEST(PtxWorkgroup, EndlessLoopsHang) {
  for (const char *body : {"L: bra L;", "L: bar.sync 0; bra L;",
                           "L: ld.volatile.b32 %r1, [%data]; bra L;"}) {
    Launch launch = longLaunchOf(64, 1);
    launch.workgroupBudget = 1000;
    EXPECT_EQ(runBody(body, launch).status, Status::Hang) << body;
  }
}

TEST(PtxWorkgroup, ACopyMustBeWaitedFor) {
  std::string start = "setp.eq.b32 %p1, %t, 0; @%p1 cp.async.ca.shared.global "
                      "[tile], [%data], 4;";
  auto run = [&](const char *between) {
    return runBody(start + between + "ld.shared.b8 %r0, [tile+3];",
                   launchOf(2));
  };
  for (const char *between :
       {"bar.sync 0;", "cp.async.wait_group 0; bar.sync 0;",
        "cp.async.commit_group; cp.async.wait_group 1; bar.sync 0;"}) {
    LaunchResult result = run(between);
    EXPECT_EQ(result.status, Status::Invalid) << between;
    EXPECT_THAT(result.detail,
                ContainsRegex("`ld.shared.*after `@%p1 cp.async"));
  }
  EXPECT_NE(run("bar.sync 0; cp.async.wait_all;").status, Status::Finished);
  EXPECT_THAT(resultsOf(run(
                  "cp.async.commit_group; cp.async.wait_group 0; bar.sync 0;")),
              Each(0x83));
}

} // namespace

} // namespace lanefuzz::ptx
