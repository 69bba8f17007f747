// Names the finding of a kernel, and counts its repeats.

#include "triage/KernelTriager.h"

#include "triage/KernelStatements.h"
#include "triage/SignatureParts.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Repeats are reduced all the same ever more rarely, down to one in this many.
static constexpr unsigned repeatsPerAudit = 32;

/// A failure that depends on the allocation of registers shrinks slowly. A
/// campaign leaves the rest to `lanefuzz reduce`.
static constexpr unsigned maxAttempts = 300;

/// A hazard or a `spec-gap`. Any pass that moves instructions can bring one to
/// light, so its blame says little.
static bool isAboutRule(const Outcome &outcome) {
  return !outcome.compileFailure && isIdentifiedByMessage(outcome);
}

static bool isAudited(unsigned repeat) {
  return repeat == 3 || repeat == 12 || repeat % repeatsPerAudit == 0;
}

/// A selector has many bugs, so all the operations go into the key for one.
static std::string signatureOf(const KernelFailure &failure,
                               const Blame &blame) {
  const auto &[program, outcome] = failure;
  std::string message = messageOf(outcome);
  if (isAboutRule(outcome))
    return sign(outcome,
                {outcome.verdict == Verdict::SpecGap ? message : "hazard"},
                message);
  if (isIdentifiedByMessage(outcome) ||
      (!message.empty() && !isUnspecific(blame)))
    return sign(outcome, {blame.name}, message);
  Strings words = notableOperationsOf(program);
  std::string key = utostr(program.target().backend().number) + message;
  if (isUnspecific(blame))
    key += join(words, " ");
  words.resize(std::min<size_t>(words.size(), 2));
  words.insert(words.begin(), blame.name);
  Trigger trigger = triggerOf(program);
  if (any_of(trigger, [](StringRef each) { return each.ends_with("loop"); }))
    words.push_back("loop");
  else if (trigger.contains("branch"))
    words.push_back("branch");
  if (trigger.contains("partial warp"))
    words.push_back("partial");
  return sign(outcome, std::move(words), key);
}

static Finding describe(std::string signature, const KernelFailure &failure,
                        const KernelCase &original) {
  const auto &[program, outcome] = failure;
  Finding finding = {std::move(signature), outcome.verdict, program.config(),
                     outcome.reason};
  finding.rows = notableOperationsOf(program);
  finding.operations = countInstructions(program);
  append_range(finding.rules, outcome.rules);
  finding.ranOn = outcome.ranOn;
  finding.hitsByTarget[std::string(program.target().name)] = 1;
  finding.evidence["no_opt"] = !program.how.runsOpt;
  finding.evidence["case_file"] = ("case" + program.fileEnding()).str();
  finding.files[("case" + program.fileEnding()).str()] = program.print();
  finding.files[("original" + original.fileEnding()).str()] = original.print();
  if (outcome.compileFailure && !outcome.compileFailure->log.empty())
    finding.files["compiler.log"] = json::fixUTF8(outcome.compileFailure->log);
  return finding;
}

static Finding describeUnreduced(const KernelFailure &failure) {
  const auto &[program, outcome] = failure;
  std::string message = messageOf(outcome);
  return describe(
      sign(outcome,
           {"unreduced kernel",
            message.empty() ? std::string(program.target().name) : ""},
           message),
      failure, program);
}

Finding describeBaselineFailure(const KernelFailure &failure) {
  return markAsOnBaseline(describeUnreduced(failure));
}

KernelTriager::KernelTriager(Toolchain &toolchain, KernelTriageOptions given)
    : toolchain(toolchain), options(std::move(given)) {
  if (options.known && !options.known->all().empty())
    recognizer.emplace(*options.known, toolchain, options.others);
}

Error KernelTriager::recognize(Finding &finding, const KernelFailure &failure,
                               const Blame &blame) {
  if (!recognizer)
    return Error::success();
  Expected<KernelRecognition> recognition =
      recognizer->recognize(failure, blame, finding.signature);
  if (!recognition || !recognition->bug)
    return recognition.takeError();
  const KnownBug &bug = *recognition->bug;
  finding.bug = bug.reference;
  finding.difference = options.baseline
                           ? "the baseline does not fail on this case"
                           : recognition->difference;
  finding.known = finding.difference.empty();
  // The folder of a finding holds cases of one kind.
  finding.signature =
      !finding.known ? signatureUnlike(finding.signature, bug.reference.name)
      : bug.signature && !bug.kernels.empty()
          ? *bug.signature
          : signatureOfKnown(failure.outcome, bug.reference.name + " kernel");
  return Error::success();
}

/// Starting the tools costs more than compiling a small case. So if the linked
/// LLVM fails alike, the case is reduced there.
static Expected<KernelFailure>
reduceOnLinked(const KernelFailure &original, Toolchain &toolchain,
               const KernelProgress &onProgress) {
  auto judgeOn = [&](Toolchain &on, const KernelFailure &failure) {
    return KernelOracle(failure.program, on)
        .judgeOne(failure.program.how, failure.judgeOptions());
  };
  std::unique_ptr<Toolchain> linked = createLinkedToolchain();
  KernelFailure failure = original;
  if (Error error = judgeOn(*linked, original).moveInto(failure.outcome))
    return error;
  if (!original.isSameAs(failure.outcome) ||
      failure.outcome.reason != original.outcome.reason)
    return original;
  if (Error error =
          reduceKernel(failure, *linked, onProgress).moveInto(failure))
    return error;
  if (Error error = judgeOn(toolchain, failure).moveInto(failure.outcome))
    return error;
  return original.isSameAs(failure.outcome) ? failure : original;
}

