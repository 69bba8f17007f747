// Compiles cases in batches, and has each kernel run.

#include "oracle/Oracle.h"

#include "exec/device/DevicePool.h"
#include "lowering/StandIn.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "oracle/Stopwatch.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

/// Larger modules save little more, and lose more when one kernel crashes.
static constexpr size_t batchSize = 64;

static Outcome outcomeOf(CompileFailure failure) {
  constexpr Verdict verdicts[] = {Verdict::Unsupported, Verdict::Crash,
                                  Verdict::InvalidOutput, Verdict::Hang};
  std::string where = failure.tool;
  if (!failure.pass.empty())
    where += " (" + failure.pass + ")";
  return {verdicts[int(failure.kind)], where + ": " + failure.reason,
          std::move(failure)};
}

namespace {

/// The devices for a target, with one binary loaded.
struct LoadedDevices {
  std::vector<DeviceExecutor> gpus;
  /// The devices that the binary cannot be given to, with the reason.
  std::map<std::string, std::string> absent;
  bool allLoaded = true;
  Problem brokenSetUp;
};

} // namespace

static LoadedDevices loadOnDevices(device::DevicePool &devices,
                                   const Target &target, StringRef binary) {
  LoadedDevices loaded;
  std::list<device::Device> &trusted = devices.survey(target).trusted;
  if (trusted.empty())
    return loaded;
  std::string image;
  std::string problem =
      toString(descriptorOf(target).linkForDevice(binary).moveInto(image));
  for (device::Device &device : trusted) {
    const device::DeviceInfo &info = device.info();
    if (problem.empty())
      loaded.gpus.push_back({info.name, &device, info.reconverges});
    else
      loaded.absent[info.name] = problem;
    loaded.allLoaded &= problem.empty() && device.load(image);
    if (device.brokenSetUp())
      loaded.brokenSetUp = device.brokenSetUp();
  }
  return loaded;
}

Error Oracle::judgeBatch(ArrayRef<Job> jobs, JudgeOptions judgeOptions) {
  const Pipeline &pipeline = jobs.front().program->config.pipeline;
  KernelModule module = timed(times, "wrap", [&] {
    return toolchain.wrap(
        map_to_vector(jobs, [](Job job) { return job.program; }));
  });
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

  if (!executor && jobs.size() > 1)
    return judgeInParts(jobs, module.kernels, ofAll, judgeOptions);
  for (Job job : jobs)
    history.note(*job.program, /*compiled=*/!compilation->failure);

  LoadedDevices loaded;
  if (executor && devices && judgeOptions.useDevices)
    loaded = loadOnDevices(*devices, *pipeline.target, compilation->output);
  if (loaded.brokenSetUp)
    return makeError("{0}", *loaded.brokenSetUp);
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
    job.outcome->stoodIn =
        !toolchain.mlirSpelling().hasGpuBallot && needsStandIn(*job.program);
    job.outcome->declinedBy.insert(loaded.absent.begin(), loaded.absent.end());
  }
  if (!loaded.gpus.empty())
    for (device::Device &device : devices->survey(*pipeline.target).trusted)
      device.endTurn();

  // This comes last, since it loads other modules on the devices.
  if (!judgeOptions.confirm || (judgeOptions.verify && jobs.size() == 1))
    return Error::success();
  judgeOptions.verify = true;
  for (Job job : jobs)
    if (job.outcome->verdict != Verdict::Agree)
      if (Error error = judgeBatch(job, judgeOptions))
        return error;
  return Error::success();
}

/// Splits a batch that did not compile: by what the compiler wrote, or else by
/// what has never compiled, or else in halves.
Error Oracle::judgeInParts(ArrayRef<Job> jobs, const Strings &kernels,
                           const Outcome &ofAll, JudgeOptions judgeOptions) {
  StringRef log =
      ofAll.compileFailure ? StringRef(ofAll.compileFailure->log) : "";
  const std::function<bool(size_t)> splits[] = {
      [&](size_t index) { return namesKernel(log, kernels[index]); },
      [&](size_t index) { return history.isUnproven(*jobs[index].program); },
      [&](size_t index) { return index >= jobs.size() / 2; }};

  std::vector<SmallVector<Job>> parts;
  // Each part that holds a hang costs the whole time limit.
  if (ofAll.verdict == Verdict::Hang)
    for (Job job : jobs)
      parts.push_back({job});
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
  auto batches = formBatches(supported, batchSize);
  append_range(batches, formBatches(doubtful, 1));
  for (ArrayRef<const Case *> batch : batches) {
    auto jobs = map_to_vector(batch, [&](const Case *program) {
      return Job{program, &outcomes[program - programs.data()]};
    });
    if (Error error = judgeBatch(jobs, judgeOptions))
      return error;
  }
  return outcomes;
}

} // namespace lanefuzz
