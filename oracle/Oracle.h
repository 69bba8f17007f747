// Lower, run, compare: from cases to verdicts.

#ifndef LANEFUZZ_ORACLE_ORACLE_H
#define LANEFUZZ_ORACLE_ORACLE_H

#include "oracle/Outcome.h"

namespace lanefuzz {

class Oracle {
public:
  explicit Oracle(Toolchain &toolchain) : toolchain(toolchain) {}

  /// Cases with the same pipeline are compiled together, which halves the cost.
  /// One that fails in company is judged again alone.
  llvm::Expected<std::vector<Outcome>> judge(llvm::ArrayRef<Case> programs);

  /// The same, without judging a wrong result again.
  llvm::Expected<std::vector<Outcome>> screen(llvm::ArrayRef<Case> programs);

  /// Returns the time spent since the last call.
  CpuTimes takeCpuTimes() { return std::exchange(times, {}); }

  /// All the time spent in the toolchain's processes.
  double compilerSeconds() const { return inCompiler; }

private:
  struct Job {
    const Case *program;
    Outcome *outcome;
  };

  llvm::Expected<std::vector<Outcome>> judgeAll(llvm::ArrayRef<Case> programs,
                                                bool confirm);
  llvm::Error judgeBatch(llvm::ArrayRef<Job> jobs, bool confirm);

  Toolchain &toolchain;
  CpuTimes times;
  double inCompiler = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_ORACLE_H
