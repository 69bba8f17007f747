// Compiles cases in batches, and has each kernel run.

#include "oracle/Oracle.h"

#include "exec/device/DevicePool.h"
#include "lowering/BallotStandIn.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "oracle/CompileOutcome.h"
#include "oracle/Stopwatch.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// Larger modules save little more, and lose more when one kernel crashes.
static constexpr size_t batchSize = 64;

/// A batch whose kernels take this long one by one may well reach the limit.
static constexpr double secondsOfLargeBatch = 20;

/// Each costs the whole time limit. See `skippedAfterHangs`.
static constexpr unsigned hangsPerBatch = 2;

namespace {

/// The devices for a target, with one binary loaded.
struct LoadedDevices {
  std::vector<DeviceExecutor> gpus;
  /// The devices that the binary cannot be given to, with the reason.
  std::map<std::string, std::string> absent;
  bool allLoaded = true;
  MaybeError setupError;
};

} // namespace

static LoadedDevices loadOnDevices(device::DevicePool &devices,
                                   const Target &target, StringRef binary) {
  LoadedDevices loaded;
  std::list<device::Device> &accepted = devices.scan(target).accepted;
  if (accepted.empty())
    return loaded;
  std::string image;
  std::string problem =
      toString(descriptorOf(target).linkForDevice(binary).moveInto(image));
  for (device::Device &device : accepted) {
    const device::DeviceInfo &info = device.info();
    if (problem.empty())
      loaded.gpus.push_back({info.name, &device, info.reconverges});
    else
      loaded.absent[info.name] = problem;
    loaded.allLoaded &= problem.empty() && device.load(image);
    if (device.setupError())
      loaded.setupError = device.setupError();
  }
  return loaded;
}

/// A binary that the emulator cannot run is the compiler's fault if it is
/// damaged, or lacks the kernel. A user's option can rightly cause either.
static void blameIfDamaged(Outcome &outcome, StringRef binary,
                           ArrayRef<std::string> kernels,
                           const Pipeline &pipeline) {
  if (outcome.verdict != Verdict::Unsupported || pipeline.hasUserArguments())
    return;
  std::optional<std::string> damage =
      binary.empty() ? "it is empty"
                     : descriptorOf(*pipeline.target).findDamage(binary);
  if (!damage && !all_of(kernels, [&](StringRef kernel) {
        return binary.contains(kernel);
      }))
    damage = "a kernel is missing";
  if (damage)
    outcome = outcomeOf(
        {CompileFailure::Kind::InvalidOutput,
         pipeline.target->backend().usesLlvm ? "llc" : "mlir-translate", "",
         "the output is damaged: " + *damage});
}

Error Oracle::judgeBatch(ArrayRef<Job> jobs, JudgeOptions judgeOptions) {
  const Pipeline &pipeline = jobs.front().program->config.pipeline;
  KernelModule module =
      timed(times, "wrap", [&] { return toolchain.wrap(programsOf(jobs)); });
  Expected<Compilation> compilation =
      toolchain.compile({module.text, pipeline, kinds::kernels, kinds::binary,
                         judgeOptions.verify});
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
  if (!compilation->failure)
    blameIfDamaged(ofAll, compilation->output, module.kernels, pipeline);

  if (!executor && jobs.size() > 1) {
    if (!judgeOptions.splits) {
      for (Job job : jobs)
        *job.outcome = ofAll;
      return Error::success();
    }
    double before = inCompiler;
    if (Error error = judgeInParts(jobs, module.kernels, ofAll, judgeOptions))
      return error;
    // Large kernels can use up the time together, and nothing is wrong.
    if (ofAll.verdict == Verdict::Hang &&
        inCompiler - before > secondsOfLargeBatch)
      return Error::success();
    return keepBatchFailure(jobs, module, std::move(ofAll), judgeOptions);
  }
  for (Job job : jobs)
    history.note(*job.program, /*compiled=*/!compilation->failure);

  if (executor && jobs.front().compiled) {
    CodeDigests digests =
        descriptorOf(*pipeline.target).digestKernels(compilation->output);
    std::shared_ptr<Executor> shared = std::move(executor);
    for (auto [job, kernel] : zip_equal(jobs, module.kernels))
      *job.compiled = {shared, kernel, digests.lookup(kernel)};
    return Error::success();
  }

  LoadedDevices loaded;
  if (executor && devices && judgeOptions.useDevices)
    loaded = loadOnDevices(*devices, *pipeline.target, compilation->output);
  if (loaded.setupError)
    return makeError("{0}", *loaded.setupError);
  // A device refuses a whole module for what one of its kernels needs.
  if (!loaded.allLoaded && jobs.size() > 1) {
    for (Job job : jobs)
      if (Error error = judgeBatch(job, judgeOptions))
        return error;
    return Error::success();
  }

  for (auto [job, kernel] : zip_equal(jobs, module.kernels)) {
    *job.outcome = executor
                       ? runAndCompare(*job.program, kernel, *executor, times,
                                       loaded.gpus, judgeOptions.traces)
                       : ofAll;
    if (executor)
      blameIfDamaged(*job.outcome, compilation->output, kernel, pipeline);
    job.outcome->stoodIn =
        !toolchain.mlirSpelling().hasGpuBallot && needsStandIn(*job.program);
    job.outcome->declinedBy.insert(loaded.absent.begin(), loaded.absent.end());
  }
  if (!loaded.gpus.empty())
    for (device::Device &device : devices->scan(*pipeline.target).accepted)
      device.releaseIfExclusive();

  // This comes last, since it loads other modules on the devices.
  if (!judgeOptions.confirm || (judgeOptions.verify && jobs.size() == 1) ||
      ofAll.verdict == Verdict::Hang)
    return Error::success();
  return confirmAlone(jobs, module, judgeOptions);
}

