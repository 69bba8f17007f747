// What `run` has found, and how it prints that.

#ifndef LANEFUZZ_TOOLS_RUN_REPORT_H
#define LANEFUZZ_TOOLS_RUN_REPORT_H

#include "launch/Launch.h"
#include "launch/Target.h"
#include "support/ExitStatus.h"

#include "llvm/ADT/ArrayRef.h"

namespace lanefuzz {

/// Where several apply, the first wins.
enum class RunStatus {
  Fault,
  Invalid,
  Hang,
  Race,
  Differs,
  Unsupported,
  Finished
};

struct RunOutcome {
  RunStatus status = RunStatus::Finished;
  std::string reason;
};

RunOutcome outcomeOf(const LaunchResult &result);
ExitStatus exitStatusOf(RunStatus status);

struct DeviceRun {
  std::string name;
  RunOutcome outcome;
};

struct RunReport {
  std::string kernel;
  const Target *target;
  RunOutcome outcome;
  std::vector<Race> races;
  /// Those whose alternative changes the result.
  UnverifiedRules rules;
  std::vector<DeviceRun> devices;
};

void printReport(const RunReport &report, bool asJson);
void printKernels(llvm::ArrayRef<KernelSignature> kernels, const Target &target,
                  bool asJson);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_REPORT_H
