// The global address space of a launch: a few regions, far apart.

#ifndef LANEFUZZ_EXEC_COMMON_MEMORY_H
#define LANEFUZZ_EXEC_COMMON_MEMORY_H

#include "exec/common/ShadowMemory.h"

#include <bit>

namespace lanefuzz::common {

static_assert(std::endian::native == std::endian::little,
              "registers and memory are copied as bytes");

class Memory {
public:
  /// How far a read may go past the end of a region. The compiler widens loads
  /// within their alignment, and the widest has 64 bytes.
  static constexpr unsigned padding = 64;

  struct Region {
    /// For messages, such as "argument 1".
    std::string name;
    unsigned index;
    uint64_t address;
    llvm::MutableArrayRef<uint8_t> bytes;
    bool writable;
    bool isArgument;

    /// Null until the first write, since most buffers are only read.
    std::atomic<ShadowMemory *> shadow = nullptr;
    std::atomic<bool> wasReadWithoutShadow = false;
    std::unique_ptr<ShadowMemory> ownedShadow;
  };

  /// The address that `map` returns after `index` earlier calls.
  static uint64_t addressOfRegion(size_t index) {
    return (uint64_t(index + 1) << slotBits) + offsetInSlot;
  }

  /// Gives the bytes an address. They must outlive this object.
  uint64_t map(std::string name, llvm::MutableArrayRef<uint8_t> bytes,
               bool writable, bool isArgument = false);

  /// The region that an address is in or near, or null.
  Region *nearest(uint64_t address) const {
    uint64_t index = (address >> slotBits) - 1;
    return index < regions.size() ? regions[index].get() : nullptr;
  }
  Region &region(unsigned index) const { return *regions[index]; }

private:
  static constexpr unsigned slotBits = 34;
  /// A region starts just below a multiple of 4 GiB, so that a lost carry in
  /// address arithmetic shows.
  static constexpr uint64_t offsetInSlot = (uint64_t(1) << 32) - 256;

  llvm::SmallVector<std::unique_ptr<Region>, 16> regions;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_MEMORY_H
