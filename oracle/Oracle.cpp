// Compiles cases in batches, and has each kernel run.

#include "oracle/Oracle.h"

#include "lowering/Kernel.h"
#include "oracle/Compare.h"
#include "oracle/Emulators.h"
#include "oracle/Stopwatch.h"

using namespace llvm;

namespace lanefuzz {

/// Larger modules save little more, and lose more when one kernel crashes.
static constexpr size_t batchSize = 16;

static Outcome outcomeOf(CompileFailure failure) {
  constexpr Verdict verdicts[] = {Verdict::Unsupported, Verdict::Crash,
                                  Verdict::InvalidOutput, Verdict::Hang};
  std::string where = failure.tool;
  if (!failure.pass.empty())
    where += " (" + failure.pass + ")";
  return {verdicts[int(failure.kind)], where + ": " + failure.reason,
          std::move(failure)};
}

Error Oracle::judgeBatch(ArrayRef<Job> jobs, Rigour rigour) {
  const Pipeline &pipeline = jobs.front().program->config.pipeline;
  KernelModule module = timed(times, "wrap", [&] {
    return wrapInKernels(
        map_to_vector(jobs, [](Job job) { return job.program; }));
  });
  Expected<Compilation> compilation = toolchain.compile(
      {module.text, pipeline, Stage::Kernels, Stage::Binary, rigour.verify});
  if (!compilation)
    return compilation.takeError();
  for (const auto &[stage, seconds] : compilation->cpuSeconds) {
    times[stage] += seconds;
    inCompiler += seconds;
  }

  std::unique_ptr<Executor> executor;
  Outcome ofAll;
  if (compilation->failure)
    ofAll = outcomeOf(*compilation->failure);
  else if (Error error = timed(times, "execute", [&] {
             return createEmulator(*pipeline.target, compilation->output)
                 .moveInto(executor);
           }))
    ofAll = {Verdict::Unsupported, toString(std::move(error))};

  for (auto [job, kernel] : zip_equal(jobs, module.kernels)) {
    *job.outcome = executor
                       ? runAndCompare(*job.program, kernel, *executor, times)
                       : ofAll;
    bool confirms = rigour.confirm && job.outcome->verdict != Verdict::Agree;
    bool again =
        jobs.size() > 1 ? confirms || !executor : confirms && !rigour.verify;
    // The other cases of a batch that did not compile are not under suspicion.
    bool verify = rigour.verify || (confirms && (executor || jobs.size() == 1));
    if (again)
      if (Error error = judgeBatch(job, {verify, rigour.confirm}))
        return error;
  }
  return Error::success();
}

Expected<std::vector<Outcome>> Oracle::judge(ArrayRef<Case> programs,
                                             Rigour rigour) {
  std::vector<Outcome> outcomes(programs.size());
  std::vector<std::vector<Job>> batches;
  for (auto [program, outcome] : zip_equal(programs, outcomes)) {
    if (Error error = program.checkSupported()) {
      outcome = {Verdict::Unsupported, toString(std::move(error))};
      continue;
    }
    const Pipeline &pipeline = program.config.pipeline;
    auto open = find_if(batches, [&](ArrayRef<Job> batch) {
      return batch.size() < batchSize &&
             batch.front().program->config.pipeline == pipeline;
    });
    (open == batches.end() ? batches.emplace_back() : *open)
        .push_back({&program, &outcome});
  }
  for (ArrayRef<Job> batch : batches)
    if (Error error = judgeBatch(batch, rigour))
      return error;
  return outcomes;
}

} // namespace lanefuzz
