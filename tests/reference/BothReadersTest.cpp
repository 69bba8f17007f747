// A generated program means the same as MLIR and as the LLVM IR that it
// becomes.

#include "exec/reference/KernelReference.h"
#include "gen/Generator.h"
#include "ir/LlvmText.h"
#include "lowering/GpuKernel.h"
#include "oracle/Compare.h"
#include "oracle/LaneGrid.h"
#include "oracle/Oracle.h"
#include "tests/support/Cases.h"
#include "triage/Reducer.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::test {
namespace {

/// Takes the place of an emulator. What the LLVM IR leaves open comes out
/// wrong, so it must be open in MLIR too.
class LlvmReader : public Executor {
public:
  LlvmReader(const Module &module, const Target &target)
      : module(module), target(target) {}

  LaunchResult run(const Launch &launch) override {
    KernelEvaluation evaluation =
        evaluateKernel(*module.getFunction(launch.kernel), target, launch,
                       {.instructionBudget = 10'000'000});
    if (evaluation.status != KernelEvaluation::Status::Defined)
      return {LaunchResult::Status::Fault, evaluation.reason};
    LaunchResult result = {.arguments = launch.arguments};
    for (auto [argument, buffer] : zip(result.arguments, evaluation.buffers))
      for (auto [byte, value, certainty] :
           zip(argument.bytes, buffer.bytes, buffer.certainty))
        byte = certainty == Certainty::Unconstrained ? ~value : value;
    return result;
  }

private:
  const Module &module;
  const Target &target;
};

class BothReaders : public testing::TestWithParam<const char *> {};

} // namespace

static Outcome compareReaders(const Case &program, Toolchain &toolchain) {
  const Pipeline &pipeline = program.config.pipeline;
  KernelModule wrapped = toolchain.wrap(&program);
  Compilation compiled = orDie(toolchain.compile(
      {wrapped.text, pipeline, kinds::kernels, kinds::translated}));
  if (compiled.failure)
    return {Verdict::Unsupported};
  LLVMContext llvmContext;
  std::unique_ptr<Module> module = parseOwnLlvm(compiled.output, llvmContext);
  dropStatedRanges(*module);
  LlvmReader reader(*module, *pipeline.target);
  CpuTimes times;
  Outcome outcome =
      runAndCompare(program, wrapped.kernels.front(), reader, times);
  // If the code is wrong too, both readers are right and the conversion is not.
  if (isFinding(outcome.verdict) &&
      orDie(Oracle(toolchain).judge(program)).front().verdict < Verdict::Agree)
    return {Verdict::Unsupported};
  return outcome;
}

static std::string reducedText(const Failure &failure, Toolchain &toolchain) {
  Failure reduced = orDie(reduce(failure, [&](ArrayRef<Case> programs) {
    std::vector<Outcome> outcomes;
    for (const Case &program : programs)
      outcomes.push_back(compareReaders(program, toolchain));
    return outcomes;
  }));
  std::string text = reduced.outcome.reason + "\n" + reduced.program.print();
  raw_string_ostream stream(text);
  if (reduced.outcome.mismatch)
    printMismatch(stream, *reduced.outcome.mismatch, /*waveSize=*/16);
  return text;
}

/// LANEFUZZ_PROGRAMS gives a longer run.
TEST_P(BothReaders, AgreeOnGeneratedPrograms) {
  const char *asked = std::getenv("LANEFUZZ_PROGRAMS");
  unsigned count = asked ? std::stoi(asked) : 64, agreed = 0;
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  PartialConfig flags = {
      .opt = 0, .selector = Selector::Dag, .passes = Strings()};
  for (unsigned number : seq(count)) {
    Case program = generateCase(context(), flags, target(GetParam()), number);
    Outcome outcome = compareReaders(program, *toolchain);
    EXPECT_FALSE(isFinding(outcome.verdict))
        << reducedText({program.clone(), outcome}, *toolchain);
    agreed += outcome.verdict == Verdict::Agree;
  }
  RecordProperty("agreed", int(agreed));
  EXPECT_GT(agreed, count * 8 / 10);
}

INSTANTIATE_TEST_SUITE_P(Targets, BothReaders,
                         testing::Values("gfx942", "gfx1201", "sm_90"));

} // namespace lanefuzz::test
