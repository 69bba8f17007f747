// What an emulator tells the race detector about a memory access.

#ifndef LANEFUZZ_EXEC_COMMON_ACCESS_H
#define LANEFUZZ_EXEC_COMMON_ACCESS_H

#include <cstdint>

namespace lanefuzz::common {

/// An instruction, as its emulator numbers them.
using Site = uint32_t;
constexpr unsigned siteBits = 24;

/// The memory that several threads can reach.
enum class Space : uint8_t { Global, Shared };

/// The threads for which an access is atomic, or a fence orders.
enum class Scope : uint8_t { None, Workgroup, Device };

struct Access {
  enum class Kind : uint8_t {
    Load,
    /// Goes through a cache that does not see the stores of this launch.
    CachedLoad,
    Store,
    /// The ISA has no other form for an atomic store, so it may be one.
    MaybeAtomicStore,
    /// Read-modify-writes. A reduction does not return the old value.
    Update,
    Reduction,
  };

  Kind kind;
  Scope scope = Scope::None;
  /// Within the workgroup.
  uint16_t thread = 0;
  Site site = 0;
  /// Where a wave's lanes run in step: how many instructions the wave has run.
  uint32_t step = 0;
};

/// An earlier access.
struct AccessRecord {
  using Kind = Access::Kind;

  bool isEmpty() const { return time == 0; }
  bool isAtomic() const { return scope != Scope::None; }
  bool writes() const { return kind >= Kind::Store; }
  bool isStore() const {
    return kind == Kind::Store || kind == Kind::MaybeAtomicStore;
  }

  uint32_t workgroup;
  /// On the workgroup's own clock, which starts at 1.
  uint32_t time;
  Site site : siteBits;
  Kind kind : 4;
  Scope scope : 4;
  uint32_t thread : 10;
  uint32_t step : 22;
};

static_assert(sizeof(AccessRecord) == 16);

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_ACCESS_H
