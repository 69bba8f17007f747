// A kernel that fails.

#ifndef LANEFUZZ_TRIAGE_KERNELFAILURE_H
#define LANEFUZZ_TRIAGE_KERNELFAILURE_H

#include "oracle/KernelOracle.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// For a `spec-gap`, whose reason ends in the name of a rule. Otherwise empty.
inline llvm::StringRef disputedRuleOf(const Outcome &outcome) {
  return outcome.verdict == Verdict::SpecGap
             ? llvm::StringRef(outcome.reason).rsplit(' ').second
             : "";
}

struct KernelFailure {
  KernelCase program;
  KernelOutcome outcome;

  /// What it takes to see the failure again, and no more.
  KernelJudgeOptions judgeOptions() const {
    return {outcome.verdict == Verdict::InvalidOutput && outcome.compileFailure,
            outcome.inputSet};
  }

  bool isSameAs(const KernelOutcome &other) const {
    return isSameFailure(outcome, other) &&
           disputedRuleOf(outcome) == disputedRuleOf(other) &&
           (outcome.evidence.comparedConfigurations ||
            !other.evidence.comparedConfigurations) &&
           (outcome.evidence.differences.empty() ==
            other.evidence.differences.empty()) &&
           (outcome.verdict != Verdict::InvalidOutput ||
            llvm::StringRef(outcome.reason).split(": ").second ==
                llvm::StringRef(other.reason).split(": ").second);
  }
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELFAILURE_H
