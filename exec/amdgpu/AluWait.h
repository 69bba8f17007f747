// The operand of s_waitcnt_depctr, which is s_wait_alu from gfx12 on.

#ifndef LANEFUZZ_EXEC_AMDGPU_ALUWAIT_H
#define LANEFUZZ_EXEC_AMDGPU_ALUWAIT_H

#include "exec/amdgpu/Instruction.h"

namespace lanefuzz::gcn {

/// The bits of each counter: the writes in flight of the SALU, and those of the
/// VALU to VCC, to other SGPRs and to VGPRs.
enum class AluCounter : uint16_t {
  SaSdst = 0x1,
  VaVcc = 0x2,
  VaSdst = 0xe00,
  VaVdst = 0xf000
};

/// Whether the instruction waits until the counter is 0.
inline bool waitsFor(const Instruction &instruction, AluCounter counter) {
  return instruction.usage.hasAny(RegisterUsage::WaitsForAlu) &&
         !(instruction.operations.front().immediate & uint16_t(counter));
}

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_ALUWAIT_H
