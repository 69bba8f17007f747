// What a module declares: kernels, functions, variables and source lines.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Interpreter.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::ptx {
namespace {

using Status = LaunchResult::Status;

TEST(PtxModule, FunctionsRecurseWithFramesOfTheirOwn) {
  const char *factorial = R"(
    .func (.reg .b32 out) factorial(.reg .b32 n);
    .func (.reg .b32 out) factorial(.reg .b32 n) {
      .local .b32 saved; .reg .pred isZero;
      mov.b32 out, 1; setp.eq.b32 isZero, n, 0; @isZero ret;
      st.local.b32 [saved], n; sub.s32 n, n, 1;
      call (out), factorial, (n);
      ld.local.b32 n, [saved]; mul.lo.s32 out, out, n;
    })";
  EXPECT_THAT(resultsOf(runBody("call (%r0), factorial, (%t);", launchOf(6),
                                factorial)),
              ElementsAre(1, 1, 2, 6, 24, 120));
  Launch launch = launchOf(1);
  launch.instructionBudget = UINT64_MAX;
  EXPECT_EQ(runBody("call (%r0), factorial, (-1);", launch, factorial).reason,
            "stack overflow");
}

TEST(PtxModule, AFunctionThatIsOnlyDeclaredCannotBeCalled) {
  const char *declarations =
      ".extern .func f(); .extern .func __assertfail() .noreturn;";
  LaunchResult result = runBody("call f;", launchOf(1), declarations);
  EXPECT_EQ(result.status, Status::Unsupported);
  EXPECT_EQ(result.reason, "a call of f, which the module does not define");
  EXPECT_EQ(runBody("call __assertfail;", launchOf(1), declarations).reason,
            "an assertion failed");
}

TEST(PtxModule, InitializersHoldNumbersAndAddresses) {
  const char *variables = R"(
    .func (.param .b32 r) other(.param .b32 v);
    .alias other, twice;
    .global .f32 numbers[] = {1.5, -2};
    .global .u64 pointers[2] = {generic(numbers)+4, other};
    .global .align 8 .u8 bytes[] = {0xFF(table), 0xFF00(table), 0xFF0000(table),
        0xFF000000(table), 0xFF00000000(table), 0xFF0000000000(table), 0, 0};)";
  auto run = [&](const char *body) {
    return resultsOf(runBody(body, launchOf(1), variables))[0];
  };
  EXPECT_EQ(run("ld.b64 %d1, [pointers]; ld.b32 %r0, [%d1];"), 0xc0000000);
  EXPECT_EQ(run("ld.b64 %d1, [pointers+8]; call (%r0), %d1, (4), P;"), 8U);
  EXPECT_EQ(run("ld.b64 %d1, [bytes]; ld.b32 %r0, [%d1];"), 7U);
}

TEST(PtxModule, DynamicSharedMemoryFollowsTheVariablesInUse) {
  const char *definitions = R"(
    .extern .shared .align 4 .b8 dynamic[];
    .func f() { .shared .b8 small[20]; st.shared.b8 [small], 0; })";
  Launch launch = launchOf(1);
  launch.dynamicSharedBytes = 8;
  auto run = [&](const char *body) {
    return runBody(body, launch, definitions);
  };
  EXPECT_THAT(resultsOf(run("mov.u32 %r0, dynamic;")), Each(0));
  EXPECT_THAT(resultsOf(run("call f; mov.u32 %r0, dynamic+4;")), Each(36));
  EXPECT_EQ(run("st.shared.b8 [dynamic+8], 0;").reason,
            "write outside shared memory");
  launch.dynamicSharedBytes = 64 * 1024;
  EXPECT_THAT(run("call f;").reason, HasSubstr("20 bytes of static"));
}

TEST(PtxModule, KernelsHaveSignatures) {
  using Kind = KernelSignature::Parameter::Kind;
  auto interpreter = cantFail(createInterpreter(sm100, moduleHeader() + R"(
    .entry a(.param .u64 .ptr.global.align 1 p, .param .u64 q, .param .f64 x,
             .param .align 4 .b8 s[12]) .maxntid 16, 4 .minnctapersm 2 {}
    .entry b(.param .u64 p) .reqntid 8, 2 {
      .reg .b64 d; ld.param.b64 d, [p]; ld.b8 d, [d+3];
    })"));
  std::vector<KernelSignature> kernels = interpreter->kernels();
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_THAT(kernels[0].parameters,
              ElementsAre(FieldsAre(Kind::Pointer, 8),
                          FieldsAre(Kind::PointerOrScalar, 8),
                          FieldsAre(Kind::Scalar, 8),
                          FieldsAre(Kind::Scalar, 12)));
  EXPECT_EQ(kernels[0].maxThreads, 64U);
  EXPECT_EQ(kernels[1].requiredThreads, Dim3(8, 2));
  EXPECT_THAT(interpreter
                  ->run({.kernel = "b",
                         .threads = {8, 2},
                         .arguments = {{Argument::Kind::Null}},
                         .instructionBudget = 9})
                  .detail,
              HasSubstr("offset 3 from a null pointer"));
}

TEST(PtxModule, AFaultNamesItsLines) {
  auto interpreter = cantFail(createInterpreter(
      sm100, "\xef\xbb\xbf.version 8.0\r\n.target sm_90, debug\r\n"
             ".address_size 64\r\n.entry k() {\r\n"
             ".loc 2 14 5, function_name L, inlined_at 1 3 0\r\n"
             "\tbar.sync \t99;\r\n}\r\n.file 2 \"/src/scan.cu\", 1, 2\r\n"
             ".section .debug_str { L: .b8 0 }\r\n"));
  EXPECT_EQ(
      interpreter->run({.kernel = "k", .threads = 1, .instructionBudget = 9})
          .detail,
      "`bar.sync 99` at line 6 (scan.cu:14)");
}

TEST(PtxModule, TheTargetIsTheEarliestThatRunsIt) {
  auto targetOf = [](const char *architecture) -> std::string {
    llvm::Expected<const Target *> target =
        targetOfPtx(moduleHeader(architecture));
    return target ? std::string((*target)->name) : toString(target.takeError());
  };
  EXPECT_EQ(targetOf("sm_52"), "sm_80");
  EXPECT_EQ(targetOf("sm_89"), "sm_90");
  EXPECT_EQ(targetOf("sm_90a"), "sm_90");
  EXPECT_THAT(targetOf("sm_999"), HasSubstr("runs on none"));
}

} // namespace

} // namespace lanefuzz::ptx
