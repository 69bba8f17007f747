// The global address space of a launch: a few regions, far apart.

#ifndef LANEFUZZ_EXEC_COMMON_MEMORY_H
#define LANEFUZZ_EXEC_COMMON_MEMORY_H

#include "exec/common/Garbage.h"

#include "llvm/ADT/SmallVector.h"

#include <bit>

namespace lanefuzz::common {

static_assert(std::endian::native == std::endian::little,
              "registers and memory are copied as bytes");

class Memory {
public:
  /// How far a read may go past the end of a region. The compiler widens loads
  /// within their alignment, and the widest has 64 bytes.
  static constexpr unsigned padding = 64;

  explicit Memory(Garbage garbage) : garbage(garbage) {}

  /// The address that `map` returns after `index` earlier calls.
  static uint64_t addressOfRegion(size_t index);

  /// Gives the bytes an address. They must outlive this object.
  uint64_t map(llvm::MutableArrayRef<uint8_t> bytes, bool writable);

  /// These return false on a fault.
  bool read(uint64_t address, llvm::MutableArrayRef<uint8_t> into) const;
  bool write(uint64_t address, llvm::ArrayRef<uint8_t> from);

private:
  struct Region {
    uint64_t address;
    llvm::MutableArrayRef<uint8_t> bytes;
    bool writable;
  };

  const Region *find(uint64_t address, size_t size, size_t overrun) const;

  Garbage garbage;
  llvm::SmallVector<Region, 16> regions;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_MEMORY_H
