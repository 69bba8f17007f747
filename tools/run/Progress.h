// Shows how far a long launch has come, and ends it on Ctrl-C.

#ifndef LANEFUZZ_TOOLS_RUN_PROGRESS_H
#define LANEFUZZ_TOOLS_RUN_PROGRESS_H

#include "tools/Commands.h"

namespace lanefuzz {

/// Sets `launch.onProgress` for the run. `activity` starts each line, as in
/// "running: 12 of 64 workgroups". An interruption ends the process.
LaunchResult runWithProgress(Executor &emulator, Launch &launch,
                             llvm::StringRef activity, const Options &options);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_PROGRESS_H
