// The GPUs that lanefuzz compiles for.

#ifndef LANEFUZZ_LAUNCH_TARGET_H
#define LANEFUZZ_LAUNCH_TARGET_H

#include <span>
#include <string>
#include <string_view>

namespace lanefuzz {

enum class Backend { Amdgpu, Nvptx, Spirv };

struct Target {
  /// As given to --target.
  std::string_view name;
  /// As given to llc's -mcpu.
  std::string_view chip;
  /// The major version: 9 for gfx942 and for sm_90, 12 for gfx1201.
  unsigned generation;
  /// The lanes of a wave, a warp or a subgroup.
  unsigned waveSize;
  Backend backend = Backend::Amdgpu;
};

std::span<const Target> allTargets();

/// Null if there is no such target.
const Target *findTarget(std::string_view name);

/// All names, separated by commas, for messages.
std::string targetNames();

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_TARGET_H
