// What is known of a child that has crashed.

#include "lowering/CrashReport.h"
#include "lowering/FailureLog.h"

#include "llvm/Support/PrettyStackTrace.h"

#include <gmock/gmock.h>

using namespace lanefuzz;

static CompileFailure crashIn(void (*work)()) {
  Child child([&](const Channel &parent) {
    sendStackOnCrash(parent, 's');
    llvm::PrettyStackTraceString outer("Running pass 'outer'");
    llvm::PrettyStackTraceString inner("Running pass 'inner'");
    work();
  });
  std::string stack = describeStack(child.channel().receive()->substr(1));
  ExitInfo exitInfo = child.wait();
  exitInfo.output += stack;
  return classifyFailure("llc", "", exitInfo);
}

TEST(CrashReport, NamesThePassAndTheFunction) {
  CompileFailure failure =
      crashIn([] { std::ignore = mlir::Type().getContext(); });
  EXPECT_EQ(failure.pass, "inner");
  EXPECT_EQ(failure.reason, "SIGSEGV in mlir::Type::getContext");
}

static int descend(const volatile int *depth) {
  volatile int deeper = *depth + 1;
  return deeper < 0 ? 0 : descend(&deeper) + deeper;
}

TEST(CrashReport, SurvivesAStackThatHasRunOut) {
  CompileFailure failure = crashIn([] {
    int depth = 0;
    descend(&depth);
  });
  EXPECT_EQ(failure.pass, "inner");
  EXPECT_THAT(failure.reason, testing::StartsWith("SIGSEGV"));
}
