// From a failure to a finding: reduce, confirm, blame, name and explain.

#ifndef LANEFUZZ_TRIAGE_TRIAGER_H
#define LANEFUZZ_TRIAGE_TRIAGER_H

#include "oracle/Oracle.h"
#include "triage/Finding.h"
#include "triage/Recognizer.h"
#include "triage/Reducer.h"
#include "triage/RepeatCounter.h"

#include <chrono>

namespace lanefuzz {

struct TriageOptions {
  ReduceOptions reduce;
  /// Without it a failure is only described.
  bool reduces = true;
  /// A hang of the compiler costs the whole time limit at each step.
  bool reducesHangs = false;
  /// If given, it adds to a finding its explanation and the files to report it
  /// with.
  llvm::Error (*addReport)(
      Finding &, const Failure &reduced, const std::optional<Blame> &,
      Toolchain &, llvm::ArrayRef<std::unique_ptr<Toolchain>> others) = nullptr;
  const KnownBugs *known = nullptr;
  /// Whether a known bug gets those files too.
  bool reportsKnown = false;
  /// Further toolchains, to say which of them have the bug too.
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others;
  /// If given, each failure is one that this toolchain does not have. It stays
  /// so while it is reduced, and is never a known bug.
  Toolchain *baseline = nullptr;
  /// After it, a failure is saved as it is.
  std::optional<std::chrono::steady_clock::time_point> deadline;
};

/// It remembers what it has seen. The finding of a repeat has no report, and
/// serves only to be counted.
class Triager {
public:
  /// `oracle` must use `toolchain`.
  Triager(Oracle &oracle, Toolchain &toolchain, TriageOptions options = {});

  llvm::Expected<Finding> examine(const Failure &failure);
  /// The finding of a failure that repeats a bug, without reducing it.
  /// Nothing if it needs `examine`, which may be a check of this shortcut.
  llvm::Expected<std::optional<Finding>> examineRepeat(const Failure &failure);
  /// Another triager has reduced a failure to the known bug of this name.
  void trust(const std::string &bug) {
    if (recognizer)
      recognizer->trust(bug);
    if (linked)
      linked->triager->trust(bug);
  }
  bool isOutOfTime() const {
    return options.deadline &&
           std::chrono::steady_clock::now() >= *options.deadline;
  }
  /// Decides again whether a saved finding is known.
  llvm::Error recognizeSaved(Finding &finding, llvm::StringRef folder);

private:
  struct Reduction {
    Failure failure;
    std::optional<Blame> blame;
  };

  /// The linked toolchain starts no process for a compilation, so a failure
  /// that it has too is reduced and recognized there.
  struct OnLinked {
    explicit OnLinked(const TriageOptions &options);

    std::unique_ptr<Toolchain> toolchain;
    Oracle oracle;
    std::unique_ptr<Triager> triager;
  };

  /// Whether the reducer may go on with a candidate that fails.
  using Filter = std::function<llvm::Expected<bool>(const Failure &)>;

  Judge judgeWith(JudgeOptions judgeOptions);
  llvm::Expected<bool> failsAlikeOnLinked(const Failure &failure);
  llvm::Expected<bool> isKnownHere(const Finding &onLinked);
  llvm::Expected<bool> isRegression(const Failure &failure);
  llvm::Expected<std::optional<Finding>>
  examineKnownRepeat(const Failure &failure);
  llvm::Expected<std::optional<Reduction>> reduceForFinding(const Failure &);
  llvm::Expected<Finding> describeCutShort(const Failure &best,
                                           const Failure &original);
  llvm::Expected<std::optional<Reduction>>
  reduceAndBlame(const Failure &failure, const Judge &steps,
                 const Judge &experiments);
  llvm::Expected<std::optional<Reduction>>
  reduceKeepingBlame(const Failure &failure, const Filter &filter = nullptr);
  llvm::Error recognize(const Failure &original, Reduction &reduction,
                        Recognition &recognition);
  llvm::Expected<Finding> describeUnreduced(const Failure &failure);
  llvm::Expected<Finding> describeUnsteady(const Failure &failure);
  llvm::Error completeReport(Finding &finding, Reduction &reduction);
  llvm::Error compareToolchains(const Failure &failure, Finding &finding);

  Oracle &oracle;
  Toolchain &toolchain;
  TriageOptions options;
  std::optional<Recognizer> recognizer;
  std::optional<OnLinked> linked;
  RepeatCounter newBugs;
  /// How many repeats each known bug has had, and the one that is being
  /// checked by a reduction.
  std::map<const KnownBug *, unsigned> repeats;
  const KnownBug *audited = nullptr;
  bool stopped = false, stopsAtKnownBug = false, reducesOnLinked = false;
  /// The fewest operations so far, by the signature of a reported finding.
  std::map<std::string, uint64_t> smallest;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGER_H
