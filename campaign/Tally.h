// The counts of a number of programs: their verdicts, rows and CPU time.

#ifndef LANEFUZZ_CAMPAIGN_TALLY_H
#define LANEFUZZ_CAMPAIGN_TALLY_H

#include "guidance/OpCoverage.h"
#include "oracle/Outcome.h"
#include "triage/Steering.h"

namespace lanefuzz {

using Counts = std::map<std::string, uint64_t>;

struct GuidanceCounts {
  /// The programs that were mutants.
  uint64_t mutants = 0;
  /// The mutants that the reference was asked about, and those it discarded.
  uint64_t vetted = 0, undefined = 0;
  uint64_t features = 0, keptCases = 0;
};

struct Tally {
  uint64_t programs = 0;
  /// Those that are kernels in LLVM IR.
  uint64_t kernels = 0;
  /// Those whose code the patch or the pass in focus changes.
  uint64_t changed = 0;
  /// Those whose code is the baseline's. They did not run, and have no verdict.
  uint64_t unchanged = 0;
  /// Those that agree, and fail on the baseline: by its verdict.
  Counts fixed;
  /// Those that only the baseline can check, by reason.
  Counts lost;
  /// By the verdict's name.
  Counts verdicts;
  /// By reason.
  Counts unsupported;
  /// Those of them that `llc` declined with GlobalISel.
  uint64_t declinedByGlobalISel = 0;
  /// The programs that the emulator and each device ran.
  Counts ranOn;
  /// For each device, the programs that it could not run, by reason.
  std::map<std::string, Counts> declinedBy;
  /// The programs that use each row of the table.
  Counts rows;
  /// Of the programs that were checked.
  OpCoverage cells;
  GuidanceCounts guidance;
  /// Those that steering drew again. They are in no other count.
  RemovedPrograms removed;
  LaneCounts lanes;
  /// The programs that ran a cross-lane operation with some lanes off.
  uint64_t withLanesOff = 0;
  CpuTimes cpuSeconds;

  /// All that does not depend on the program.
  void add(const Pipeline &pipeline, const Outcome &outcome);
  void add(const Case &program, const Outcome &outcome);
  Tally &operator+=(const Tally &other);
  uint64_t count(Verdict verdict) const;
};

llvm::json::Object toJSON(const Tally &tally);
bool fromJSON(const llvm::json::Value &value, Tally &tally,
              llvm::json::Path path);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_TALLY_H
