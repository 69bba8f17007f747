// A campaign: workers go through the generator's programs, and what they find
// goes into an output folder. Run again on that folder, it resumes.

#ifndef LANEFUZZ_CAMPAIGN_CAMPAIGN_H
#define LANEFUZZ_CAMPAIGN_CAMPAIGN_H

#include "campaign/Summary.h"
#include "campaign/Worker.h"
#include "gen/Generator.h"
#include "triage/FindingStore.h"

namespace lanefuzz {

/// The generator's programs. One that `steering` removes is drawn again, and
/// so is one that has none of the rows in `focus`.
ProgramSource
generatedPrograms(const PartialConfig &flags,
                  const SupportedOpsSource &supportedOps = nullptr,
                  Steering *steering = nullptr,
                  std::vector<const OpRow *> focus = {});

/// Is told of a campaign's progress.
class CampaignObserver {
public:
  virtual ~CampaignObserver() = default;
  /// Called several times a second. Returns false to stop at once.
  virtual bool onProgress(const Summary &, const FindingStore &) {
    return true;
  }
  virtual void onNewFinding(const Finding &, const FindingStore &) {}
};

struct CampaignResult {
  Summary summary;
  FindingStore findings;
};

llvm::Expected<CampaignResult> runCampaign(const CampaignOptions &options,
                                           CampaignObserver &observer);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_CAMPAIGN_H
