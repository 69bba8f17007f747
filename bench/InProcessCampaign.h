// A campaign of one job, as `fuzz --no-triage --opt 2 --isel dag` runs it, but
// batch by batch in this process, so that its programs can be looked at.

#ifndef LANEFUZZ_BENCH_INPROCESSCAMPAIGN_H
#define LANEFUZZ_BENCH_INPROCESSCAMPAIGN_H

#include "campaign/BatchRunner.h"

namespace lanefuzz::bench {

struct BenchSettings {
  const Target *target;
  bool guided;
  uint64_t seed;
  /// An empty folder, for the cases that are kept.
  std::string folder;
  /// How many times the usual length the generated programs have.
  unsigned scale = 1;
  /// Whether a blind campaign counts features too, at a small cost.
  bool traces = false;
};

class InProcessCampaign {
public:
  explicit InProcessCampaign(const BenchSettings &settings);

  /// Returns the programs, which last until the next call.
  llvm::ArrayRef<Case> runBatch();

  size_t countFeatures() const { return kept.countFeatures(); }

  /// The CPU time of all batches so far, the compiler's included.
  double seconds = 0;
  Tally tally;

private:
  bool mutates;
  CampaignOptions options;
  BatchRunner runner;
  KeptCases kept;
  std::vector<Case> programs;
};

} // namespace lanefuzz::bench

#endif // LANEFUZZ_BENCH_INPROCESSCAMPAIGN_H
