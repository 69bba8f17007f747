// Turns the failures of a user's case into findings, whatever its kind.

#ifndef LANEFUZZ_TOOLS_USERTRIAGE_H
#define LANEFUZZ_TOOLS_USERTRIAGE_H

#include "tools/Toolchains.h"
#include "triage/CheckCases.h"
#include "triage/KernelTriager.h"
#include "triage/Triager.h"

namespace lanefuzz {

class UserTriager {
public:
  /// With `forReport` a finding is reduced and gets its files, even if it is
  /// known.
  UserTriager(const Options &options, const UnderTest &tested, Oracle &oracle,
              bool forReport)
      : options(options), tested(tested), oracle(oracle), forReport(forReport) {
  }

  /// Gets the smallest case so far and the ending of its file, or nothing if
  /// the last attempt has failed. Returns whether to go on.
  std::function<bool(llvm::StringRef text, llvm::StringRef ending)> onProgress;

  /// Calls `onFinding` for each distinct failure with this verdict, for as long
  /// as it returns true.
  llvm::Error
  examine(const CheckResult &checked, Verdict verdict,
          llvm::function_ref<llvm::Expected<bool>(const Finding &)> onFinding);

private:
  llvm::Expected<Finding> examineOne(const Failure &failure);
  llvm::Expected<Finding> examineOne(const KernelFailure &failure);

  const Options &options;
  const UnderTest &tested;
  Oracle &oracle;
  bool forReport;
  std::optional<Triager> triager;
  std::optional<KernelTriager> kernelTriager;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_USERTRIAGE_H
