// The hazards of gfx11 and gfx12 in which an SGPR is read before a write of it
// has landed. s_waitcnt_depctr and s_wait_alu wait for such writes.

#ifndef LANEFUZZ_EXEC_AMDGPU_SGPRHAZARDS_H
#define LANEFUZZ_EXEC_AMDGPU_SGPRHAZARDS_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class SgprHazards {
public:
  /// Call it before each instruction executes.
  void beforeExecute(Wave &wave, const Instruction &instruction);

private:
  /// A bit for each SGPR, and for each half of VCC.
  using Sgprs = __uint128_t;

  struct Report {
    std::string reason;
    Site site, earlier;
  };

  /// The writes of one of the two ALUs.
  struct Writes {
    Sgprs unfinished = 0;
    /// The wave has executed a wait for them.
    bool areWaitedFor = false;
    /// The first hazard, until then.
    std::optional<Report> held;
  };

  void followWrites(Wave &wave, const Instruction &instruction);
  void wait(Wave &wave, const Instruction &instruction);
  void checkReads(Wave &wave, const Instruction &instruction, Sgprs reads);
  void report(Wave &wave, const Instruction &instruction, Writes &writes,
              unsigned sgpr, const char *counter);
  void checkScratchBase(Wave &wave, const Instruction &instruction);

  /// The SGPRs whose next write the hardware does not track, because of how the
  /// VALU has read them.
  Sgprs exposed = 0;
  Writes bySalu, byValu;

  /// Counts what makes a write safe: SALU instructions, or for the base of
  /// scratch writes of SGPRs. It starts long after the default of `Write`.
  uint32_t clock = 64;
  struct Write {
    uint32_t time = 0;
    Site site = 0;
  };
  std::array<Write, Vcc + 2> lastWrites;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_SGPRHAZARDS_H
