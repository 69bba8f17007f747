// Data-parallel primitives: which lane an operand comes from, and what happens
// when that lane does not exist or is inactive.

#ifndef LANEFUZZ_EXEC_AMDGPU_DPP_H
#define LANEFUZZ_EXEC_AMDGPU_DPP_H

#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Reads the DPP fields from the dwords of a VALU instruction other than VOPD.
/// Gives nothing if it has none.
std::optional<Dpp> decodeDpp(llvm::ArrayRef<uint32_t> words,
                             const Target &target);

/// False if the control is reserved on this chip.
bool isDefined(const Dpp &dpp, const Target &target);

/// The same for controls that differ only in an amount or in their selectors.
/// The control must be defined.
unsigned classOf(const Dpp &dpp, const Target &target);

/// Whether the control is row_newbcast, which later is row_share.
bool isRowBroadcast(const Dpp &dpp);

/// The lanes that row_mask and bank_mask allow to be written.
LaneMask enabledLanes(const Dpp &dpp);

/// Moves the values between lanes. Returns the lanes that execute.
LaneMask applyDpp(Wave &wave, const Dpp &dpp, Wave::Register &values);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_DPP_H
