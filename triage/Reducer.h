// Shrinks a failing case while it goes on failing in the same way.

#ifndef LANEFUZZ_TRIAGE_REDUCER_H
#define LANEFUZZ_TRIAGE_REDUCER_H

#include "oracle/Outcome.h"

namespace lanefuzz {

struct Failure {
  Case program;
  Outcome outcome;
};

/// Gives an outcome for each case, as `Oracle` does.
using Judge =
    std::function<llvm::Expected<std::vector<Outcome>>(llvm::ArrayRef<Case>)>;

bool isSameFailure(const Outcome &a, const Outcome &b);

/// Deterministic. What `fixed` says of the configuration stays as it is.
llvm::Expected<Failure> reduce(const Failure &failure, const Judge &judge,
                               const PartialConfig &fixed = {});

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCER_H
