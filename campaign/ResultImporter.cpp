// Judges each notable program again: the emulator runs the very binary, and a
// recording plays the part of the device.

#include "campaign/ResultImporter.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class RecordedDevice : public Executor {
public:
  explicit RecordedDevice(const ProgramResults &recorded)
      : recorded(recorded) {}

  LaunchResult run(const Launch &launch) override {
    auto sameSize = [](const Argument &a, const Argument &b) {
      return a.bytes.size() == b.bytes.size();
    };
    // Each set of inputs has a seed of its own.
    for (auto [testLaunch, result] :
         zip(recorded.program.testLaunches, recorded.results))
      if (testLaunch.launch.garbageSeed == launch.garbageSeed &&
          (result.status != LaunchResult::Status::Finished ||
           std::ranges::equal(result.arguments, launch.arguments, sameSize)))
        return result;
    return {LaunchResult::Status::Unsupported,
            "the results file has no run of the kernel on this set of inputs"};
  }

private:
  const ProgramResults &recorded;
};

} // namespace

static Expected<Failure> judgeAgain(const ModuleResults &module,
                                    const ProgramResults &recorded,
                                    mlir::MLIRContext &context) {
  const PackedProgram &packed = recorded.program;
  const Target &target = *findTarget(module.target);
  auto cases = loadCases({packed.text, packed.name}, {}, context);
  if (!cases)
    return cases.takeError();
  if (packed.testLaunches.empty())
    return makeError("@{0} has no inputs", packed.name);
  Case program = cases->front().in(cases->front().config.simplest(target));
  if (Error error = program.checkSupported())
    return error;
  auto emulator = createEmulator(target, module.binary);
  if (!emulator)
    return emulator.takeError();

  RecordedDevice recording(recorded);
  CpuTimes ignored;
  Outcome outcome = runAndCompare(
      program, packed.testLaunches.front().launch.kernel, **emulator, ignored,
      DeviceExecutor{module.device, &recording});
  return Failure{std::move(program), std::move(outcome)};
}

ResultImporter::ResultImporter(FindingStore &store, Oracle &oracle,
                               Toolchain &toolchain, TriageOptions options)
    : store(store), oracle(oracle), reduces(options.reduces),
      triager(oracle, toolchain, std::move(options)), context(createContext()) {
}

Expected<Finding> ResultImporter::examine(const Failure &failure) {
  if (!reduces)
    return describeFailure(failure);
  Expected<std::vector<Outcome>> here = oracle.judge(failure.program);
  if (!here)
    return here.takeError();
  if (!isSameFailure(here->front(), failure.outcome))
    return describeFailure(failure);
  return triager.examine(failure);
}

Error ResultImporter::importModule(const ModuleResults &module) {
  Tally &tally = tallies[module.target + " on " + module.device];
  auto count = [&](Verdict verdict, uint64_t programs) {
    tally.programs += programs;
    tally.verdicts[verdictName(verdict).str()] += programs;
  };
  count(Verdict::Agree, module.matched);
  count(Verdict::Unsupported, module.unsupported.size());
  for (const std::string &reason : module.unsupported)
    ++tally.unsupported[reason];

  for (const ProgramResults &recorded : module.failed) {
    Expected<Failure> failure = judgeAgain(module, recorded, *context);
    if (!failure)
      return failure.takeError();
    count(failure->outcome.verdict, 1);
    if (failure->outcome.verdict >= Verdict::Agree)
      continue;
    Expected<Finding> finding = examine(*failure);
    if (!finding)
      return finding.takeError();
    if (Error error = store.add(*finding).takeError())
      return error;
  }
  return Error::success();
}

Error ResultImporter::import(const std::string &path) {
  MaybeError problem = readResults(path, [&](const ModuleResults &module) {
    Error error = importModule(module);
    return error ? MaybeError(toString(std::move(error))) : std::nullopt;
  });
  return problem ? createStringError(*problem) : Error::success();
}

} // namespace lanefuzz
