// Shrinks a failing case while it goes on failing in the same way.

#ifndef LANEFUZZ_TRIAGE_REDUCER_H
#define LANEFUZZ_TRIAGE_REDUCER_H

#include "triage/Failure.h"

namespace lanefuzz {

struct ReduceOptions {
  /// What this says of the configuration stays as it is.
  PartialConfig fixed;
  /// Gets the best case so far after each batch of candidates, and whether it
  /// has changed. Returns false to stop there.
  std::function<bool(const Failure &, bool improved)> onProgress;
  /// If given, reduction ends at a case for which it returns true.
  std::function<llvm::Expected<bool>(const Failure &)> isSmallEnough;
};

/// Deterministic. Each step keeps the case valid and defined, keeps the kind of
/// failure, and adds no trait that could set off another bug.
llvm::Expected<Failure> reduce(const Failure &failure, const Judge &judge,
                               const ReduceOptions &options = {});

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCER_H
