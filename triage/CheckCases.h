// Judges a user's cases in every configuration that they leave open.

#ifndef LANEFUZZ_TRIAGE_CHECKCASES_H
#define LANEFUZZ_TRIAGE_CHECKCASES_H

#include "lowering/CaseFile.h"
#include "oracle/Oracle.h"
#include "triage/KernelFailure.h"

namespace lanefuzz {

/// One function on one target.
struct CheckResult {
  /// Null for a kernel.
  const LoadedCase *source;
  const Target *target;
  std::vector<Config> configs;
  std::vector<Outcome> outcomes;
  /// For a kernel. There is evidence for each outcome.
  const LoadedKernel *kernel = nullptr;
  std::vector<KernelEvidence> evidence;

  llvm::StringRef name() const {
    return kernel ? kernel->program.name : source->name();
  }
  /// The configuration with this index, such as "gfx942 O2 dag 64 threads".
  std::string describe(size_t index) const;
  KernelFailure kernelFailure(size_t index) const;

  /// The simplest configuration among those with the most severe verdict.
  size_t mostSevere() const {
    return std::ranges::min_element(outcomes, {}, &Outcome::verdict) -
           outcomes.begin();
  }
  const Outcome &outcome() const { return outcomes[mostSevere()]; }
  const Config &config() const { return configs[mostSevere()]; }

  bool fails() const { return outcome().verdict < Verdict::Agree; }
  Failure failure() const { return {source->in(config()), outcome()}; }

  /// What ran any configuration that has the most severe verdict.
  Strings ranOn() const;
  /// The devices that ran none of them, with the reason.
  std::map<std::string, std::string> declinedBy() const;
};

/// Configurations can fail alike for different reasons. Of those with this
/// verdict, it gives the simplest for each part of the compiler that is blamed.
llvm::Expected<std::vector<Failure>>
distinctFailures(const CheckResult &checked, Verdict verdict, Oracle &oracle,
                 Toolchain &toolchain);

/// Judges the functions a few at a time, so that they share their compilations
/// and yet results appear as they come.
llvm::Error
checkAll(llvm::ArrayRef<LoadedCase> cases, Oracle &oracle,
         llvm::function_ref<llvm::Error(const CheckResult &)> onChecked);

/// With `eachPass`, a pipeline whose code is right still fails if the IR is
/// wrong after one of its passes.
llvm::Expected<CheckResult> checkKernel(const LoadedKernel &kernel,
                                        Toolchain &toolchain,
                                        bool eachPass = false);

/// The plain functions of MLIR, and then the kernels.
llvm::Error
checkAll(const CaseFile &file, Oracle &oracle, Toolchain &toolchain,
         llvm::function_ref<llvm::Error(const CheckResult &)> onChecked,
         bool eachPass = false);

/// The simplest failure of a kernel with this verdict for each selector.
std::vector<KernelFailure> distinctKernelFailures(const CheckResult &checked,
                                                  Verdict verdict);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_CHECKCASES_H
