// The counters of outstanding memory operations. The emulator completes an
// access at once, but hardware promises that only after a wait on its counter.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H
#define LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class WaitCounters {
public:
  /// Reports an instruction that touches a register whose load may not have
  /// returned. Tells the race detector which stores are complete.
  void beforeExecute(Wave &wave, const Instruction &instruction);
  /// Only now is it known what memory a flat access reached.
  void afterExecute(Wave &wave, const Instruction &instruction);

private:
  /// Operations return in order within each but the last. Before gfx10 the
  /// stores are in the first, and before gfx12 the last two share lgkmcnt.
  enum Queue : uint8_t {
    VectorMemory,
    VectorStores,
    Ds,
    ScalarMemory,
    QueueCount
  };

  struct Pending {
    Queue queue;
    /// The value of `issued` just after it.
    uint64_t position;
    Site site;
  };
  struct Load : Pending {
    RegisterSpan result;
    LaneMask lanes;
    bool isFlat;
  };
  struct Store : Pending {
    common::Space space;
    /// On the race detector's clock.
    uint32_t time;
  };

  static Queue queueOf(const Wave &wave, const Instruction &instruction);
  void check(Wave &wave, const Instruction &instruction) const;
  void release(Wave &wave, const Operation &operation) const;
  void wait(const Wave &wave, const Operation &operation);
  void waitUntil(Queue queue, unsigned outstanding);
  bool hasGlobalStores() const;

  std::array<uint64_t, QueueCount> issued{};
  llvm::SmallVector<Load, 16> loads;
  /// Empty unless races are checked.
  llvm::SmallVector<Store, 4> stores;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H
