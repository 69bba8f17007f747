// A process that generates, judges and triages programs. Its toolchain runs in
// a further process, so a crash of the compiler costs one program.

#ifndef LANEFUZZ_CAMPAIGN_WORKER_H
#define LANEFUZZ_CAMPAIGN_WORKER_H

#include "campaign/BatchRunner.h"
#include "support/Child.h"

namespace lanefuzz {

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
