// One lane of one value, and how far it can be trusted.

#ifndef LANEFUZZ_EXEC_REFERENCE_LANE_H
#define LANEFUZZ_EXEC_REFERENCE_LANE_H

#include <algorithm>
#include <cstdint>

namespace lanefuzz {

/// From the strongest promise to the weakest.
enum class State : uint8_t {
  Defined,
  /// A likely value that the documentation does not promise.
  Disputed,
  /// Poison. It is never compared.
  Unspecified,
};

struct Lane {
  /// Zero-extended.
  uint64_t bits = 0;
  State state = State::Unspecified;

  static Lane defined(uint64_t bits) { return {bits, State::Defined}; }

  bool isDefined() const { return state == State::Defined; }
  /// The same bits, trusted no further than `limit`.
  Lane weakenedTo(State limit) const { return {bits, std::max(state, limit)}; }

  bool operator==(const Lane &) const = default;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_LANE_H
