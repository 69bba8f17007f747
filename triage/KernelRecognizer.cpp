// Picks candidates by their statements, and then runs the experiments.

#include "triage/KernelRecognizer.h"

#include "triage/CheckCases.h"
#include "triage/KernelBlame.h"
#include "triage/KernelStatements.h"
#include "triage/SignatureParts.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

std::string messageOf(const Outcome &outcome) {
  if (outcome.compileFailure)
    return plainMessage(*outcome.compileFailure);
  if (outcome.verdict != Verdict::InvalidOutput)
    return "";
  auto [instruction, rule] = StringRef(outcome.reason).split(": ");
  return (rule.empty() ? instruction : rule).str();
}

bool isUnspecific(const Blame &blame, const Outcome &outcome) {
  return messageOf(outcome).empty() && blame.kind != Blame::Kind::LlvmPass &&
         blame.kind != Blame::Kind::MachinePass;
}

static Expected<bool> passes(const KernelCase &program,
                             const KernelFailure &failure,
                             Toolchain &toolchain) {
  Expected<KernelOutcome> after =
      KernelOracle(program, toolchain)
          .judgeOne(program.how, failure.judgeOptions());
  if (!after)
    return after.takeError();
  return wasChecked(after->verdict) && !isFinding(after->verdict) &&
         after->verdict != failure.outcome.verdict;
}

Expected<bool> passesWithout(const Trigger &statements,
                             const KernelFailure &failure,
                             Toolchain &toolchain) {
  std::optional<KernelCase> changed =
      withoutOperations(failure.program, statements);
  if (!changed)
    return false;
  return passes(*changed, failure, toolchain);
}

KernelRecognizer::KernelRecognizer(const KnownBugs &known, Toolchain &toolchain,
                                   ArrayRef<std::unique_ptr<Toolchain>> others)
    : toolchain(toolchain) {
  for (const std::unique_ptr<Toolchain> &other : others)
    baselines.push_back(other.get());
  linked = createLinkedToolchain();
  baselines.push_back(linked.get());
  for (const KnownBug &bug : known.all())
    for (const KnownKernel &each : bug.kernels)
      candidates.push_back({&bug, &each.expectation,
                            &each.program.target().backend(), nullptr,
                            &each.program});
  for (const KnownBug &bug : known.all())
    for (const KnownCase &each : bug.cases)
      if (!each.expectation.inMlir && !each.expectation.needs.empty())
        candidates.push_back(
            {&bug, &each.expectation,
             &each.source.config.targetsOrAll().front()->backend(), &each});
}

/// Only a failure on the toolchain under test is blamed.
Expected<const KernelRecognizer::Behaviour *>
KernelRecognizer::behaviourOf(const Candidate &known, Toolchain &on) {
  auto [entry, isNew] = behaviours.try_emplace({&known, &on});
  Behaviour &own = entry->second;
  if (!isNew)
    return &own;
  if (known.kernel) {
    KernelFailure failure = {*known.kernel};
    if (Error error = KernelOracle(failure.program, on)
                          .judgeOne(failure.program.how)
                          .moveInto(failure.outcome))
      return error;
    own.outcome = failure.outcome;
    if (&on != &toolchain || own.outcome.verdict >= Verdict::Agree)
      return &own;
    Expected<KernelBlame> blame = findBlame(failure, on);
    if (!blame)
      return blame.takeError();
    own.blame = blame->blame.name;
    return &own;
  }

  Oracle oracle(on);
  std::optional<Failure> failure;
  if (Error error = checkAll(known.function->source, oracle,
                             [&](const CheckResult &seen) {
                               if (!failure && seen.fails())
                                 failure = seen.failure();
                               return Error::success();
                             }))
    return error;
  if (!failure)
    return &own;
  own.outcome = failure->outcome;
  if (&on != &toolchain)
    return &own;
  Judge judge = [&](ArrayRef<Case> programs) {
    return oracle.judge(programs, quickOptionsFor(own.outcome.verdict));
  };
  Expected<std::optional<Blame>> blame = findBlame(*failure, judge, on);
  if (!blame)
    return blame.takeError();
  own.blame = blame->value_or(Blame()).name;
  return &own;
}

