// Turns HIP and CUDA source into LLVM IR, with clang.

#ifndef LANEFUZZ_LOWERING_CUDASOURCE_H
#define LANEFUZZ_LOWERING_CUDASOURCE_H

#include "lowering/Toolchain.h"

namespace lanefuzz {

/// The IR as clang's front end writes it, before any pass. It uses the
/// toolchain's clang, or else that of the linked version. `userArguments` go to
/// it last.
llvm::Expected<std::string> compileCudaSource(llvm::StringRef path,
                                              const Target &target,
                                              const Toolchain &toolchain,
                                              const Strings &userArguments);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_CUDASOURCE_H
