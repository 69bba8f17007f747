// Lower, run, compare: from cases to verdicts.

#ifndef LANEFUZZ_ORACLE_ORACLE_H
#define LANEFUZZ_ORACLE_ORACLE_H

#include "oracle/BatchFailurePredictor.h"
#include "oracle/Outcome.h"

namespace lanefuzz {

namespace device {
class DevicePool;
} // namespace device

/// The default is what `check` does. The rest trades checks for speed.
struct JudgeOptions {
  /// Whether the compiler's output is verified.
  bool verify = true;
  /// Whether a case that fails in a batch is judged again, alone and verified.
  bool confirm = true;
  /// Whether devices run the code too, if the oracle has any.
  bool useDevices = true;
  /// Whether outcomes have their features.
  bool traces = false;
  /// Whether a batch that does not compile is split.
  bool splits = true;
};

/// The least work that can show the verdict again.
inline JudgeOptions quickOptionsFor(Verdict verdict, bool useDevices = false) {
  return {.verify = verdict == Verdict::InvalidOutput,
          .confirm = false,
          .useDevices = useDevices};
}

/// The reason of a case that is `unsupported` since it was not tried.
inline constexpr const char *skippedAfterHangs =
    "not compiled, since the compiler hung on two other programs of its batch";

/// Says in a failure's outcome that its case can pass, and saves its batch.
void markIntermittent(Outcome &outcome, bool repeatsInBatch,
                      llvm::ArrayRef<const Case *> batch,
                      const KernelModule &module);

/// Groups cases that have the same pipeline, up to `limit` in a batch.
std::vector<std::vector<const Case *>>
formBatches(llvm::ArrayRef<const Case *> programs, size_t limit);

/// A case's code, before it has run.
struct CompiledCase {
  /// Null if there is no code, and `outcome` then says why.
  std::shared_ptr<Executor> emulator;
  std::string kernel;
  /// Of the code, or else of the failure.
  uint64_t digest = 0;
  Outcome outcome;
};

class Oracle {
public:
  explicit Oracle(Toolchain &toolchain, device::DevicePool *devices = nullptr)
      : toolchain(toolchain), devices(devices) {}

  /// Cases with the same pipeline are compiled together, which halves the cost.
  llvm::Expected<std::vector<Outcome>> judge(llvm::ArrayRef<Case> programs,
                                             JudgeOptions judgeOptions = {});

  /// The two halves of `judge`, with no device and nothing confirmed.
  llvm::Expected<std::vector<CompiledCase>>
  compile(llvm::ArrayRef<Case> programs, bool verify);
  Outcome run(const Case &program, const CompiledCase &compiled);

  /// Forgets which forms have compiled, and which have not.
  void forgetHistory() { history = {}; }

  /// Returns the time spent since the last call.
  CpuTimes takeCpuTimes() { return std::exchange(times, {}); }

  /// All the time spent in the toolchain's processes.
  double compilerSeconds() const { return inCompiler; }

private:
  struct Job {
    const Case *program;
    Outcome *outcome;
    /// If given, it gets the code, which does not run.
    CompiledCase *compiled = nullptr;
  };

  llvm::Expected<std::vector<Outcome>> judgeAll(llvm::ArrayRef<Case> programs,
                                                JudgeOptions judgeOptions,
                                                CompiledCase *compiled);

  static llvm::SmallVector<const Case *> programsOf(llvm::ArrayRef<Job> jobs) {
    return llvm::map_to_vector(jobs, [](Job job) { return job.program; });
  }

  llvm::Expected<std::vector<Outcome>> repeat(llvm::ArrayRef<Job> jobs,
                                              JudgeOptions judgeOptions);
  llvm::Error judgeBatch(llvm::ArrayRef<Job> jobs, JudgeOptions judgeOptions);
  llvm::Error judgeInParts(llvm::ArrayRef<Job> jobs, const Strings &kernels,
                           const Outcome &ofAll, JudgeOptions judgeOptions);
  llvm::Error judgeOneByOne(llvm::ArrayRef<Job> jobs,
                            JudgeOptions judgeOptions);
  llvm::Error confirmAlone(llvm::ArrayRef<Job> jobs, const KernelModule &module,
                           JudgeOptions judgeOptions);
  llvm::Error keepBatchFailure(llvm::ArrayRef<Job> jobs,
                               const KernelModule &module, Outcome ofAll,
                               JudgeOptions judgeOptions);

  Toolchain &toolchain;
  device::DevicePool *devices;
  BatchFailurePredictor history;
  CpuTimes times;
  double inCompiler = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_ORACLE_H
