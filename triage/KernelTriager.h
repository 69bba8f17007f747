// From a kernel's failure to its finding: reduce, blame, and recognize.

#ifndef LANEFUZZ_TRIAGE_KERNELTRIAGER_H
#define LANEFUZZ_TRIAGE_KERNELTRIAGER_H

#include "triage/Corpus.h"
#include "triage/KernelBlame.h"
#include "triage/KernelReducer.h"

namespace lanefuzz {

struct KernelTriageOptions {
  bool reduces = true;
  KernelProgress onProgress;
  /// Corpora and earlier findings.
  Strings known;
  /// The toolchains that a finding is tried on as well.
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others;
  /// Adds the files to report it with.
  std::function<llvm::Error(Finding &, const KernelFailure &,
                            const KernelBlame &, Toolchain &,
                            llvm::ArrayRef<std::unique_ptr<Toolchain>> others)>
      addReport;
};

llvm::Expected<Finding> examineKernel(const KernelFailure &failure,
                                      Toolchain &toolchain,
                                      const KernelTriageOptions &options);

/// For a failure that has been reduced.
std::string signatureOf(const KernelFailure &failure, const Blame &blame);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELTRIAGER_H
