// Picks candidates without compiling, and then runs the experiments on them.

#include "triage/Recognizer.h"

#include "ir/OpTable.h"
#include "triage/CaseTraits.h"
#include "triage/CheckCases.h"
#include "triage/Edits.h"
#include "triage/Reducer.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

static bool isReduced(const Expectation &expectation) {
  return !expectation.triggers.empty() || !expectation.needs.empty();
}

/// The size of the longest list whose statements all hold.
static std::optional<size_t> longestMatch(ArrayRef<Trigger> lists,
                                          const Trigger &statements) {
  std::optional<size_t> longest;
  for (const Trigger &list : lists)
    if (allHold(list, statements))
      longest = std::max(longest.value_or(0), list.size());
  return longest;
}

/// Whether the case would get the failure's signature if it got its blame.
static bool hasSameShape(const Case &program, const Failure &failure,
                         const std::optional<Blame> &blame) {
  return !errorToBool(program.checkSupported()) &&
         signatureOf({program.clone(), failure.outcome}, blame) ==
             signatureOf(failure, blame);
}

static bool expectsVerdict(const Expectation &expectation,
                           const Toolchain &toolchain, const Outcome &outcome) {
  std::optional<Verdict> recorded = expectation.recordedFor(toolchain);
  return recorded == outcome.verdict ||
         (symptomOf(outcome) == Verdict::Miscompile &&
          (recorded == Verdict::Miscompile || recorded == Verdict::Hang));
}

static bool changesMlirPasses(const Expectation &expectation) {
  return expectation.passesWith && expectation.passesWith->passes;
}

/// Nothing if the failure cannot be that case's bug. A higher score goes first.
static std::optional<size_t> scoreOf(const KnownCase &known,
                                     const Failure &failure,
                                     const std::optional<Blame> &blame,
                                     const Trigger &statements) {
  const auto &[source, expectation] = known;
  const Target &target = *failure.program.config.pipeline.target;
  const Target *own = nullptr;
  for (const Target *each : source.config.targetsOrAll())
    // The backends share MLIR's passes.
    if (each == &target ||
        (!own && (each->backend() == target.backend() ||
                  (blame && blame->kind == Blame::Kind::MlirPass) ||
                  changesMlirPasses(expectation))))
      own = each;
  if (!own)
    return std::nullopt;

  if (!expectation.needs.empty()) {
    std::optional<size_t> size = longestMatch(expectation.needs, statements);
    constexpr size_t bonusOfEmits = 100;
    return size ? std::optional(*size + (expectation.emits ? bonusOfEmits : 0))
                : std::nullopt;
  }
  constexpr size_t bonusOfShape = 1000;
  if (!failure.outcome.compileFailure &&
      hasSameShape(source.in(source.config.simplest(*own)), failure, blame))
    return bonusOfShape;
  if (std::optional<size_t> size =
          longestMatch(expectation.triggers, statements))
    return size;
  // The message, or the reduction of the case, will tell.
  if (failure.outcome.compileFailure || !isReduced(expectation))
    return 0;
  return std::nullopt;
}

Expected<Recognizer::Behaviour *>
Recognizer::behaviourOf(const KnownCase &known) {
  auto [entry, isNew] = behaviours.try_emplace(&known);
  Behaviour &behaviour = entry->second;
  if (!isNew)
    return &behaviour;
  std::optional<Verdict> recorded = known.expectation.recordedFor(toolchain);
  if (Error error =
          checkAll(known.source, oracle, [&](const CheckResult &seen) {
            if (!behaviour.failure && seen.outcome().verdict == recorded)
              behaviour.failure = seen.failure();
            return Error::success();
          }))
    return error;
  return &behaviour;
}

Expected<bool> Recognizer::stillFails(StringRef name) {
  for (const KnownBug &bug : known.all())
    for (const KnownCase &each : bug.cases)
      if (bug.reference.name == name) {
        Expected<Behaviour *> behaviour = behaviourOf(each);
        if (!behaviour)
          return behaviour.takeError();
        if ((*behaviour)->failure)
          return true;
      }
  return false;
}

/// Version 3 gave these one signature, whichever of the tool's passes was
/// blamed, and so a record's triggers stand for all of those passes.
static bool namesNoPass(const Expectation &expectation) {
  static const Regex form("^(miscompile|spec-gap)-(mlir|llvm)-");
  return expectation.signedIn == 3 &&
         any_of(expectation.signatures,
                [](StringRef signature) { return form.match(signature); });
}