Expected<Finding>
KernelTriager::reduceAndDescribe(const KernelFailure &original) {
  KernelFailure failure = original;
  // Each attempt at a hang of the compiler costs the whole time limit.
  bool reduces = options.reduces && !failure.outcome.isCompilerHang(),
       finished = true;
  unsigned attempts = 0;
  auto onProgress = [&](const KernelFailure &best, bool improved) {
    finished = !options.onProgress || options.onProgress(best, improved);
    return finished && (!options.isCampaign || ++attempts < maxAttempts);
  };
  if (reduces && options.isCampaign && toolchain.toolFolder() &&
      !options.baseline && !original.program.how.pipeline.hasUserArguments())
    if (Error error =
            reduceOnLinked(original, toolchain, onProgress).moveInto(failure))
      return error;
  attempts = 0;
  if (reduces && finished && failure.program.llvmIr == original.program.llvmIr)
    if (Error error =
            reduceKernel(failure, toolchain, onProgress, options.baseline)
                .moveInto(failure))
      return error;
  Expected<KernelBlame> blame = findBlame(failure, toolchain);
  if (!blame)
    return blame.takeError();

  Finding finding =
      describe(signatureOf(failure, blame->blame), failure, original.program);
  finding.blame = blame->blame.name;
  finding.blameKind = kindName(blame->blame.kind);
  finding.reduced = reduces && finished;
  if (finding.reduced)
    addTrigger(finding.triggers, triggerOf(failure.program));
  if (!finished && options.isCampaign)
    finding.evidence["out_of_time"] = true;
  if (Error error = recognize(finding, failure, blame->blame))
    return error;
  auto [best, isNew] = smallest.try_emplace(finding.signature, UINT64_MAX);
  if (options.isCampaign &&
      (finding.known || best->second <= finding.operations))
    return finding;
  best->second = finding.operations;

  for (const std::unique_ptr<Toolchain> &other : options.others) {
    Expected<KernelOutcome> there =
        KernelOracle(failure.program, *other).judgeOne(failure.program.how);
    if (!there)
      return there.takeError();
    finding.toolchains[other->describe()] = verdictName(there->verdict);
  }
  if (options.addReport)
    if (Error error = options.addReport(finding, failure, *blame, toolchain,
                                        options.others))
      return error;
  return finding;
}

/// The candidates have the failure's verdict, message and blame. A repeat has
/// the operations of one, and if the blame says little, passes without them.
Expected<std::optional<Finding>>
KernelTriager::findRepeat(const KernelFailure &failure, const Blame &blame,
                          std::vector<Earlier> &candidates) {
  Trigger statements = statementsAbout(failure.program);
  for (Earlier &candidate : candidates) {
    const Trigger &trigger = candidate.finding.triggers.front();
    bool isIdentified =
        isIdentifiedByMessage(failure.outcome) ||
        (!messageOf(failure.outcome).empty() && !isUnspecific(blame));
    bool fits = isIdentified || allHold(trigger, statements);
    if (fits && !isIdentified && isUnspecific(blame) &&
        blame.tool != "mlir-opt")
      if (Error error =
              passesWithout(trigger, failure, toolchain).moveInto(fits))
        return error;
    if (!fits)
      continue;
    if (isAudited(++candidate.repeats) && !isIdentified)
      break;
    const Finding &first = candidate.finding;
    Finding finding = describe(first.signature, failure, failure.program);
    finding.blame = first.blame;
    finding.blameKind = first.blameKind;
    finding.known = first.known;
    finding.bug = first.bug;
    finding.difference = first.difference;
    return finding;
  }
  return std::nullopt;
}

Expected<Finding> KernelTriager::examine(const KernelFailure &failure) {
  if (!options.isCampaign)
    return reduceAndDescribe(failure);
  bool isOutOfTime = options.onProgress && !options.onProgress(failure, false);
  if (!options.reduces || isOutOfTime) {
    Finding finding = describeUnreduced(failure);
    if (isOutOfTime)
      finding.evidence["out_of_time"] = true;
    return finding;
  }

  Expected<Blame> blame = isAboutRule(failure.outcome)
                              ? Blame{Blame::Kind::Tool, "llc", "llc"}
                              : findBlameByExperiment(failure, toolchain);
  if (!blame)
    return blame.takeError();
  std::vector<Earlier> &candidates =
      earlier[sign(failure.outcome, {blame->name},
                   messageOf(failure.outcome) +
                       utostr(failure.program.target().backend().number))];
  Expected<std::optional<Finding>> repeat =
      findRepeat(failure, *blame, candidates);
  if (!repeat)
    return repeat.takeError();
  if (*repeat)
    return std::move(**repeat);

  Finding unreduced = describe("", failure, failure.program);
  if (Error error = recognize(unreduced, failure, *blame))
    return error;
  if (unreduced.known && (isIdentifiedByMessage(failure.outcome) ||
                          !isAudited(++knownRepeats[unreduced.signature]))) {
    unreduced.blame = blame->name;
    unreduced.blameKind = kindName(blame->kind);
    return unreduced;
  }

  Expected<Finding> finding = reduceAndDescribe(failure);
  if (!finding || !finding->reduced)
    return finding;
  // An audit that ends elsewhere must not be hidden by the older finding.
  if (none_of(candidates, [&](const Earlier &each) {
        return each.finding.signature == finding->signature &&
               each.finding.triggers == finding->triggers;
      }))
    candidates.insert(candidates.begin(), {*finding})->finding.files.clear();
  return finding;
}

} // namespace lanefuzz
