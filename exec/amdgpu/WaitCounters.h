// The counters of outstanding memory operations. The emulator completes a load
// at once, but hardware promises its result only after a wait on its counter.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H
#define LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class WaitCounters {
public:
  /// Call it before each instruction executes. Ends the wave as invalid if the
  /// instruction touches a register whose load may not have returned.
  void beforeExecute(Wave &wave, const Instruction &instruction);

private:
  /// Operations return in order within the first two. Before gfx12 the last
  /// two share lgkmcnt.
  enum Queue : uint8_t { VectorMemory, Ds, ScalarMemory, QueueCount };

  struct Load {
    RegisterSpan result;
    LaneMask lanes;
    Queue queue;
    /// The value of `issued` just after it.
    uint64_t position;
  };

  void check(Wave &wave, const Instruction &instruction) const;
  void issue(const Wave &wave, const RegisterUsage &usage);
  void wait(const Wave &wave, const Operation &operation);
  void waitUntil(Queue queue, unsigned outstanding);

  std::array<uint64_t, QueueCount> issued{};
  llvm::SmallVector<Load, 16> pending;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITCOUNTERS_H
