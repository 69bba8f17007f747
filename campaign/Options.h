// What a campaign is told to do.

#ifndef LANEFUZZ_CAMPAIGN_OPTIONS_H
#define LANEFUZZ_CAMPAIGN_OPTIONS_H

#include "campaign/Source.h"
#include "gen/Generator.h"
#include "guidance/SeedFiles.h"
#include "oracle/Oracle.h"
#include "triage/Steering.h"

#include <chrono>

namespace lanefuzz {

using ToolchainFactory = std::function<std::unique_ptr<Toolchain>()>;

/// A guided campaign keeps the cases that add features, and checks mutants of
/// them in the place of some of its source's programs.
struct Guidance {
  SupportedOpsSource supportedOps;
  SeedFiles seeds;
};

struct CampaignOptions {
  std::string folder;
  PartialConfig flags;
  /// For this run. No batch starts after it.
  std::optional<std::chrono::duration<double>> time;
  /// After it, a failure is saved as it is.
  std::optional<std::chrono::steady_clock::time_point> triageDeadline;
  /// Over all targets, counting those that earlier runs did with these flags.
  std::optional<uint64_t> programs;
  unsigned jobs = 1;
  bool reduces = true;
  ToolchainFactory createToolchain;
  /// At least one of these is given. With both, each gets half of `programs`,
  /// or without that limit half of the time.
  std::optional<ProgramSource> source;
  std::optional<KernelSource> kernels;
  /// If given, its devices run each program beside the emulator.
  device::DevicePool *devices = nullptr;
  /// If given, a failure that is one of these is marked as known.
  const KnownBugs *known = nullptr;
  /// The one that `source` uses, if any. Each worker has its own copy.
  Steering *steering = nullptr;
  /// Cases that crashed the compiler in the probe. They are checked first, and
  /// are not counted as programs.
  std::map<const Target *, Strings> probeCrashes;
  /// Further toolchains, on which the case of each finding is tried.
  std::vector<ToolchainFactory> otherToolchains;
  std::optional<Guidance> guidance;
  /// Whether the first of `otherToolchains` is the baseline of a patch.
  bool hasBaseline = false;
  /// A pass of `mlir-opt`, `opt` or `llc`.
  std::optional<std::string> focusedPass;

  /// Whether it mutates the programs that the patch or the pass changes, and
  /// not those that add features. That needs `guidance`.
  bool steersByChange() const { return hasBaseline || focusedPass; }
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_OPTIONS_H
