// Picks candidates by their statements, and then runs the experiments.

#include "triage/KernelRecognizer.h"

#include "triage/CheckCases.h"
#include "triage/KernelBlame.h"
#include "triage/KernelStatements.h"
#include "triage/SignatureParts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

std::string messageOf(const Outcome &outcome) {
  if (outcome.compileFailure)
    return plainMessage(*outcome.compileFailure);
  if (outcome.verdict != Verdict::InvalidOutput)
    return disputedRuleOf(outcome).str();
  auto [instruction, rule] = StringRef(outcome.reason).split(": ");
  std::string message = (rule.empty() ? instruction : rule).str();
  std::erase_if(message, isDigit);
  return message;
}

bool isIdentifiedByMessage(const Outcome &outcome) {
  return outcome.compileFailure ? outcome.verdict != Verdict::InvalidOutput
                                : !messageOf(outcome).empty();
}

bool isUnspecific(const Blame &blame) {
  return blame.kind != Blame::Kind::LlvmPass &&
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

Expected<const KernelRecognizer::Behaviour *>
KernelRecognizer::behaviourOf(const Candidate &known, Toolchain &on) {
  auto [entry, isNew] = behaviours.try_emplace({&known, &on});
  Behaviour &own = entry->second;
  if (!isNew)
    return &own;
  if (known.kernel) {
    Expected<KernelOutcome> outcome =
        KernelOracle(*known.kernel, on).judgeOne(known.kernel->how);
    if (!outcome)
      return outcome.takeError();
    own.outcome = *outcome;
    return &own;
  }
  Oracle oracle(on);
  if (Error error = checkAll(known.function->source, oracle,
                             [&](const CheckResult &seen) {
                               if (!own.function && seen.fails()) {
                                 own.function = seen.failure().program;
                                 own.outcome = seen.outcome();
                               }
                               return Error::success();
                             }))
    return error;
  return &own;
}

/// The case must fail on the toolchain under test.
Expected<Blame> KernelRecognizer::blameOf(const Candidate &known) {
  Behaviour &own = behaviours.at({&known, &toolchain});
  if (own.blame)
    return *own.blame;
  if (known.kernel) {
    KernelFailure failure = {*known.kernel};
    if (Error error = KernelOracle(failure.program, toolchain)
                          .judgeOne(failure.program.how)
                          .moveInto(failure.outcome))
      return error;
    Expected<KernelBlame> blame = findBlame(failure, toolchain);
    if (!blame)
      return blame.takeError();
    return own.blame.emplace(blame->blame);
  }
  Oracle oracle(toolchain);
  Judge judge = [&](ArrayRef<Case> programs) {
    return oracle.judge(programs, quickOptionsFor(own.outcome.verdict));
  };
  if (Error error =
          findBlame({own.function->clone(), own.outcome}, judge, toolchain)
              .moveInto(own.blame))
    return error;
  return *own.blame;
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
      messageOf((*own)->outcome) != messageOf(outcome))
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
  bool hasExperiment =
      expectation.passesWith || !expectation.passesWithout.empty();
  bool needsBlame = !isIdentifiedByMessage(outcome) &&
                    expectation.passesWithout.empty() &&
                    !(expectation.emits && hasExperiment);
  if (needsBlame) {
    Expected<Blame> ownBlame = blameOf(known);
    if (!ownBlame)
      return ownBlame.takeError();
    // A selector and llc as a whole are hard to tell apart, so other evidence
    // decides between them.
    bool hasMoreEvidence = !messageOf(outcome).empty() || expectation.emits;
    if (ownBlame->name != blame.name &&
        !(hasMoreEvidence && isUnspecific(blame) && isUnspecific(*ownBlame)))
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
  if (trigger && isUnspecific(blame) && !isIdentifiedByMessage(outcome))
    return passesWithout(*trigger, failure, toolchain);
  return true;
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
    bool hasMessage = isIdentifiedByMessage(failure.outcome);
    bool isLike = hasMessage && failure.outcome.compileFailure &&
                          expectation.needs.empty()
                      ? expectation.verdicts.contains(failure.outcome.verdict)
                      : matched != lists.end() &&
                            (!signature.empty() || expectation.needs.empty() ||
                             hasMessage);
    if (*known.backend != failure.program.target().backend() ||
        (!isLike && !isSigned))
      continue;
    Expected<bool> fits = passesExperiments(
        known, failure, blame,
        isSigned || !expectation.needs.empty() || matched == lists.end()
            ? nullptr
            : matched);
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
