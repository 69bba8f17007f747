// Decides what a difference between a run and the reference means.

#include "oracle/Compare.h"

#include "exec/device/Device.h"
#include "lowering/PortLayout.h"
#include "oracle/AlternativeRules.h"
#include "oracle/MostSevere.h"
#include "oracle/Stopwatch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// Generous: an i64 division at O0, the longest expansion, takes about a
/// quarter of this.
static constexpr uint64_t instructionsPerStep = 2000;

static std::optional<Mismatch> findMismatch(ArrayRef<Port> ports,
                                            const Evaluation &expected,
                                            const LaunchResult &result) {
  std::optional<Mismatch> disputed;
  const Evaluation::Output *output = expected.outputs.data();
  for (auto [port, argument] : zip_equal(ports, result.arguments)) {
    if (!port.isOutput())
      continue;
    const ThreadValues &values = output++->values;
    PortValues actual = unpackArgument(port, argument);
    State mostSevere = State::Unspecified;
    for (auto [lane, bits] : zip_equal(values, actual))
      if (lane.bits != bits)
        mostSevere = std::min(mostSevere, lane.state);
    if (mostSevere == State::Defined)
      return Mismatch{port, values, actual, mostSevere};
    if (mostSevere == State::Disputed && !disputed)
      disputed = Mismatch{port, values, actual, mostSevere};
  }
  return disputed;
}

static Outcome judgeRun(ArrayRef<Port> ports, const Evaluation &expected,
                        const Launch &launch, const LaunchResult &result) {
  using enum LaunchResult::Status;
  if (result.status == Unsupported)
    return {Verdict::Unsupported, result.reason};
  if (result.status == Invalid)
    return {Verdict::InvalidOutput, result.reason};
  if (result.status == Hang)
    return {Verdict::Hang, "the compiled kernel did not finish"};
  if (result.status == Fault)
    return {Verdict::Miscompile, "the code faults: " + result.reason};

  for (auto [port, before, after] :
       zip_equal(ports, launch.arguments, result.arguments))
    if (!port.isOutput() && before.bytes != after.bytes)
      return {Verdict::Miscompile, "the code overwrites " + port.name()};

  Outcome outcome;
  outcome.mismatch = findMismatch(ports, expected, result);
  if (const std::optional<Mismatch> &mismatch = outcome.mismatch) {
    bool defined = mismatch->level == State::Defined;
    outcome.verdict = defined ? Verdict::Miscompile : Verdict::SpecGap;
    outcome.reason = formatv(
        "{0} differs in {1} of {2} {3}{4}", mismatch->port.name(),
        count_if(seq(mismatch->actual.size()),
                 [&](size_t index) { return mismatch->isWrong(index); }),
        mismatch->actual.size(),
        mismatch->port.elements() == 1 ? "lanes" : "elements",
        defined ? "" : ", all of them disputed");
  }
  return outcome;
}

/// It adds to `features`.
static Outcome judgeAllReadings(ArrayRef<Port> ports,
                                const Evaluation &expected,
                                const Launch &launch, Executor &executor,
                                std::vector<Feature> &features) {
  LaunchResult result = executor.run(launch);
  Outcome outcome = judgeRun(ports, expected, launch, result);
  outcome.rules = result.rulesUsed;
  std::vector<Feature> earlier = std::exchange(features, {});
  std::ranges::set_union(earlier, result.features,
                         std::back_inserter(features));
  tryAlternativeRules(outcome, launch, executor,
                      [&](const LaunchResult &other) {
                        return judgeRun(ports, expected, launch, other).verdict;
                      });
  return outcome;
}

namespace {

/// Has devices repeat the emulator's runs of one kernel, and weighs what they
/// show.
class RunComparer {
public:
  RunComparer(ArrayRef<Port> ports, Executor &emulator,
              ArrayRef<DeviceExecutor> gpus)
      : ports(ports), emulator(emulator), gpus(gpus) {}

  Outcome judge(const Evaluation &expected, const Launch &launch);

  /// Says what has run so far.
  void sign(Outcome &outcome) const;

private:
  std::optional<Outcome> ask(const DeviceExecutor &gpu,
                             const Evaluation &expected, const Launch &launch);
  bool dependsOnGarbage(const Mismatch &mismatch, const Evaluation &expected,
                        Launch launch);

  ArrayRef<Port> ports;
  Executor &emulator;
  ArrayRef<DeviceExecutor> gpus;
  bool emulated = false;
  std::vector<Feature> features;
  std::set<std::string> ran;
  std::map<std::string, std::string> reasons;
};

} // namespace

/// Nothing if the device cannot run the launch, or promises nothing of it.
std::optional<Outcome> RunComparer::ask(const DeviceExecutor &gpu,
                                        const Evaluation &expected,
                                        const Launch &launch) {
  if (expected.ranDiverged && !gpu.reconverges) {
    reasons.try_emplace(gpu.name, device::divergenceNotPromised);
    return std::nullopt;
  }
  LaunchResult result = gpu.executor->run(launch);
  Outcome outcome = judgeRun(ports, expected, launch, result);
  if (outcome.verdict == Verdict::Unsupported) {
    reasons[gpu.name] = outcome.reason;
    return std::nullopt;
  }
  ran.insert(gpu.name);
  // The fault may be the driver's, so the code is not blamed.
  if (result.status != LaunchResult::Status::Finished)
    outcome.reason = result.reason;
  return outcome;
}

