// Each kernel has its own pipeline and its own module, since calls, the stack
// and shared memory make the kernels of one module depend on each other.

#include "campaign/KernelRunner.h"

#include "ir/Context.h"
#include "ir/EmbeddedLlvm.h"
#include "oracle/Stopwatch.h"
#include "report/KernelReport.h"

using namespace llvm;

namespace lanefuzz {

/// Verifying the output triples the time of a compilation.
static constexpr unsigned kernelsPerVerified = 6;

/// Each kernel runs on three of its eight sets of inputs: one of any bits, one
/// of edge values or small integers, and one of floats.
static uint32_t skippedSetsOf(uint64_t number) {
  unsigned edgesOrSmall = std::array{3, 1, 3, 5}[number % 4],
           floats = std::array{2, 4, 6}[number % 3];
  return ~(1U << 7 | 1U << edgesOrSmall | 1U << floats);
}

KernelRunner::KernelRunner(const CampaignOptions &options)
    : options(options), toolchain(options.createToolchain()),
      others(
          map_range(options.otherToolchains,
                    [](const ToolchainFactory &create) { return create(); })),
      triager(*toolchain,
              {.reduces = options.reduces,
               .isCampaign = true,
               .onProgress =
                   [&options](const KernelFailure &, bool) {
                     return !options.triageDeadline ||
                            std::chrono::steady_clock::now() <
                                *options.triageDeadline;
                   },
               .known = options.known,
               .others = others,
               .baseline = options.hasBaseline ? others.front().get() : nullptr,
               .addReport = addKernelReport}),
      context(createContext()) {}

/// Its time is that on the clock, since it runs many tools.
Error KernelRunner::triage(const KernelFailure &failure, WorkReport &report) {
  auto start = std::chrono::steady_clock::now();
  Error error =
      triager.examine(failure).moveInto(report.findings.emplace_back());
  report.tally.cpuSeconds["triage"] +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  return error;
}

Error KernelRunner::checkOne(const KernelCase &program, uint64_t number,
                             WorkReport &report) {
  Tally &tally = report.tally;
  tally.kernels += program.mlir.empty();
  KernelOracle oracle(program, *toolchain);
  std::optional<KernelOracle> baseline;
  if (options.hasBaseline) {
    Expected<bool> isSame = oracle.compilesAlike(
        program.how, baseline.emplace(program, *others.front()));
    if (!isSame)
      return isSame.takeError();
    ++(*isSame ? tally.unchanged : tally.changed);
    tally.programs += *isSame;
    if (*isSame)
      return Error::success();
  }

  KernelJudgeOptions judging = {.verify = baseline ||
                                          number % kernelsPerVerified == 0,
                                .skippedSets = skippedSetsOf(number)};
  KernelFailure judged = {program};
  if (Error error =
          oracle.judgeOne(program.how, judging).moveInto(judged.outcome))
    return error;
  // A verifier can see the cause of what has gone wrong.
  if (judged.outcome.verdict < Verdict::Agree &&
      !judged.outcome.isCompilerHang() && !std::exchange(judging.verify, true))
    if (Error error =
            oracle.judgeOne(program.how, judging).moveInto(judged.outcome))
      return error;
  tally.add(program.how.pipeline, judged.outcome);
  for (const auto &[stage, seconds] : oracle.cpuTimes)
    tally.cpuSeconds[stage] += seconds;

  bool fails = judged.outcome.verdict < Verdict::Agree;
  if (baseline) {
    Expected<KernelOutcome> before = baseline->judgeOne(program.how, judging);
    if (!before)
      return before.takeError();
    noteDifference(
        judged.outcome, *before, program.name + ".ll",
        [&] { return program.print(); }, report);
    if (fails && baselineFailsToo(judged.outcome, *before)) {
      report.findings.push_back(describeBaselineFailure(judged));
      return Error::success();
    }
  }
  return fails ? triage(judged, report) : Error::success();
}

Expected<WorkReport> KernelRunner::check(const Assignment &assignment) {
  WorkReport report;
  for (uint64_t number : seq(assignment.first, assignment.end)) {
    KernelCase program = timed(report.tally.cpuSeconds, "generate", [&] {
      return options.kernels->make(*context, *assignment.target, number);
    });
    if (Error error = checkOne(program, number, report))
      return error;
  }
  // Scripts for the first release open these two files of every finding.
  for (Finding &finding : report.findings)
    for (std::string name : {"case", "original"})
      if (auto file = finding.files.find(name + ".ll");
          file != finding.files.end())
        finding.files[name + ".mlir"] = embedInMlir(file->second);
  if (options.steering)
    report.tally.removed = options.steering->takeRemoved();
  return report;
}

} // namespace lanefuzz
