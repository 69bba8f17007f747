// Opens the toolchain under test, and finds out what it can compile.

#ifndef LANEFUZZ_TOOLS_TOOLCHAINS_H
#define LANEFUZZ_TOOLS_TOOLCHAINS_H

#include "campaign/Probe.h"
#include "gen/Generator.h"
#include "tools/Commands.h"
#include "triage/KnownBugs.h"

namespace lanefuzz {

/// The first that --toolchain names, which is announced unless `quiet`, or else
/// the linked one.
llvm::Expected<std::unique_ptr<Toolchain>> openToolchain(const Options &options,
                                                         bool quiet = false);
/// That one, and then the others.
llvm::Expected<std::vector<std::unique_ptr<Toolchain>>>
openToolchains(const Options &options);
/// A prefix, or "linked".
llvm::Expected<std::unique_ptr<Toolchain>>
createToolchain(llvm::StringRef name);

/// The toolchains, and what --known says of the first.
struct UnderTest {
  std::vector<std::unique_ptr<Toolchain>> toolchains;
  KnownBugs known;

  Toolchain &toolchain() const { return *toolchains.front(); }
  llvm::ArrayRef<std::unique_ptr<Toolchain>> others() const {
    return llvm::ArrayRef(toolchains).drop_front();
  }
};

llvm::Expected<UnderTest> openUnderTest(const Options &options);

struct ProbedTargets {
  /// The user's flags, less the targets that the toolchain lacks.
  PartialConfig flags;
  std::map<std::pair<const Target *, Selector>, Probe> probes;

  /// One case for each way in which a backend's probes crashed.
  std::map<const Target *, Strings> crashingCases() const;
  /// It refers to this object.
  SupportedOpsSource supportedOps() const;
};

/// The selectors that the flags leave to a target.
std::set<Selector> selectorsFor(const PartialConfig &flags,
                                const Target &target);

/// A target that the toolchain lacks is an error only if the flags name it.
llvm::Expected<ProbedTargets>
probeTargets(Toolchain &toolchain, const PartialConfig &flags,
             ProbeEffort effort = ProbeEffort::SinceLastBuild);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_TOOLCHAINS_H
