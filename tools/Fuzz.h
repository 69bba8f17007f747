// What `fuzz` and `sweep` share: a campaign with its progress, its closing
// tables and its exit status.

#ifndef LANEFUZZ_TOOLS_FUZZ_H
#define LANEFUZZ_TOOLS_FUZZ_H

#include "campaign/Options.h"
#include "tools/Toolchains.h"

namespace lanefuzz {

/// `options.flags` name only targets that the toolchain has.
CommandResult runPrograms(const Options &options, const ProgramSource &source,
                          const KnownBugs &known, const ProbedTargets &probed,
                          Steering *steering = nullptr,
                          std::optional<Guidance> guidance = {},
                          std::optional<std::string> focusedPass = {});

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_FUZZ_H
