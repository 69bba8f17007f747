// Matches a failure against the triggers of new findings, and runs one
// experiment.

#include "triage/RepeatCounter.h"

using namespace llvm;

namespace lanefuzz {

static constexpr unsigned reductionsPerBug = 2, repeatsPerReduction = 32;

void RepeatCounter::note(const Finding &finding, const Outcome &outcome,
                         const Blame &blame) {
  NewBug &bug =
      bugs.try_emplace(
              finding.signature,
              NewBug{symptomOf(outcome), outcome.compileFailure.has_value(),
                     &finding.config.pipeline.target->backend(), blame})
          .first->second;
  ++bug.reductions;
  for (const Trigger &trigger : finding.triggers)
    addTrigger(bug.triggers, trigger);
}

Expected<std::optional<std::string>>
RepeatCounter::findRepeated(const Failure &failure, const Judge &judge,
                            Toolchain &toolchain) {
  const auto &[program, outcome] = failure;
  if (bugs.empty() || outcome.intermittent || outcome.device ||
      outcome.compileFailure)
    return std::nullopt;
  Trigger statements = statementsAbout(program);
  for (auto &[signature, bug] : bugs) {
    if (bug.reductions < reductionsPerBug || bug.stopsCompiler ||
        bug.symptom != symptomOf(outcome) ||
        *bug.backend != program.config.pipeline.target->backend() ||
        none_of(
            bug.triggers,
            [&](const Trigger &trigger) {
              return allHold(trigger, statements);
            }))
      continue;
    Expected<bool> isCause = accountsFor(bug.blame, failure, judge, toolchain);
    if (!isCause)
      return isCause.takeError();
    if (*isCause)
      return ++bug.repeats % repeatsPerReduction ? std::optional(signature)
                                                 : std::nullopt;
  }
  return std::nullopt;
}

} // namespace lanefuzz
