// Runs one compiled kernel, and compares it with the reference.

#ifndef LANEFUZZ_ORACLE_COMPARE_H
#define LANEFUZZ_ORACLE_COMPARE_H

#include "launch/Launch.h"
#include "oracle/Outcome.h"

namespace lanefuzz {

/// Tries each set of inputs, up to the first that gives a finding.
Outcome runAndCompare(const Case &program, llvm::StringRef kernel,
                      Executor &executor, CpuTimes &times);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_COMPARE_H
