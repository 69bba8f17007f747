// What each kind of report from a compiler is taken for.

#include "lowering/FailureLog.h"

#include <gtest/gtest.h>

#include <csignal>

using namespace lanefuzz;
using Kind = CompileFailure::Kind;

TEST(Failure, KindsAndReasons) {
  struct {
    int signal;
    const char *log;
    Kind kind;
    const char *reason;
  } const examples[] = {
      {SIGPROF, "", Kind::Hang, "llc did not finish"},
      {SIGSEGV, "", Kind::Crash, "SIGSEGV"},
      {SIGSEGV,
       "0  libLLVM.so 0x00007f01 "
       "llvm::sys::PrintStackTrace(llvm::raw_ostream&) + 70\n"
       "1  libc.so.6  0x00007f02\n"
       "2  libLLVM.so 0x00007f03 llvm::Value::getName() const + 4\n",
       Kind::Crash, "SIGSEGV in llvm::Value::getName"},
      {SIGABRT,
       "llc: File.cpp:12: void f(): Assertion `N && \"no node\"' failed.\n",
       Kind::Crash, "Assertion `N && \"no node\"' failed"},
      {SIGABRT, "LLVM ERROR: Cannot select: 0x55aa: i16 = ctpop 0x55bb\n",
       Kind::Crash, "Cannot select ctpop"},
      {SIGABRT,
       "LLVM ERROR: unable to legalize instruction: %7:_(s24) = G_ZEXTLOAD %5 "
       "(in function: kernel_f)\n",
       Kind::Declined, "unable to legalize instruction G_ZEXTLOAD"},
      {0,
       "LLVM ERROR: AMDGPU RegBankLegalize: missing fast rule ('Div' or 'Uni') "
       "for: %9:vgpr(s16) = G_FSHR %1 (in function: kernel_f)\n",
       Kind::Declined, "AMDGPU RegBankLegalize G_FSHR"},
      {0,
       "fatal error: error in backend: cannot select: %3:sgpr(f32) = G_SITOFP "
       "%2\n",
       Kind::Declined, "cannot select G_SITOFP"},
      {0,
       "fatal error: error in backend: Cannot select: 0x55aa: i16 = ctpop "
       "0x55bb\n",
       Kind::Crash, "Cannot select ctpop"},
      {0,
       "error: <unknown>:0:0: in function kernel_f void (): "
       "llvm.amdgcn.permlane64 requires target feature 'gfx11-insts'\n",
       Kind::InvalidOutput,
       "llvm.amdgcn.permlane64 requires target feature 'gfx11-insts'"},
      {SIGABRT,
       "*** Bad machine code: Using an undefined physical register ***\n"
       "LLVM ERROR: Found 1 machine code errors.\n",
       Kind::InvalidOutput,
       "Bad machine code: Using an undefined physical register"},
      {0,
       "error: <unknown>:0:0: in function kernel_f void (): illegal VGPR to "
       "SGPR copy\n",
       Kind::InvalidOutput, "illegal VGPR to SGPR copy"},
      {0,
       "k.mlir:3:1: error: failed to legalize operation 'gpu.rotate' that was "
       "marked\n",
       Kind::Declined, "failed to legalize operation 'gpu.rotate'"},
      {SIGSEGV,
       "k.mlir:3:1: error: failed to legalize operation 'gpu.rotate'\n",
       Kind::Crash, "SIGSEGV"},
      {SIGABRT,
       "Instruction does not dominate all uses!\n"
       "LLVM ERROR: Broken module found, compilation aborted!\n",
       Kind::InvalidOutput, "Broken module found"},
      {0, "k.mlir:3:1: error: 'llvm.add' op requires the same type\n",
       Kind::InvalidOutput, "'llvm.add' op requires the same type"}};
  for (const auto &[signal, log, kind, reason] : examples) {
    CompileFailure failure = classifyFailure("llc", "", {signal, 1, log});
    EXPECT_EQ(failure.kind, kind) << log;
    EXPECT_EQ(failure.reason, reason);
  }
}

TEST(Failure, NamesTheInnermostPass) {
  EXPECT_EQ(classifyFailure(
                "llc", "",
                {SIGSEGV, 0,
                 "0.\tRunning pass 'Function Pass Manager' on module 'm'.\n"
                 "1.\tRunning pass 'GCN DPP Combine' on function '@k'\n"})
                .pass,
            "GCN DPP Combine");
}
