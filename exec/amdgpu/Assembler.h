// Assembles AMDGPU assembly in this process, as `llvm-mc` does.

#ifndef LANEFUZZ_EXEC_AMDGPU_ASSEMBLER_H
#define LANEFUZZ_EXEC_AMDGPU_ASSEMBLER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/SourceMgr.h"

namespace lanefuzz::gcn {

/// Gives an ELF object, or nothing once `onError` has had each error. `chip`
/// and `features` are as for -mcpu and -mattr. LLVM ends the process on some
/// malformed input.
std::optional<std::string>
runAssembler(llvm::StringRef text, llvm::StringRef chip,
             llvm::StringRef features,
             llvm::function_ref<void(const llvm::SMDiagnostic &)> onError);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_ASSEMBLER_H
