// The dependencies that the hardware of gfx9 does not check, and that software
// must keep apart with other instructions or with s_nop.

#ifndef LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H
#define LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H

#include "exec/amdgpu/MfmaWaitStates.h"

namespace lanefuzz::gcn {

/// Follows one wave.
class WaitStates {
public:
  /// Call it before each instruction executes. Reports an instruction that
  /// comes too soon after one that it depends on.
  void beforeExecute(Wave &wave, const Instruction &instruction);

  /// The VALU instruction that wrote a register, if nothing has since.
  struct Write : EarlierInstruction {
    uint32_t traits = 0;
    const Opcode *opcode = nullptr;
  };

private:
  struct Store : EarlierInstruction {
    RegisterSpan data;
    unsigned waitStates = 0;
  };
  struct SetRegister : EarlierInstruction {
    unsigned id = 0;
  };

  Write &writeOf(bool isVector, unsigned index);
  void checkReads(const WaitStateDistance &spacing);
  void checkUnnamedReads(const WaitStateDistance &spacing);
  void checkWrites(const WaitStateDistance &spacing);
  void checkClause(Wave &wave, const Instruction &instruction);
  void record(const Instruction &instruction, EarlierInstruction issue);

  /// The wait states so far. It starts long after `EarlierInstruction`'s
  /// default.
  uint64_t clock = 64;
  /// The scalar registers, and then as many vector registers as were touched.
  std::vector<Write> writes;
  /// Of each, the last two. Earlier ones are too long ago.
  std::array<Store, 2> wideStores;
  std::array<SetRegister, 2> setRegisters;
  EarlierInstruction saluWriteOfM0;

  /// The accesses since the last instruction of another kind.
  struct ClauseMember {
    RegisterUsage usage;
    Site site;
  };
  std::vector<ClauseMember> clause;

  MfmaWaitStates mfmas;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_WAITSTATES_H
