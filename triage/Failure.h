// A case that fails, and what makes two failures the same.

#ifndef LANEFUZZ_TRIAGE_FAILURE_H
#define LANEFUZZ_TRIAGE_FAILURE_H

#include "oracle/Outcome.h"

namespace lanefuzz {

struct Failure {
  Case program;
  Outcome outcome;
};

/// Gives an outcome for each case, as `Oracle` does.
using Judge =
    std::function<llvm::Expected<std::vector<Outcome>>(llvm::ArrayRef<Case>)>;

/// The same verdict, and for a failure of the compiler the same message.
inline bool isSameFailure(const Outcome &a, const Outcome &b) {
  if (a.verdict != b.verdict ||
      a.compileFailure.has_value() != b.compileFailure.has_value() ||
      a.intermittent.has_value() != b.intermittent.has_value())
    return false;
  return a.compileFailure ? a.reason == b.reason
                          : a.mismatch.has_value() == b.mismatch.has_value();
}

/// A kernel that hangs counts as a miscompile, since one bug can cause either.
inline Verdict symptomOf(const Outcome &outcome) {
  return outcome.verdict == Verdict::Hang && !outcome.compileFailure
             ? Verdict::Miscompile
             : outcome.verdict;
}

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FAILURE_H
