// Which of a chip's mnemonics the emulator has a row for.

#ifndef LANEFUZZ_EXEC_AMDGPU_MNEMONICS_H
#define LANEFUZZ_EXEC_AMDGPU_MNEMONICS_H

#include "launch/Target.h"

#include <map>
#include <string>

namespace lanefuzz::gcn {

/// Each mnemonic that LLVM's disassembler knows for the chip, and whether it
/// has a row. Those for images, exports and interpolation, which only graphics
/// use, are left out.
std::map<std::string, bool> listMnemonics(const Target &target);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_MNEMONICS_H
