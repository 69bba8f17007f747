// `check --baseline`: how a case's verdicts stand to those on the baseline.

#ifndef LANEFUZZ_TOOLS_BASELINECHECK_H
#define LANEFUZZ_TOOLS_BASELINECHECK_H

#include "triage/CheckCases.h"

namespace lanefuzz {

struct BaselineResult {
  /// The most severe, over the same configurations.
  Verdict verdict = Verdict::Unsupported;
  /// The most severe failure that the baseline does not have, by its index.
  std::optional<size_t> regression;
};

llvm::Expected<BaselineResult> checkOnBaseline(const CheckResult &checked,
                                               Oracle &oracle,
                                               Toolchain &baseline);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_BASELINECHECK_H