void markIntermittent(Outcome &outcome, bool repeatsInBatch,
                      ArrayRef<const Case *> batch,
                      const KernelModule &module) {
  outcome.reason = (repeatsInBatch ? "only in a batch: " : "only sometimes: ") +
                   outcome.reason;
  outcome.intermittent = {
      repeatsInBatch,
      join(map_range(batch, std::mem_fn(&Case::print)), "\n// -----\n\n"),
      module.text};
}

/// A failure that is gone when its case is alone stays a failure.
Error Oracle::confirmAlone(ArrayRef<Job> jobs, const KernelModule &module,
                           JudgeOptions judgeOptions) {
  JudgeOptions alone = judgeOptions, once = judgeOptions;
  alone.verify = true;
  once.confirm = once.splits = false;
  std::vector<Outcome> again;
  for (auto [index, job] : enumerate(jobs)) {
    if (job.outcome->verdict == Verdict::Agree)
      continue;
    Outcome first = std::move(*job.outcome);
    if (Error error = judgeBatch(job, alone))
      return error;
    if (!isFinding(first.verdict) || isFinding(job.outcome->verdict))
      continue;
    if (again.empty())
      if (Error error = repeat(jobs, once).moveInto(again))
        return error;
    markIntermittent(first,
                     jobs.size() > 1 && again[index].verdict == first.verdict,
                     programsOf(jobs), module);
    *job.outcome = std::move(first);
  }
  return Error::success();
}

/// If the batch did not compile although all its parts do, the first case that
/// has no failure of its own gets that of the batch.
Error Oracle::keepBatchFailure(ArrayRef<Job> jobs, const KernelModule &module,
                               Outcome ofAll, JudgeOptions judgeOptions) {
  const Job *carrier =
      find_if(jobs, [](Job job) { return !isFinding(job.outcome->verdict); });
  // A batch needs more memory than its parts, so a kill is no sign of a bug.
  if (!isFinding(ofAll.verdict) || ofAll.compileFailure->wasKilled ||
      carrier == jobs.end() || any_of(jobs, [](Job job) {
        return job.outcome->compileFailure.has_value();
      }))
    return Error::success();
  judgeOptions.confirm = judgeOptions.splits = false;
  Expected<std::vector<Outcome>> again = repeat(jobs, judgeOptions);
  if (!again)
    return again.takeError();
  markIntermittent(ofAll, again->front().verdict == ofAll.verdict,
                   programsOf(jobs), module);
  *carrier->outcome = std::move(ofAll);
  return Error::success();
}

/// Judges the cases again, and leaves the jobs' outcomes as they are.
Expected<std::vector<Outcome>> Oracle::repeat(ArrayRef<Job> jobs,
                                              JudgeOptions judgeOptions) {
  std::vector<Outcome> outcomes(jobs.size());
  SmallVector<Job> copies;
  for (auto [job, outcome] : zip_equal(jobs, outcomes))
    copies.push_back({job.program, &outcome});
  if (Error error = judgeBatch(copies, judgeOptions))
    return error;
  return outcomes;
}

/// It gives up after a few hangs of the compiler.
Error Oracle::judgeOneByOne(ArrayRef<Job> jobs, JudgeOptions judgeOptions) {
  unsigned hangs = 0;
  for (Job job : jobs) {
    if (hangs == hangsPerBatch)
      *job.outcome = {Verdict::Unsupported, skippedAfterHangs};
    else if (Error error = judgeBatch(job, judgeOptions))
      return error;
    hangs += job.outcome->isCompilerHang();
  }
  return Error::success();
}