/// `trigger` is given if it is all that ties the failure to the case.
Expected<bool> KernelRecognizer::passesExperiments(const Candidate &known,
                                                   const KernelFailure &failure,
                                                   const Blame &blame,
                                                   const Trigger *trigger) {
  const auto &[program, outcome] = failure;
  const Expectation &expectation = *known.expectation;
  Expected<const Behaviour *> own = behaviourOf(known, toolchain);
  if (!own)
    return own.takeError();
  if (symptomOf((*own)->outcome) != symptomOf(outcome) ||
      messageOf((*own)->outcome) != messageOf(outcome) ||
      ((*own)->blame != blame.name && !expectation.emits))
    return false;

  if (expectation.emits) {
    std::string input;
    Expected<Compilation> code = toolchain.compile(
        requestFor(program, toolchain, kinds::assembly, input));
    if (!code)
      return code.takeError();
    if (!Regex(*expectation.emits, Regex::Newline).match(code->output))
      return false;
  }
  if (expectation.passesWith) {
    KernelCase changed = program;
    changed.how.pipeline =
        expectation.passesWith->complete(program.config()).pipeline;
    return passes(changed, failure, toolchain);
  }
  if (!expectation.passesWithout.empty())
    return passesWithout(
        {expectation.passesWithout.begin(), expectation.passesWithout.end()},
        failure, toolchain);
  if (trigger && isUnspecific(blame, outcome))
    return passesWithout(*trigger, failure, toolchain);
  return (*own)->blame == blame.name;
}

/// It is enough that one baseline with the bug bears the failure out.
Expected<std::string>
KernelRecognizer::askBaselines(const Candidate &known,
                               const KernelFailure &failure) {
  KernelCase program = failure.program;
  Pipeline &pipeline = program.how.pipeline;
  // Without the user's options, the linked toolchain is a baseline for itself.
  bool asksLinked = toolchain.toolFolder() || pipeline.hasUserArguments();
  Pipeline own = known.kernel ? known.kernel->how.pipeline : Pipeline();
  pipeline.optArgs = own.optArgs;
  pipeline.llcArgs = own.llcArgs;

  std::string difference;
  for (Toolchain *baseline : ArrayRef(baselines).drop_back(!asksLinked)) {
    Expected<const Behaviour *> there = behaviourOf(known, *baseline);
    if (!there)
      return there.takeError();
    if ((*there)->outcome.verdict >= Verdict::Agree)
      continue;
    Expected<KernelOutcome> outcome =
        KernelOracle(program, *baseline).judgeOne(program.how);
    if (!outcome)
      return outcome.takeError();
    if (!wasChecked(outcome->verdict) || outcome->verdict < Verdict::Agree)
      return "";
    difference =
        "it does not fail on " + baseline->describe() + ", which has the bug";
  }
  return difference;
}

Expected<KernelRecognition>
KernelRecognizer::recognize(const KernelFailure &failure, const Blame &blame,
                            StringRef signature) {
  Trigger statements = statementsAbout(failure.program);
  auto holds = [&](const Trigger &list) { return allHold(list, statements); };
  KernelRecognition best;
  for (const Candidate &known : candidates) {
    const Expectation &expectation = *known.expectation;
    bool isSigned =
        known.kernel && is_contained(expectation.signatures, signature);
    ArrayRef<Trigger> lists =
        expectation.needs.empty() ? expectation.triggers : expectation.needs;
    const Trigger *matched = find_if(lists, holds);
    if (*known.backend != failure.program.target().backend() ||
        (matched == lists.end() && !isSigned))
      continue;
    Expected<bool> fits = passesExperiments(
        known, failure, blame,
        isSigned || !expectation.needs.empty() ? nullptr : matched);
    if (!fits)
      return fits.takeError();
    if (!*fits) {
      if (isSigned && !best.bug &&
          behaviours.at({&known, &toolchain}).outcome.verdict >= Verdict::Agree)
        best = {known.bug,
                "the known bug's saved case passes on this toolchain"};
      continue;
    }
    best.bug = known.bug;
    if (Error error = askBaselines(known, failure).moveInto(best.difference))
      return error;
    if (best.difference.empty())
      break;
  }
  return best;
}

} // namespace lanefuzz
