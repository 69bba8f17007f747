// `summary.json`: what a campaign has counted, and which programs it has done.

#ifndef LANEFUZZ_CAMPAIGN_SUMMARY_H
#define LANEFUZZ_CAMPAIGN_SUMMARY_H

#include "campaign/Tally.h"

namespace lanefuzz {

inline constexpr int64_t summaryFormat = 1;

/// The programs that one target, one seed and one set of flags give.
struct ProgramSequence {
  /// The name of a `ProgramSource`.
  std::string source;
  PartialConfig flags;
  /// The numbers that are done, from the first of each run to one past its
  /// last.
  std::map<uint64_t, uint64_t> done;

  void markDone(uint64_t first, uint64_t end);
  /// The first run of numbers, from `from` on, that is not done.
  std::pair<uint64_t, uint64_t> nextGap(uint64_t from) const;
};

struct Summary {
  std::string toolchainVersion;
  std::optional<std::string> toolchainRevision;
  /// See `Toolchain::hashBinaries`.
  std::optional<std::string> toolchainBinaries;
  /// The same for the baseline, if the campaign has one.
  std::optional<std::string> baselineBinaries;
  /// How many have been counted.
  uint64_t batches = 0;
  /// By the target's name.
  std::map<std::string, Tally> targets;
  std::vector<ProgramSequence> streams;

  Tally total() const;
  /// Returns its position. It is added if it is new.
  size_t findStream(const std::string &source, const PartialConfig &flags);
};

llvm::json::Object toJSON(const Summary &summary);
bool fromJSON(const llvm::json::Value &value, Summary &summary,
              llvm::json::Path path);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_SUMMARY_H
