// From a kernel's failure to its finding: reduce, blame, and recognize.

#ifndef LANEFUZZ_TRIAGE_KERNELTRIAGER_H
#define LANEFUZZ_TRIAGE_KERNELTRIAGER_H

#include "triage/KernelBlame.h"
#include "triage/KernelRecognizer.h"
#include "triage/KernelReducer.h"

namespace lanefuzz {

struct KernelTriageOptions {
  bool reduces = true;
  /// Whether a failure that repeats an earlier one may be counted unreduced,
  /// and a known one go without a report.
  bool isCampaign = false;
  KernelProgress onProgress;
  const KnownBugs *known = nullptr;
  /// The toolchains that a finding is tried on as well.
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others;
  /// If given, a failure is reduced only to cases that it does not share.
  Toolchain *baseline = nullptr;
  /// Adds the files to report it with.
  std::function<llvm::Error(Finding &, const KernelFailure &,
                            const KernelBlame &, Toolchain &,
                            llvm::ArrayRef<std::unique_ptr<Toolchain>> others)>
      addReport;
};

class KernelTriager {
public:
  KernelTriager(Toolchain &toolchain, KernelTriageOptions options);

  llvm::Expected<Finding> examine(const KernelFailure &failure);

private:
  /// A finding to which a failure has been reduced.
  struct Earlier {
    /// Without its files.
    Finding finding;
    unsigned repeats = 0;
  };

  llvm::Expected<std::optional<Finding>>
  findRepeat(const KernelFailure &failure, const Blame &blame,
             std::vector<Earlier> &candidates);
  llvm::Expected<Finding> reduceAndDescribe(const KernelFailure &original);
  llvm::Error recognize(Finding &finding, const KernelFailure &failure,
                        const Blame &blame);

  Toolchain &toolchain;
  KernelTriageOptions options;
  std::optional<KernelRecognizer> recognizer;
  /// By what the failure showed before it was reduced.
  std::map<std::string, std::vector<Earlier>> earlier;
  /// How many failures were known without being reduced, by signature.
  std::map<std::string, unsigned> knownRepeats;
  /// The fewest instructions of a finding that has a report, by signature.
  std::map<std::string, uint64_t> smallest;
};

/// The known finding of a failure that the baseline has too. It is not reduced.
Finding describeBaselineFailure(const KernelFailure &failure);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELTRIAGER_H
