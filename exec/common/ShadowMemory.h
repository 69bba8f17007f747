// The race detector's record of the last accesses to each byte of a region.

#ifndef LANEFUZZ_EXEC_COMMON_SHADOWMEMORY_H
#define LANEFUZZ_EXEC_COMMON_SHADOWMEMORY_H

#include "exec/common/HappensBefore.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lanefuzz::common {

enum class Conflict : uint8_t {
  Unordered,
  /// Two lanes of one instruction store different values.
  SameInstruction,
  /// A cached load follows a store.
  StaleCache,
  /// A barrier lies between, but the store was not waited for.
  MissingWait,
};

class ShadowMemory {
public:
  /// Shared memory belongs to one workgroup at a time, so it needs no locks,
  /// and the records of other workgroups are void.
  ShadowMemory(size_t bytes, Space space);

  struct Check {
    HappensBefore &order;
    AccessRecord access;
    llvm::function_ref<void(Conflict, const AccessRecord &earlier,
                            uint64_t offset)>
        report;
    /// The region's bytes.
    uint8_t *memory;
    /// For a store, its bytes, which go to `offset`.
    const uint8_t *stored;
    uint64_t offset;
  };

  /// Checks and records an access of `size` bytes. It carries a store out, so
  /// that no other core comes between the comparison of values and the write.
  void access(const Check &check, size_t size);

private:
  /// Four bytes, or two or one once they have been accessed apart. All zeros
  /// are an empty cell.
  struct Cell {
    /// The last store that was not atomic.
    AccessRecord store;
    /// Two of the other accesses since, as far apart as can be. Where only
    /// barriers order, any access that races with one of them races with one of
    /// these two.
    std::array<AccessRecord, 2> others;
    Cell *halves;
    /// If several threads stored the same value, a bit for each 32 threads.
    uint32_t storers;
    bool isLocked;
  };

  void visit(Cell &cell, uint64_t start, unsigned bytes, const Check &check,
             uint64_t end);
  void update(Cell &cell, uint64_t start, unsigned bytes,
              const Check &check) const;
  void remember(Cell &cell, const AccessRecord &access, const Check &check,
                std::array<bool, 2> ordered) const;

  const bool isShared;
  /// From calloc, so that pages that are never accessed cost nothing.
  std::unique_ptr<Cell[], void (*)(void *)> cells;
  std::mutex splitMutex;
  std::deque<std::array<Cell, 2>> splitCells;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_SHADOWMEMORY_H
