// Limits on a tool, and on all that it starts.

#include "lowering/Tool.h"
#include "lowering/FailureLog.h"

#include <gmock/gmock.h>

#include <csignal>

using namespace lanefuzz;
using namespace testing;

static ToolRun runScript(const std::string &script, const ToolLimits &limits) {
  return runTool({"/bin/sh", "-c", script}, "input", limits);
}

static bool isAlive(const std::string &pid) {
  return kill(std::stoi(pid), 0) == 0;
}

TEST(Tool, PassesOnItsStreamsAndItsStatus) {
  ToolRun run = runScript("cat; echo log >&2; exit 3", {});
  EXPECT_EQ(run.output, "input");
  EXPECT_EQ(run.exitInfo.output, "log\n");
  EXPECT_EQ(run.exitInfo.exitStatus, 3);
}

TEST(Tool, AChildThatHangsIsAHangAndIsKilled) {
  for (const char *child :
       {"sleep 1000", "setsid sh -c 'while :; do :; done'"}) {
    ToolRun run =
        runScript(std::string(child) + " & echo $!; wait", {.seconds = 1});
    EXPECT_EQ(classifyFailure("llc", "", run.exitInfo).kind,
              CompileFailure::Kind::Hang);
    EXPECT_FALSE(isAlive(run.output));
  }
}

TEST(Tool, AChildThatIsLeftBehindBlocksNothing) {
  ToolRun run = runScript("sleep 1000 & echo $!", {});
  EXPECT_TRUE(run.succeeded());
  EXPECT_FALSE(isAlive(run.output));
}

TEST(Tool, MemoryAndOutputAreCapped) {
  ToolRun hog = runScript("(head -c 200000000 /dev/zero; sleep 1000) | tail",
                          {.memoryMebibytes = 64});
  EXPECT_EQ(classifyFailure("llc", "", hog.exitInfo).reason,
            "used more than 64 MiB of memory");
  EXPECT_EQ(runScript("yes", {.outputMebibytes = 1}).exitInfo.exceededLimit,
            "wrote more than 1 MiB");
}

TEST(Tool, ALongLogKeepsItsStartAndItsEnd) {
  ToolRun run =
      runScript("exec >&2; echo first; yes | head -c 9000000; echo last",
                {.logMebibytes = 1});
  EXPECT_TRUE(run.succeeded());
  EXPECT_THAT(
      run.exitInfo.output,
      AllOf(StartsWith("first"), EndsWith("last\n"), SizeIs(Le(1U << 20))));
}