/// Code that reads what it never wrote is wrong, even on a device that happens
/// to have the right value there.
bool RunComparer::dependsOnGarbage(const Mismatch &mismatch,
                                   const Evaluation &expected, Launch launch) {
  // Enough for a single bit of garbage to change, but for one time in 65,536.
  for (int attempt = 0; attempt < 16; ++attempt) {
    ++launch.garbageSeed;
    std::optional<Mismatch> other =
        judgeRun(ports, expected, launch, emulator.run(launch)).mismatch;
    if (!other || other->actual.size() != mismatch.actual.size() ||
        any_of(seq(mismatch.actual.size()), [&](size_t index) {
          return mismatch.isWrong(index) &&
                 mismatch.actual[index] != other->actual[index];
        }))
      return true;
  }
  return false;
}

Outcome RunComparer::judge(const Evaluation &expected, const Launch &launch) {
  Outcome outcome =
      judgeAllReadings(ports, expected, launch, emulator, features);
  emulated |= outcome.verdict != Verdict::Unsupported;
  // Without the emulator nobody can tell the compiler's fault from the
  // driver's. And code that hangs is kept off GPUs that others may share.
  if (outcome.verdict == Verdict::Unsupported ||
      outcome.verdict == Verdict::Hang)
    return outcome;

  Strings failing, passing;
  std::optional<Outcome> worst;
  for (const DeviceExecutor &gpu : gpus) {
    std::optional<Outcome> seen = ask(gpu, expected, launch);
    if (!seen)
      continue;
    (isFinding(seen->verdict) ? failing : passing).push_back(gpu.name);
    if (seen->verdict < (worst ? worst->verdict : Verdict::Agree)) {
      worst = std::move(seen);
      worst->device = gpu.name;
      worst->rules = outcome.rules;
    }
  }

  bool wrongLanes =
      outcome.mismatch && outcome.mismatch->level == State::Defined;
  if (isFinding(outcome.verdict)) {
    outcome.confirmedOn = failing;
    // A device need not trap on what the emulator calls a fault, so only wrong
    // lanes can be contradicted.
    if (failing.empty() && !passing.empty() && wrongLanes &&
        !dependsOnGarbage(*outcome.mismatch, expected, launch)) {
      outcome.verdict = Verdict::ExecutorMismatch;
      outcome.device = passing.front();
      outcome.reason = formatv("on the emulator, but not on {0}: {1}",
                               passing.front(), outcome.reason);
    }
    return outcome;
  }
  if (!worst || (failing.empty() && outcome.verdict == Verdict::SpecGap))
    return outcome;

  if (!failing.empty() && wrongLanes) {
    // The device has settled the unverified rule against the code.
    worst->confirmedOn = failing;
    worst->reason = formatv("on {0}: {1}", *worst->device, worst->reason);
    return *worst;
  }
  if (!failing.empty())
    worst->verdict = Verdict::ExecutorMismatch;
  worst->reason = formatv("on {0}, but not on the emulator: {1}",
                          *worst->device, worst->reason);
  return *worst;
}

void RunComparer::sign(Outcome &outcome) const {
  outcome.features = features;
  if (emulated)
    outcome.ranOn.push_back("emulator");
  for (const DeviceExecutor &gpu : gpus) {
    if (ran.contains(gpu.name))
      outcome.ranOn.push_back(gpu.name);
    else if (auto reason = reasons.find(gpu.name); reason != reasons.end())
      outcome.declinedBy.insert(*reason);
  }
}

static LaneCounts countLanes(const Evaluation &evaluation) {
  LaneCounts counts;
  for (const Evaluation::Output &output : evaluation.outputs)
    for (Lane lane : output.values)
      ++(lane.state == State::Defined    ? counts.defined
         : lane.state == State::Disputed ? counts.disputed
                                         : counts.unspecified);
  return counts;
}

Launch makeLaunch(const Case &program, StringRef kernel, unsigned set,
                  const Inputs &inputs, const Evaluation &expected) {
  uint64_t steps = expected.steps;
  for (const Port &port : portsOf(program.function()))
    steps += port.elements();
  uint64_t garbageSeed = Random{program.config.seed, set}.next();
  return {kernel.str(), program.config.threads,
          packArguments(program, inputs, garbageSeed), garbageSeed,
          steps * instructionsPerStep};
}

Outcome runAndCompare(const Case &program, StringRef kernel, Executor &emulator,
                      CpuTimes &times, ArrayRef<DeviceExecutor> gpus,
                      bool traces) {
  Reference reference(program);
  std::vector<Port> ports = portsOf(program.function());
  RunComparer comparer(ports, emulator, gpus);
  MostSevere<Outcome> mostSevere("no output lane has a value to compare");
  LaneCounts lanes;
  bool ranWithLanesOff = false;
  for (unsigned set : seq(countInputSets(program))) {
    Inputs inputs;
    Evaluation expected = timed(times, "reference", [&] {
      inputs = makeInputs(program, set);
      return reference.evaluate(inputs);
    });
    if (expected.undefined && mostSevere.soFar.verdict == Verdict::Undefined)
      mostSevere.soFar.reason = *expected.undefined;
    if (expected.endless)
      break;
    LaneCounts counts = countLanes(expected);
    lanes += counts;
    ranWithLanesOff |= expected.ranWithLanesOff;
    if (counts.defined + counts.disputed == 0)
      continue;

    Outcome outcome = timed(times, "execute", [&] {
      Launch launch = makeLaunch(program, kernel, set, inputs, expected);
      launch.traces = traces;
      return comparer.judge(expected, launch);
    });
    mostSevere.add(set, std::move(outcome));
    if (isFinding(mostSevere.soFar.verdict))
      break;
  }

  Outcome result = mostSevere.take();
  comparer.sign(result);
  result.lanes = lanes;
  result.ranWithLanesOff = ranWithLanesOff;
  return result;
}

} // namespace lanefuzz
