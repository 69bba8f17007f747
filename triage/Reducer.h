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
  /// How many candidates are compiled together.
  size_t batchSize = 4;
};

/// Deterministic. Each step keeps the case valid and defined, keeps the kind of
/// failure, and adds no trait that could set off another bug.
llvm::Expected<Failure> reduce(const Failure &failure, const Judge &judge,
                               const ReduceOptions &options = {});

/// Gives each use of an argument an argument of its own, where the case then
/// still fails. `v_sub v1, v1, v1` shows nothing.
llvm::Expected<Failure> separateOperands(Failure failure, const Judge &judge);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCER_H
