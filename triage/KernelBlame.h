// Blames a kernel's failure on a pass, by running the IR after each pass on the
// reference.

#ifndef LANEFUZZ_TRIAGE_KERNELBLAME_H
#define LANEFUZZ_TRIAGE_KERNELBLAME_H

#include "triage/Blame.h"
#include "triage/KernelFailure.h"

namespace lanefuzz {

/// A pass whose output does what its input does not allow.
struct WrongPass {
  Blame blame;
  /// What its output does wrong.
  KernelOutcome outcome;
  std::string before, after;
};

/// The first wrong pass on LLVM IR, whether or not a later one hides its
/// damage. Without `inputSet` it tries all.
llvm::Expected<std::optional<WrongPass>>
findWrongPass(const KernelCase &program, Toolchain &toolchain,
              std::optional<unsigned> inputSet = {});

struct KernelBlame {
  Blame blame;
  /// If the reference has shown it.
  std::optional<WrongPass> wrongPass;
};

/// By leaving out passes, as for any other case.
llvm::Expected<Blame> findBlameByExperiment(const KernelFailure &failure,
                                            Toolchain &toolchain);

/// By the reference, or if all the IR is right, by experiment.
llvm::Expected<KernelBlame> findBlame(const KernelFailure &failure,
                                      Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELBLAME_H