Expected<bool> Recognizer::blamesAlike(const KnownCase &known,
                                       const Failure &failure,
                                       const Blame &blame) {
  Behaviour &own = behaviours.at(&known);
  bool wasReduced = isReduced(known.expectation);
  if (!std::exchange(own.isBlamed, true)) {
    Judge judge = [&](ArrayRef<Case> programs) {
      return oracle.judge(programs,
                          quickOptionsFor(own.failure->outcome.verdict));
    };
    if (!wasReduced && !own.failure->outcome.compileFailure)
      if (Error error = reduce(*own.failure, judge).moveInto(own.failure))
        return error;
    if (Error error =
            findBlame(*own.failure, judge, toolchain).moveInto(own.blame))
      return error;
  }
  if (!own.blame || (!wasReduced && !failure.outcome.compileFailure &&
                     !hasSameShape(own.failure->program, failure, blame) &&
                     !allHold(triggerOf(own.failure->program),
                              statementsAbout(failure.program))))
    return false;
  if (namesNoPass(known.expectation))
    return (own.blame->tool == "mlir-opt") == (blame.tool == "mlir-opt");
  return own.blame->name == blame.name;
}

static bool hasExperiment(const Expectation &expectation) {
  return expectation.passesWith || !expectation.passesWithout.empty();
}

Expected<bool> Recognizer::goesAway(const Expectation &expectation,
                                    const Failure &failure) {
  const auto &[program, outcome] = failure;
  Case changed = expectation.passesWithout.empty()
                     ? program.clone()
                     : withoutFamilies(program, expectation.passesWithout,
                                       outcome.inputSet.value_or(0));
  if (expectation.passesWith)
    changed.config = expectation.passesWith->complete(changed.config);
  Expected<std::vector<Outcome>> after =
      oracle.judge(changed, quickOptionsFor(outcome.verdict));
  if (!after)
    return after.takeError();
  Verdict verdict = after->front().verdict;
  return wasChecked(verdict) && !isFinding(verdict) &&
         verdict != outcome.verdict;
}

Expected<bool>
Recognizer::passesExperiments(const KnownCase &known, const Failure &failure,
                              const std::optional<Blame> &blame) {
  const auto &[program, outcome] = failure;
  const Expectation &expectation = known.expectation;
  Expected<Behaviour *> behaviour = behaviourOf(known);
  if (!behaviour)
    return behaviour.takeError();
  const std::optional<Failure> &own = (*behaviour)->failure;
  if (!own || symptomOf(own->outcome) != symptomOf(outcome) ||
      own->outcome.device.has_value() != outcome.device.has_value() ||
      own->outcome.compileFailure.has_value() !=
          outcome.compileFailure.has_value() ||
      (outcome.compileFailure &&
       unreducedSignatureOf(*own) != unreducedSignatureOf(failure)))
    return false;

  if (expectation.emits) {
    Expected<Compilation> code = toolchain.compile(
        {toolchain.wrap(&program).text, program.config.pipeline, kinds::kernels,
         kinds::assembly});
    if (!code)
      return code.takeError();
    if (!Regex(*expectation.emits, Regex::Newline).match(code->output))
      return false;
  }
  if (hasExperiment(expectation))
    return goesAway(expectation, failure);
  if (!blame)
    return outcome.compileFailure || hasSameShape(own->program, failure, blame);
  return blamesAlike(known, failure, *blame);
}

SmallVector<Toolchain *> Recognizer::baselinesFor(const Failure &failure) {
  SmallVector<Toolchain *> baselines;
  // A baseline runs no device.
  if (failure.outcome.device)
    return baselines;
  for (const std::unique_ptr<Toolchain> &other : others)
    baselines.push_back(other.get());
  // Without the user's options, the linked toolchain is a baseline for itself.
  if (toolchain.toolFolder() ||
      failure.program.config.pipeline.hasUserArguments()) {
    if (!linked)
      linked = createLinkedToolchain();
    baselines.push_back(linked.get());
  }
  return baselines;
}

/// The case gets no options but those of the known case. Another toolchain may
/// lack even those, which is no error here.
Expected<Outcome> Recognizer::judgeOn(Toolchain &baseline, Case program,
                                      const KnownCase &like) {
  Pipeline &pipeline = program.config.pipeline;
  pipeline.mlirArgs = like.source.config.mlirArgs.value_or(Strings());
  pipeline.optArgs = like.source.config.optArgs.value_or(Strings());
  pipeline.llcArgs = like.source.config.llcArgs.value_or(Strings());
  Expected<std::vector<Outcome>> outcomes = Oracle(baseline).judge(program);
  if (outcomes)
    return outcomes->front();
  if (!pipeline.hasUserArguments())
    return outcomes.takeError();
  return Outcome{Verdict::Unsupported, toString(outcomes.takeError())};
}

