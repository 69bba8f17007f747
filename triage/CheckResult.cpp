// Expands configurations, and sums up their outcomes.

#include "triage/CheckResult.h"

using namespace llvm;

namespace lanefuzz {

Strings CheckResult::ranOn() const {
  Strings names;
  for (const Outcome &each : outcomes)
    for (const std::string &name : each.ranOn)
      if (each.verdict == outcome().verdict && !is_contained(names, name))
        names.push_back(name);
  return names;
}

std::map<std::string, std::string> CheckResult::declinedBy() const {
  std::map<std::string, std::string> reasons = outcome().declinedBy;
  for (const std::string &name : ranOn())
    reasons.erase(name);
  return reasons;
}

Error checkAll(ArrayRef<LoadedCase> cases, Oracle &oracle,
               function_ref<Error(const CheckResult &)> onChecked) {
  for (; !cases.empty();
       cases = cases.drop_front(cases.take_front(16).size())) {
    std::vector<CheckResult> all;
    std::vector<Case> programs;
    for (const LoadedCase &source : cases.take_front(16))
      for (const Target *target : source.config.targetsOrAll()) {
        all.push_back({&source, target, source.config.expand(*target)});
        for (const Config &config : all.back().configs)
          programs.push_back(source.in(config));
      }
    Expected<std::vector<Outcome>> outcomes = oracle.judge(programs);
    if (!outcomes)
      return outcomes.takeError();
    auto next = outcomes->begin();
    for (CheckResult &checked : all) {
      while (checked.outcomes.size() < checked.configs.size())
        checked.outcomes.push_back(std::move(*next++));
      if (Error error = onChecked(checked))
        return error;
    }
  }
  return Error::success();
}

} // namespace lanefuzz
