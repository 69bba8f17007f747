// The dependencies that hardware does not check, and that software must keep
// apart with other instructions or with s_nop.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H
#define LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class WaitStates {
public:
  /// Call it before each instruction executes. Reports an instruction that
  /// comes too soon after one that it depends on.
  void beforeExecute(Wave &wave, const Instruction &instruction);

  /// A register that a VALU instruction wrote a short while ago.
  struct Write {
    RegisterSpan span;
    bool byCmpx;
    /// The value of `clock` just after it.
    uint64_t time;
    Site site;
  };

private:
  void countWaitStates(Wave &wave, const Instruction &instruction);
  void checkPermlane(Wave &wave, const Instruction &instruction);

  uint64_t clock = 0;
  llvm::SmallVector<Write, 16> recent;

  /// What the last VALU instructions were.
  enum class Last { Other, Cmpx, CmpxThenNop } last = Last::Other;
  Site lastCmpx = 0;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H
