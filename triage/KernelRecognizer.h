// Decides whether the failure of a kernel is a known bug, on the evidence that
// Recognizer.h lists. The bug's cases can be in LLVM IR or in MLIR.

#ifndef LANEFUZZ_TRIAGE_KERNELRECOGNIZER_H
#define LANEFUZZ_TRIAGE_KERNELRECOGNIZER_H

#include "triage/KernelFailure.h"
#include "triage/KnownBugs.h"

namespace lanefuzz {

struct KernelRecognition {
  /// Null if the failure is like no known bug.
  const KnownBug *bug = nullptr;
  /// Why the failure only resembles the bug. Empty if it is the bug.
  std::string difference;
};

class KernelRecognizer {
public:
  KernelRecognizer(const KnownBugs &known, Toolchain &toolchain,
                   llvm::ArrayRef<std::unique_ptr<Toolchain>> others);

  /// Without a `signature` the failure is not reduced, and then too many
  /// statements hold for it to be matched against a bug's `needs`.
  llvm::Expected<KernelRecognition> recognize(const KernelFailure &failure,
                                              const Blame &blame,
                                              llvm::StringRef signature = "");

private:
  /// A case of a known bug, in either form.
  struct Candidate {
    const KnownBug *bug;
    const Expectation *expectation;
    const Backend *backend;
    const KnownCase *function;
    const KernelCase *kernel;
  };
  /// How it fails on a toolchain.
  struct Behaviour {
    Outcome outcome;
    /// For a case in MLIR: the configuration that fails.
    std::optional<Case> function;
    std::optional<Blame> blame;
  };

  llvm::Expected<const Behaviour *> behaviourOf(const Candidate &known,
                                                Toolchain &on);
  llvm::Expected<Blame> blameOf(const Candidate &known);
  llvm::Expected<bool> passesExperiments(const Candidate &known,
                                         const KernelFailure &failure,
                                         const Blame &blame,
                                         const Trigger *trigger);
  llvm::Expected<std::string> askBaselines(const Candidate &known,
                                           const KernelFailure &failure);

  Toolchain &toolchain;
  std::unique_ptr<Toolchain> linked;
  llvm::SmallVector<Toolchain *> baselines;
  std::vector<Candidate> candidates;
  std::map<std::pair<const Candidate *, const Toolchain *>, Behaviour>
      behaviours;
};

/// Whether it names no single pass, so that many bugs share it.
bool isUnspecific(const Blame &blame);

/// The message of a failure of the compiler, or the rule that its code breaks
/// or that is disputed. Empty for a wrong result.
std::string messageOf(const Outcome &outcome);

/// Whether that message tells one bug from another. A verifier has one message
/// for the faults of many passes.
bool isIdentifiedByMessage(const Outcome &outcome);

/// Whether the kernel is right without the operations that `statements` name.
llvm::Expected<bool> passesWithout(const Trigger &statements,
                                   const KernelFailure &failure,
                                   Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELRECOGNIZER_H
