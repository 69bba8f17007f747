// Decides whether a failure is a known bug. It takes all of this:
//
// - The failure looks like one of the bug's cases.
// - That case still fails on the toolchain under test, with the same message.
// - The confirming experiment comes out as it does for that case.
// - If a baseline has the bug, the failure shows there too. The baselines are
//   the further toolchains and the linked one.

#ifndef LANEFUZZ_TRIAGE_RECOGNIZER_H
#define LANEFUZZ_TRIAGE_RECOGNIZER_H

#include "oracle/Oracle.h"
#include "triage/KnownBugs.h"

namespace lanefuzz {

struct Recognition {
  /// Null if the failure is like no known bug.
  const KnownBug *bug = nullptr;
  const KnownCase *like = nullptr;
  /// A toolchain that has the bug too, if there is one.
  Toolchain *baseline = nullptr;
  /// Why the failure only resembles the bug. Empty if it is the bug.
  std::string difference;

  bool isKnown() const { return bug && difference.empty(); }
};

class Recognizer {
public:
  /// `oracle` must use `toolchain`.
  Recognizer(const KnownBugs &known, Oracle &oracle, Toolchain &toolchain,
             llvm::ArrayRef<std::unique_ptr<Toolchain>> others)
      : known(known), oracle(oracle), toolchain(toolchain), others(others) {}

  /// `failure` is reduced and `blame` is its blame. Only a failure of the
  /// compiler may come without either.
  llvm::Expected<Recognition> recognize(const Failure &failure,
                                        const std::optional<Blame> &blame);

  /// The same without blame, for a failure that need not be reduced. It tries
  /// only bugs that state their `needs` and an experiment or a message, and the
  /// baseline must get exactly the same lanes wrong.
  llvm::Expected<Recognition> recognizeByExperiment(const Failure &failure,
                                                    bool onlyTrusted);
  /// Whether a case of the bug of this name fails on the toolchain under test.
  llvm::Expected<bool> stillFails(llvm::StringRef bug);
  /// A reduced failure has turned out to be the bug of this name.
  void trust(const std::string &bug) { isTrusted.try_emplace(bug, true); }
  /// `recognizeByExperiment` has taken something else for it. This is final.
  void distrust(const std::string &bug) { isTrusted[bug] = false; }

  /// How the baseline of a recognition contradicts a failure. Empty if it fails
  /// alike, or cannot tell.
  llvm::Expected<std::string>
  compareWithBaseline(const Recognition &recognition, const Failure &failure);

private:
  /// What a known case does on the toolchain under test.
  struct Behaviour {
    /// Nothing if it no longer fails as recorded.
    std::optional<Failure> failure;
    bool isBlamed = false;
    std::optional<Blame> blame;
    std::map<const Toolchain *, bool> failsOnBaseline;
    unsigned repeats = 0;
  };

  llvm::Expected<Behaviour *> behaviourOf(const KnownCase &known);
  llvm::Expected<bool> blamesAlike(const KnownCase &known,
                                   const Failure &failure, const Blame &blame);
  llvm::Expected<bool> passesExperiments(const KnownCase &known,
                                         const Failure &failure,
                                         const std::optional<Blame> &blame);
  llvm::Expected<bool> goesAway(const Expectation &expectation,
                                const Failure &failure);
  llvm::Expected<bool> failsAlikeOnBaseline(const KnownCase &like,
                                            const Failure &failure);
  llvm::Error askBaselines(Recognition &recognition, const Failure &failure);
  llvm::SmallVector<Toolchain *> baselinesFor(const Failure &failure);
  llvm::Expected<Outcome> judgeOn(Toolchain &baseline, Case program,
                                  const KnownCase &like);

  const KnownBugs &known;
  Oracle &oracle;
  Toolchain &toolchain;
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others;
  std::unique_ptr<Toolchain> linked;
  std::map<const KnownCase *, Behaviour> behaviours;
  llvm::StringMap<bool> isTrusted;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_RECOGNIZER_H
