// From a failure to a finding: reduce, confirm, blame, name and explain.

#ifndef LANEFUZZ_TRIAGE_TRIAGER_H
#define LANEFUZZ_TRIAGE_TRIAGER_H

#include "oracle/Oracle.h"
#include "triage/Finding.h"
#include "triage/Reducer.h"

namespace lanefuzz {

class KnownFindings;

struct TriageOptions {
  ReduceOptions reduce;
  /// Without it a failure is only described.
  bool reduces = true;
  /// A hang of the compiler costs the whole time limit at each step.
  bool reducesHangs = false;
  /// If given, it adds to a finding its explanation and the files to report it
  /// with.
  llvm::Error (*addReport)(Finding &, const Failure &reduced,
                           const std::optional<Blame> &, Toolchain &) = nullptr;
  const KnownFindings *known = nullptr;
  /// Further toolchains, to say which of them have the bug too.
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others;
};

/// It remembers what it has seen, and does no more for a repeat than it takes
/// to recognize one. The finding of a repeat is good for counting alone.
class Triager {
public:
  /// `oracle` must use `toolchain`.
  Triager(Oracle &oracle, Toolchain &toolchain, TriageOptions options = {})
      : oracle(oracle), toolchain(toolchain), options(std::move(options)) {}

  llvm::Expected<Finding> examine(const Failure &failure);
  /// The finding of the failure as it stands.
  Finding describe(const Failure &failure) const;

private:
  struct Reduction {
    Failure failure;
    std::optional<Blame> blame;
  };

  Judge judgeWith(JudgeOptions judgeOptions);
  llvm::Expected<std::optional<Reduction>>
  reduceAndBlame(const Failure &failure, const Judge &steps,
                 const Judge &experiments);
  llvm::Expected<std::optional<Reduction>> reduceFaithfully(const Failure &);
  llvm::Error compareToolchains(const Failure &failure, Finding &finding);
  bool isKnown(const Finding &finding) const;

  Oracle &oracle;
  Toolchain &toolchain;
  TriageOptions options;
  bool stopped = false;
  /// The fewest operations so far, by signature.
  std::map<std::string, uint64_t> smallest;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGER_H
