// Makes a code object of a user's AMDGPU assembly.

#ifndef LANEFUZZ_TOOLS_RUN_ASSEMBLY_H
#define LANEFUZZ_TOOLS_RUN_ASSEMBLY_H

#include "tools/Commands.h"

namespace lanefuzz {

/// The target that its directives name, or null if they name none.
llvm::Expected<const Target *> targetOfAssembly(llvm::StringRef text);

/// With the assembler of --toolchain, or else with the linked one.
llvm::Expected<std::string> assembleFile(llvm::StringRef text,
                                         const Target &target,
                                         const Options &options);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_ASSEMBLY_H
