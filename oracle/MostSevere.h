// Combines the outcomes of one program on several sets of inputs.

#ifndef LANEFUZZ_ORACLE_MOSTSEVERE_H
#define LANEFUZZ_ORACLE_MOSTSEVERE_H

#include "oracle/Outcome.h"

namespace lanefuzz {

template <typename OutcomeType>
class MostSevere {
public:
  explicit MostSevere(std::string whyUndefined = "") {
    soFar.verdict = Verdict::Undefined;
    soFar.reason = std::move(whyUndefined);
  }

  void add(unsigned set, OutcomeType outcome) {
    if (outcome.verdict < Verdict::Agree)
      outcome.inputSet = set;
    if (outcome.verdict == Verdict::Unsupported)
      notUnderstood = std::move(outcome);
    else if (outcome.verdict < soFar.verdict)
      soFar = std::move(outcome);
  }

  /// What could not be run on some inputs is no pass.
  OutcomeType take() {
    return std::move(notUnderstood && !isFinding(soFar.verdict) ? *notUnderstood
                                                                : soFar);
  }

  /// Of the runs that were not `unsupported`. It starts as `undefined`.
  OutcomeType soFar;

private:
  std::optional<OutcomeType> notUnderstood;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_MOSTSEVERE_H
