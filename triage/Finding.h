// A finding: a failure, reduced and named so that the same bug is seen once.

#ifndef LANEFUZZ_TRIAGE_FINDING_H
#define LANEFUZZ_TRIAGE_FINDING_H

#include "triage/Blame.h"
#include "triage/Signature.h"
#include "triage/Trigger.h"

namespace lanefuzz {

/// The version of `finding.json`.
inline constexpr int64_t findingFormat = 1;

/// How the user is told about a known bug.
struct BugReference {
  std::string name;
  std::optional<std::string> title, link;

  /// Such as "dpp-reversed: DPP moves the wrong operand (https://...)".
  std::string describe() const;
};

/// When a failure shows.
enum class Reproduces : uint8_t { Always, InBatch, Sometimes };

struct Finding {
  /// The name of its folder.
  std::string signature;
  Verdict verdict;
  Config config;
  std::string reason;
  /// The name and the kind of a `Blame`. Unreduced wrong code has none.
  std::optional<std::string> blame, blameKind;
  /// As in `Blame`.
  std::optional<bool> blameConfirmed;
  Reproduces reproduces = Reproduces::Always;
  /// The rows of the table that the case uses, constants aside.
  Strings rows;
  uint64_t operations = 0;
  bool reduced = false;
  /// Whether it has been given its explanation and the files to report it with.
  bool exported = false;
  bool stoodIn = false;
  /// The unverified hardware rules that the failing run depended on.
  Strings rules;

  /// As in `Outcome`.
  Strings ranOn;
  std::optional<std::string> device;
  /// The devices on which one of the programs went wrong as well.
  std::set<std::string> confirmedOn;

  /// How many programs came down to this, and on which targets.
  uint64_t hits = 1;
  std::map<std::string, uint64_t> hitsByTarget;

  /// The last batch of a campaign that added hits, and how many. See
  /// `FindingStore::forgetHitsAfter`.
  uint64_t lastBatch = 0;
  std::map<std::string, uint64_t> hitsOfLastBatch;

  /// What has set it off. See `Steering`.
  std::vector<Trigger> triggers;
  /// Whether it was a known bug when it was last seen.
  bool known = false;
  /// That bug, or else one that it resembles, with what tells them apart.
  std::optional<BugReference> bug;
  std::string difference;
  int64_t signedIn = signatureVersion;
  /// The verdict on its case, by toolchain, if several were given.
  std::map<std::string, std::string> toolchains;
  /// Further keys of `finding.json`, which explain the case.
  llvm::json::Object evidence;

  /// The other files of its folder, by name.
  std::map<std::string, std::string> files;
  const std::string &caseText() const {
    return files.at(files.contains("case.ll") ? "case.ll" : "case.mlir");
  }
};

/// A finding whose case is the failure as it stands.
Finding describeFailure(const Failure &failure);

/// The known finding of a failure that the baseline has too. It is not reduced.
Finding describeBaselineFailure(const Failure &failure);

/// Makes a finding known, under a signature that no new finding has.
Finding markAsOnBaseline(Finding finding);

/// The finding of `original`, once it has been reduced and blamed.
Finding describeReduced(const Failure &reduced, const Failure &original,
                        const std::optional<Blame> &blame);

/// The keys `known_as`, `known_title`, `known_link` and `resembles`.
llvm::json::Object knownKeysOf(const Finding &finding);

/// The contents of `finding.json`.
llvm::json::Object toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding,
              llvm::json::Path path);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FINDING_H
