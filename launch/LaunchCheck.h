// Checks that a launch fits its kernel.

#ifndef LANEFUZZ_LAUNCH_LAUNCHCHECK_H
#define LANEFUZZ_LAUNCH_LAUNCHCHECK_H

#include "launch/Launch.h"
#include "launch/MaybeError.h"

namespace lanefuzz {

constexpr unsigned maxWorkgroupThreads = 1024;
constexpr unsigned maxWorkgroups = (1U << 31) - 1;

/// The `Race::cause` of a load that misses a store which is ordered before it.
inline constexpr const char *staleCacheCause =
    "the load uses a cache that is not coherent, so it may miss this kernel's "
    "stores";

/// Names the argument or the size that does not fit.
[[nodiscard]] MaybeError checkLaunch(const KernelSignature &kernel,
                                     const Launch &launch);

/// Such as "256" or "16,16".
std::string formatSize(Dim3 size);
/// Such as "7", or "(7,1,0)" if it is not on the x axis.
std::string formatIndex(Index3 index);
/// Such as "`s_endpgm` at scan+0x1c (scan.hip:12)".
std::string formatLocation(const CodeLocation &location);

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_LAUNCHCHECK_H
