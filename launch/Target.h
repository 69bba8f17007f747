// The GPUs that lanefuzz compiles for.

#ifndef LANEFUZZ_LAUNCH_TARGET_H
#define LANEFUZZ_LAUNCH_TARGET_H

#include <span>
#include <string>
#include <string_view>

namespace lanefuzz {

struct Target {
  /// As given to --target.
  std::string_view name;
  /// As given to llc's -mcpu.
  std::string_view chip;
  /// The major version: 9 for gfx942, 12 for gfx1201.
  unsigned generation;
  unsigned waveSize;
};

std::span<const Target> allTargets();

/// Null if there is no such target.
const Target *findTarget(std::string_view name);

/// All names, separated by commas, for messages.
std::string targetNames();

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_TARGET_H
