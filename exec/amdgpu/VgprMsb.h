// The VGPRs beyond v255, which a wave reaches through a mode.

#ifndef LANEFUZZ_EXEC_AMDGPU_VGPRMSB_H
#define LANEFUZZ_EXEC_AMDGPU_VGPRMSB_H

#include "exec/amdgpu/Instruction.h"

namespace lanefuzz::gcn {

/// The instruction with the VGPRs that it uses when `Wave::vgprMsb` is `msb`.
Instruction withVgprMsb(Instruction instruction, uint8_t msb);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_VGPRMSB_H
