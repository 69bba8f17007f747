// Lower, run, compare: from cases to verdicts.

#ifndef LANEFUZZ_ORACLE_ORACLE_H
#define LANEFUZZ_ORACLE_ORACLE_H

#include "oracle/Outcome.h"

namespace lanefuzz {

/// The default is what `check` does. The rest trades checks for speed.
struct Rigour {
  /// Whether the compiler's output is verified.
  bool verify = true;
  /// Whether a case that fails in company is judged again, alone and verified.
  bool confirm = true;
};

class Oracle {
public:
  explicit Oracle(Toolchain &toolchain) : toolchain(toolchain) {}

  /// Cases with the same pipeline are compiled together, which halves the cost.
  llvm::Expected<std::vector<Outcome>> judge(llvm::ArrayRef<Case> programs,
                                             Rigour rigour = {});

  /// Returns the time spent since the last call.
  CpuTimes takeCpuTimes() { return std::exchange(times, {}); }

  /// All the time spent in the toolchain's processes.
  double compilerSeconds() const { return inCompiler; }

private:
  struct Job {
    const Case *program;
    Outcome *outcome;
  };

  llvm::Error judgeBatch(llvm::ArrayRef<Job> jobs, Rigour rigour);

  Toolchain &toolchain;
  CpuTimes times;
  double inCompiler = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_ORACLE_H
