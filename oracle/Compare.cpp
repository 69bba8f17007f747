// Decides what a difference between a run and the reference means.

#include "oracle/Compare.h"

#include "lowering/Arguments.h"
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
    State gravest = State::Unspecified;
    for (auto [lane, bits] : zip_equal(values, actual))
      if (lane.bits != bits)
        gravest = std::min(gravest, lane.state);
    if (gravest == State::Defined)
      return Mismatch{port, values, actual, gravest};
    if (gravest == State::Disputed && !disputed)
      disputed = Mismatch{port, values, actual, gravest};
  }
  return disputed;
}

static Outcome judgeRun(ArrayRef<Port> ports, const Evaluation &expected,
                        const Launch &launch, const LaunchResult &result) {
  using enum LaunchResult::Status;
  if (result.status == Unsupported)
    return {Verdict::Unsupported, result.reason};
  if (result.status == Hang)
    return {Verdict::Hang, "the code did not finish"};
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

/// A finding stands only if it is one under each reading of each unverified
/// rule that any of the runs depends on.
static Outcome judgeAllReadings(ArrayRef<Port> ports,
                                const Evaluation &expected, Launch launch,
                                Executor &executor) {
  LaunchResult result = executor.run(launch);
  Outcome outcome = judgeRun(ports, expected, launch, result);
  outcome.rules = result.rulesUsed;
  if (!isFinding(outcome.verdict))
    return outcome;

  Strings rules(outcome.rules.begin(), outcome.rules.end());
  for (uint64_t choice = 1; choice < uint64_t(1) << rules.size(); ++choice) {
    launch.otherReadings.clear();
    for (auto [bit, rule] : enumerate(rules))
      if (choice >> bit & 1)
        launch.otherReadings.insert(rule);
    result = executor.run(launch);
    if (!isFinding(judgeRun(ports, expected, launch, result).verdict)) {
      outcome.verdict = Verdict::SpecGap;
      outcome.reason += ", but not under the other reading of: " +
                        join(launch.otherReadings, ", ");
      break;
    }
    for (const std::string &rule : result.rulesUsed)
      if (outcome.rules.insert(rule).second)
        rules.push_back(rule);
  }
  return outcome;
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

Outcome runAndCompare(const Case &program, StringRef kernel, Executor &executor,
                      CpuTimes &times) {
  std::vector<Port> ports = portsOf(program.function());
  uint64_t portElements = 0;
  for (const Port &port : ports)
    portElements += port.elements();

  Outcome gravest = {Verdict::Undefined,
                     "no output lane has a value to compare"};
  std::optional<Outcome> notUnderstood;
  LaneCounts lanes;
  bool ranWithLanesOff = false;
  for (unsigned set : seq(countInputSets(program))) {
    Inputs inputs;
    Evaluation expected = timed(times, "reference", [&] {
      inputs = makeInputs(program, set);
      return evaluate(program, inputs);
    });
    if (expected.undefined && gravest.verdict == Verdict::Undefined)
      gravest.reason = *expected.undefined;
    if (expected.endless)
      break;
    LaneCounts counts = countLanes(expected);
    lanes += counts;
    ranWithLanesOff |= expected.ranWithLanesOff;
    if (counts.defined + counts.disputed == 0)
      continue;

    Outcome outcome = timed(times, "execute", [&] {
      uint64_t garbageSeed = Random{program.config.seed, set}.next();
      return judgeAllReadings(
          ports, expected,
          {kernel.str(), program.config.threads,
           packArguments(program, inputs, garbageSeed), garbageSeed,
           (expected.steps + portElements) * instructionsPerStep},
          executor);
    });
    if (outcome.verdict < Verdict::Agree)
      outcome.inputSet = set;
    if (outcome.verdict == Verdict::Unsupported)
      notUnderstood = std::move(outcome);
    else if (outcome.verdict < gravest.verdict)
      gravest = std::move(outcome);
    if (isFinding(gravest.verdict))
      break;
  }

  // What could not be run on some inputs is no pass.
  if (notUnderstood && !isFinding(gravest.verdict))
    gravest = std::move(*notUnderstood);
  gravest.lanes = lanes;
  gravest.ranWithLanesOff = ranWithLanesOff;
  return gravest;
}

} // namespace lanefuzz
