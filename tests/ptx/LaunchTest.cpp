// Garbage, the ways in which a launch fails, and malformed modules.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Interpreter.h"
#include "support/Random.h"

#include <gmock/gmock.h>

using namespace testing;

namespace lanefuzz::ptx {
namespace {

using Status = LaunchResult::Status;

TEST(PtxLaunch, UndefinedValuesDependOnTheSeedAlone) {
  for (const char *body :
       {"mov.b32 %r0, %r1;", "ld.local.b32 %r0, [depot];", "div.u32 %r0, 1, 0;",
        "rem.s32 %r0, 1, 0;", "div.s64 %d0, 0x8000000000000000, -1;",
        "neg.f32 %r0, 0f7FC00000;", "ld.b32 %r0, [%data+16];",
        "shfl.sync.idx.b32 %r0, 1, 5, 31, -1;",
        "shl.b32 %r1, 1, %t; shfl.sync.bfly.b32 %r0, 1, 1, 31, %r1;"}) {
    Launch launch = launchOf(2);
    Values first = resultsOf(runBody(body, launch));
    EXPECT_EQ(resultsOf(runBody(body, launch)), first) << body;
    ++launch.garbageSeed;
    EXPECT_NE(resultsOf(runBody(body, launch)), first) << body;
  }
}

TEST(PtxLaunch, EndsWithAStableReason) {
  struct Ending {
    const char *body;
    Status status;
    const char *reason;
  };
  const Ending endings[] = {
      {"trap;", Status::Fault, "trap"},
      {"st.b8 [%data+16], 0;", Status::Fault, "write outside the buffers"},
      {"st.b32 [table], 0;", Status::Fault, "write outside the buffers"},
      {"ld.b8 %r0, [%data+-1];", Status::Fault, "read outside the buffers"},
      {"ld.v2.b32 {%r0, %r1}, [%data+4];", Status::Fault, "misaligned access"},
      {"st.local.b8 [depot+16], 0;", Status::Fault,
       "access outside local memory"},
      {"ld.param.b8 %r0, [scalar+99];", Status::Fault,
       "read outside the parameters"},
      {"T: .branchtargets L; brx.idx %t, T; L:", Status::Fault,
       "brx.idx past the end of its targets"},
      {"bar.warp.sync 1;", Status::Fault,
       "a lane is not in its own member mask"},
      {"L: bra L;", Status::Hang, "exceeded the instruction budget"},
      {"ld.shared.b8 %r0, [tile+8192];", Status::Fault,
       "read outside shared memory"},
      {"st.param.b8 [scalar], 0;", Status::Fault,
       "write to a kernel's parameter"},
      {"cvta.local.u64 %d1, depot; red.add.u32 [%d1], 1;", Status::Fault,
       "an atomic access outside global and shared memory"},
      {"call (%r0), twice, ();", Status::Fault,
       "a call that does not match the callee's signature"},
      {"call (%r0), %data, (%t), P;", Status::Fault,
       "a call of an address that is no function"},
      {"alloca.u64 %d1, -1;", Status::Fault, "stack overflow"},
      {"stackrestore.u64 99;", Status::Fault,
       "stackrestore outside the stack frame"},
      {"bar.sync 16;", Status::Fault, "a barrier number above 15"},
      {"bar.sync 1, 2;", Status::Fault,
       "a barrier's count is not a multiple of the warp size"},
      {"bar.sync %t;", Status::Fault,
       "the threads of a warp wait at different barriers"},
      {"cp.async.ca.shared.global [tile], [%data], 4, 8;", Status::Fault,
       "a cp.async of a bad size"},
      {"mbarrier.arrive.shared.b64 _, [tile];", Status::Fault,
       "an mbarrier that is not initialized"},
      {"movmatrix.sync.aligned.m8n8.trans.b16 %r0, %t;", Status::Fault,
       "not all threads of a warp execute an .aligned instruction together"},
      {"barrier.cluster.wait;", Status::Unsupported,
       "instruction barrier.cluster.wait"},
      {"tex.1d.v4.s32.s32 {%r0, %r1, %r2, %r3}, [%d1, {%t}];",
       Status::Unsupported, "instruction tex.1d.v4.s32.s32"},
      {"ldmatrix.sync.aligned.m8n8.x2.b16 {%r0}, [%d1];", Status::Unsupported,
       "operands of ldmatrix.sync.aligned.m8n8.x2.b16"},
      {"call.uni (a), f, (b, c);", Status::Unsupported, "operands of call.uni"},
      {"mov.u32 %r0, %envreg3;", Status::Unsupported, "register %envreg"},
      {"@%p8 ret;", Status::Unsupported, "register %p"},
      {"add.s32 %r0, %r1;", Status::Unsupported, "operands of add.s32"},
      {"add.s32 %r0, %r1, %d1;", Status::Unsupported, "operands of add.s32"},
      {"add.s32 %r0, 1, 2*3;", Status::Unsupported, "operands of add.s32"},
      {"bra NOWHERE;", Status::Unsupported, "operands of bra"},
      {"bra L; barrier.cluster.wait; L:", Status::Finished, ""},
  };
  for (const Ending &ending : endings) {
    LaunchResult result = runBody(ending.body, launchOf(2));
    EXPECT_EQ(result.status, ending.status) << ending.body;
    EXPECT_EQ(result.reason, ending.reason) << ending.body;
  }
}

TEST(PtxLaunch, MustFitTheKernel) {
  Launch launch = launchOf(1);
  launch.kernel = "other";
  EXPECT_EQ(runBody("", launch).reason, "no such kernel");
  EXPECT_THAT(runBody("", launchOf(1025)).reason,
              HasSubstr("1 to 1024 threads"));
  launch = launchOf(1);
  launch.arguments[2].kind = Argument::Kind::Buffer;
  EXPECT_THAT(runBody("", launch).reason, HasSubstr("argument 2"));
  launch.arguments.pop_back();
  EXPECT_THAT(runBody("", launch).reason, HasSubstr("argument 2"));

  auto interpreter = cantFail(createInterpreter(
      sm100, moduleHeader() + ".func f() { { ret; } }"
                              ".entry k() .maxntid 32, 1, 1 { ret; }"));
  launch = {.kernel = "k", .threads = 32, .instructionBudget = 1};
  EXPECT_EQ(interpreter->run(launch).status, Status::Finished);
  ++launch.threads.x;
  EXPECT_THAT(interpreter->run(launch).reason, HasSubstr("workgroup size"));
}

TEST(PtxLaunch, MalformedModulesAreErrors) {
  const std::pair<std::string, const char *> cases[] = {
      {"", "line 1: expected '.version'"},
      {".version 8.8 .target sm_103 .address_size 64",
       "does not run on sm_100"},
      {".version 8.8 .target sm_90a .address_size 64",
       "does not run on sm_100"},
      {".version 8.0\n.target sm_90\n.address_size 32",
       "line 3: expected '64'"},
      {moduleHeader() + ".entry k() { ret;", "unexpected end"},
      {moduleHeader() + kernelAround("L: L:"), "'L' is declared twice"},
      {moduleHeader() + kernelAround("") + kernelAround(""), "defined twice"},
      {moduleHeader() + kernelAround(".local .b64 a[0x2000000000000000];"),
       "too large"},
      {moduleHeader() + ".global .align 0 .b8 a;", "bad alignment"},
      {moduleHeader() + ".global .b8 a[1] = {1, 2};", "too many initializers"},
      {moduleHeader() + ".global .b8 a[0x100000000];", "too large"},
      {moduleHeader() + ".entry k(.param .b8 a[0]) {}", "'a' is empty"},
      {moduleHeader() + ".entry k()" + std::string(300, '{'),
       "nested too deeply"},
  };
  for (const auto &[text, message] : cases)
    EXPECT_THAT(toString(createInterpreter(sm100, text).takeError()),
                HasSubstr(message));
}

TEST(PtxLaunch, DamagedModulesAreRefusedOrRun) {
  Random random({1});
  unsigned refused = 0, finished = 0;
  for (const Example &example : allExamples()) {
    unsigned threads = std::max<size_t>(example.results.size(), 4);
    std::string whole = moduleHeader() + kernelAround(example.body);
    for (unsigned attempt = 0; attempt < 12; ++attempt) {
      std::string text = whole;
      size_t position = random.below(text.size());
      if (attempt == 0)
        text.resize(position);
      else
        text[position] = random.pick(whole);
      auto interpreter = createInterpreter(sm100, text);
      if (errorToBool(interpreter.takeError()))
        ++refused;
      else
        finished +=
            (*interpreter)->run(launchOf(threads)).status == Status::Finished;
    }
  }
  EXPECT_GT(refused, 0u);
  EXPECT_GT(finished, 0u);
}

} // namespace
} // namespace lanefuzz::ptx