Expected<std::string>
Recognizer::compareWithBaseline(const Recognition &recognition,
                                const Failure &failure) {
  Toolchain &baseline = *recognition.baseline;
  const Outcome &here = failure.outcome;
  Expected<Outcome> there =
      judgeOn(baseline, failure.program.clone(), *recognition.like);
  if (!there)
    return there.takeError();
  if (!wasChecked(there->verdict))
    return "";
  if (there->verdict == Verdict::Agree ||
      (isFinding(here.verdict) && !isFinding(there->verdict)))
    return formatv("LLVM {0} has that bug, but its verdict on this case is {1}",
                   baseline.version(), verdictName(there->verdict));
  // Another version can show one bug in another way. The same version cannot.
  if (baseline.version() == toolchain.version() &&
      (here.verdict != there->verdict || !hasSameWrongLanes(here, *there)))
    return formatv("another build of LLVM {0} has that bug, but gets this case "
                   "wrong in another way",
                   baseline.version());
  return "";
}

/// It is enough that one baseline with the bug bears the failure out.
Error Recognizer::askBaselines(Recognition &recognition,
                               const Failure &failure) {
  Behaviour &own = behaviours.at(recognition.like);
  for (Toolchain *baseline : baselinesFor(failure)) {
    if (!own.failsOnBaseline.contains(baseline)) {
      Expected<Outcome> there =
          judgeOn(*baseline, own.failure->program.clone(), *recognition.like);
      if (!there)
        return there.takeError();
      own.failsOnBaseline[baseline] = there->verdict < Verdict::Agree;
    }
    if (!own.failsOnBaseline[baseline])
      continue;
    recognition.baseline = baseline;
    if (Error error = compareWithBaseline(recognition, failure)
                          .moveInto(recognition.difference))
      return error;
    if (recognition.isKnown())
      break;
  }
  return Error::success();
}

Expected<Recognition> Recognizer::recognize(const Failure &failure,
                                            const std::optional<Blame> &blame) {
  Trigger statements = detailedStatementsAbout(failure.program);
  std::multimap<size_t, Recognition, std::greater<>> candidates;
  for (const KnownBug &bug : known.all())
    for (const KnownCase &each : bug.cases)
      if (expectsVerdict(each.expectation, toolchain, failure.outcome))
        if (auto score = scoreOf(each, failure, blame, statements))
          candidates.insert({*score, {&bug, &each}});

  Recognition best;
  for (Recognition &candidate : make_second_range(candidates)) {
    Expected<bool> fits = passesExperiments(*candidate.like, failure, blame);
    if (!fits)
      return fits.takeError();
    if (!*fits)
      continue;
    if (Error error = askBaselines(candidate, failure))
      return error;
    if (candidate.isKnown() &&
        (candidate.baseline || baselinesFor(failure).empty()))
      return candidate;
    // A later candidate may have a baseline's support.
    if (!best.bug || (candidate.isKnown() && !best.isKnown()))
      best = candidate;
  }
  return best;
}

/// True if there is no baseline at all.
Expected<bool> Recognizer::failsAlikeOnBaseline(const KnownCase &like,
                                                const Failure &failure) {
  SmallVector<Toolchain *> baselines = baselinesFor(failure);
  for (Toolchain *baseline : baselines) {
    Expected<Outcome> there = judgeOn(*baseline, failure.program.clone(), like);
    if (!there)
      return there.takeError();
    if (there->verdict == failure.outcome.verdict &&
        hasSameWrongLanes(*there, failure.outcome))
      return true;
  }
  return baselines.empty();
}

Expected<Recognition> Recognizer::recognizeByExperiment(const Failure &failure,
                                                        bool onlyTrusted) {
  Trigger statements = detailedStatementsAbout(failure.program);
  std::multimap<std::pair<size_t, unsigned>, Recognition, std::greater<>>
      candidates;
  for (const KnownBug &bug : known.all())
    for (const KnownCase &each : bug.cases) {
      const Expectation &expectation = each.expectation;
      if ((onlyTrusted && !isTrusted.lookup(bug.reference.name)) ||
          expectation.needs.empty() ||
          (!hasExperiment(expectation) && !failure.outcome.compileFailure) ||
          !expectsVerdict(expectation, toolchain, failure.outcome))
        continue;
      auto own = behaviours.find(&each);
      if (auto score = scoreOf(each, failure, std::nullopt, statements))
        candidates.insert(
            {{*score, own == behaviours.end() ? 0 : own->second.repeats},
             {&bug, &each}});
    }

  for (const Recognition &candidate : make_second_range(candidates)) {
    bool fits = false;
    if (Error error = passesExperiments(*candidate.like, failure, std::nullopt)
                          .moveInto(fits))
      return error;
    if (!fits)
      continue;
    if (Error error =
            failsAlikeOnBaseline(*candidate.like, failure).moveInto(fits))
      return error;
    behaviours.at(candidate.like).repeats += fits;
    return fits ? candidate : Recognition();
  }
  return Recognition();
}

} // namespace lanefuzz
