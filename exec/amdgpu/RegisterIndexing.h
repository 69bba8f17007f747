// The registers that an instruction chooses at run time: with M0, as movrel and
// s_set_gpr_idx_on do, or with s_set_vgpr_msb. They are put into the
// instruction before it runs, so that the checks of waits see them too.

#ifndef LANEFUZZ_EXEC_AMDGPU_REGISTERINDEXING_H
#define LANEFUZZ_EXEC_AMDGPU_REGISTERINDEXING_H

#include "exec/amdgpu/Opcode.h"

namespace lanefuzz::gcn {

/// If not, `withIndexes` would change nothing.
inline bool usesIndexes(const Wave &wave, const Instruction &instruction) {
  return wave.vgprMsb != 0 || wave.indexesVgprs ||
         (!instruction.operations.empty() &&
          (instruction.opcode().has(Opcode::IndexesSource) ||
           instruction.opcode().has(Opcode::IndexesResult)));
}

/// The instruction with the registers that it uses in the wave's present state.
Instruction withIndexes(const Wave &wave, const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_REGISTERINDEXING_H
