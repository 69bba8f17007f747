// Repeats a run with each combination of alternatives.

#include "oracle/AlternativeRules.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

void tryAlternativeRules(Outcome &outcome, Launch launch, Executor &executor,
                         function_ref<Verdict(const LaunchResult &)> judge) {
  if (!isFinding(outcome.verdict))
    return;
  Strings rules(outcome.rules.begin(), outcome.rules.end());
  for (uint64_t choice = 1; choice < uint64_t(1) << rules.size(); ++choice) {
    launch.alternativeRules.clear();
    for (auto [bit, rule] : enumerate(rules))
      if (choice >> bit & 1)
        launch.alternativeRules.insert(rule);
    LaunchResult result = executor.run(launch);
    if (!isFinding(judge(result))) {
      outcome.verdict = Verdict::SpecGap;
      outcome.reason += "; this goes away if the hardware behaves the other "
                        "way on the unverified rule " +
                        join(launch.alternativeRules, ", ");
      return;
    }
    for (const std::string &rule : result.rulesUsed)
      if (outcome.rules.insert(rule).second)
        rules.push_back(rule);
  }
}

} // namespace lanefuzz
