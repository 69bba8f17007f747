// The hazards between VALU instructions from gfx10 on. Only other VALU
// instructions keep them apart, or for some a wait on va_vdst.

#ifndef LANEFUZZ_EXEC_AMDGPU_VALUHAZARDS_H
#define LANEFUZZ_EXEC_AMDGPU_VALUHAZARDS_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class ValuHazards {
public:
  /// Call it before each instruction executes.
  void beforeExecute(Wave &wave, const Instruction &instruction);

private:
  struct Earlier {
    /// The value of `clock` just after it.
    uint64_t time = 0;
    Site site = 0;
    uint32_t traits = 0;
    /// Its first two of each. A missing one overlaps nothing.
    std::array<RegisterSpan, 2> results, sources;
    /// The VALU instructions that can run alongside it.
    uint8_t slots = 0;
    bool precedesExecWrite = false;
  };

  /// 0 is the last that was recorded.
  Earlier &back(unsigned distance) {
    return history[(recorded - distance) % history.size()];
  }
  /// The VALU instructions in between.
  uint64_t since(const Earlier &earlier) const { return clock - earlier.time; }

  static const char *dependencyOn(const Earlier &first,
                                  const RegisterUsage &usage);
  void checkPermlane(Wave &wave, const Instruction &instruction);
  void checkTranscendentals(Wave &wave, const Instruction &instruction);
  void checkPartialForwarding(Wave &wave, const Instruction &instruction);
  void checkOverlap(Wave &wave, const Instruction &instruction);
  void record(const Wave &wave, const Instruction &instruction);

  /// The VALU instructions so far. It starts long after `Earlier`'s default.
  uint64_t clock = 64;
  /// The values of `clock` at the last time that all results had been written,
  /// at the last SALU write of EXEC, and after the last transcendental or WMMA.
  uint64_t drainedAt = 0, execWrittenAt = 0, slowIssuedAt = 0;
  /// The last VALU instructions that can be the first of a hazard.
  std::array<Earlier, 16> history;
  unsigned recorded = 0;

  /// What the last VALU instructions were.
  enum class Last { Other, Cmpx, CmpxThenNop } last = Last::Other;
  Site lastCmpx = 0;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_VALUHAZARDS_H
