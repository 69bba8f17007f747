// What `fuzz` and `sweep` share: a campaign with its progress, its closing
// tables and its exit status.

#ifndef LANEFUZZ_TOOLS_FUZZ_H
#define LANEFUZZ_TOOLS_FUZZ_H

#include "campaign/Options.h"
#include "tools/Toolchains.h"

namespace lanefuzz {

/// `options.flags` name only targets that the toolchain has.
CommandResult runPrograms(const Options &options,
                          std::optional<ProgramSource> source,
                          const KnownBugs &known, const ProbedTargets &probed,
                          Steering *steering = nullptr,
                          std::optional<Guidance> guidance = {},
                          std::optional<std::string> focusedPass = {},
                          std::optional<KernelSource> kernels = {});

/// Leaves in `probed` only the targets that `kinds` have programs for. It gives
/// no source if no kernels are wanted, or if none of the targets uses LLVM and
/// MLIR can take their place.
llvm::Expected<std::optional<KernelSource>>
kernelSourceFor(const Options &options, ProgramKinds kinds,
                const Toolchain &toolchain, ProbedTargets &probed,
                Steering &steering);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_FUZZ_H
