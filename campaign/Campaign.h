// A campaign: workers go through the generator's programs, and what they find
// goes into an output folder. Run again on that folder, it resumes.

#ifndef LANEFUZZ_CAMPAIGN_CAMPAIGN_H
#define LANEFUZZ_CAMPAIGN_CAMPAIGN_H

#include "campaign/Summary.h"
#include "campaign/Worker.h"
#include "gen/Generator.h"
#include "triage/FindingStore.h"

#include <chrono>

namespace lanefuzz {

struct CampaignOptions {
  std::string folder;
  PartialConfig flags;
  /// For this run. Work that has begun by then is finished.
  std::optional<std::chrono::duration<double>> time;
  /// Over all targets, counting those that earlier runs did with these flags.
  std::optional<uint64_t> programs;
  unsigned jobs = 1;
  bool reduces = true;
  ToolchainFactory createToolchain;
  ProgramSource source;
  /// If given, its devices run each program beside the emulator.
  device::DevicePool *devices = nullptr;
};

/// The generator's programs.
ProgramSource generatedPrograms(const PartialConfig &flags,
                                const RepertoireSource &repertoires = nullptr);

/// Hears how a campaign goes.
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
