// Finds out what a toolchain compiles, by trying each row of the table on each
// type. A version number would not tell, least of all for a build in progress.

#ifndef LANEFUZZ_CAMPAIGN_PROBE_H
#define LANEFUZZ_CAMPAIGN_PROBE_H

#include "gen/SupportedOps.h"
#include "lowering/Toolchain.h"

namespace lanefuzz {

struct Probe {
  SupportedOps supported;
  /// The forms on which a tool failed, other than by declining them, with the
  /// reason. They count as lacking.
  std::map<std::string, std::string> crashes;
  /// A case for each such reason and operation.
  std::map<std::string, std::string> crashingCases;
  /// The forms that it declines, although the linked toolchain compiles them
  /// and is no newer.
  Strings lost;
};

enum class ProbeEffort : uint8_t {
  /// Every form is tried.
  Full,
  /// What an earlier build in the same place and of the same version lacked is
  /// not tried again, unless it crashed or was lost there.
  SinceLastBuild,
  /// Nothing is tried if the toolchain is as new as the linked one.
  Least,
};

/// The result is cached by the toolchain's identity. The linked toolchain has
/// none, and its result is `linkedOps`.
llvm::Expected<Probe> probe(Toolchain &toolchain, const Target &target,
                            Selector selector,
                            ProbeEffort effort = ProbeEffort::Full);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_PROBE_H
