// A campaign: workers go through the generator's programs, and what they find
// goes into an output folder. Run again on that folder, it resumes.

#ifndef LANEFUZZ_CAMPAIGN_CAMPAIGN_H
#define LANEFUZZ_CAMPAIGN_CAMPAIGN_H

#include "campaign/GeneratedSources.h"
#include "campaign/Summary.h"
#include "campaign/Worker.h"
#include "triage/FindingStore.h"

namespace lanefuzz {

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
