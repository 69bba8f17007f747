// A kernel that fails.

#ifndef LANEFUZZ_TRIAGE_KERNELFAILURE_H
#define LANEFUZZ_TRIAGE_KERNELFAILURE_H

#include "oracle/KernelOracle.h"
#include "triage/Failure.h"

namespace lanefuzz {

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
