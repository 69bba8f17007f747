// The GPUs that lanefuzz compiles for.

#ifndef LANEFUZZ_LAUNCH_TARGET_H
#define LANEFUZZ_LAUNCH_TARGET_H

#include "launch/Backend.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace lanefuzz {

// Listed in launch/ChipFeature.h, so that a new one rebuilds only its users.
enum class ChipFeature : uint8_t;

struct Chip {
  /// As given to llc's -mcpu.
  std::string_view name;
  const Backend &backend;
  /// A bit for each `ChipFeature`.
  __uint128_t features = 0;
  /// The most shared memory that a workgroup can have, in KiB.
  unsigned sharedKiB = 64;
};

/// A chip with one size of wave.
struct Target {
  /// As given to --target.
  std::string_view name;
  Chip chip;
  /// The lanes of a wave, a warp or a subgroup.
  unsigned waveSize;

  const Backend &backend() const { return chip.backend; }
  bool has(ChipFeature feature) const {
    return chip.features >> unsigned(feature) & 1;
  }
};

std::span<const Target> allTargets();

/// Null if there is no such target.
const Target *findTarget(std::string_view name);

/// All names, separated by commas, for messages.
std::string targetNames();

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_TARGET_H
