// Coverage that needs no instrumented compiler. A feature is one fact about the
// code that an emulator ran, such as an opcode under a partial EXEC, reduced to
// a hash that is the same on every machine.

#ifndef LANEFUZZ_LAUNCH_COVERAGEFEATURE_H
#define LANEFUZZ_LAUNCH_COVERAGEFEATURE_H

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace lanefuzz {

using Feature = uint32_t;

/// Stored features are of use only while the same facts give the same hashes.
inline constexpr int64_t featureFormat = 1;

/// The upper bit is clear, so a feature can be the key of a DenseSet.
inline Feature featureOf(std::initializer_list<uint64_t> parts) {
  uint64_t hash = 0;
  for (uint64_t part : parts)
    hash = (hash ^ hash >> 32 ^ ~part) * 0x9e3779b97f4a7c15;
  return hash >> 33;
}

inline Feature featureOf(std::string_view name) {
  Feature hash = 0;
  for (char letter : name)
    hash = featureOf({hash, uint8_t(letter)});
  return hash;
}

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_COVERAGEFEATURE_H
