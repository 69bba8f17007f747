// How one toolchain wants to be addressed. Probes find this out, since a
// version number says little of a build of trunk. The defaults suit the linked
// one.

#ifndef LANEFUZZ_LOWERING_SPELLING_H
#define LANEFUZZ_LOWERING_SPELLING_H

#include <set>
#include <string>

namespace lanefuzz {

struct MlirSpelling {
  /// Without it, the backend's own ballot stands in for `gpu.ballot`.
  bool hasGpuBallot = false;
  /// The operations that have the syntax of ir/TrunkSyntax.h.
  std::set<std::string> opsWithClauses;
};

struct TargetSpelling {
  /// Empty for the backend's oldest.
  std::string triple;
  /// The options that name the chip to the backend's conversion. Empty for the
  /// backend's oldest.
  std::string conversionOptions;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_SPELLING_H
