// Takes the modules of a bundle one by one, and keeps count.

#include "exec/device/BundleRun.h"

#include "exec/device/DevicePool.h"

#include <csignal>
#include <filesystem>
#include <iostream>

namespace lanefuzz::device {
namespace {

using Status = LaunchResult::Status;

/// Of the programs of one target on one device.
struct ResultCounts {
  uint64_t matched = 0, differed = 0, unsupported = 0;
  std::map<std::string, uint64_t> reasons;
};

class BundleRun {
public:
  BundleRun(const RunnerOptions &options, RecordFileWriter &output)
      : output(output),
        pool(options, [this](const Target &target, PackedModule &selfTest) {
          selfTest = selfTests.at(&target);
          return MaybeError();
        }) {}

  void take(const PackedModule &module);
  /// Prints the counts. Returns their sums.
  ResultCounts report() const;

  /// Set if a device was not set up for some module.
  MaybeError setupError;

private:
  void runOn(Device &device, const PackedModule &module);

  RecordFileWriter &output;
  std::map<const Target *, PackedModule> selfTests;
  DevicePool pool;
  /// By target and device.
  std::map<std::string, ResultCounts> counts;
};

} // namespace

static volatile std::sig_atomic_t interrupted = 0;

/// Stops at the first launch that goes wrong. Returns the program's outcome:
/// `Finished` with a reason if its results differ.
static LaunchResult runTestLaunches(Device &device,
                                    const PackedProgram &program,
                                    std::vector<LaunchResult> &results) {
  LaunchResult outcome = {Status::Unsupported, "there is nothing to compare"};
  for (const TestLaunch &testLaunch : program.testLaunches) {
    const LaunchResult &result = results.emplace_back(
        testLaunch.diverges && !device.info().reconverges
            ? LaunchResult{Status::Unsupported, divergenceNotPromised}
            : device.run(testLaunch.launch));
    if (testLaunch.accepts(result))
      outcome = {};
    else if (result.status == Status::Finished)
      return {Status::Finished, "the results differ"};
    else if (result.status != Status::Unsupported)
      return result;
    else if (outcome.status == Status::Unsupported)
      outcome = result;
  }
  return outcome;
}

void BundleRun::runOn(Device &device, const PackedModule &module) {
  std::string place = module.target + " on " + device.info().name;
  ResultCounts &count = counts[place];
  ModuleResults record = {module.target, device.info().name};
  device.load(module.image());
  if (device.setupError()) {
    setupError = device.setupError();
    return;
  }
  for (const PackedProgram &program : module.programs) {
    std::vector<LaunchResult> results;
    LaunchResult outcome = runTestLaunches(device, program, results);
    if (outcome.status == Status::Unsupported) {
      ++count.unsupported;
      ++count.reasons[outcome.reason];
      record.unsupported.push_back(outcome.reason);
      continue;
    }
    bool differs = !outcome.reason.empty();
    ++(differs ? count.differed : count.matched);
    if (differs)
      std::cout << "@" << program.name << " for " << place << ": "
                << outcome.reason << "\n"
                << std::flush;
    if (differs || program.failsOnEmulator)
      record.failed.push_back({program, std::move(results)});
    else
      ++record.matched;
  }
  if (!record.failed.empty())
    record.binary = module.binary;
  output.add(wire::encode(record));
}

void BundleRun::take(const PackedModule &module) {
  const Target &target = *findTarget(module.target);
  if (selfTests.try_emplace(&target, module).second) {
    for (const std::string &line : describeScan(pool.scan(target)))
      std::cout << module.target << ": " << line << "\n" << std::flush;
    return;
  }
  for (Device &device : pool.scan(target).accepted) {
    runOn(device, module);
    device.releaseIfExclusive();
  }
}

ResultCounts BundleRun::report() const {
  ResultCounts total;
  for (const auto &[place, count] : counts) {
    std::cout << place << ": " << count.matched << " match, " << count.differed
              << " differ, " << count.unsupported << " unsupported\n";
    for (const auto &[reason, programs] : count.reasons)
      std::cout << "  " << programs << " unsupported: " << reason << "\n";
    total.matched += count.matched;
    total.differed += count.differed;
  }
  return total;
}

static ExitStatus fail(const std::string &message) {
  std::cout.flush();
  std::cerr << "lanefuzz-runner: error: " << message << "\n";
  return ExitCannotCheck;
}

ExitStatus runBundle(const std::string &bundlePath,
                     const std::string &resultsPath,
                     const RunnerOptions &options) {
  if (std::error_code ignored;
      std::filesystem::equivalent(bundlePath, resultsPath, ignored))
    return fail("the results would overwrite the bundle");
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { interrupted = 1; });

  RecordFileWriter output(resultsPath, resultsKind);
  BundleRun run(options, output);
  if (MaybeError problem =
          readBundle(bundlePath, [&](const PackedModule &module) {
            if (!interrupted && !output.problem())
              run.take(module);
            return output.problem();
          }))
    return fail(*problem);

  ResultCounts total = run.report();
  if (total.matched + total.differed == 0)
    return fail(run.setupError.value_or("nothing could be checked"));
  if (MaybeError problem = output.finish())
    return fail(*problem);
  std::cout << (interrupted ? "Interrupted. " : "") << "The results are in "
            << resultsPath << "; `lanefuzz import` reads them.\n";
  if (run.setupError)
    return fail(*run.setupError);
  return total.differed ? ExitFinding : ExitNothingFound;
}

} // namespace lanefuzz::device
