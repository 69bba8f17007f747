// Runs the machine code of an AMDGPU code object without a GPU.

#ifndef LANEFUZZ_EXEC_AMDGPU_EMULATOR_H
#define LANEFUZZ_EXEC_AMDGPU_EMULATOR_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace lanefuzz::gcn {

/// `codeObject` is an ELF file for amdgcn-amd-amdhsa, linked or not. Its bytes
/// are copied. Fails if it is malformed or for another target.
llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef codeObject);

/// The target that a code object was compiled for.
llvm::Expected<const Target *> targetOfCodeObject(llvm::StringRef codeObject);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_EMULATOR_H