/// Splits a batch that did not compile: by what the compiler wrote, or else by
/// what has never compiled, or else in halves.
Error Oracle::judgeInParts(ArrayRef<Job> jobs, const Strings &kernels,
                           const Outcome &ofAll, JudgeOptions judgeOptions) {
  // Each half that holds a hang would cost the whole time limit.
  if (ofAll.verdict == Verdict::Hang)
    return judgeOneByOne(jobs, judgeOptions);
  StringRef log =
      ofAll.compileFailure ? StringRef(ofAll.compileFailure->log) : "";
  const std::function<bool(size_t)> splits[] = {
      [&](size_t index) { return namesKernel(log, kernels[index]); },
      [&](size_t index) { return history.isUnproven(*jobs[index].program); },
      [&](size_t index) { return index >= jobs.size() / 2; }};

  std::vector<SmallVector<Job>> parts;
  for (const auto &isSuspect : splits) {
    if (!parts.empty())
      break;
    SmallVector<Job> others, suspected;
    for (auto [index, job] : enumerate(jobs))
      (isSuspect(index) ? suspected : others).push_back(job);
    // The others go first, since what they prove narrows the search.
    if (!others.empty() && !suspected.empty())
      parts = {others, suspected};
  }
  for (ArrayRef<Job> part : parts)
    if (Error error = judgeBatch(part, judgeOptions))
      return error;
  return Error::success();
}

std::vector<std::vector<const Case *>>
formBatches(ArrayRef<const Case *> programs, size_t limit) {
  std::vector<std::vector<const Case *>> batches;
  for (const Case *program : programs) {
    auto open = find_if(batches, [&](ArrayRef<const Case *> batch) {
      return batch.size() < limit &&
             batch.front()->config.pipeline == program->config.pipeline;
    });
    (open == batches.end() ? batches.emplace_back() : *open).push_back(program);
  }
  return batches;
}

Expected<std::vector<Outcome>> Oracle::judge(ArrayRef<Case> programs,
                                             JudgeOptions judgeOptions) {
  return judgeAll(programs, judgeOptions, nullptr);
}

Expected<std::vector<CompiledCase>> Oracle::compile(ArrayRef<Case> programs,
                                                    bool verify) {
  std::vector<CompiledCase> all(programs.size());
  Expected<std::vector<Outcome>> outcomes =
      judgeAll(programs, {verify, false, false}, all.data());
  if (!outcomes)
    return outcomes.takeError();
  for (auto [compiled, outcome] : zip_equal(all, *outcomes))
    if (outcome.verdict != Verdict::Agree)
      compiled = {nullptr, "", xxh3_64bits(outcome.reason), std::move(outcome)};
  return all;
}

Outcome Oracle::run(const Case &program, const CompiledCase &compiled) {
  if (!compiled.emulator)
    return compiled.outcome;
  Case restated = program.clone();
  restated.mlirVersion = toolchain.mlirMajorVersion();
  return runAndCompare(restated, compiled.kernel, *compiled.emulator, times);
}

Expected<std::vector<Outcome>> Oracle::judgeAll(ArrayRef<Case> programs,
                                                JudgeOptions judgeOptions,
                                                CompiledCase *compiled) {
  std::vector<Case> restated;
  if (!programs.empty() &&
      programs.front().mlirVersion != toolchain.mlirMajorVersion()) {
    for (const Case &program : programs)
      restated.emplace_back(program.clone()).mlirVersion =
          toolchain.mlirMajorVersion();
    programs = restated;
  }

  std::vector<Outcome> outcomes(programs.size());
  std::vector<const Case *> supported, doubtful;
  for (auto [program, outcome] : zip_equal(programs, outcomes)) {
    if (Error error = program.checkSupported())
      outcome = {Verdict::Unsupported, toString(std::move(error))};
    else
      (history.isLikelyToFail(program) ? doubtful : supported)
          .push_back(&program);
  }
  auto jobsOf = [&](ArrayRef<const Case *> batch) {
    return map_to_vector(batch, [&](const Case *program) {
      size_t index = program - programs.data();
      return Job{program, &outcomes[index],
                 compiled ? compiled + index : nullptr};
    });
  };
  for (ArrayRef<const Case *> batch : formBatches(supported, batchSize))
    if (Error error = judgeBatch(jobsOf(batch), judgeOptions))
      return error;
  if (Error error = judgeOneByOne(jobsOf(doubtful), judgeOptions))
    return error;
  return outcomes;
}

} // namespace lanefuzz
