// Judges the same configurations on the baseline, and compares them one by one.

#include "tools/BaselineCheck.h"

using namespace llvm;

namespace lanefuzz {

static Expected<std::vector<Outcome>>
judgeAgain(const CheckResult &checked, Oracle &oracle, Toolchain &baseline) {
  if (checked.kernel) {
    Expected<CheckResult> there = checkKernel(*checked.kernel, baseline);
    if (!there)
      return there.takeError();
    return std::move(there->outcomes);
  }
  std::vector<Case> programs;
  programs.reserve(checked.configs.size());
  for (const Config &config : checked.configs)
    programs.push_back(checked.source->in(config));
  return oracle.judge(programs);
}

Expected<BaselineResult> checkOnBaseline(const CheckResult &checked,
                                         Oracle &oracle, Toolchain &baseline) {
  Expected<std::vector<Outcome>> outcomes =
      judgeAgain(checked, oracle, baseline);
  if (!outcomes)
    return outcomes.takeError();
  BaselineResult result = {
      std::ranges::min(*outcomes, {}, &Outcome::verdict).verdict};
  for (auto [index, here, there] : enumerate(checked.outcomes, *outcomes))
    if (here.verdict < Verdict::Agree && !baselineFailsToo(here, there) &&
        (!result.regression ||
         here.verdict < checked.outcomes[*result.regression].verdict))
      result.regression = index;
  return result;
}

} // namespace lanefuzz
