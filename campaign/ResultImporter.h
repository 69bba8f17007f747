// Turns what a device made of a bundle into verdicts and findings.

#ifndef LANEFUZZ_CAMPAIGN_RESULTIMPORTER_H
#define LANEFUZZ_CAMPAIGN_RESULTIMPORTER_H

#include "campaign/Tally.h"
#include "launch/Bundle.h"
#include "triage/FindingStore.h"
#include "triage/Triager.h"

namespace lanefuzz {

class ResultImporter {
public:
  /// A failure that `oracle` shows too is reduced, if `options` allow.
  ResultImporter(FindingStore &store, Oracle &oracle, Toolchain &toolchain,
                 TriageOptions options);

  llvm::Error import(const std::string &path);

  /// By target and device. Only programs, verdicts and reasons are counted.
  std::map<std::string, Tally> tallies;

private:
  llvm::Error importModule(const ModuleResults &module);
  llvm::Expected<Finding> examine(const Failure &failure);

  FindingStore &store;
  Oracle &oracle;
  bool reduces;
  Triager triager;
  std::unique_ptr<mlir::MLIRContext> context;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_RESULTIMPORTER_H
