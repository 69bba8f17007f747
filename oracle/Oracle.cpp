// Compiles cases in batches, and has each kernel run.

#include "oracle/Oracle.h"

#include "exec/device/DevicePool.h"
#include "lowering/Kernel.h"
#include "lowering/StandIn.h"
#include "oracle/Compare.h"
#include "oracle/Emulators.h"
#include "oracle/Linker.h"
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

namespace {

/// The devices for a target, with one binary loaded.
struct Panel {
  std::vector<Witness> witnesses;
  /// The devices that the binary cannot be given to, with the reason.
  std::map<std::string, std::string> absent;
  bool allLoaded = true;
};

} // namespace

static Panel convene(device::DevicePool &devices, const Target &target,
                     StringRef binary) {
  Panel panel;
  std::list<device::Device> &trusted = devices.survey(target).trusted;
  if (trusted.empty())
    return panel;
  std::string image;
  std::string problem = toString(linkForDevice(target, binary).moveInto(image));
  for (device::Device &device : trusted) {
    const device::DeviceInfo &info = device.info();
    if (problem.empty())
      panel.witnesses.push_back({info.name, &device, info.reconverges});
    else
      panel.absent[info.name] = problem;
    panel.allLoaded &= problem.empty() && device.load(image);
  }
  return panel;
}

Error Oracle::judgeBatch(ArrayRef<Job> jobs, Rigour rigour) {
  const Pipeline &pipeline = jobs.front().program->config.pipeline;
  KernelModule module = timed(times, "wrap", [&] {
    return wrapInKernels(
        map_to_vector(jobs, [](Job job) { return job.program; }),
        toolchain.hasGpuBallot());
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

  Panel panel;
  if (executor && devices && rigour.useDevices)
    panel = convene(*devices, *pipeline.target, compilation->output);
  // A device refuses a whole module for what one of its kernels needs.
  if (!panel.allLoaded && jobs.size() > 1) {
    for (Job job : jobs)
      if (Error error = judgeBatch(job, rigour))
        return error;
    return Error::success();
  }

  for (auto [job, kernel] : zip_equal(jobs, module.kernels)) {
    *job.outcome = executor ? runAndCompare(*job.program, kernel, *executor,
                                            times, panel.witnesses)
                            : ofAll;
    job.outcome->stoodIn =
        !toolchain.hasGpuBallot() && needsStandIn(*job.program);
    job.outcome->declinedBy.insert(panel.absent.begin(), panel.absent.end());
  }

  // This comes last, since it loads other modules on the devices.
  for (Job job : jobs) {
    bool confirms = rigour.confirm && job.outcome->verdict != Verdict::Agree;
    bool again =
        jobs.size() > 1 ? confirms || !executor : confirms && !rigour.verify;
    // The other cases of a batch that did not compile are not under suspicion.
    bool verify = rigour.verify || (confirms && (executor || jobs.size() == 1));
    if (again)
      if (Error error =
              judgeBatch(job, {verify, rigour.confirm, rigour.useDevices}))
        return error;
  }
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
                                             Rigour rigour) {
  std::vector<Case> restated;
  if (!programs.empty() &&
      programs.front().mlirVersion != toolchain.mlirVersion()) {
    for (const Case &program : programs)
      restated.emplace_back(program.clone()).mlirVersion =
          toolchain.mlirVersion();
    programs = restated;
  }

  std::vector<Outcome> outcomes(programs.size());
  std::vector<const Case *> supported;
  for (auto [program, outcome] : zip_equal(programs, outcomes)) {
    if (Error error = program.checkSupported())
      outcome = {Verdict::Unsupported, toString(std::move(error))};
    else
      supported.push_back(&program);
  }
  for (ArrayRef<const Case *> batch : formBatches(supported, batchSize)) {
    auto jobs = map_to_vector(batch, [&](const Case *program) {
      return Job{program, &outcomes[program - programs.data()]};
    });
    if (Error error = judgeBatch(jobs, rigour))
      return error;
  }
  return outcomes;
}

} // namespace lanefuzz
