// A process that generates, judges and triages programs. Its toolchain runs in
// a further process, so a crash of the compiler costs one program.

#ifndef LANEFUZZ_CAMPAIGN_WORKER_H
#define LANEFUZZ_CAMPAIGN_WORKER_H

#include "campaign/Options.h"
#include "campaign/Tally.h"
#include "support/Child.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// A run of numbers in the stream of one target.
struct Assignment {
  const Target *target;
  uint64_t first, end;
};

struct WorkReport {
  Tally tally;
  /// One for each program that failed.
  std::vector<Finding> findings;
};

class Worker {
public:
  /// The devices must have no process running.
  explicit Worker(const CampaignOptions &options);

  void assign(const Assignment &assignment);
  /// Readable once the report is there.
  int descriptor() const { return child.channel().descriptor(); }
  llvm::Expected<WorkReport> collect();

private:
  Child child;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_WORKER_H
