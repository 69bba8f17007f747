// Charges CPU time to a stage.

#ifndef LANEFUZZ_ORACLE_STOPWATCH_H
#define LANEFUZZ_ORACLE_STOPWATCH_H

#include "lowering/Toolchain.h"
#include "support/Child.h"

namespace lanefuzz {

/// Returns what `work` returns.
auto timed(CpuTimes &times, const char *stage, auto work) {
  double start = cpuSeconds();
  auto result = work();
  times[stage] += cpuSeconds() - start;
  return result;
}

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_STOPWATCH_H
