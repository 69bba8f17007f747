// Turns what a device made of a bundle into verdicts and findings.

#ifndef LANEFUZZ_CAMPAIGN_IMPORTER_H
#define LANEFUZZ_CAMPAIGN_IMPORTER_H

#include "campaign/Tally.h"
#include "launch/Bundle.h"
#include "triage/FindingStore.h"

namespace lanefuzz {

class Importer {
public:
  /// With an oracle, a failure that it shows too is reduced.
  Importer(FindingStore &store, Oracle *oracle);

  llvm::Error import(const std::string &path);

  /// By target and device. Only programs, verdicts and reasons are counted.
  std::map<std::string, Tally> tallies;

private:
  llvm::Error importModule(const ModuleResults &module);
  llvm::Expected<Finding> examine(const Failure &failure);

  FindingStore &store;
  Oracle *oracle;
  std::unique_ptr<mlir::MLIRContext> context;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_IMPORTER_H
