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

/// Whether a baseline's outcome shows that a failure is not the patch's. Other
/// code can get other lanes wrong for the same old reason.
inline bool baselineFailsToo(const Outcome &patched, const Outcome &baseline) {
  if (patched.compileFailure || baseline.compileFailure)
    return patched.verdict == baseline.verdict &&
           patched.reason == baseline.reason;
  return symptomOf(patched) == symptomOf(baseline) ||
         (isFinding(baseline.verdict) && !isFinding(patched.verdict));
}

inline bool hasSameWrongLanes(const Outcome &a, const Outcome &b) {
  if (!a.mismatch || !b.mismatch)
    return a.mismatch.has_value() == b.mismatch.has_value();
  const Mismatch &first = *a.mismatch, &second = *b.mismatch;
  return a.inputSet == b.inputSet && first.port.name() == second.port.name() &&
         llvm::all_of(llvm::seq(first.actual.size()), [&](size_t index) {
           return (!first.isWrong(index) && !second.isWrong(index)) ||
                  first.actual[index] == second.actual[index];
         });
}

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FAILURE_H
