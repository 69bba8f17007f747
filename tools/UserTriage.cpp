// Sets up the triage of plain functions and of kernels from the flags.

#include "tools/UserTriage.h"

#include "report/KernelReport.h"
#include "report/ReproFiles.h"

using namespace llvm;

namespace lanefuzz {

Expected<Finding> UserTriager::examineOne(const Failure &failure) {
  if (triager)
    return triager->examine(failure);
  TriageOptions triage = {.known = &tested.known, .others = tested.others()};
  if (forReport) {
    triage.reduce = {options.flags};
    if (options.launch.threads)
      triage.reduce.fixed.threads = options.launch.threads->x;
    triage.reducesHangs = triage.reportsKnown = true;
    triage.addReport = addReproFiles;
  }
  if (onProgress)
    triage.reduce.onProgress = [this](const Failure &best, bool improved) {
      return onProgress(improved ? best.program.print() : "", ".mlir");
    };
  return triager.emplace(oracle, tested.toolchain(), std::move(triage))
      .examine(failure);
}

Expected<Finding> UserTriager::examineOne(const KernelFailure &failure) {
  if (kernelTriager)
    return kernelTriager->examine(failure);
  KernelTriageOptions triage = {.reduces = !options.noTriage,
                                .known = &tested.known,
                                .others = tested.others()};
  if (forReport)
    triage.addReport = addKernelReport;
  if (onProgress)
    triage.onProgress = [this](const KernelFailure &best, bool improved) {
      return onProgress(improved ? best.program.print() : "",
                        best.program.fileEnding());
    };
  return kernelTriager.emplace(tested.toolchain(), std::move(triage))
      .examine(failure);
}

Error UserTriager::examine(
    const CheckResult &checked, Verdict verdict,
    function_ref<Expected<bool>(const Finding &)> onFinding) {
  auto examineEach = [&](const auto &failures) -> Error {
    for (const auto &failure : failures) {
      Expected<Finding> finding = examineOne(failure);
      if (!finding)
        return finding.takeError();
      if (Expected<bool> goesOn = onFinding(*finding); !goesOn || !*goesOn)
        return goesOn.takeError();
    }
    return Error::success();
  };
  if (checked.kernel)
    return examineEach(distinctKernelFailures(checked, verdict));
  auto failures =
      distinctFailures(checked, verdict, oracle, tested.toolchain());
  return failures ? examineEach(*failures) : failures.takeError();
}

} // namespace lanefuzz
